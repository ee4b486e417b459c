#!/usr/bin/env bats
# shellcheck disable=SC2154
load helpers

graph() { mkdump | ib2graph -q "$@"; }

@test "graph-stat: a three-level tree has the figures that its shape gives" {
	shape tree pods=2 leaves=3 spines=2 cores=2 hosts=8 rails=2 | graph --subnet fe80 >tree.graph
	same "$(graph-stat tree.graph 2>&1)" "Network : 1
Type : InfiniBand
Subnet : fe80
Hosts : 48
Switches : 20
Adapters : 96
Cables : 128
  4xHDR, 200 Gb/s : 128
Free ports : $((20 * 40 - 96 - 2 * 32))
Rails : 2
Tree levels : 3
  level 0 : 6 virtual switches of 8 hosts
  level 1 : 2 virtual switches of 24 hosts
  level 2 : 1 virtual switch of 48 hosts
Oversubscription : at worst 12:1
  level 0 : 4:1
  level 1 : 3:1
Bandwidth : 19200 Gb/s at the adapters
  out of level 0 : 4800 Gb/s
  out of level 1 : 1600 Gb/s
Bisection : 800 Gb/s
Diameter : 4"
	same "$(graph-virtualize tree.graph | sort -r | graph-stat)" "$(graph-stat tree.graph)"
}

@test "graph-stat: oversubscription goes by bandwidth, or by cables where a rate is unknown" {
	shape tree leaves=3 | sed 's/^leaf-1-2-1 spine.*/& 4xEDR/' | graph >slow.graph
	run graph-stat slow.graph
	holds "$output" $'  4xHDR, 200 Gb/s : 16\n  4xEDR, 100 Gb/s : 2\n'
	holds "$output" $'2:1 for 8 of 12 hosts, at worst 4:1\n  out of leaf-1-2-1 : 4:1 for cn[0005-0008]\n  level 0 : 2.4:1, and 4:1 at leaf-1-2-1\n'
	run graph-stat <(sed 's/\tgbps=100.*//' slow.graph)
	holds "$output" '  ?x?, ? Gb/s : 2'
	holds "$output" $'at worst 2:1\n  level 0 : 2:1\nBandwidth : 12 cables at the adapters\n'
}

@test "graph-stat: one thin leaf is an exception, not the headline" {
	{ shape tree leaves=4 spines=4; printf 'login%d:mlx5_0 service\n' 1 2 3; echo service spine-1-1; } | graph >thin.graph
	run graph-stat thin.graph
	holds "$output" $'Oversubscription : 1:1 for 16 of 19 hosts, at worst 3:1\n  out of service : 3:1 for login[1-3]\n'
	holds "$output" 'Bisection : at most '
}

@test "graph-stat: a torus has only bounds" {
	run graph-stat <(shape torus sizes=8 hosts=4 | graph)
	holds "$output" $'Oversubscription : at least 8:1\n'
	holds "$output" $'Bisection : at most 400 Gb/s\n'
}

@test "graph-stat: --hosts gives the narrowest cut between those hosts" {
	shape tree pods=2 leaves=2 spines=2 cores=1 hosts=4 | graph >tree.graph
	narrowest() { graph-stat --hosts "$1" "${2:-tree.graph}" | sed -n 's/^Narrowest cut : //p'; }
	same "$(narrowest 'cn[0001-0006]')" "the hosts' own cables"
	same "$(narrowest 'cn[0001-0008]')" '400 Gb/s out of leaf-1-1-1, 2:1 for cn[0001-0004]'
	holds "$(narrowest 'cn[0001-0016]')" ', 4:1 for cn[0001-0008]'
	refused '--hosts: the graph has no host cn0099' graph-stat --hosts cn0001,cn0099 tree.graph
}

@test "graph-stat: each network has its own figures, in order of subnet" {
	shape torus sizes=6x4 hosts=1 | graph --subnet b >torus.graph
	shape mesh sizes=3 hosts=2 | mkdump -v seed=1 | ib2graph --subnet a >chain.graph
	same "$(graph-stat torus.graph chain.graph | grep '^Net\|^Sub\|^Hosts\|^Sw\|^Rails\|^Dia' | xargs)" \
		'Network : 1 Subnet : a Hosts : 6 Switches : 3 Rails : 1 Diameter : 2 Network : 2 Subnet : b Hosts : 24 Switches : 24 Rails : 1 Diameter : 5'
}

@test "graph-stat: aggregation nodes count nowhere, and nameless adapters apart" {
	graph >odd.graph <<'EOF'
a:mlx5_0 leaf
sharp:0 leaf
sharp:0 = Mellanox Technologies Aggregation Node
new:0 leaf
new:0 = MT4123 ConnectX6 Mellanox Technologies
EOF
	holds "$(graph-stat odd.graph)" $'Hosts : 1\nSwitches : 1\nAdapters : 2\n  with no host name : 1\nCables : 2\n'
}

@test "graph-stat: a cable from a switch to itself takes two ports" {
	holds "$(printf 'a:mlx5_0 leaf\nleaf leaf\n' | graph | graph-stat)" 'Free ports : 37'
}

@test "graph-stat: what has no cable is named last, and adapters back to back are a network" {
	tabs >extra <<<$'host|off1\nhost|off2\nswitch|S-9\nadapter|H-x|host=a\nadapter|H-y|host=b\nlink|H-x|1|H-y|1'
	run graph-stat "$FIXTURES/routing/line.graph" extra
	holds "$output" $'Network : 2\nType : InfiniBand\nSubnet : unknown\nHosts : 2\nSwitches : 0\n'
	holds "$output" $'\nUncabled hosts : 2 (off[1-2])\n\nUncabled switches : 1 (S-9)'
}

@test "graph-stat: a graph with no cables shows its hosts and its tree" {
	shape tree | graph | graph-virtualize | grep '^host\|^virtual\|^member.*\(host\|virtual\)' >slurm.graph
	run graph-stat slurm.graph
	holds "$output" $'Type : unknown\nSubnet : unknown\nHosts : 16\nSwitches : 0\n'
	holds "$output" '  level 0 : 4 virtual switches of 4 hosts'
	holds "$(printf 'begin|graph/1\nend|graph/1\n' | tabs | graph-stat)" 'Hosts : 0'
}

@test "graph-stat: --full lists connections by host and by switch, in order of port" {
	printf 'n10:mlx5_0 leaf\nleaf spine\nn9:mlx5_0 leaf 2xNDR\n' | graph | graph-stat --full >full
	same "$(sed -n '/^Connections/,$s/ [HS]-[0-9a-f]*\|^$\|^Connections //gp' full)" 'by host
  n9 (adapter) on port 1  [-> NDR/2x <-]  leaf (switch) on port 3
  n10 (adapter) on port 1  [-> HDR/4x <-]  leaf (switch) on port 1

by switch
  leaf (switch) on port 1  [-> HDR/4x <-]  n10 (adapter) on port 1
  leaf (switch) on port 2  [-> HDR/4x <-]  spine (switch) on port 1
  leaf (switch) on port 3  [-> NDR/2x <-]  n9 (adapter) on port 1
  spine (switch) on port 1  [-> HDR/4x <-]  leaf (switch) on port 2'
}

@test "graph-stat: --json follows its schema, and has the figures as numbers" {
	need jq jsonschema
	sample_files
	graph-stat --json --full -o stat.json fabric.graph "$FIXTURES/routing/line.graph"
	jsonschema -i stat.json "$ROOT/schemas/graph-stat.schema.json"
	same "$(jq -c '.networks[] | [.hosts, .free_ports, .diameter, .rates[0].gbps, (.by_host | length)]' stat.json)" \
		$'[49,675,4,400,192]\n[3,null,2,null,3]'
}

@test "graph-stat: names stay text" {
	need jq
	sed 's/host=a/&"\\x1b\\xff\\n/; s/desc=left/subnet=\\x1b/; s/^link.*/&\tspeed=\\x1b/' \
		"$FIXTURES/routing/line.graph" >evil
	run graph-stat --full evil
	lacks "$output" $'\e'
	holds "$output" 'a"\x1b\xff\n H-a'
	same "$(graph-stat --full --json evil | jq -a '.networks[0].by_host[0].from.name')" '"a\"\u001b\ufffd\n"'
}

@test "graph-stat: the manual's examples work" {
	need jq
	sample_files
	run_examples man/graph-stat.1
}
