# shellcheck shell=bash disable=SC2034,SC2154,SC2016
# Loaded by every bats file. Each test starts in an empty directory of its own, with the built
# commands and test/bin on its PATH.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
FIXTURES=$ROOT/test/fixtures
SHARED=${SHARED:-$ROOT/../shared}
PATH=$BUILD/bin:$ROOT/test/bin:$PATH:/usr/sbin:/sbin
export LC_ALL=C

# Without it, Slurm's clients look for a controller in the DNS. with-slurm sets its own.
export SLURM_CONF=/dev/null

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
}

# Skips the test where the real files and scoring tools are absent.
need_shared() { [[ -d $SHARED/corpus ]] || skip 'no shared corpus beside the checkout'; }

# need PROGRAM...: skips the test where one is missing, except in CI, which installs them all.
need() {
	local program
	for program; do
		command -v "$program" >/dev/null && continue
		[[ -n ${CI:-} ]] || skip "$program is not installed"
		echo "$program is not installed"
		return 1
	done
}

# Whether the installed Slurm is this release, such as 25.05, or a later one.
slurm_since() { printf '%s\n' "$1" "$(slurmctld -V | cut -d ' ' -f 2)" | sort -CV; }

need_slurm() {
	need slurmctld scontrol sinfo ss
	slurm_since "$1" || [[ -n ${SLURM_IS_CURRENT:-} ]] || skip "the installed Slurm is older than $1"
	slurm_since "$1"
}

# The shell ignores a failure inside an argument, as in `same "$(command)" ''`. It does run the ERR
# trap there, which is bats's own function. So that function first notes the failure in a file.
FAILURES=${BATS_TEST_TMPDIR:-$BATS_RUN_TMPDIR/$$}.failures
eval "$(declare -f bats_error_trap | sed '2s/$/ note_failure "$?" "${PIPESTATUS[@]}" ||/')"

# note_failure STATUS PIPESTATUS...: returns STATUS, for bats. A closed pipe is no failure. Status 1
# is none where it means "found" or "no match", so it is noted as a doubt unless grep gave it.
note_failure() {
	local each kind=''
	((BASH_SUBSHELL > 0)) || return "$1"
	[[ $BASH_COMMAND == grep* || $1 != 1 ]] || kind=doubt
	for each in "${@:2}"; do ((each < 2 || each == 141)) || kind=failure; done
	[[ -z $kind ]] || echo "$kind: status ${*:2} from $BASH_COMMAND" >>"$FAILURES"
	return "$1"
}

# commands_ran TEXT: fails where a command failed since the last assertion, or may have failed and
# TEXT is empty.
commands_ran() {
	[[ -s $FAILURES ]] || return 0
	local noted
	noted=$(<"$FAILURES")
	: >"$FAILURES"
	[[ -n $1 && $noted != *failure:* ]] || { echo "$noted"; return 1; }
}

# Each assertion shows what it got when it fails. `holds` suits the messages of a command that fails.
same() {
	[[ $1 == "$2" ]] || { diff -u <(echo "$2") <(echo "$1"); return 1; }
	commands_ran "$1"
}
holds() {
	[[ $1 == *"$2"* ]] || { printf 'expected: %s\nin: %s\n' "$2" "$1"; return 1; }
	[[ -z $2 ]] || : >"$FAILURES"
	commands_ran "$1"
}
lacks() {
	[[ $1 != *"$2"* ]] || { printf 'unexpected: %s\nin: %s\n' "$2" "$1"; return 1; }
	commands_ran "$1"
}

# refused MESSAGE COMMAND...: it exits 2, prints nothing, and its error holds MESSAGE.
refused() {
	run --separate-stderr "${@:2}"
	same "status $status, output '$output'" "status 2, output ''"
	holds "$stderr" "$1"
}

# Turns each '|' into a tab, for writing graphs.
tabs() { tr '|' '\t'; }

# Lays out what the manual's examples assume: the sample fabric as fabric.txt and fabric.graph,
# and an ibnetdiscover that prints it.
sample_files() {
	cp "$ROOT/pipelines/examples/fabric.txt" .
	ib2graph -q -o fabric.graph fabric.txt
	mock ibnetdiscover "cat '$ROOT/pipelines/examples/fabric.txt'"
}

# The same, with the fabric's routes as routes.graph, and a dump_fts that prints them.
sample_files_with_routes() {
	sample_files
	mkroutes fabric.graph >tables.txt
	ibroute2graph -o routes.graph tables.txt
	mock dump_fts "cat '$PWD/tables.txt'"
}

# mock NAME SCRIPT: puts a command on this test's PATH.
mock() {
	mkdir -p "$BATS_TEST_TMPDIR/mocks"
	printf '#!/usr/bin/env bash\n%s\n' "$2" >"$BATS_TEST_TMPDIR/mocks/$1"
	chmod +x "$BATS_TEST_TMPDIR/mocks/$1"
	PATH=$BATS_TEST_TMPDIR/mocks:$PATH
}

# run_examples FILE: runs each "$ command" of a man page or of the README, here and in order.
# A command must exit 0 or 1. Where output is shown below it, that must be its standard output,
# blanks aside; a line "..." stands for any lines.
run_examples() {
	local script shown got count=0
	mkdir -p "$BATS_TEST_TMPDIR/examples"
	examples -v into="$BATS_TEST_TMPDIR/examples" "$ROOT/$1"
	for script in "$BATS_TEST_TMPDIR"/examples/*.sh; do
		cat "$script"
		got=$(bash -o pipefail "$script" </dev/null) || (($? == 1))
		shown=$(squeeze <"${script%.sh}.out" | sed 's/[][\\*?()]/\\&/g; s/^\.\.\.$/*/')
		got=$(squeeze <<<"$got")
		# shellcheck disable=SC2053
		[[ -z $shown || $got == $shown ]] || same "$got" "$shown"
		count=$((count + 1))
	done
	rm -r "$BATS_TEST_TMPDIR/examples"
	((count > 0))
}

squeeze() { tr -s ' \t' ' ' | sed 's/^ //; s/ $//; /^$/d'; }

# Turns a list of cables (see test/bin/mkdump) into a graph.
cabled() { mkdump "$@" | ib2graph -q; }
