#!/usr/bin/env bash
# topoconf-update: the cron job. graph-recall, topoconf-check and topoconf-diff do the deciding.
bin=$(dirname "$(readlink -f "$0")")

usage() {
	cat <<'END'
Usage: topoconf-update [OPTION...] FILE
Scan the fabric and, where something changed for Slurm, replace FILE and reload.

      --scan COMMAND        run this, not ibnetdiscover; once for each subnet
      --from DUMP           read this saved scan; once for each subnet
      --max-age AGE         refuse a DUMP older than this, such as 90m or 2d
      --timeout SECONDS     the time limit on each scan and on the reload; by default 600
      --nodes LIST          Slurm's nodes; by default those of sinfo -a
      --reload COMMAND      run this, not scontrol reconfigure
      --no-reload           only replace FILE
  -n, --dry-run             only say what would change, and exit 1 if anything would
      --adopt               replace a FILE that topopipe did not write
      --max-change PERCENT  how many nodes may get other leaf-mates; by default 10
      --force               believe this scan, however much it loses or changes
      --state DIR           keep memory and history here, not in FILE.state
      --history N           keep this many dated graphs; by default 30
      --tags GRAPH          take host tags from this graph, for --where and --block-by
      --node-name-map FILE  as for ib2graph
      --host-regex RE       as for ib2graph
      --keep-domain         as for ib2graph
      --hosts LIST          as for graph-select
      --drop-hosts LIST     as for graph-select
      --match GLOB          as for graph-select
      --where KEY=VALUE     as for graph-select
      --devices GLOB        as for graph-select
      --drop-devices GLOB   as for graph-select
      --prune               as for graph-select
      --levels N            as for graph-virtualize
      --cut LEVEL           as for graph-virtualize
      --one-root            as for graph-virtualize
      --format FORMAT       tree, block or yaml; by default that of FILE
      --rename FILE         as for topoconf-emit
      --extra FILE          as for topoconf-emit
      --drop-unknown        as for topoconf-emit
      --no-unplaced         as for topoconf-emit
      --no-comments         as for topoconf-emit
      --block-by TAG        as for topoconf-emit
      --block-sizes SIZES   as for topoconf-emit
      --with-block          as for topoconf-emit
      --with-flat           as for topoconf-emit
      --topology NAME       as for topoconf-emit
      --slurm-version VERSION  as for topoconf-check
  -o, --output FILE         write the account of changes to FILE
  -q, --quiet               print no warnings or notes
      --strict              treat warnings as errors
  -h, --help                print this help
  -V, --version             print the version

Example:
  topoconf-update --dry-run /etc/slurm/topology.conf

See topoconf-update(1).
END
}

scans=() dumps=() tags=() naming=() selecting=() folding=() emitting=() checking=()
max_age='' timeout=600 nodes='' reload='' dry_run='' adopt='' max_change=10 force=''
state='' history=30 format=''

# number OPTION VALUE
number() { [[ $2 =~ ^(0|[1-9][0-9]{0,8})$ ]] || usage_error "$1 needs a whole number, not '$2'"; }

option() {
	[[ ${2-given} ]] || usage_error "$1 needs a value"
	case $1 in
	--scan) scans+=("$2") ;;
	--from) dumps+=("$2") ;;
	--max-age)
		local -A unit=([s]=1 [m]=60 [h]=3600 [d]=86400)
		[[ $2 =~ ^([0-9]{1,9})([smhd]?)$ ]] || usage_error "$1 needs an age such as 90m or 2d"
		max_age=$((10#${BASH_REMATCH[1]} * ${unit[${BASH_REMATCH[2]:-s}]})) ;;
	--timeout) number "$@"; timeout=$2 ;;
	--nodes) nodes=$2 ;;
	--reload) reload=$2 ;;
	--no-reload) reload=: ;;
	-n | --dry-run) dry_run=yes ;;
	--adopt) adopt=yes ;;
	--max-change) max_change=${2%\%}; number "$1" "$max_change" ;;
	--force) force=yes ;;
	--state) state=$2 ;;
	--history) number "$@"; history=$2 ;;
	--format) format=$2 ;;
	--tags) tags+=("$2") ;;
	--slurm-version) checking=("$@") ;;
	--node-name-map | --host-regex | --keep-domain) naming+=("$@") ;;
	--hosts | --drop-hosts | --match | --where | --devices | --drop-devices | --prune) selecting+=("$@") ;;
	--levels | --cut | --one-root) folding+=("$@") ;;
	*) emitting+=("$@") ;;
	esac
}

# shellcheck source=lib/common.sh
source "$bin/../share/topopipe/common.sh"
# shellcheck source=lib/update-files.sh
source "$bin/../share/topopipe/update-files.sh"
# shellcheck source=lib/update-slurm.sh
source "$bin/../share/topopipe/update-slurm.sh"

# Runs a command that may hang. It does not get the lock, which a daemon that it starts would hold.
# At a terminal it stays in the foreground, where Ctrl-C and a password can reach it.
limited() {
	local limit=(--kill-after 5 "$timeout")
	[[ ! -t 0 ]] || limit=(--foreground "${limit[@]}")
	timeout "${limit[@]}" "$@" </dev/null 9>&-
	local status=$?
	((status != 124)) || say "no answer within the $timeout seconds of --timeout"
	return $status
}

# Ends the run with the last stage's messages, and what became of FILE.
refuse() {
	sed "s|$scratch/||g" "$scratch/messages" >&2
	die "${1:+$1; }$file is left as it is"
}

# Runs a stage, holding back its messages: cron should mail each of them once.
stage() { "$1" ${strict:+"$strict"} "${@:2}" 2>>"$scratch/messages"; }

scan() {
	local command dump count=0
	for dump in "${dumps[@]}"; do
		[[ -z $max_age || ! -e $dump ]] || (($(date +%s) - $(date -r "$dump" +%s) <= max_age)) ||
			refuse "$dump is older than --max-age allows"
	done
	for command in "${scans[@]}"; do
		dump=$scratch/scan-$((++count))
		limited bash -o pipefail -c "$command" >"$dump.out" 2>"$dump.err" ||
			{ tail "$dump.err" | cat -v >&2; refuse "the scan '$command' failed"; }
		# ib2graph warns of the errors that tell of switches that did not answer.
		{ grep -a 'DR path' "$dump.err"; cat "$dump.out"; } >"$dump" || refuse
		dumps+=("$dump")
	done
	stage ib2graph "${naming[@]}" -o "$scratch/scan.graph" -- "${dumps[@]}" || refuse
}

generate() {
	local known=$state/known.graph
	[[ -z $force && -e $known ]] || known=$scratch/scan.graph
	stage graph-recall --known "$known" -o "$scratch/known.graph" "$scratch/scan.graph" ||
		refuse 'if this scan is right, add --force for one run'
	[[ ! -s $previous ]] || emitting+=(--previous "$previous")
	stage graph-select "${selecting[@]}" -- "$scratch/known.graph" "${tags[@]}" |
		stage graph-virtualize "${folding[@]}" |
		stage topoconf-emit --format "$format" --nodes "$nodes" "${emitting[@]}" -o "$new" || refuse
	loads "$new" 2>>"$scratch/messages" || refuse 'the result did not pass topoconf-check'
}

# Writes the account of what would change, which is empty where nothing would.
compare() {
	local guards=(--max-change "$max_change")
	if ! is_legible "$previous"; then
		echo "written afresh, with $(topoconf2graph -q "$new" | grep -c ^host) nodes"
		return
	fi
	# Another shape is no surprise where other options ask for it.
	[[ -e $state/options && $(<"$state/options") != "$shaping" ]] || guards+=(--keep-shape)
	[[ -z $force ]] || guards=()
	topoconf-diff -q "${guards[@]}" -- "$previous" "$new" 2>>"$scratch/messages" || (($? == 1)) ||
		refuse 'see it all with --dry-run --force, and if it is right, add --force for one run'
	[[ ! -e $state/pending ]] || echo 'reloaded, which the last run did not manage'
	[[ $previous == "$file" ]] && loads "$file" 2>/dev/null ||
		echo 'mended the faults that topoconf-check finds in the old file'
}

parse_options "$@"
((${#operands[@]} == 1)) || usage_error 'give one file, such as /etc/slurm/topology.conf'
[[ -z $max_age ]] || ((${#dumps[@]} > 0)) || usage_error '--max-age needs --from'
((max_change <= 100)) || usage_error '--max-change needs a number from 0 to 100'
((${#scans[@]} + ${#dumps[@]} > 0)) || scans=(ibnetdiscover)
file=${operands[0]}
state=${state:-$file.state}
make_scratch
new=$scratch/new account=$scratch/account
: >"$scratch/messages"

check_file
choose_format
shaping="$format ${selecting[*]} ${folding[*]}"
[[ $dry_run ]] || lock
# Given --nodes, a dry run needs no Slurm.
[[ $reload || ($dry_run && $nodes) ]] || check_slurm_reads_file
[[ $nodes ]] || ask_for_nodes
[[ $dry_run ]] || finish_last_run
choose_previous
scan
generate
{ compare && list_losses; } >"$account" || refuse
[[ $dry_run || ! -s $account ]] || install_and_reload
report
[[ $dry_run ]] || remember
[[ ! ($dry_run && -s $account) ]]
