#!/usr/bin/env bash
# Time and peak memory of the main job and of each filter, on a tenth of a subnet, a full one, and
# ten; then on awkward shapes, at one size and at ten times that.
# Each time is the median of $RUNS runs, and "x mawk" divides it by the median of mawk's runs on the
# same dump, which alternate with them.
set -eu -o pipefail
export LC_ALL=C
runs=${RUNS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

commands=(
	'ib2topoconf -q dump'
	'ib2graph -q dump | graph-virtualize -q | topoconf-emit -q'
	'ib2graph -q dump'
	'graph-virtualize -q graph'
	'topoconf-emit -q folded'
	'topoconf-check -q --slurm-version 25.05 --graph graph conf'
	'topoconf2graph -q conf'
	'graph-merge -q graph'
	'graph-select -q --match "*1" --prune graph'
	'graph-stat -q graph'
	'graph-lint -q graph'
	'graph-diff -q graph folded'
	'graph-dist -q --summary graph'
	'hilbert-rank -q --list graph'
	'graph-export -q --format json graph'
	'graph-export -q --format dot folded'
)

# Appends a command's milliseconds and its largest process's KiB to a file. 1 is a finding.
measure() {
	local start
	start=$(date +%s%N)
	command time -q -f %M -o memory bash -o pipefail -c "$2" >/dev/null || (($? == 1))
	echo "$((($(date +%s%N) - start) / 1000000 + 1)) $(<memory)" >>"$1"
}

median() { cut -d ' ' -f "$1" "$2" | sort -n | sed -n "$(((runs + 1) / 2))p"; }

# bench TITLE [BASE]: measures on the cables of standard input. With BASE, an earlier title, it
# also shows how time and memory have grown since.
bench() {
	local i run
	mkdump -v seed=1 >dump
	ib2graph -q dump >graph
	graph-virtualize -q graph >folded
	topoconf-emit -q folded >conf
	printf '\n%s: %d hosts, %d switches, %d MB\n' "$1" "$(grep -c ^host graph)" \
		"$(grep -c ^switch graph)" $(($(wc -c <dump) / 1000000))
	printf '%8s %7s %7s %15s\n' ms 'x mawk' MB "${2:+growth: ms, MB}"
	for i in "${!commands[@]}"; do
		rm -f mawk own
		for ((run = 0; run < runs; run++)); do
			measure mawk "mawk '{n+=NF} END{print n}' dump"
			measure own "${commands[i]}"
		done
		echo "$(median 1 own) $(median 2 own) $(median 1 mawk)" >"$1.$i"
		cat "$1.$i" ${2:+"$2.$i"} | paste -s | awk -v command="${commands[i]}" '{
			growth = NF > 3 ? sprintf("%.1fx %.1fx", $1 / $4, $2 / $5) : ""
			printf "%8d %7.1f %7.1f %15s  %s\n", $1, $1 / $3, $2 / 1024, growth, command }'
	done
}

subnet() { shape tree leaves=32 spines=32 cores=16 hosts=32 "$@"; }
one_name() { subnet "$@" | awk '{ print } /^cn/ { print $1, "= ubuntu mlx5_0" }'; }

subnet pods=4 | bench 'A tenth of a subnet'
subnet pods=44 | bench 'A subnet'
runs=${RUNS:-3}
subnet pods=44 copies=10 | bench 'Ten subnets' 'A subnet'
shape torus sizes=8x5x10 | bench 'A torus'
shape torus sizes=16x10x25 | bench 'A larger torus' 'A torus'
shape mesh sizes=200 | bench 'A chain'
shape mesh sizes=2000 | bench 'A longer chain' 'A chain'
shape tree leaves=2 copies=500 | bench 'Islands'
shape tree leaves=2 copies=5000 | bench 'More islands' 'Islands'
one_name pods=4 | bench 'One name'
one_name pods=40 | bench 'One name on more adapters' 'One name'
