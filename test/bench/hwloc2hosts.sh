#!/usr/bin/env bash
# hwloc2hosts.sh [XML]: times hwloc2hosts against bare libhwloc on 5,000 hosts like the one in XML.
# Prints median CPU seconds of interleaved runs, and fails above 1.5 times.
set -eu -o pipefail
export LC_ALL=C TIMEFORMAT='%U %S'
here=$(dirname "$0")
model=${1:-$here/../fixtures/hwloc/v2.xml}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

read -ra flags < <(pkg-config --cflags --libs hwloc)
${CC:-cc} -O2 -o "$work/bare" "$here/hwloc_bare.c" "${flags[@]}"
awk -v into="$work" '{ model[NR] = $0 } END {
	for (host = 1; host <= 5000; host++) {
		file = into "/cn" host ".xml"
		for (i = 1; i <= NR; i++) {
			$0 = model[i]
			if (/"HostName"/)
				sub(/value="[^"]*/, "value=\"cn" host)
			else if (/GUID"|GID0"/)
				$0 = substr($0, 1, length($0) - 12) sprintf("%04x", host) substr($0, length($0) - 7)
			print >file
		}
		close(file)
	}
}' "$model"

for _ in 1 2 3 4 5; do
	{ time "$work/bare" "$work"/*.xml; } 2>>"$work/bare.times"
	{ time hwloc2hosts -q "$work" >"$work/graph"; } 2>>"$work/our.times"
done
[[ $(grep -c '^host' "$work/graph") == 5000 ]]

median() { awk '{ print $1 + $2 }' "$1" | sort -n | sed -n 3p; }
awk -v bare="$(median "$work/bare.times")" -v ours="$(median "$work/our.times")" 'BEGIN {
	printf "5,000 host files: hwloc2hosts %.2f s, bare libhwloc %.2f s, ratio %.2f\n", ours, bare, ours / bare
	exit ours > 1.5 * bare
}'
