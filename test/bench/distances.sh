#!/usr/bin/env bash
# distances.sh [DUMP]: times graph-dist against Floyd-Warshall, and hilbert-rank against the main
# job, on a full subnet unless given a dump. Fails where one misses its target.
set -euo pipefail
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# cpu RUNS COMMAND: the median CPU seconds of a shell command, whose output is left in $work/out.
cpu() {
	local run TIMEFORMAT='%U %S'
	for ((run = 0; run < $1; run++)); do
		{ time bash -o pipefail -c "$2" >"$work/out" 2>&3; } 3>&2 2>&1
	done | awk '{ print $1 + $2 }' | sort -n | sed -n "$((($1 + 1) / 2))p"
}

# verdict WHAT EXPRESSION LEAST MOST: prints the value, and notes one that is out of range.
missed=0
verdict() {
	awk -v what="$1" -v least="$3" -v most="$4" "BEGIN {
		value = $2
		printf \"%-72s %7.1f\n\", what, value
		exit value < least || value > most
	}" || missed=1
}

if (($# > 0)); then
	cp "$1" "$work/dump"
else
	shape tree pods=44 leaves=32 spines=32 cores=16 hosts=32 | mkdump -v seed=1 >"$work/dump"
fi
"${CC:-cc}" -O2 -o "$work/floyd_warshall" "$(dirname "$0")/floyd_warshall.c"
cd "$work"
ib2graph -o graph dump
awk -F'\t' 'NR == FNR { if ($1 == "switch") number[$2] = count++; next }
	FNR == 1 { print count }
	$1 == "link" && $2 in number && $4 in number { print number[$2], number[$4] }' graph graph >cables

textbook=$(cpu 1 './floyd_warshall <cables')
mean=$(<out)
ours=$(cpu 9 'graph-dist --summary graph')
grep -qxF "mean"$'\t'"$mean" out || { echo "graph-dist's mean is not $mean" >&2 && exit 1; }
verdict "graph-dist --summary, $ours s: times faster than Floyd-Warshall, $textbook s" \
	"$textbook / $ours" 100 1e9

command time -f %M -o peak graph-dist --hosts --summary graph >out
verdict 'graph-dist --hosts --summary: peak MB' "$(<peak) / 1024" 0 256

main=$(cpu 5 'ib2topoconf dump')
ours=$(cpu 5 'ib2graph dump | hilbert-rank')
verdict "ib2graph | hilbert-rank, $ours s: times ib2topoconf, $main s" "$ours / $main" 0 2
exit "$missed"
