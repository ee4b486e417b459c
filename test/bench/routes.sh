#!/usr/bin/env bash
# Times the commands that handle routes. The tables grow with LIDs times switches, so each time is
# also given as a ratio to mawk's on the same tables.
set -euo pipefail
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Prints the CPU seconds and peak KiB of a command.
measure() { command time -f '%U %S %M' "$@" 2>&1 >/dev/null | awk '{ print $1 + $2, $3 }'; }

row() {
	measure "${@:2}" | awk -v name="$1" -v base="$base" \
		'{ printf "  %-20s %6.2f s %6.1f x mawk %5d MB\n", name, $1, $1 / base, $2 / 1024 }'
}

for pods in 3 9; do
	shape tree pods=$pods leaves=16 spines=8 cores=4 hosts=32 | mkdump | ib2graph -o cables.graph
	mkroutes cables.graph >tables.txt
	ibroute2graph -o routes.graph tables.txt
	read -r base _ < <(measure mawk '{ n += NF } END { print n }' tables.txt)
	echo "$((pods * 512)) hosts, $(grep -c '^0x' tables.txt) rows of tables"
	row ibroute2graph ibroute2graph tables.txt
	row 'graph-path --load' graph-path -q --load cables.graph routes.graph
	row 'graph-path, 64 hosts' graph-path --from 'cn[0001-0064]' cables.graph routes.graph
done
