#!/usr/bin/env bats
# Holds every built command to the conventions in topopipe(7).
# shellcheck disable=SC2154,SC2317 # bats sets stderr_lines, and each calls check
load helpers

# How to run each command so that it writes something; INPUT stands for a good input of that kind.
# A new command fails these tests until it has a line here.
usage_of() {
	case $1 in
	ib2graph | ib2topoconf) echo fabric.txt INPUT ;;
	graph-diff) echo fabric.graph INPUT fewer.graph ;;
	graph-recall) echo fabric.graph --known fewer.graph INPUT ;;
	graph-path) echo routed.graph INPUT ;;
	graph-* | hilbert-rank | topoconf-emit) echo fabric.graph INPUT ;;
	ibroute2graph) echo routes.txt INPUT ;;
	ibcounters2graph) echo counters.txt INPUT ;;
	cables2graph) echo cables.csv INPUT ;;
	lldp2graph) echo lldp.txt INPUT ;;
	opa2graph) echo links.txt INPUT ;;
	nvlink2hosts) echo smi.txt INPUT ;;
	kube-emit) echo fabric.graph --cluster nodes.json INPUT ;;
	kube2graph) echo nodes.json INPUT ;;
	hwloc2hosts) echo host.xml INPUT ;;
	netloc2graph) echo nodes.txt INPUT ;;
	topoconf2graph) echo topology.conf INPUT ;;
	topoconf-check) echo topology.conf --slurm-version 25.05 --verbose INPUT ;;
	topoconf-diff) echo topology.conf INPUT other.conf ;;
	sinfo2hosts) echo sinfo.txt INPUT ;;
	switch-report) echo topology.conf --sinfo sinfo.txt --topology INPUT ;;
	topoconf-update) echo fabric.txt --dry-run --no-reload --nodes cn001,cn002 --from INPUT new.conf ;;
	ib-extract) echo site INPUT ;;
	ib-gather) echo site --dry-run --force --force-subnet mlx5_0:1 INPUT ;;
	*) return 1 ;;
	esac
}

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	cp "$ROOT/pipelines/examples/fabric.txt" .
	ib2graph -q -o fabric.graph fabric.txt
	graph-select --drop-hosts cn001 -o fewer.graph fabric.graph
	topoconf-emit -o topology.conf fabric.graph
	topoconf-emit -o other.conf fewer.graph
	cp "$FIXTURES/ibroute/dump_lfts.txt" routes.txt
	ib2graph -q "$FIXTURES/dump/ibnetdiscover.txt" | graph-merge -o routed.graph - <(ibroute2graph routes.txt)
	cp "$FIXTURES/counters/ibqueryerrors.txt" counters.txt
	cp "$FIXTURES/cables/plan.csv" cables.csv
	cp "$FIXTURES/lldp/hosts.keyvalue" lldp.txt
	cp "$FIXTURES/opa/links.txt" .
	cp "$FIXTURES/nvlink/clush.txt" smi.txt
	cp "$FIXTURES/hwloc/v2.xml" host.xml
	cp "$FIXTURES/netloc/two-switches-nodes.txt" nodes.txt
	echo 'cn001|4|8192|fake|idle|all*' >sinfo.txt
	echo 'cn001 topopipe/tier-0=leaf' | mknodes >nodes.json
	mkdir -p site/ib-raw
	cp "$FIXTURES/dump/ibnetdiscover-ports.txt" site/ib-raw/ib-subnet-fe80:0000:0000:0000.txt
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	cp -r "$BATS_FILE_TMPDIR"/* .
	mock ibnetdiscover 'exit 1'
	mock ibroute 'exit 1'
	mock sinfo 'exit 1'
	mock scontrol 'exit 1'
}

# each CHECK: runs CHECK for every command, with $name, and with its good input in $good.
each() {
	local path words
	for path in "$BUILD"/bin/*; do
		name=${path##*/}
		[[ $name != topopipe ]] || continue # it only lists the others
		echo "-- $name"
		words=$(usage_of "$name")
		read -r good words <<<"$words"
		read -ra arguments <<<"$words"
		"$1"
	done
}

# with INPUT [OPTION...]: runs the current command.
with() { "$name" "${@:2}" "${arguments[@]/#INPUT/$1}"; }

fails_cleanly() {
	refused "$1" "${@:2}"
	[[ ${stderr_lines[-1]} =~ ^[a-z0-9-]+:\  ]]
}

@test "every command has help with an example, and a version" {
	check() {
		same "$("$name" -h)" "$("$name" --help)"
		[[ $("$name" --help) == "Usage: $name "*Example:*"$name"*"See $name(1)." ]]
		[[ $("$name" -V) =~ ^$name\ \(topopipe\)\ [0-9.]+$ ]]
	}
	each check
}

@test "every command's page has its options, and topopipe(7) and the README name it" {
	check() {
		for option in $("$name" --help | sed -En 's/^  (-., |    )--([a-z-]+).*/\2/p'); do
			case $option in output | quiet | strict | help | version) continue ;; esac
			grep -Eq "Fl -$option( |\$)" "$ROOT/man/$name.1" || same "$name.1" "a page with --$option"
		done
		while read -r option; do
			holds "$("$name" --help)" "--$option"
		done < <(sed -En 's/^\.It Fl (. , Fl )?-([a-z-]+).*/\2/p' "$ROOT/man/$name.1")
		grep -q "Xr $name 1" "$ROOT/man/topopipe.7"
		grep -q "\`$name\`" "$ROOT/README.md"
	}
	each check
}

@test "every command's completion offers its options" {
	check() {
		# shellcheck disable=SC1090
		source <("$name" --help | awk -f "$ROOT/packaging/completion.awk")
		"_topopipe_${name//-/_}" "$name" --stri "$name"
		same "${COMPREPLY[*]}" --strict
	}
	each check
}

@test "every command refuses an unknown option" {
	check() { fails_cleanly "see '$name --help'" with "$good" --no-such-option; }
	each check
}

@test "every command refuses two values for an option that takes one" {
	check() {
		fails_cleanly "--output is given twice, as 'one' and as 'two'" with "$good" -o one --output two
		test ! -e one
		test ! -e two
	}
	each check
}

@test "options that would have no effect together are refused" {
	refused 'which --list does not print' graph-select --prune --list fabric.graph
	refused 'not both' netloc2graph --hwloc-dir . --no-hwloc nodes.txt
	refused 'need a FILE or DIR' hwloc2hosts --local --name-from-file
	refused 'need a FILE or DIR' hwloc2hosts --local --keep-going
	refused '--subnet needs a prefix' ib2graph --subnet '' fabric.txt
	refused 'has no file named *.xml' ib-extract --hwloc-dir site site
	refused 'not both' ib-gather --dry-run --ibqueryerrors true --no-counters site
	refused 'only the graph of -o' ib-gather --dry-run --force-subnet mlx5_0:1 --hwloc-dir . site
}

@test "topopipe lists every other command once, and takes no operand" {
	same "$(topopipe | sed -En 's/^  ([a-z0-9-]+)  .*/\1/p' | sort)" \
		"$(basename -a "$ROOT"/filters/*.c "$ROOT"/pipelines/*.sh | cut -d. -f1 | grep -vx topopipe | sort)"
	same "$(topopipe --help)" "$(topopipe)"
	same "$(topopipe -V | cut -d ' ' -f 3)" "$(ib2graph -V | cut -d ' ' -f 3)"
	refused 'a command of its own' topopipe ib2graph
}

@test "every command writes the same to -o as to standard output" {
	check() {
		[[ $name != ib-gather ]] || return 0 # its -o is for a graph of what it gathers
		with "$good" -q >expected || (($? == 1))
		test -s expected
		echo old >output
		with "$good" -q -o output >printed || (($? == 1))
		test ! -s printed
		cmp expected output
	}
	each check
}

@test "every command exits 2 where its output cannot be written" {
	full() { "$@" >/dev/full; }
	check() {
		fails_cleanly '' full with "$good" -q
		[[ $name == ib-gather ]] || fails_cleanly '' with "$good" -q -o no/such/directory
		run full "$name" --help
		same "$status" 2
	}
	each check
}

@test "every command ends, and does not claim success, where its pipe is closed" {
	mkfifo pipe
	# shellcheck disable=SC2094
	closed() (exec 4<>pipe >pipe; exec 4<&-; "$@")
	check() {
		run closed with "$good" -q
		[[ $status == 141 || $status == 2 ]]
	}
	each check
}

@test "every command refuses a missing file, a directory and empty input, and keeps its output" {
	mkdir directory
	touch empty
	check() {
		[[ $name != ib-gather ]] || return 0 # its operand is where it writes
		for input in missing directory empty; do
			[[ $name-$input != topoconf-check-empty ]] || continue # that is a verdict: exit 3
			echo old >output
			fails_cleanly "$input" with "$input" -o output
			same "$(<output)" old
		done
	}
	each check
}

@test "every command says what the wrong kind of input is, and which command reads it" {
	check() {
		case $good in
		site) ;;
		fabric.txt) fails_cleanly topoconf2graph with topology.conf ;;
		*) fails_cleanly ib2graph with fabric.txt ;;
		esac
	}
	each check
}

@test "every command refuses a line or a list past the limit, in little memory" {
	head -c 17000000 /dev/zero | tr '\0' x >long
	[[ -n ${SANITIZED:-} ]] || ulimit -v 262144
	check() { [[ $good == site ]] || fails_cleanly 'past the limit of' with long; }
	each check
	refused 'past the limit of' graph-select --hosts 'n[0-65535]m[0-65535]' fabric.graph
}

@test "a filter with a terminal as input prints its usage instead of waiting" {
	need script
	check() {
		[[ ${arguments[*]} == INPUT && $name != @(ib2topoconf|sinfo2hosts|ib-extract) ]] || return 0
		run timeout 20 script -qec "$name" /dev/null </dev/null
		same "$status ${output%% \[*}" "2 Usage: $name"
	}
	each check
}

@test "-o keeps a file's mode and a symbolic link to it, and leaves nothing behind" {
	mkdir etc
	echo old >etc/real
	chmod 640 etc/real
	ln -s real etc/link
	topoconf-emit -o etc/link fabric.graph
	cmp topology.conf etc/real
	run bash -c 'ulimit -f 1; graph-virtualize -o etc/link fabric.graph'
	same "$status" 2
	cmp topology.conf etc/real
	same "$(stat -c %a etc/real) $(readlink etc/link) $(find etc -mindepth 1 | wc -l)" '640 real 2'
}
