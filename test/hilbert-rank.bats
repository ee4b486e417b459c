#!/usr/bin/env bats
load helpers

# hosts NAME=COORDS...: writes g.
hosts() { printf 'host\t%s\n' "$@" | sed 's/=/\tcoords=/' >g; }

ranks() { hilbert-rank "$@" | sed -n 's/^host\t\([^\t]*\).*\trank=/\1=/p' | xargs; }

# Prints the virtual switches of the folded graph g whose hosts are not one run in `order`.
broken_groups() {
	awk -F'\t' 'NR == FNR { rank[$1] = NR; next }
		$1 == "member" && $3 != "switch" { parent[$3, $4] = $2 }
		END {
			for (host in rank)
				for (v = parent["host", host]; v != ""; v = parent["virtual", v]) {
					if (!size[v]++ || rank[host] < least[v]) least[v] = rank[host]
					if (rank[host] > most[v]) most[v] = rank[host]
				}
			for (v in size) if (most[v] - least[v] >= size[v]) print v
		}' order g
}

# Renames the hosts of `shape`, so that their names tell nothing.
scramble() { awk -F: '/^cn/ { $0 = "n" substr($1, 3) * 389 % 1009 ":" $2 } 1'; }

@test "hilbert-rank: the manual's examples work" {
	sample_files
	# shellcheck disable=SC2016
	mock srun 'tasks=${2#--ntasks=}
		for ((task = 0; task < tasks; task++)); do SLURM_NTASKS=$tasks SLURM_PROCID=$task "${@:3}"; done'
	mock torchrun 'echo "$*" >>started'
	run_examples man/hilbert-rank.1
	same "$(tail -n 1 started)" '--nnodes 3 --node-rank 2 --master-addr cn024 --nproc-per-node 4 train.py'
}

@test "hilbert-rank: --from-names gives Slurm's ranks, with no input" {
	same "$(ranks --from-names --hosts t000,t010,t100,t5AK,V00 <&-)" 'V00=32767 t000=0 t5AK=7865 t010=1 t100=3'
	same "$(hilbert-rank --from-names --list --hosts t100,b010,a010,t000 | xargs)" 't000 a010 b010 t100'
}

@test "hilbert-rank: --from-names gives every one of Slurm's 32,768 ranks" {
	need_shared
	awk 'function digit(n) { return substr("0123456789ABCDEFGHIJKLMNOPQRSTUV", n + 1, 1) }
		{ print "host\tn" digit($1) digit($2) digit($3) "\trank=" $4 }' \
		"$SHARED/samples/hilbert-3d-5bit.tsv" | sort >expected
	same "$(wc -l <expected)" 32768
	cut -f1,2 expected | hilbert-rank --from-names | grep ^host | sort | cmp - expected
}

@test "hilbert-rank: a name with no coordinates is refused, unless --hosts leaves it out" {
	for name in n00W n00a 12 login; do
		hosts n000 "$name"
		refused "host $name does not end in three coordinates" hilbert-rank --from-names g
		same "$(ranks --from-names --hosts n000 g)" 'n000=0'
	done
}

@test "hilbert-rank: coordinates give Hilbert numbers, of up to 64 bits" {
	hosts a=0,0 b=1,0 'c=1, 1' d=0,1
	same "$(ranks g)" 'a=0 b=3 c=2 d=1'
	hosts a=5,10,20 b=31,0,0
	same "$(ranks --hosts a g)" 'a=7865'
	hosts a=255,0,0,0,0,0,0,0
	same "$(ranks g)" 'a=18446744073709551615'
	hosts a=18446744073709551615 b=7
	same "$(ranks g)" 'a=18446744073709551615 b=7'
}

@test "hilbert-rank: bad coordinates are refused, naming the host" {
	for coords in '' '1,' 1,,2 -1,2 1.5,2 x 1,2,3,4,5,6,7,8,9 18446744073709551616; do
		hosts "a=$coords"
		refused "host a has coords=$coords; give 1 to 8" hilbert-rank g
	done
	hosts a=1,2 b=1,2,3
	refused 'host b has 3 coordinates and a has 2' hilbert-rank g
	hosts a=0,0,2097152
	refused 'below 2^21' hilbert-rank g
}

@test "hilbert-rank: a host that lacks coordinates has no rank, and is listed last" {
	hosts admin n1=1 n2=0
	same "$(ranks g)" 'n1=1 n2=0'
	same "$(hilbert-rank --list g | xargs)" 'n2 n1 admin'
	refused 'hosts with no coords=' hilbert-rank --strict g
}

@test "hilbert-rank: on a tree, every group is one run" {
	shape tree pods=3 rails=2 copies=2 | scramble | mkdump -v seed=2 | ib2graph -o cabled
	graph-virtualize -q -o g cabled
	hilbert-rank --list cabled >order
	same "$(sort -u order | wc -l)" 96
	broken_groups >broken
	same "$(<broken)" ''
	sort -o order order
	[[ -n $(broken_groups) ]]
}

@test "hilbert-rank: on every invented fabric, every group of the fold is one run" {
	need_shared
	for kind in three-level uneven rails-storage rails-miscabled dual-plane islands dragonfly \
		dragonfly-plus bad-day; do
		"$SHARED/tools/mkfabric" "$kind" | ib2graph -q -o cabled
		graph-virtualize -q -o g cabled
		hilbert-rank --list cabled >order
		same "$kind: $(broken_groups || echo failed)" "$kind: "
	done
}

@test "hilbert-rank: a tree whose names are in order keeps that order" {
	shape tree pods=3 | mkdump -v seed=5 | ib2graph -o g
	same "$(hilbert-rank --list g)" "$(seq -f cn%04g 48)"
}

@test "hilbert-rank: on a chain, a ring and a hypercube, each host is next to the last" {
	for fabric in 'mesh sizes=30' 'torus sizes=31' 'torus sizes=2x2x2x2x2'; do
		# shellcheck disable=SC2086
		shape $fabric hosts=1 | scramble | mkdump | ib2graph -o g
		hilbert-rank --list g >order
		graph-dist --hosts g >hops
		same "$(awk 'NR == FNR { rank[$1] = NR; next }
			$1 == "dist" && (rank[$3] - rank[$4]) ^ 2 == 1 { print $5 }' order hops | sort -u)" hops=3
	done
}

@test "hilbert-rank: the curve goes through racks whose hosts are off" {
	shape mesh sizes=20 hosts=1 | grep -vE '^cn00(04|10|11|16)' >cables
	scramble <cables | mkdump | ib2graph | hilbert-rank --list >order
	scramble <cables | sed -n 's/:.*//p' >expected
	cmp -s order expected || same "$(tac order)" "$(<expected)"
}

@test "hilbert-rank: on tori, hypercubes and HyperX it is within 5% of knowing the coordinates" {
	need_shared
	# shellcheck disable=SC2016
	"$SHARED/tools/locality" --seeds 10 'ib2graph "$1" | hilbert-rank --list'
}

@test "hilbert-rank: other GUIDs, or folding first, change no rank" {
	shape torus sizes=6x5x3 hosts=2 | scramble >cables
	mkdump -v seed=1 cables | ib2graph | hilbert-rank --list >order
	same "$(mkdump -v seed=2 cables | ib2graph | graph-virtualize -q | hilbert-rank --list)" "$(<order)"
}

@test "hilbert-rank: it changes nothing but rank=, and replaces that" {
	sample_files
	graph-virtualize --exact -o g fabric.graph
	hilbert-rank -o ranked g
	same "$(grep -v ^host ranked)" "$(grep -v ^host g)"
	hilbert-rank ranked | cmp - ranked
	same "$(ranks --hosts cn002 ranked)" 'cn002=1'
}

@test "hilbert-rank: a tree with no cables is followed, and hosts outside it come last" {
	hosts a b c d
	tabs >>g <<-EOF
		virtual|l1|level=0
		virtual|l2|level=0
		member|l1|host|c
		member|l2|host|b
		member|l2|host|d
	EOF
	same "$(ranks g)" 'a=3 b=0 c=2 d=1'
	refused 'hosts under no leaf switch' hilbert-rank --strict g
}

@test "hilbert-rank: --hosts must name hosts of the graph" {
	hosts n000
	refused 'n001 is no host of the graph' hilbert-rank --list --hosts 'n[000-001]' g
	refused 'n001 is no host of the graph' hilbert-rank --from-names --hosts n001 - <g
	refused '--hosts names nothing' hilbert-rank --hosts '' g
}

@test "hilbert-rank: --tasks-per-node repeats each name of the list" {
	hosts a=1 b=0
	same "$(hilbert-rank --list --tasks-per-node 3 g | xargs)" 'b b b a a a'
	refused '--tasks-per-node needs --list' hilbert-rank --tasks-per-node 3 g
	refused '--tasks-per-node' hilbert-rank --list --tasks-per-node 0 g
}

@test "hilbert-rank: the list leaves out names that Slurm would read as other hosts" {
	hosts a=0 ALL=1 b,c=2 'd*9=3' e=4
	hilbert-rank --list g >list 2>said
	same "$(xargs <list)" 'a e'
	holds "$(<said)" "'ALL'"
}

@test "hilbert-rank: srun --distribution=arbitrary takes the list for as many tasks" {
	need_slurm 22.05
	hosts n1=2 n2=0 n3=1
	echo 'SwitchName=leaf Nodes=n[1-4]' >topology.conf
	hilbert-rank --list -o once g
	hilbert-rank --list --tasks-per-node 2 -o twice g
	# shellcheck disable=SC2016
	run with-slurm topology.conf 'n[1-4]' bash -c 'for file in twice once; do
		SLURM_HOSTFILE=$file srun --test-only --distribution=arbitrary --ntasks=6 true 2>$file.said
	done'
	holds "$(<twice.said)" 'using 6 processors on nodes n[1-3]'
	holds "$(<once.said)" 'Too few NodeNames'
}

@test "hilbert-rank: --format writes the host files of Open MPI, DeepSpeed and Hydra" {
	hosts a=1 b=0
	same "$(hilbert-rank --list --format mpi --tasks-per-node 4 g)" $'b slots=4\na slots=4'
	same "$(hilbert-rank --list --format hydra g)" $'b:1\na:1'
	same "$(hilbert-rank --list --format slurm --tasks-per-node 2 g | xargs)" 'b b a a'
	refused '--format needs --list' hilbert-rank --format mpi g
	refused 'one of slurm, mpi, hydra' hilbert-rank --list --format torch g
}

@test "hilbert-rank: the list spells a host as --hosts does" {
	hosts CN1-ib=1 cn02=0
	same "$(hilbert-rank --list --hosts 'cn[1-2]' g | xargs)" 'cn2 cn1'
}

# domain NAME HOST...
domain() { printf "host\t%s\tnvlink=$1\n" "${@:2}"; }

@test "hilbert-rank: an NVLink domain is one run, where most of its hosts are" {
	shape tree leaves=3 hosts=4 | cabled >g
	{
		domain a cn000{2,3,4} cn0010
		domain b cn000{5,6,7,8} dead1 dead2 dead3 dead4 dead5
		domain c cn00{01,09,11,12}
	} >domains
	run -0 hilbert-rank --list g domains
	same "$(xargs <<<"$output")" \
		"$(echo cn00{02,03,04,10} cn000{5..8} dead{1..5} cn00{01,09,11,12})"
	same "$(hilbert-rank --list --hosts cn0001,cn0005,cn0010 g domains | xargs)" 'cn0010 cn0005 cn0001'
}

@test "hilbert-rank: NVLink domains alone give an order, with no warning" {
	{ domain y n1 n3 && domain x n2 n4; } >g
	same "$(hilbert-rank --strict --list g | xargs)" 'n1 n3 n2 n4'
}
