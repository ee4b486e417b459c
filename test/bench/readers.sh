#!/usr/bin/env bash
# Time and peak memory of each reader on 5,000 hosts and on 50,000: the least of three runs.
set -eu -o pipefail
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Prints milliseconds and KiB.
measure() {
	local start
	for _ in 1 2 3; do
		start=$(date +%s%N)
		command time -f %M -o memory "$1" -q input >graph
		echo "$((($(date +%s%N) - start) / 1000000 + 1)) $(<memory)"
	done | sort -n | sed -n 1p
}

printf '%8s %7s %15s\n' ms MB 'growth: ms, MB'
for row in smi:nvlink2hosts lldp:lldp2graph json0:lldp2graph opa:opa2graph table:cables2graph \
	subnet:ib2graph counters:ibcounters2graph; do
	for pods in 5 50; do
		shape tree pods=$pods leaves=40 spines=8 cores=4 hosts=25 | mksource -v format="${row%:*}" >input
		measure "${row#*:}"
	done | paste -s | awk -v row="$row" '{ printf "%8d %7.1f %8.1fx %4.1fx  %s\n", $3, $4 / 1024, $3 / $1, $4 / $2, row }'
done
