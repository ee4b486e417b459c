#!/usr/bin/env bash
# placement.sh [DUMP...]: how much closer a current slurmctld puts the nodes of jobs with our trees,
# on invented fabrics or on those dumps. It needs root. topopipe-placement(7) has the method.
set -eu -o pipefail
export LC_ALL=C
[[ -n ${SLURM_IS_CURRENT:-} ]] || exec with-current-slurm "$0" "$@"
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cc -O2 -D_XOPEN_SOURCE=700 -I"$here/../../lib" -o "$work/placement" "$here/placement.c" "$BUILD/obj/libtopopipe.a" -lm

# in_slurm PLUGIN FILE SEED
in_slurm() {
	SLURM_KEEP_NODES=1 SLURM_PLUGIN=$1 with-slurm "$2" "$(graph-select --list graph)" \
		./placement graph "$3" sbatch 2>errors || cat errors >&2
}

# measure TITLE: one row, for the dump on standard input.
measure() (
	cd "$work"
	ib2graph -q >graph
	topoconf-emit -q graph >ours
	topoconf-emit -q --order tree graph >in-tree-order
	graph-virtualize -q --levels 2 graph | topoconf-emit -q --order tree >one-root
	for seed in 1 2 3; do
		./placement graph $seed
		in_slurm flat /dev/null $seed
		for file in one-root in-tree-order ours; do in_slurm tree $file $seed; done
	done | paste - - - - - | awk -v title="$1" -v hosts="$(grep -c ^host graph)" '
		NF != 5 || $5 == "" { exit failed = 1 }
		{ for (i = 3; i <= 5; i++) gain[i] += 100 * ($2 - $i) / ($2 - $1) / 3 }
		END {
			if (failed || NR != 3)
				exit 1
			printf "%6d %9.0f %11.0f %8.0f  %s\n", hosts, gain[3], gain[4], gain[5], title
		}'
)

# Leaves of real sites are not all full.
thinned() { awk 'BEGIN { srand(1) } /^cn/ && $2 != leaf { leaf = $2; full = rand() < 0.5 ? 1 : 0.3 + 0.7 * rand() } !/^cn/ || rand() < full'; }

printf '%6s %9s %11s %8s\n' hosts 'one root' 'tree order' default
for dump; do measure "${dump##*/}" <"$dump"; done
(($# == 0)) || exit 0
shape tree pods=6 leaves=6 spines=4 hosts=16 | thinned | mkdump | measure 'Three levels'
shape torus sizes=6x6x4 | mkdump | measure 'Torus, 6x6x4'
shape mesh sizes=2x2x2x2x2x2 | mkdump | measure 'Hypercube'
shape hyperx sizes=8x6 | mkdump | measure 'HyperX, 8x6'
