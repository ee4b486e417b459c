#!/usr/bin/env bash
# ib-gather: save the cabling, routes and error counters of each subnet, in netloc's layout.
bin=$(dirname "$(readlink -f "$0")")

usage() {
	cat <<'EOF'
Usage: ib-gather [OPTION...] DIR
Save the cabling, routes and error counters of each InfiniBand subnet in DIR/ib-raw.

Options:
      --sudo                 run the programs that query the fabric through sudo
      --hwloc-dir DIR        read host XML here, not in DIR/hwloc
      --force-subnet PORT    scan only from this [SUBNET:]DEVICE:PORT
      --ibnetdiscover PATH   run this program as ibnetdiscover
      --ibroute PATH         run this program as ibroute
      --ibqueryerrors PATH   run this program as ibqueryerrors
      --no-counters          save no error counters
      --sleep SECONDS        pause between queries of the fabric
      --ignore-errors        keep what is usable where a query fails
      --force                replace a subnet's earlier data
      --verbose              print each query as it is made
      --dry-run              print the queries, and make none
  -o, --output FILE          then replace FILE by the graph that ib-extract makes
  -q, --quiet                print no warnings or notes
      --strict               treat warnings as errors
  -h, --help                 print this help
  -V, --version              print the version

Example:
  ib-gather --sudo --force /var/lib/fabric

See ib-gather(1).
EOF
}

sudo=() forced=() hwloc='' ibnetdiscover=ibnetdiscover ibroute=ibroute ibqueryerrors=ibqueryerrors pause=''
ignore_errors='' force='' verbose='' dry_run='' no_counters='' queries=0 repeatable=--force-subnet
option() {
	case $1 in
	--sudo) sudo=(sudo) ;;
	--hwloc-dir) hwloc=$2 ;;
	--force-subnet) forced+=("$2") ;;
	--ibnetdiscover) ibnetdiscover=$2 ;;
	--ibroute) ibroute=$2 ;;
	--ibqueryerrors) ibqueryerrors=$2 ;;
	--no-counters) no_counters=yes ;;
	--sleep) pause=$2 ;;
	--ignore-errors) ignore_errors=yes ;;
	--force) force=yes ;;
	--verbose) verbose=yes ;;
	--dry-run) dry_run=yes ;;
	esac
}

# shellcheck source=lib/common.sh
source "$bin/../share/topopipe/common.sh"
shopt -s nullglob

DEFAULT_PREFIX=fe80:0000:0000:0000
PREFIX_PATTERN='([0-9a-f]{4}:){3}[0-9a-f]{4}'

# The functions that list ports print "DEVICE PORT GUID SUBNET", with "-" for an unknown GUID.

# prefix_of DEVICE PORT: the first half of the port's first GID.
prefix_of() {
	local gid
	gid=$(cat "/sys/class/infiniband/$1/ports/$2/gids/0" 2>/dev/null) || gid=$DEFAULT_PREFIX
	echo "${gid:0:${#DEFAULT_PREFIX}}"
}

forced_ports() {
	local port
	for port in "${forced[@]}"; do
		[[ ${port,,} =~ ^(($PREFIX_PATTERN):)?[[:alnum:]_.-]+:[0-9]+$ ]] ||
			usage_error "--force-subnet needs [SUBNET:]DEVICE:PORT, as in mlx5_0:1, not '$port'"
		local subnet=${BASH_REMATCH[2]} rest=${port:${#BASH_REMATCH[1]}}
		echo "${rest%:*} ${rest#*:} - ${subnet:-$(prefix_of "${rest%:*}" "${rest#*:}")}"
	done
}

# ibstat calls Omni-Path's link layer InfiniBand too.
live_ports() {
	local device port guid
	ibstat 2>/dev/null | awk -F "[ \t:']+" '
		/^[A-Z]/ { device = $2 }
		$2 == "Port" && $3 ~ /^[0-9]+$/ { port = $3 }
		$2 == "State" { active = $3 == "Active" }
		$2 == "Port" && $3 == "GUID" { guid = $4 }
		$2 == "Link" && active && device !~ /^hfi/ && $4 ~ /^(InfiniBand|IB)$/ { print device, port, guid }' |
		while read -r device port guid; do
			echo "$device $port $guid $(prefix_of "$device" "$port")"
		done
}

# The active ports in the hosts' XML, each followed by its host.
described_ports() {
	local files=("$hwloc"/*.xml)
	((${#files[@]} > 0)) && command -v hwloc2hosts >/dev/null || return
	hwloc2hosts -q --keep-going -- "$hwloc" | awk -F '\t' '
		function tag(key,    i) {
			for (i = 3; i <= NF; i++)
				if (index($i, key "=") == 1)
					return substr($i, length(key) + 2)
		}
		$1 == "adapter" { device[$2] = tag("dev"); host[$2] = tag("host") }
		$1 == "port" && tag("subnet") && tag("state") ~ /^(active)?$/ &&
		device[$2] ~ /^[A-Za-z0-9_.-]+$/ {
			print device[$2], $3, "0x" tag("guid"), tag("subnet"), host[$2]
		}'
}

find_ports() {
	local described subnet host
	described=$(described_ports)
	ports=$(live_ports)
	[[ -n $ports ]] ||
		ports=$(awk -v me="${HOSTNAME%%.*}" '$5 == me { print $1, $2, $3, $4 }' <<<"$described")
	[[ -n $ports ]] || die 'this host has no active InfiniBand port that ibstat shows;' \
		'run this on one that has, or give --force-subnet'
	while read -r subnet host; do
		[[ $ports == *" $subnet"* ]] ||
			warn "no port of this host is on subnet $subnet; gather that from $host"
	done < <(awk 'NF && !seen[$4]++ { print $4, $5 }' <<<"$described")
}

progress() { [[ -n $quiet$verbose || ! -t 2 ]] || printf '\r\e[K%s' "$*" >&2; }

# fault MESSAGE: ends the run, unless errors are to be ignored.
fault() {
	progress
	[[ -n $ignore_errors ]] || die "$*; nothing was saved"
	warn "$*"
}

complaint() { grep -v 'attached as client' "$stage/said" | tail -n 1; }

# ask FILE COMMAND...: asks the fabric, saves the answer, and returns the command's status.
ask() {
	[[ -z $pause ]] || ((queries++ == 0)) || sleep "$pause"
	[[ -z $verbose ]] || say "${sudo[@]}" "${@:2}"
	"${sudo[@]}" "${@:2}" </dev/null >"$1" 2>"$stage/said"
}

# The same, where failure is a fault.
query() { ask "$@" || fault "'${*:2}' failed with status $?: $(complaint)"; }

# usable FILE FILTER...: whether the filter, which writes $stage/graph, accepts the file.
usable() {
	"${@:2}" -o "$stage/graph" - <"$1" 2>"$stage/said" && return
	fault "${1##*/} is unusable: $(complaint)"
	rm -- "$1"
	return 1
}

# gather_routes SUBNET OPTION...: the table of each switch in $stage/graph.
gather_routes() {
	local lids lid count=0 tables=$stage/new/ibroutes-$1
	mapfile -t lids < <(sed -En 's/^switch\t.*\tlid=([1-9][0-9]*)(\t.*)?$/\1/p' "$stage/graph" | sort -nu)
	((${#lids[@]} > 0)) || warn "no switch of subnet $1 has a LID; is its subnet manager running?"
	mkdir -- "$tables" || exit 2
	for lid in "${lids[@]}"; do
		progress "$1: routes of switch $((++count)) of ${#lids[@]}"
		query "$tables/ibroute-$1-$lid.txt" "$ibroute" "${@:2}" "$lid"
		usable "$tables/ibroute-$1-$lid.txt" ibroute2graph || continue
		# ibroute exits 0 where a switch stops answering. No new query brings back a top LID.
		! grep -qv 'without their top LID' "$stage/said" ||
			fault "the table of switch LID $lid on subnet $1 is incomplete or damaged"
	done
	progress
}

# gather_counters SUBNET OPTION...: the rest is of use without them, so failure is only a note.
# ibqueryerrors exits 1 where it finds errors, and without --skip-sl it needs a subnet manager.
gather_counters() {
	local counters=$stage/new/ib-counters-$1.txt
	progress "$1: counters"
	ask "$counters" "$ibqueryerrors" --skip-sl "${@:2}"
	local status=$?
	progress
	((status <= 1)) && [[ -s $counters ]] && ibcounters2graph -q "$counters" >/dev/null 2>"$stage/said" && return
	rm -f -- "$counters"
	[[ -n $quiet ]] || say "no counters of subnet $1 were saved (--no-counters skips them): $(complaint)"
}

# is_scanned DUMP: whether this run has found one of its switches under the same prefix.
is_scanned() {
	local subnet=${1##*/ib-subnet-}
	grep -qFf "$stage/switches-${subnet:0:${#DEFAULT_PREFIX}}" -- "$1" 2>/dev/null
}

# gather_subnet SUBNET OPTION...
gather_subnet() {
	local dump=$stage/new/ib-subnet-$1.txt
	progress "$1: discovering"
	query "$dump" "$ibnetdiscover" -p "${@:2}"
	progress
	[[ -z $(complaint) ]] || warn "subnet $1 may be incomplete: $(complaint)"
	usable "$dump" ib2graph ${ignore_errors:+--partial} || return
	! is_scanned "$dump" || { rm -- "$dump"; return; }
	sed -En 's/^switch\tS-([^\t]*).*/\1/p' "$stage/graph" >>"$stage/switches-${1%%_*}"
	gather_routes "$@"
	[[ -n $no_counters ]] || gather_counters "$@"
}

# A fabric that shares its prefix changes its name when an earlier port goes down.
keep_other_subnets() {
	local old dump kept=()
	for old in "$raw"/*; do
		dump=$old
		[[ ${old##*/} != ibroutes-* ]] || dump=$raw/ib-subnet-${old##*/ibroutes-}.txt
		[[ ${old##*/} != ib-counters-* ]] || dump=$raw/ib-subnet-${old##*/ib-counters-}
		[[ -e $stage/new/${dump##*/} ]] || is_scanned "$dump" || kept+=("$old")
	done
	((${#kept[@]} == 0)) || cp -a -- "${kept[@]}" "$stage/new/" || exit 2
}

# Puts the new directory in the old one's place.
commit() {
	local gathered=("$stage"/new/*)
	((${#gathered[@]} > 0)) || die 'no subnet could be scanned; nothing was saved'
	keep_other_subnets
	trap '' HUP INT TERM
	[[ ! -e $raw ]] || { chmod --reference="$raw" "$stage/new" && mv -T -- "$raw" "$stage/old"; } || exit 2
	mv -T -- "$stage/new" "$raw" || { mv -T -- "$stage/old" "$raw"; exit 2; }
	trap - HUP INT TERM
}

parse_options "$@"
[[ ${#operands[@]} == 1 && -n ${operands[0]} ]] || usage_error 'give one DIR'
[[ $pause =~ ^([0-9]*\.?[0-9]+)?$ ]] || usage_error "--sleep needs a number of seconds, not '$pause'"
[[ -z $hwloc || -d $hwloc ]] || die "$hwloc: no such directory"
[[ -z $no_counters || -z ${given[--ibqueryerrors]-} ]] || usage_error 'give --ibqueryerrors or --no-counters, not both'
[[ -z $hwloc || ${#forced[@]} == 0 || $output != - ]] ||
	usage_error 'with --force-subnet, only the graph of -o uses --hwloc-dir; give -o, or leave it out'
directory=${operands[0]} extract_options=(${hwloc:+--hwloc-dir "$hwloc"})
: "${hwloc:=$directory/hwloc}"
raw=$(readlink -m -- "$directory/ib-raw")

if ((${#forced[@]} > 0)); then ports=$(forced_ports) || exit; else find_ports; fi

if [[ -n $dry_run ]]; then
	while read -r device port _ subnet; do
		echo "# subnet $subnet, unless an earlier scan reached this port"
		echo "${sudo[@]}" "$ibnetdiscover" -p -C "$device" -P "$port"
		echo "${sudo[@]}" "$ibroute" -C "$device" -P "$port" LID '# for each switch'
		[[ -n $no_counters ]] || echo "${sudo[@]}" "$ibqueryerrors" --skip-sl -C "$device" -P "$port"
	done <<<"$ports" 2>/dev/null || die 'cannot write to standard output'
	exit 0
fi

while read -r _ _ _ subnet; do
	[[ -n $force || ! -e $raw/ib-subnet-$subnet.txt ]] ||
		die "$directory already has subnet $subnet; give --force to replace it"
done <<<"$ports"
for tool in "$ibnetdiscover" "$ibroute"; do
	command -v -- "$tool" >/dev/null || die "$tool: no such program; install infiniband-diags"
done

mkdir -p -- "${raw%/*}" && stage=$(mktemp -d "${raw%/*}/.ib-gather.XXXXXX") || exit 2
trap 'rm -rf -- "$stage"' EXIT
mkdir "$stage/new" || exit 2

# Separate fabrics often share a prefix, so only a scan tells whether two ports are on one.
while read -r device port guid subnet; do
	[[ $guid != - ]] && grep -qsF -- " $guid " /dev/null "$stage"/new/ib-subnet-* && continue
	[[ ! -e $stage/new/ib-subnet-$subnet.txt ]] || subnet+=_${device}_$port
	gather_subnet "$subnet" -C "$device" -P "$port"
done <<<"$ports"
commit

[[ $output == - ]] ||
	ib-extract ${quiet:+-q} ${strict:+--strict} ${ignore_errors:+--partial} "${extract_options[@]}" -o "$output" -- "$directory"
