#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031
load helpers

# The hosts below each virtual switch, as "level:hostlist", from a list of cables.
groups() {
	cabled -v seed="${SEED:-0}" | graph-virtualize -q "$@" >folded
	awk -F '\t' '$1 == "virtual" { print $2, substr($3, 7) }' folded | while read -r name level; do
		echo "$level:$(graph-select --under "$name" --list folded)"
	done | sort | paste -sd ' '
}

pods() { shape tree pods=2 leaves=3 spines=4 hosts=6 "$@"; }
LEAVES='0:cn[0001-0006] 0:cn[0007-0012] 0:cn[0013-0018] 0:cn[0019-0024] 0:cn[0025-0030] 0:cn[0031-0036]'
PODS="$LEAVES 1:cn[0001-0018] 1:cn[0019-0036] 2:cn[0001-0036]"

@test "graph-virtualize: the manual's examples work" {
	sample_files
	run_examples man/graph-virtualize.1
}

@test "graph-virtualize makes rails one leaf, and pods one switch each, whatever the GUIDs" {
	for SEED in 0 1 2; do
		same "$(pods | groups)" "$PODS"
		same "$(pods rails=4 | groups)" "$PODS"
	done
}

@test "graph-virtualize is not moved by missing uplinks, a dead spine, strays or an empty leaf" {
	same "$({
		pods | grep -v -e 'leaf-1-2-1 spine-1-3' -e 'spine-2-4' -e 'spine-1-1 core-1-1'
		printf '%s\n' 'leaf-1-1-1 leaf-2-1-1' 'leaf-1-3-1 spine-2-2' 'empty spine-1-'{1..4}
	} | groups)" "$PODS"
}

@test "graph-virtualize keeps a host with most of its cables, and off storage and minor rails" {
	same "$(pods rails=4 | sed 's/^cn0001:mlx5_0 .*/cn0001:mlx5_0 leaf-2-1-1/' | groups)" "$PODS"
	same "$({ pods rails=2 | grep -v '^cn0002:mlx5_1'; for h in {01..36}; do echo "cn00$h:ib0 store$((10#$h % 4))"; done; } | groups)" "$PODS"
	same "$(pods rails=2 | grep -v '^cn000[2-6]:mlx5_0' | groups)" "$PODS"
}

@test "graph-virtualize gives hosts on upper switches a leaf under the group that has the switch" {
	same "$({ pods; printf '%s\n' 'ufm:x spine-1-1' 'oss:x core-2-1'; } | groups)" \
		"$LEAVES 0:oss 0:ufm 1:cn[0001-0018],ufm 1:cn[0019-0036] 2:cn[0001-0036],oss,ufm"
}

@test "graph-virtualize puts a pod of one leaf, and a leaf on the cores, beside the pods" {
	same "$({ pods pods=3 | grep -v -e leaf-3-2 -e leaf-3-3; printf '%s\n' 'late:x l' 'l core-'{1..4}-1; } | groups)" \
		"$LEAVES 0:cn[0037-0042] 0:late 1:cn[0001-0018] 1:cn[0019-0036] 2:cn[0001-0042],late"
}

@test "graph-virtualize pairs a leaf with the leaf that is chained off it" {
	same "$({ shape tree leaves=3 hosts=2 cables=2; printf '%s\n' 'x'{1,2}':y tail' 'tail leaf-1-1-1'; } | groups)" \
		'0:cn[0001-0002] 0:cn[0003-0004] 0:cn[0005-0006] 0:x[1-2] 1:cn[0001-0002],x[1-2] 2:cn[0001-0006],x[1-2]'
}

@test "graph-virtualize joins planes, but not islands that share only a server" {
	same "$(shape tree leaves=2 rails=2 | awk '/^leaf/ && substr($1, length($1)) != substr($2, length($2)) { next } 1' | groups)" \
		'0:cn[0001-0004] 0:cn[0005-0008] 1:cn[0001-0008]'
	same "$({ shape tree leaves=2 copies=2; printf '%s\n' 'nfs:a s1' 'nfs:b s2' 's1 spine-1-1' 's2 spine-2-1'; } | groups | grep -o ' [12]:.*')" \
		' 1:cn[0001-0008],nfs 1:cn[0009-0016]'
}

@test "graph-virtualize says where a fabric is no tree, or has several roots" {
	shape torus sizes=4x4x3 | cabled >graph
	run --separate-stderr graph-virtualize --strict graph
	holds "$stderr" 'is no tree'
	same "$(grep -c 'shape=mesh' <<<"$output")" 1
	shape tree copies=2 | cabled >graph
	run --separate-stderr graph-virtualize graph
	holds "$stderr" 'the tree has 2 roots'
	pods | cabled >graph
	run --separate-stderr graph-virtualize graph
	same "$stderr" ''
}

@test "graph-virtualize trims the tree with --levels, --cut and --one-root" {
	same "$(pods | groups --levels 2)" "$LEAVES 1:cn[0001-0036]"
	same "$(pods | groups --levels 1)" '0:cn[0001-0036]'
	same "$(pods | groups --levels 9)" "$PODS"
	same "$(pods | groups --cut 1)" "${PODS% *}"
	same "$(pods | groups --cut 0)" "$LEAVES"
	same "$(pods | grep -v core | groups --one-root)" "$PODS"
	same "$(pods | groups --one-root)" "$PODS"
	refused 'whole number' graph-virtualize --levels 0 folded
}

@test "graph-virtualize sums the cables between groups" {
	shape tree leaves=2 rails=2 cables=3 | cabled | graph-virtualize | grep ^trunk | tr '\t' ' ' >trunks
	same "$(<trunks)" 'trunk leaf-1-1-1 up1-leaf-1-1-1 cables=12 gbps=2400
trunk leaf-1-2-1 up1-leaf-1-1-1 cables=12 gbps=2400'
}

@test "graph-virtualize names leaves by description only where that is safe and unique" {
	printf '%s\n' 'h'{1..5}':x l' | awk '{ print $1, $2 NR; print $2 NR, "top" }' >cables
	printf '%s\n' 'l1 = MF0;rack7-leaf:MQM8700/U1' 'l2 = same' 'l3 = same' 'l4 = a Switches=x' 'l5 = n[1-9999]' >>cables
	same "$(cabled <cables | graph-virtualize | awk '$1 == "virtual" { print $2 }' | sed 's/0002c9030000/../' | paste -sd ' ')" \
		'leaf-..00b0 leaf-..0050 leaf-..0070 leaf-..0090 rack7-leaf up1-leaf-..00b0'
}

@test "graph-virtualize only adds records, and twice is once" {
	sample_files
	graph-virtualize fabric.graph >once
	grep -Ev '^(virtual|member|trunk)' once | diff fabric.graph -
	graph-virtualize --levels 2 fabric.graph | graph-virtualize | diff once -
	shuf --random-source=fabric.txt once | graph-virtualize | diff once -
}

@test "graph-virtualize --explain names what was merged, and what went against the majority" {
	{ pods rails=4 | sed 's/^cn0001:mlx5_0 .*/cn0001:mlx5_0 leaf-2-1-1/'; echo 'leaf-1-2-1 spine-2-1'; } | cabled >graph
	run --separate-stderr graph-virtualize --explain graph
	holds "$stderr" 'cn[0007-0012], merged from 4 switches (leaf-1-2-[1-4])'
	holds "$stderr" 'cn0001 stays in leaf-1-1-2 with most of its cables, though mlx5_0 goes to leaf-2-1-1'
	holds "$stderr" 'the cable from leaf-1-2-1 port 11 to spine-2-1 port 15 goes against the majority'
}

@test "graph-virtualize --exact merges only identical switches, and makes no tree" {
	shape tree spines=4 | grep -v 'leaf-1-1-1 spine-1-4' | cabled | graph-virtualize --exact >graph
	same "$(grep -c ^virtual graph) $(grep -c ^member graph)" '1 3'
	lacks "$(<graph)" level=
	same "$(topoconf-emit graph | grep -c ^SwitchName)" 5
}

@test "a graph/1 file from the first release still opens whole" {
	graph-merge "$FIXTURES/graph/frozen-1.graph" | diff "$FIXTURES/graph/frozen-1.graph" -
}

@test "graph-virtualize groups the leaves of a director that share line cards, though no two are alike" {
	same "$(for leaf in {1..8}; do
		echo "cn$leaf:x leaf$leaf"
		echo "leaf$leaf line$((leaf > 4 ? 2 : 1))"
		printf '%s\n' "leaf$leaf own$leaf" "leaf$leaf own$((leaf % 8 + 1))" "own$leaf top"
	done | groups | grep -o ' [12]:.*')" ' 1:cn[1-4] 1:cn[5-8] 2:cn[1-8]'
}

@test "graph-virtualize passes over the storage rail, whichever device it is" {
	local storage compute
	for storage in mlx5_0 mlx5_1; do
		compute=mlx5_$((1 - ${storage#*_}))
		same "$({
			printf "cn%d:$storage store\n" {1..6}
			printf "cn%d:$compute leaf%d\n" 1 1 2 1 3 1 4 2 5 2 6 2
			printf '%s\n' 'leaf'{1,2}' spine'
		} | groups)" '0:cn[1-3] 0:cn[4-6] 1:cn[1-6]'
	done
}

# By level: how many virtual switches have how many hosts, as "level:COUNTxHOSTS".
sizes() {
	cabled -v seed="${SEED:-0}" | graph-virtualize -q "$@" | graph-stat |
		awk '/^ *level [0-9]+ *: .* virtual/ { print $2 + 0 ":" $4 "x" $8 ($9 == "to" ? "-" $10 : "") }' | paste -sd ' '
}

# The most hops between two hosts of one virtual switch of this level.
widest() {
	awk -F '\t' -v level="level=$1" '$1 == "virtual" && $3 == level { print $2 }' folded | while read -r name; do
		hosts=$(graph-select --under "$name" --list folded)
		graph-dist --from "$hosts" --to "$hosts" folded
	done | grep -o 'hops=[0-9]*' | sort -V | tail -n 1
}

@test "graph-virtualize divides a torus, a hypercube and a HyperX into compact regions" {
	for SEED in 0 1; do
		same "$(shape torus sizes=8x4 hosts=1 | sizes)" '0:32x1 1:8x4 2:4x8 3:2x16 4:1x32'
		same "$(shape torus sizes=2x2x2x2 hosts=1 | sizes)" '0:16x1 1:4x4 2:2x8 3:1x16'
		same "$(shape hyperx sizes=4x6 hosts=1 | sizes)" '0:24x1 1:4x6 2:1x24'
	done
	shape torus sizes=8x8 hosts=1 | cabled -v seed=1 | graph-virtualize -q >folded
	same "$(widest 1) $(widest 2)" 'hops=6 hops=8' # 4 by 2 and 4 by 4, and a cable at each host
}

@test "graph-virtualize gives a large torus few enough levels for Slurm" {
	same "$(shape torus sizes=16x16x16 hosts=1 | sizes | sed 's/.* //')" 10:1x4096
}

@test "graph-virtualize keeps a mesh's regions when a cable dies, or a switch's hosts are off" {
	local kind line
	for kind in 'torus sizes=6x4' 'torus sizes=2x2x2x2' 'mesh sizes=4x5' 'hyperx sizes=4x5'; do
		# shellcheck disable=SC2086
		shape $kind hosts=1 | cabled -v seed=1 >graph
		topoconf-emit -q --no-comments graph >whole
		grep -nP '^link\tS-.*\tS-' graph | awk -F : 'NR % 3 == 0 { print $1 }' >lines
		[ -s lines ]
		while read -r line; do
			sed "${line}d" graph | topoconf-emit -q --no-comments | diff whole -
		done <lines
	done
	same "$(shape torus sizes=8x8 hosts=1 | grep -v ^cn0010 | sizes)" '0:63x1 1:8x7-8 2:4x15-16 3:2x31-32 4:1x63'
}

@test "graph-virtualize --cut makes no islands of a mesh's regions, and --levels 2 drops them" {
	same "$(shape torus sizes=8x4 hosts=1 | sizes --cut 1)" '0:32x1 1:1x32'
	same "$(shape torus sizes=4x8 hosts=1 | grep -Ev '^cn00(1[7-9]|[23])' | sizes --cut 1)" '0:16x1 1:1x16'
	same "$(shape hyperx sizes=4x6 hosts=1 | sizes --cut 1)" '0:24x1 1:4x6'
	same "$(shape torus sizes=8x4 hosts=1 | sizes --levels 2)" '0:32x1 1:1x32'
}

@test "graph-virtualize takes no tree for a mesh, though its cables form a cube" {
	same "$(for leaf in {1..4}; do
		echo "cn$leaf:x leaf$leaf"
		printf '%s\n' "leaf$leaf spine"{1..4} | grep -v "spine$leaf"
	done | sizes)" '0:4x1 1:1x4'
}

described() { cabled -v seed="${SEED:-0}" | graph-virtualize --names described | awk '$1 == "virtual" { print $2 }' | paste -sd ' '; }

@test "graph-virtualize --names described takes what a group's switches are called in common" {
	for SEED in 0 1; do
		same "$(pods leaves=2 rails=4 | described)" 'core leaf-1-1 leaf-1-2 leaf-2-1 leaf-2-2 spine-1 spine-2'
	done
	same "$({ pods leaves=2 rails=4; printf '%s = Quantum Mellanox Technologies\n' leaf-1-1-1 spine-2-3; } | described)" \
		'core leaf-1-1 leaf-1-2 leaf-2-1 leaf-2-2 spine-1 spine-2'
	same "$(pods leaves=2 rails=2 | sed -E 's/leaf-(.)-(.)-/rack\1\2-rail/; s/spine-1-/sp-a/; s/spine-2-/sp-b/; s/core-(.)-/top\1/' | described)" \
		'rack11 rack12 rack21 rack22 sp-a sp-b top'
	refused 'stable' graph-virtualize --names pretty /dev/null
}

@test "graph-virtualize --names described gives a director's name to its top, and an unclear name to none" {
	same "$({
		pods leaves=2 spines=1 cores=1
		printf '%s\n' 'spine-1-1 = MF0;big:MCS8500/L01/U1' 'spine-2-1 = MF0;big:MCS8500/L02/U1' 'core-1-1 spine-'{1,2}-1
		printf '%s\n' 'core-1-1 = MF0;big:MCS8500/S01/U1' 'other = MF0;big:MCS8500/S02/U1' 'other spine-'{1,2}-1
	} | described)" 'big big-L01 big-L02 leaf-1-1-1 leaf-1-2-1 leaf-2-1-1 leaf-2-2-1'
	same "$(pods leaves=2 | sed -E 's/spine-(.)-/isw\1/; s/core-(.)-/9core\1/' | described)" \
		'leaf-1-1-1 leaf-1-2-1 leaf-2-1-1 leaf-2-2-1 up1-leaf-1-1-1 up1-leaf-2-1-1 up2-leaf-1-1-1'
}

@test "graph-virtualize --names described gives a spine's name to its pod, not to the hosts on it" {
	same "$({ shape tree leaves=3 spines=1 hosts=6; echo 'ufm:x spine-1-1'; } | described | sed 's/0002c903[0-9a-f]*/GUID/')" \
		'leaf-1-1-1 leaf-1-2-1 leaf-1-3-1 leaf-GUID spine-1-1'
}
