#!/usr/bin/env bats
# The sizes and order of blocks.
# shellcheck disable=SC2016,SC2154

load helpers

CASES=$FIXTURES/cases

# Each block's name and the sizes, on one line.
blocks() { topoconf-emit -q --format block "$@" | sed -n 's/^Block[A-Za-z]*=\([^ ]*\).*/\1/p' | xargs; }
loose() { blocks --slurm-version 25.05 "$@"; }

# racks SIZE...: hosts with the tags rack=r1, r2...
racks() {
	awk -v sizes="$*" 'BEGIN {
		for (r = 1; r <= split(sizes, size); r++)
			for (h = 1; h <= size[r]; h++)
				printf "host\tr%dn%02d\track=r%d\n", r, h, r
	}'
}

# pods LEAVES...: a graph of pods p1, p2... with so many leaves, a1, a2..., b1..., of two hosts.
pods() {
	awk -v sizes="$*" 'BEGIN {
		for (p = 1; p <= split(sizes, size); p++) {
			for (l = 1; l <= size[p]; l++)
				printf "SwitchName=%c%d Nodes=%c%dn[1-2]\n", 96 + p, l, 96 + p, l
			printf "SwitchName=p%d Switches=%c[1-%d]\n", p, 96 + p, size[p]
		}
		printf "SwitchName=top Switches=p[1-%d]\n", p - 1
	}' | topoconf2graph
}

@test "nodes that the fabric lacks never set the base size" {
	ib2graph -o g "$CASES/two-racks.topo"
	run -0 topoconf-emit --format block --nodes 'cn[01-08],cpu1' -o t.conf g
	holds "$output" '(1): cpu1; they are left out'
	same "$(tail -n 1 t.conf)" BlockSizes=4,8
	topoconf-check --slurm-version strictest t.conf
	holds "$(loose --nodes 'cn[01-08],cpu1' g)" ' unplaced pad4 4,8'
	holds "$(blocks --nodes 'cn[01-08],cpu[1-4]' g)" ' unplaced 4,8'
	pods 3 >g
	same "$(loose --nodes 'a[1-3]n[1-2],cpu1' g)" 'a1 a2 a3 pad4 unplaced pad6 2,4'
	topoconf-emit -q --format block --slurm-version 25.05 --nodes 'a[1-3]n[1-2],cpu1' -o t.conf g
	same "$(loose --previous t.conf g)" 'a1 a2 a3 pad4 unplaced pad6 2,4'
	same "$(loose --previous t.conf --drop-unknown g)" 'a1 a2 a3 pad4 2,4'
}

@test "a short block sets the base size only before 25.05, with a warning" {
	racks 18 17 18 18 >g
	same "$(loose --block-by rack g)" 'r1 r2 r3 r4 18,36,72'
	run -0 topoconf-emit --format block --block-by rack g
	holds "$output" 'r2 has 17 where most have 18; from Slurm 25.05 on, --slurm-version'
	same "${lines[-1]}" BlockSizes=17,34,68
	same "$(racks 18 1 | loose --block-by rack)" 'r1 r2 18,36'
	same "$(racks 18 2 18 2 18 | loose --block-by rack | sed 's/.* //')" 18,36,72
	same "$(racks 4 4 8 8 | loose --block-by rack)" 'r1 r2 r3 r4 4,8,16'
	same "$(racks 4 4 4 5 | loose --block-by rack)" 'r1 r2 r3 r4 4,8,16'
}

@test "no larger block holds part of one pod and part of another" {
	run -0 ib2topoconf --format block "$CASES/two-pods.topo"
	holds "$output" 'block sizes that would mix pods (1): 4 and up'
	same "${lines[-1]}" BlockSizes=2
	same "$(pods 3 3 | loose)" 'a1 a2 a3 pad4 b1 b2 b3 pad8 2,4,8'
	same "$(pods 2 3 | loose)" 'a1 a2 pad3 pad4 b1 b2 b3 pad8 2,4,8'
	same "$(pods 6 6 | blocks | sed 's/.* //')" 2,4
	same "$(pods 4 4 | blocks | sed 's/.* //')" 2,4,8,16
}

@test "blocks by tag stand where most of their hosts are cabled" {
	pods 2 2 >g
	printf 'host\t%s\track=%s\n' a1n1 x b2n1 x b2n2 x a1n2 z a2n1 y a2n2 y b1n1 w b1n2 w >tags
	same "$(loose --block-by rack g tags)" 'z y w x 2,4,8'
}

@test "the sizes and order in use are kept, as long as Slurm takes them" {
	printf '%s\n' 'BlockName=r3 Nodes=r3n[01-04]' 'BlockName=r1 Nodes=r1n[01-04]' \
		'BlockName=r2 Nodes=r2n[01-04]' BlockSizes=4 >t.conf
	racks 4 4 4 | sed '/r1n01/s/=r1/=r2/' >moved
	same "$(racks 4 4 4 4 | blocks --block-by rack --previous t.conf)" 'r3 r1 r2 r4 4'
	same "$(racks 4 0 4 | blocks --block-by rack --previous t.conf)" 'r3 r1 r2 4'
	same "$(loose --block-by rack --previous t.conf moved)" 'r3 r1 r2 4'
	run -0 topoconf-emit --format block --block-by rack --previous t.conf moved
	holds "$output" 'base sizes that must change (1): from 4 to 3'
	same "$(racks 4 4 4 | blocks --block-by rack --previous t.conf --order tree)" 'r1 r2 r3 4,8'
}

@test "sizes that unplaced nodes once set are not kept" {
	printf '%s\n' 'BlockName=r1 Nodes=r1n[01-04]' 'BlockName=r2 Nodes=r2n[01-04]' \
		'BlockName=unplaced Nodes=cpu1' BlockSizes=1,2 >t.conf
	same "$(racks 4 4 | blocks --block-by rack --previous t.conf)" 'r1 r2 4,8'
	sed -i 's/^BlockSizes=.*/BlockSizes=1/' t.conf
	same "$(racks 4 4 | blocks --block-by rack --previous t.conf)" 'r1 r2 unplaced 1'
}

@test "a block that goes leaves a pad, and a new one takes a pad of its own pod" {
	pods 3 3 | topoconf-emit -q --format block --slurm-version 25.05 -o t.conf
	same "$(pods 3 3 | blocks --previous t.conf)" 'a1 a2 a3 pad4 b1 b2 b3 pad8 2,4,8'
	same "$(pods 3 4 | loose --previous t.conf)" 'a1 a2 a3 pad4 b1 b2 b3 b4 2,4,8'
	same "$(pods 5 3 2 | loose --previous t.conf | cut -d ' ' -f 4-)" \
		'a4 b1 b2 b3 pad8 a5 pad10 pad11 pad12 c1 c2 pad15 pad16 2,4,8'
	pods 4 3 | graph-select -q --drop-hosts 'b1n[1-2]' -o g
	same "$(loose --previous t.conf --drop-unknown g)" 'a1 a2 a3 a4 pad5 b2 b3 pad8 2,4,8'
}

@test "a kept order that mixes pods gets a warning" {
	pods 3 3 >g
	topoconf-emit -q --format block --block-sizes 2,4,8 -o mixed.conf g
	run -0 topoconf-emit --format block --previous mixed.conf -o t.conf g
	holds "$output" 'mix pods (1): 2,4,8; --order tree'
	for sizes in '3 3' '2 3 5' '4 4' '6 6' '2 7 2'; do
		# shellcheck disable=SC2086
		pods $sizes >g
		for version in 24.05 25.05; do
			topoconf-emit -q --format block --slurm-version $version -o t.conf g
			topoconf-emit --strict --format block --slurm-version $version --previous t.conf g | cmp - t.conf
		done
	done
}

# night SED: the cron job on four racks of 18, as changed.
night() {
	racks 18 18 18 18 | sed "$1" |
		topoconf-update -q --from - --nodes 'r[1-4]n[01-18]' --no-reload --format block --block-by rack --slurm-version 24.11 t.conf
}

@test "a tray that is off stays in its block, though that gets a new value" {
	night ''
	cp t.conf old.conf
	night '/r1n18/d; s/=r1/=new/'
	night '/r2n/d; s/=r1/=new/'
	cmp t.conf old.conf
}

@test "a base size that had to be lowered is told first and rises again, unless it was set by hand" {
	night ''
	run -0 night '/r1n18/s/=r1/=alone/'
	same "${lines[1]}" '  changed BlockSizes from 18,36,72 to 1,2,4'
	night '/r1n18/s/=r1/=r2/'
	same "$(tail -n 1 t.conf)" BlockSizes=17,34,68
	night ''
	same "$(tail -n 1 t.conf)" BlockSizes=18,36,72
	night '/r1n18/s/=r1/=r2/'
	sed -i 's/^BlockSizes=.*/BlockSizes=9/' t.conf
	night ''
	same "$(tail -n 1 t.conf)" BlockSizes=9
}

@test "blocks that are read stay blocks, with their sizes and pads" {
	topoconf2graph "$CASES/blocks.conf" | topoconf-emit -o t.yaml
	topoconf-diff "$CASES/blocks.conf" t.yaml
	printf '%s\n' 'BlockName=b Nodes=n[4-6]' BlockName=pad2 'BlockName=a Nodes=n[1-3]' BlockName=later \
		BlockSizes=2,8 >t.conf
	topoconf2graph t.conf | topoconf-emit -o t.yaml
	topoconf-diff t.conf t.yaml
	same "$(topoconf2graph t.yaml | topoconf-emit --format block | tail -n +2)" "$(cat t.conf)"
}

@test "a UUID's block has a short name, which outlasts a new UUID" {
	racks 2 2 | sed 's/rack=r/nvlink=01234567-89ab-cdef-0123-456789abcdef./' >g
	same "$(blocks --block-by nvlink g)" 'nvlink-r1n01 nvlink-r2n01 2,4'
	topoconf-emit --format block --block-by nvlink -o t.conf g
	same "$(sed '/r1n01/d; s/=0/=f/' g | blocks --block-by nvlink --previous t.conf)" 'nvlink-r1n01 nvlink-r2n01 2,4'
}

@test "topoconf-check holds blocks against a tag, and hosts under other names" {
	racks 2 2 >g
	topoconf-emit --format block --block-by rack -o t.conf g
	check() { topoconf-check --slurm-version 25.05 "$@"; }
	check --block-by rack --graph g t.conf
	run -1 check --block-by rack --graph <(sed '/r1n01/s/=r1/=r2/' g) t.conf
	holds "$output" 'r1 lists r1n01, with rack=r2; move to block r2'
	ib2graph -o g "$CASES/two-racks.topo"
	run -1 check --graph g "$CASES/renamed.conf"
	run -0 check --rename "$CASES/renamed.map" --graph g "$CASES/renamed.conf"
	refused 'need --graph' check --block-by rack t.conf
}

@test "slurmctld loads padded blocks, keeps a job of the base size in one, and refuses no whole-cluster job" {
	need_slurm 25.05
	pods 3 4 | topoconf-emit -q --format block --slurm-version 25.05 --nodes 'a[1-3]n[1-2],b[1-4]n[1-2],cpu1' -o t.conf
	racks 2 2 2 2 2 | topoconf-emit --format block --block-by rack --slurm-version 25.05 --nodes 'r[1-5]n[01-02],cpu[1-20]' -q -o five.conf
	export SLURM_PLUGIN=block
	with-slurm t.conf 'a[1-3]n[1-2],b[1-4]n[1-2],cpu1' bash -ec '
		scontrol show topology >shown
		sbatch --test-only -N 2 -x "a[1-3]n1,b[1-3]n2" --wrap true 2>base
		sbatch --test-only -N 8 --wrap true 2>pod
		sbatch --test-only -w cpu1 --wrap true'
	topoconf-diff t.conf shown
	holds "$(<base)" 'on nodes b4n[1-2] '
	holds "$(<pod)" 'on nodes b1n[1-2],b2n[1-2],b3n[1-2],b4n[1-2] '
	with-slurm five.conf 'r[1-5]n[01-02],cpu[1-20]' bash -ec '
		sbatch --test-only -N 10 -x "cpu[1-20]" --wrap true
		sbatch --test-only -N 20 -x "r[1-5]n[01-02]" --wrap true'
}
