#!/usr/bin/env bash
# Time and peak memory of the main job and of each filter, on a tenth of a subnet, a full one, and
# ten; then on awkward shapes, at one size and at ten times that.
# Each time is the median of $RUNS runs. "x mawk" divides it by mawk's on the same dump, and "growth"
# by that on the next smaller fabric. The runs that are compared take turns, so that load hits all.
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

# fabric TITLE: makes a directory of each command's input, from the cables on standard input.
fabric() (
	mkdir "$1" && cd "$1"
	mkdump -v seed=1 >dump
	ib2graph -q dump >graph
	graph-virtualize -q graph >folded
	topoconf-emit -q folded >conf
	printf '\n%s: %d hosts, %d switches, %d kB\n' "$1" "$(grep -c ^host graph)" \
		"$(grep -c ^switch graph)" $(($(wc -c <dump) / 1000)) >table
	printf '%8s %7s %7s %15s\n' ms 'x mawk' MB 'growth: ms, MB' >>table
)

# bench TITLE...: measures on fabrics of growing size, and prints a table for each.
bench() {
	local command run title smaller
	for command in "${commands[@]}"; do
		for ((run = 0; run < runs; run++)); do
			for title; do
				(cd "$title" && measure mawk "mawk '{n+=NF} END{print n}' dump" && measure own "$command")
			done
		done
		smaller=
		for title; do
			echo "$(median 1 "$title/own") $(median 2 "$title/own") $(median 1 "$title/mawk")" >"$title/medians"
			cat "$title/medians" ${smaller:+"$smaller/medians"} | paste -s | awk -v command="$command" '{
				growth = NF > 3 ? sprintf("%.1fx %.1fx", $1 / $4, $2 / $5) : ""
				printf "%8d %7.1f %7.1f %15s  %s\n", $1, $1 / $3, $2 / 1024, growth, command }' >>"$title/table"
			rm "$title/own" "$title/mawk"
			smaller=$title
		done
	done
	cat "${@/%//table}"
	rm -r "$@"
}

subnet() { shape tree leaves=32 spines=32 cores=16 hosts=32 "$@"; }
one_name() { subnet "$@" | awk '{ print } /^cn/ { print $1, "= ubuntu mlx5_0" }'; }

subnet pods=4 leaves=35 | fabric 'A tenth of a subnet'
subnet pods=44 | fabric 'A subnet'
subnet pods=44 copies=10 | fabric 'Ten subnets'
bench 'A tenth of a subnet' 'A subnet' 'Ten subnets'

shape torus sizes=8x5x10 | fabric 'A torus'
shape torus sizes=16x10x25 | fabric 'A larger torus'
bench 'A torus' 'A larger torus'

shape mesh sizes=200 | fabric 'A chain'
shape mesh sizes=2000 | fabric 'A longer chain'
bench 'A chain' 'A longer chain'

shape tree leaves=2 copies=500 | fabric Islands
shape tree leaves=2 copies=5000 | fabric 'More islands'
bench Islands 'More islands'

one_name pods=4 | fabric 'One name'
one_name pods=40 | fabric 'One name on more adapters'
bench 'One name' 'One name on more adapters'
