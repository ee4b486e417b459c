#!/usr/bin/env bash
# Time and peak memory of kube-emit and kube2graph on labelled nodes of 15 kB each: the least of
# three runs. At 5,000 nodes each must take under 3 s and 300 MB.
set -eu -o pipefail
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

measure() {
	for _ in 1 2 3; do
		command time -f '%e %U %S %M' -o usage "$@" -q >output
		cat usage
	done | sort -n | awk -v nodes="$nodes" -v bytes="$(wc -c <nodes.json)" -v name="$1" 'NR == 1 {
		printf "%6d %8.0f %7.2f %7.2f %6.1f %10.3f  %s\n", nodes, bytes / 1e6, $1, $2 + $3, $4 / 1024,
			1000 * ($2 + $3) / nodes, name
		exit nodes == 5000 && ($1 >= 3 || $4 >= 300 * 1024)
	}'
}

printf '%6s %8s %7s %7s %6s %10s\n' nodes 'JSON MB' 'wall s' 'CPU s' MB 'ms a node'
for pods in 1 5 20; do
	nodes=$((pods * 1000))
	shape tree pods=$pods leaves=40 spines=8 cores=4 hosts=25 | mkdump | ib2graph -q -o fabric.graph
	awk -F '\t' '$1 == "host" { print $2 }' fabric.graph | mknodes >bare.json
	kube-emit --cluster bare.json fabric.graph |
		jq -r '.items[].metadata | [.name, (.labels | to_entries[] | "\(.key)=\(.value)")] | join(" ")' |
		mknodes -v full=1 >nodes.json
	measure kube-emit --cluster nodes.json fabric.graph
	measure kube2graph nodes.json
done
