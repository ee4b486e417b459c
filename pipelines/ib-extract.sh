#!/usr/bin/env bash
# ib-extract: make one graph of a directory from ib-gather or netloc.
bin=$(dirname "$(readlink -f "$0")")

usage() {
	cat <<'EOF'
Usage: ib-extract [OPTION...] DIR
Make one graph of the dumps, routes, counters and XML from ib-gather or netloc.

Options:
      --raw-dir DIR          read dumps and routes here, not in DIR/ib-raw
      --hwloc-dir DIR        read host XML here, not in DIR/hwloc
      --out-dir DIR          write cluster.graph and a graph of each subnet here
      --node-name-map FILE   as in ib2graph
      --host-regex RE        as in ib2graph
      --partial              as in ib2graph
      --keep-domain          as in ib2graph and hwloc2hosts
      --name-from-file       as in hwloc2hosts
      --keep-going           as in hwloc2hosts
  -o, --output FILE          replace FILE, atomically and only on success
  -q, --quiet                print no warnings or notes
      --strict               treat warnings as errors
  -h, --help                 print this help
  -V, --version              print the version

Example:
  ib-extract /var/lib/fabric | graph-stat

See ib-extract(1).
EOF
}

raw='' hwloc='' out_dir='' dump_options=() host_options=()
option() {
	case $1 in
	--raw-dir) raw=$2 ;;
	--hwloc-dir) hwloc=$2 ;;
	--out-dir) out_dir=$2 ;;
	--node-name-map | --host-regex | --partial) dump_options+=("$@") ;;
	--name-from-file | --keep-going) host_options+=("$@") ;;
	--keep-domain) dump_options+=("$@") host_options+=("$@") ;;
	esac
}

# shellcheck source=lib/common.sh
source "$bin/../share/topopipe/common.sh"
shopt -s nullglob

# Runs a filter, and holds its warnings back until it is known which still stand.
stage() {
	"$@" 2>"$scratch/said" || { cat "$scratch/said" >&2; exit 2; }
	grep -v '^ib2graph: warning: adapters with no host name' "$scratch/said" >>"$scratch/remarks"
}

read_hosts() {
	local files=("$hwloc"/*.xml)
	((${#files[@]} > 0)) || return
	if command -v hwloc2hosts >/dev/null; then
		stage hwloc2hosts "${host_options[@]}" -- "$hwloc"
	else
		warn "$hwloc is left unread, since hwloc2hosts is not installed"
	fi
}

read_subnet() {
	local tables=("$raw/ibroutes-$1"/*)
	((${#tables[@]} == 0)) || stage ibroute2graph -- "$raw/ibroutes-$1"
	[[ ! -e $raw/ib-counters-$1.txt ]] || stage ibcounters2graph -- "$raw/ib-counters-$1.txt"
	stage ib2graph "${dump_options[@]}" --subnet "$1" -- "$raw/ib-subnet-$1.txt"
}

remark() {
	local nameless
	[[ -n $quiet && -z $strict ]] || cat "$scratch/remarks" >&2
	nameless=$(awk -F '\t' '$1 == "adapter" && !/\t(host=|role=aggregation)/ && ++n <= 3 {
		list = list (n > 1 ? ", " : "") $2
	} END { if (n) print "(" n "): " list (n > 3 ? ", ..." : "") }' "$scratch/graph")
	[[ -z $nameless ]] ||
		warn "adapters with no host name $nameless; add their hosts' XML, or use --node-name-map"
	if [[ -n $strict ]] && grep -q '^[a-z0-9-]*: warning: ' "$scratch/remarks"; then
		die 'stopping, since --strict makes warnings errors'
	fi
}

parse_options "$@"
[[ ${#operands[@]} == 1 || ${#operands[@]} == 0 && -n $raw ]] || usage_error 'give one DIR'
for directory in "${operands[@]}" ${raw:+"$raw"} ${hwloc:+"$hwloc"}; do
	[[ -d $directory ]] || die "$directory: no such directory"
done
[[ -z $hwloc ]] || compgen -G "$(printf %q "$hwloc")/*.xml" >/dev/null || die "$hwloc has no file named *.xml"
directory=${operands[0]:-$raw/..}
[[ -n $raw || -d $directory/ib-raw ]] || raw=$directory
: "${raw:=$directory/ib-raw}" "${hwloc:=$directory/hwloc}"

subnets=("$raw"/ib-subnet-*.txt)
((${#subnets[@]} > 0)) ||
	die "$raw has no file named ib-subnet-*.txt; make them with ib-gather, or give --raw-dir"
subnets=("${subnets[@]##*/ib-subnet-}")
subnets=("${subnets[@]%.txt}")

# The dumps come last, so that their LIDs, which the routes match, win over older ones in the XML.
make_scratch
{
	read_hosts
	for subnet in "${subnets[@]}"; do read_subnet "$subnet"; done
} >"$scratch/parts"
stage graph-merge -o "$scratch/graph" "$scratch/parts"
remark

if [[ -n $out_dir ]]; then
	mkdir -p -- "$out_dir" || exit 2
	for subnet in "${subnets[@]}"; do
		graph-select -q --subnet "$subnet" -o "$out_dir/IB-$subnet.graph" "$scratch/graph" || exit
	done
	graph-select -o "$out_dir/cluster.graph" "$scratch/graph" || exit
	[[ $output != - ]] || exit 0
fi
graph-select -o "$output" "$scratch/graph"
