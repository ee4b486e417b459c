#!/usr/bin/env bash
# halls.sh [OPTION...]: what a current slurmctld does with topoconf-update's NVLink blocks, beside a
# plain file, in invented halls. The options go to topoconf-update. It needs root. HALLS may be a
# pattern for the rows to measure, and SEEDS other seeds than 1 2 3.
# topopipe-placement(7) has the method.
# shellcheck disable=SC2016
set -eu -o pipefail
export LC_ALL=C SLURM_CONF=/dev/null SLURM_KEEP_NODES=1
[[ -n ${SLURM_IS_CURRENT:-} ]] || exec with-current-slurm "$0" "$@"
here=$(cd "$(dirname "$0")" && pwd)
options=("$@")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
cc -O2 -D_XOPEN_SOURCE=700 -I"$here/../../lib" -o halls "$here/halls.c" "$BUILD/obj/libtopopipe.a" -lm

# night 'NAME=VALUE;...': the cron job on that hall of mkhall's.
night() {
	local settings scans=(--scan 'nvlink2hosts -q smi.txt')
	IFS=';' read -ra settings <<<"$1"
	mkhall "${settings[@]/#/-v}"
	[[ -n ${NVLINK_ONLY:-} ]] || scans+=(--scan 'cables2graph -q cables.csv')
	topoconf-update -q "${scans[@]}" --block-by nvlink --nodes @nodes --no-reload "${options[@]}" ours.yaml >/dev/null
}

# What a careful person writes: a block for each domain, and one size.
plain_file() {
	printf '%s\n' '- topology: plain' '  block:' '    block_sizes: [18]' '    blocks:'
	awk '$1 == "host" { if (!($3 in id)) id[$3] = ++count; nodes[id[$3]] = nodes[id[$3]] "," $2 }
		END { for (b = 1; b <= count; b++) printf "      - {block: b%d, nodes: \"%s\"}\n", b, substr(nodes[b], 2) }' trays.graph
}

# measure TITLE LAST_NIGHT [FIRST_NIGHT]: one row.
measure() {
	[[ $1 =~ ${HALLS:-} ]] || return 0
	rm -rf ours.yaml*
	night "${3:-$2}"
	for _ in 1 2 3; do night "$2"; done
	nvlink2hosts -q smi.txt | grep nvlink= | graph-merge - pods.graph >trays.graph
	plain_file >plain.yaml
	nodes=$(paste -sd , nodes)
	SBATCH_PARTITION=trays SLURM_EXTRA="PartitionName=trays Nodes=$(graph-select --list trays.graph)" \
		with-slurm ours.yaml "$nodes" bash -c 'OURS=$SLURM_CONF with-slurm plain.yaml "$0" bash -c "$1"' "$nodes" \
		'./halls trays.graph "$OURS" "$SLURM_CONF" ${SEEDS:-1 2 3}' >scores 2>errors || { cat errors >&2; exit 1; }
	awk -v title="$1" -v sizes="$(sed -n 's/^      - \([0-9]*\)$/\1/p' ours.yaml | paste -sd ,)" '
		{ refused = $1; spoilt += $2; held += $3; ours += $4; plain += $5 }
		END { printf "%-8s %7d %6d %5.1f%% %5.2f %6.2f  %s\n", sizes, refused, spoilt, held / NR / 2, ours / NR, plain / NR, title }' scores
}

printf '%-8s %7s %6s %6s %5s %6s\n' sizes refused split held pods plain
measure 'Two pods of 8' 'pods=8 8'
NVLINK_ONLY=1 measure 'The same, no cables' 'pods=8 8'
measure 'Pods of 6, CPU nodes' 'pods=6 6;cpus=6'
measure 'Pods of 8, 5 and 3' 'pods=8 5 3'
measure 'Four trays off' 'pods=8 8;off=gb0203|gb0511|gb0918|gb1401'
measure 'Trays came back' 'pods=8 8' 'pods=8 8;off=gb0.01|gb05'
measure 'Two racks halved' 'pods=8 8;halved=gb03|gb12' 'pods=8 8'
measure 'Pods of 4, 4 and 3' 'pods=4 4 3' 'pods=4 4'
