#!/usr/bin/env bats
# The sizes and order of blocks. LAYOUTS sets how many seeded files are held against slurmctld.
# shellcheck disable=SC2016,SC2154

load helpers

CASES=$FIXTURES/cases
export SLURM_KEEP_NODES=1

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

# The sizes alone, for a release that takes short blocks.
sizes() { loose "$@" | sed 's/.* //'; }

# hall PODS [NAME=VALUE...]: an NVLink hall (see mkhall), as cables.graph and nvlink.graph.
hall() {
	local settings=("${@:2}")
	mkhall -v pods="$1" "${settings[@]/#/-v}"
	cables2graph -q -o cables.graph cables.csv
	nvlink2hosts -q -o nvlink.graph smi.txt
}

hall_sizes() { hall "$@" && sizes --block-by nvlink --nodes @nodes --tags nvlink.graph cables.graph; }

@test "nodes that have no place are in no block, and never set the base size" {
	ib2graph -o g "$CASES/two-racks.topo"
	run -0 topoconf-emit --format block --nodes 'cn[01-08],cpu1' -o t.conf g
	holds "$output" 'nodes in no block (1): cpu1; if they share a partition'
	topoconf-check --slurm-version strictest t.conf
	same "$(loose --nodes 'cn[01-08],cpu[1-5]' g)" 'leaf1 leaf2 4'
	printf '%s\n' 'BlockName=r1 Nodes=r1n[01-04]' 'BlockName=r2 Nodes=r2n[01-04]' \
		'BlockName=unplaced Nodes=cpu1' BlockName=pad4 BlockSizes=1,2 >t.conf
	same "$(racks 4 4 | blocks --block-by rack --previous t.conf)" 'r1 r2 4'
}

@test "the leaves of a previous tree do not become blocks of a tag" {
	printf 'SwitchName=%s\n' 'a Nodes=r1n[01-02]' 'b Nodes=cpu[1-2]' 'top Switches=a,b' >t.conf
	same "$(racks 2 2 | loose --block-by rack --previous t.conf)" 'r1 r2 2'
}

@test "the base size is a full domain, whichever trays are off" {
	same "$(racks 18 17 17 17 | sizes --block-by rack)" 18
	same "$(racks 18 2 18 2 18 | sizes --block-by rack)" 18
	same "$(racks 18 10 10 10 10 | sizes --block-by rack --nodes 'r[1-5]n[01-18]')" 18
	same "$(hall_sizes '8' 'off=gb0[1-7]0[1-8]')" 18
	same "$(grep nvlink= nvlink.graph | sizes --block-by nvlink)" 18
	same "$(hall_sizes '8' 'off=gb0[1-7](0.|1[0-3])')" 18
	same "$(hall_sizes '8' 'halved=gb0[1-7]')" 18
	same "$(hall_sizes '8' 'halved=gb')" 9
}

@test "a few larger racks or leaves do not raise the base size" {
	same "$(racks 4 4 4 5 | sizes --block-by rack)" 4
	for pods in 2 4; do
		mkhall -v pods=$pods
		same "$(sed '/^gb0101/s/01,/02,/' smi.txt | nvlink2hosts | sizes --block-by nvlink)" 18
	done
	same "$(racks 18 18 18 18 36 | sizes --block-by rack --nodes 'r[1-5]n[01-36],cpu[1-200]')" 18
	pods 4 | graph-select -q --drop-hosts 'a[1-3]n1' -o g
	same "$(sizes g)" 1
}

@test "before 25.05 a short block lowers the base size, and a stray tray or a retired rack is left out" {
	run -0 topoconf-emit --format block --block-by rack <(racks 18 17 18 18)
	holds "$output" 'r2 has 17 of 18 nodes; from Slurm 25.05 on, --slurm-version'
	same "${lines[-1]}" BlockSizes=17
	run -0 topoconf-emit --format block --block-by rack -o t.conf <(racks 18 1 18)
	holds "$output" 'too short to be written (1): r2 has 1'
	same "$(tail -n 1 t.conf)" BlockSizes=18
	topoconf-emit -q --format block --block-by rack --previous t.conf --nodes 'r1n[01-18]' -o retired.conf <(racks 18)
	topoconf-check --slurm-version 24.11 --nodes 'r1n[01-18]' retired.conf
	same "$(racks 2 1 2 | blocks --block-by rack)" 'r1 r3 2'
	refused 'r2 has 17 of the 18' topoconf-emit --format block --block-by rack --block-sizes 18 --slurm-version 24.11 <(racks 18 17)
}

@test "a level of the cabling gets a size where all its pods are full and have eight racks or more" {
	same "$(hall_sizes '8 8' cpus=3)" 18,144
	same "$(hall_sizes '16 16' trays=2)" 2,32
	for pods in 8 '6 6' '4 4' '8 5 3' '8 8 4'; do
		same "$pods: $(hall_sizes "$pods" trays=2)" "$pods: 2"
	done
	same "$(pods 8 8 | blocks | sed 's/.* //')" 2,16
}

@test "a pod is a level also where its racks share their leaves" {
	{
		racks 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2
		printf 'SwitchName=%s\n' 'a Nodes=r[1-8]n[01-02]' 'b Nodes=r[9-16]n[01-02]' 'top Switches=a,b' | topoconf2graph
	} >g
	same "$(sizes --block-by rack g)" 2,16
}

@test "no larger size is written over short racks, or without cables" {
	same "$(hall_sizes '8 8' 'off=gb0101|gb1601')" 18
	same "$(hall_sizes '8 8' 'off=gb0101|gb0201')" 18
	hall '8 8'
	same "$(sizes --block-by nvlink nvlink.graph)" 18
}

@test "a second tag gives larger blocks, unless they would refuse jobs" {
	hall '4 3' trays=2
	run -0 loose --block-by nvlink,pod nvlink.graph pods.graph
	same "${output//nvlink-}" 'gb0101 gb0201 gb0301 gb0401 gb0501 gb0601 gb0701 pad8 2,8'
	hall '6 6'
	run -0 topoconf-emit --block-by nvlink,pod -o t.yaml nvlink.graph pods.graph
	holds "$output" 'jobs of 109 to 144 nodes will be refused'
	same "$(topoconf2graph t.yaml | sizes)" 18
	hall 4
	run -0 topoconf-emit --format yaml --block-by nvlink,pod nvlink.graph pods.graph
	holds "$output" 'with pod, all blocks have the same value'
	refused 'no host has the tag row=' topoconf-emit --format yaml --block-by nvlink,row nvlink.graph
	for tags in 'nvlink,' ,pod a,b,c a,a; do
		refused 'one tag or two' topoconf-emit --format yaml --block-by $tags nvlink.graph
	done
}

@test "--block-sizes overrides, pads the pods, and warns of the jobs that it refuses" {
	same "$(pods 3 3 | loose --block-sizes 2,8)" 'a1 a2 a3 pad4 b1 b2 b3 pad8 2,8'
	same "$(pods 2 3 | loose --block-sizes 2,4,8)" 'a1 a2 pad3 pad4 b1 b2 b3 pad8 2,4,8'
	same "$(pods 2 1 | loose --block-sizes 2,65536)" 'a1 a2 b1 2,65536'
	run -0 topoconf-emit --format yaml --block-sizes 2,8 <(pods 3 3)
	holds "$output" 'with 2,8, jobs of 7 to 8 nodes will be refused'
	run -0 topoconf-emit --format block --block-sizes 2,8 <(pods 3 3)
	holds "$output" 'block sizes that mix pods (1): 2,8; from Slurm 25.05'
}

@test "with --block-sizes and no pods to go by, the pads of the file in use stay" {
	printf '%s\n' 'BlockName=r3 Nodes=r3n[01-02]' BlockName=pad2 'BlockName=r1 Nodes=r1n[01-02]' \
		'BlockName=r2 Nodes=r2n[01-02]' BlockSizes=2,4 >t.conf
	same "$(racks 2 2 2 2 | loose --block-by rack --block-sizes 2,4 --previous t.conf)" 'r3 pad2 r1 r2 r4 pad6 2,4'
}

@test "blocks by tag stand where most of their hosts are cabled" {
	pods 2 2 >g
	printf 'host\t%s\track=%s\n' a1n1 x b2n1 x b2n2 x a1n2 z a2n1 y a2n2 y b1n1 w b1n2 w >tags
	same "$(loose --block-by rack g tags)" 'z y w x 2'
}

@test "blocks keep their order, and their sizes follow today's blocks" {
	printf '%s\n' 'BlockName=r3 Nodes=r3n[01-04]' 'BlockName=r1 Nodes=r1n[01-04]' \
		'BlockName=r2 Nodes=r2n[01-04]' BlockSizes=3,6 >t.conf
	run -0 topoconf-emit --format block --block-by rack --previous t.conf <(racks 4 4 4)
	holds "$output" 'the block sizes change from 3,6 to 4'
	lacks "$output" 'no cable'
	same "$(racks 4 4 4 4 | blocks --block-by rack --previous t.conf)" 'r3 r4 r1 r2 4'
	same "$(racks 4 0 4 | blocks --block-by rack --previous t.conf)" 'r3 r1 r2 4'
	same "$(racks 4 4 4 | sed '/r1n0[12]/s/=r1/=half/' | loose --block-by rack --previous t.conf)" 'r3 half r1 r2 4'
	same "$(racks 4 4 4 | blocks --block-by rack --previous t.conf --order tree)" 'r1 r2 r3 4'
}

@test "trays, racks and a pod that do not answer change nothing" {
	hall '8 8' trays=3
	topoconf-emit --block-by nvlink --no-comments --tags nvlink.graph -o t.yaml cables.graph
	holds "$(<t.yaml)" '- 24'
	for off in 'gb0101|gb1603' gb01 'gb0[89]' 'gb0[1-8]'; do
		hall '8 8' trays=3 "off=$off"
		topoconf-emit -q --block-by nvlink --format yaml --no-comments --tags nvlink.graph --previous t.yaml cables.graph | cmp - t.yaml
	done
}

@test "--block-by makes the blocks the default in YAML, unless --with-block keeps the tree" {
	defaults() { topoconf-emit -q --format yaml "$@" | sed -n 's/^.*\(topology\|cluster_default\): //p' | xargs; }
	hall '2 2' trays=2 cpus=2
	same "$(defaults --block-by nvlink cables.graph nvlink.graph)" 'default false block true'
	same "$(defaults --block-by nvlink --with-block cables.graph nvlink.graph)" 'default true block false'
	same "$(defaults --block-by nvlink nvlink.graph)" 'default true'
	topoconf-emit --block-by nvlink -o t.yaml cables.graph nvlink.graph
	run -0 topoconf-check --slurm-version 25.05 --nodes @nodes --graph cables.graph t.yaml
	holds "$output" 'note: no block lists cpu[01-02]'
	run -0 topoconf-emit --format scontrol --previous t.yaml cables.graph
	same "$output" ''
}

@test "blocks that are read stay blocks, with their sizes and pads" {
	topoconf2graph "$CASES/blocks.conf" | topoconf-emit -o t.yaml
	topoconf-diff "$CASES/blocks.conf" t.yaml
	printf '%s\n' 'BlockName=b Nodes=n[4-6]' BlockName=pad2 'BlockName=a Nodes=n[1-3]' BlockName=later \
		BlockSizes=2,8 >t.conf
	topoconf2graph t.conf | topoconf-emit -o t.yaml
	topoconf-diff t.conf t.yaml
	same "$(topoconf2graph t.yaml | topoconf-emit --format block | tail -n +2)" "$(cat t.conf)"
	same "$(grep -v '=a \|pad2' t.conf | topoconf2graph | loose --previous t.conf)" 'b pad2 a later 2,8'
}

@test "a UUID's block has a short name, which outlasts a new UUID" {
	racks 2 2 | sed 's/rack=r/nvlink=01234567-89ab-cdef-0123-456789abcdef./' >g
	same "$(blocks --block-by nvlink g)" 'nvlink-r1n01 nvlink-r2n01 2'
	topoconf-emit --format block --block-by nvlink -o t.conf g
	same "$(sed '/r1n01/d; s/=0/=f/' g | blocks --block-by nvlink --previous t.conf)" 'nvlink-r1n01 nvlink-r2n01 2'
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

@test "topoconf-check names the job sizes that a file refuses" {
	hall '6 6'
	topoconf-emit -q --block-by nvlink --block-sizes 18,144 -o t.yaml cables.graph nvlink.graph
	run -1 topoconf-check --slurm-version 26.05 t.yaml
	holds "$output" 'warning: jobs of 109 to 144 nodes will be refused unless they give --segment; remove the larger'
	topoconf-emit -q --block-by nvlink -o t.yaml cables.graph nvlink.graph
	topoconf-check --slurm-version 26.05 t.yaml
	run -1 topoconf-check --slurm-version 26.05 --nodes "$(grep -v 'gb0[12]01' nodes)" t.yaml
	holds "$output" 'jobs of 198 nodes will be refused unless they give --segment; fill'
}

# layout SEED: a small file of pods, some of them short or padded, with some nodes missing.
layout() {
	awk -v state="$1" 'function below(n) { state = (state * 16807 + 1) % 2147483647; return int(state / 7) % n }
	BEGIN {
		below(1); below(1)
		base = 2 + below(2); span = 2 ^ (1 + below(2)); padded = below(4)
		for (pods = 2 + below(2); pods > 0; pods--)
			for (b = 0 * (full = below(2) ? span : 1 + below(span)); b < (padded ? span : full); b++)
				printf "BlockName=b%d%s\n", ++blocks, b < full ? " Nodes=b" blocks "n[1-" base - !below(8) "]" : ""
		split(base "|" base "," base * span "|" base "," 2 * base "," 4 * base "," 16 * base "|", sizes, "|")
		if (chosen = sizes[1 + below(4)])
			print "BlockSizes=" chosen
	}'
}

@test "slurmctld refuses just the job sizes that topoconf-check names, in seeded files" {
	need_slurm 26.05
	local seed nodes refusing=0
	for ((seed = 1; seed <= ${LAYOUTS:-16}; seed++)); do
		layout $seed | tee t.conf
		nodes=$(topoconf2graph t.conf | graph-select --list)
		SLURM_PLUGIN=block with-slurm t.conf "$nodes" bash -c 'for ((n = 1; n <= $0; n++)); do
			sbatch --test-only -N $n --wrap true 2>&1 | grep -q " on nodes " || echo $n; done' \
			"$(topoconf2graph t.conf | grep -c ^host)" >refused
		run topoconf-check t.conf
		same "$(sed -n 's/.*jobs of \(.*\) nodes will.*/\1/p' <<<"$output" | sed 's/ or \|, /\n/g' |
			awk '{ for (n = $1; n <= $NF; n++) print n }')" "$(<refused)"
		[[ ! -s refused ]] || refusing=$((refusing + 1))
	done
	((refusing > 0 && refusing < seed - 1))
}

@test "slurmctld keeps a job in a domain and in a pod, and runs CPU nodes flat in their own partition" {
	need_slurm 25.05
	hall '8 8' trays=2 cpus=3
	topoconf-emit -q --block-by nvlink --nodes @nodes -o t.yaml cables.graph nvlink.graph
	SLURM_EXTRA=$'PartitionName=cpu Nodes=cpu[01-03]\nPartitionName=tree Nodes=ALL Topology=default' \
		with-slurm t.yaml "$(paste -sd , nodes)" bash -ec '
		sbatch --test-only -N 2 -x "gb[01-15]01" --wrap true 2>domain
		sbatch --test-only -N 16 -x gb0101 --wrap true 2>pod
		sbatch --test-only -N 32 --wrap true
		sbatch --test-only -N 3 -p cpu --wrap true
		sbatch --test-only -N 35 -p tree --wrap true'
	holds "$(<domain)" 'on nodes gb[1601-1602] '
	holds "$(<pod)" 'on nodes gb[0901-0902,'
}
