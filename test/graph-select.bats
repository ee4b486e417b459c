#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

# fabric CABLE...: a graph from mkdump's cables.
fabric() { printf '%s\n' "$@" | mkdump | ib2graph -q; }

switches() { sed -En 's/^switch\t.*\tdesc=([^\t]*).*/\1/p' | sort | xargs; }
count() { grep -c "^$1" || true; }

@test "graph-select: the manual's examples work" {
	sample_files
	run_examples man/graph-select.1
}

@test "graph-select: with no option it keeps everything" {
	sample_files
	graph-virtualize -q -o tree fabric.graph
	graph-select tree | cmp - tree
}

@test "graph-select: options narrow each other, and repeats of one widen it" {
	sample_files
	echo 'cn[020-021] # today' >extra
	same "$(graph-select --hosts 'cn[001-004]' --hosts @extra --drop-hosts cn002 --list fabric.graph)" 'cn[001,003-004,020-021]'
	same "$(graph-select --match 'cn01*' --match 'u*' --hosts 'cn[001-011],ufm1' --list fabric.graph)" 'cn[010-011],ufm1'
}

@test "graph-select: keeping hosts drops nameless adapters, and dropping hosts does not" {
	fabric 'a:mlx5_0 s' 'b:mlx5_0 s' 'x:0 s' 'x:0 = MT4129 ConnectX7 Mellanox Technologies' \
		'y:0 s' 'y:0 = Mellanox Technologies Aggregation Node' >graph
	same "$(graph-select --hosts a graph | count adapter) $(graph-select --drop-hosts b graph | count link)" '2 3'
}

@test "graph-select: unknown hosts and an empty result give warnings" {
	fabric 'a:mlx5_0 s' >graph
	: >none
	refused 'hosts to keep that the graph lacks (1): z' graph-select --strict --hosts a,z graph
	run -0 --separate-stderr graph-select --hosts @none --list graph
	same "$output" ''
	holds "$stderr" 'leave no host'
	same "$(graph-select --strict --drop-hosts z graph)" "$(<graph)"
}

@test "graph-select: --where needs each key, with any of its values" {
	printf '%s\n' 'host|a|gpus=8|rack=1' 'host|b|gpus=4|rack=1' 'host|c|gpus=8|rack=2' 'host|d|gpus=80' | tabs >graph
	same "$(graph-select --where gpus=8 --list graph)" a,c
	same "$(graph-select --where gpus=8 --where gpus=4 --where rack=1 --list graph)" a,b
	refused 'needs KEY=VALUE' graph-select --where gpus graph
}

@test "graph-select: devices go with their cables, and a host with its last adapter" {
	fabric 'a:mlx5_0 leaf' 'a:mlx5_4 store' 'b:mlx5_0 leaf' 'nas:mlx5_4 store' >graph
	graph-select --devices 'mlx5_[0-3]' graph >kept
	same "$(graph-select --list kept) $(count link <kept) $(grep -v deselected kept | count port)" 'a,b 2 2'
	graph-select --drop-devices mlx5_4 graph | cmp - kept
}

@test "graph-select: --devices warns where it drops a host for want of a device name" {
	fabric 'a:mlx5_0 leaf' 'b:0 leaf' 'b:0 = b' >graph
	run -0 --separate-stderr graph-select --devices 'mlx5_*' --list graph
	same "$output" a
	holds "$stderr" 'for want of a device name (1): H-0002c90300000030 of b'
	same "$(graph-select --strict --devices 'mlx5_*' --drop-hosts b --list graph)" a
}

@test "graph-select: --subnet keeps one side of a card that is on two" {
	tabs >graph <<-EOF
		adapter|H-1|host=a
		adapter|H-2|host=b
		host|c
		link|H-1|1|S-1|1
		link|H-1|2|S-2|1
		link|H-2|1|S-2|2
		link|S-1|2|S-3|1
		port|H-1|1|subnet=fe80:0000:0000:0001
		port|H-1|2|subnet=fe80:0000:0000:0001
		switch|S-1|desc=one
		switch|S-2|desc=two|subnet=storage
		switch|S-3|desc=three
	EOF
	graph-select --subnet 0xfe80000000000001 graph >one
	same "$(switches <one); $(graph-select --list one); $(grep ^port one | grep -v deselected | cut -f 3)" 'one three; a; 1'
	same "$(graph-select --subnet storage --list graph)" a,b
	refused "no subnet 'other'" graph-select --subnet other graph
	refused 'no subnet labels' graph-select --subnet other <<<$'host\ta'
}

@test "graph-select: --under keeps a branch, whether or not the graph is folded" {
	shape tree pods=2 leaves=2 spines=2 hosts=2 | mkdump | ib2graph -q >graph
	graph-virtualize -o tree graph
	pod=$(awk '$1 == "member" && $4 == "leaf-2-1-1" { print $2 }' tree)
	graph-select --under "$pod" tree >branch
	same "$(switches <branch); $(count virtual <branch)" 'leaf-2-1-1 leaf-2-2-1 spine-2-1 spine-2-2; 3'
	same "$(graph-select --list branch)" 'cn[0005-0008]'
	same "$(graph-select --under "$pod" graph)" "$(<branch)"
	refused "no virtual switch 'nowhere'" graph-select --under nowhere tree
}

@test "graph-select: hosts on a spine keep it under their own leaf" {
	sample_files
	graph-select --under spine-a1 fabric.graph >branch
	same "$(graph-select --list branch) $(count link.H <branch)" 'ufm1 1'
}

@test "graph-select: a virtual switch goes with its last host" {
	shape tree leaves=3 hosts=2 | mkdump | ib2graph | graph-virtualize -o tree
	graph-select --drop-hosts 'cn[0001-0003]' tree >kept
	lacks "$(grep -v '^switch' kept)" $'\tleaf-1-1-1'
	same "$(count virtual <kept) $(count switch <kept)" '3 5'
}

@test "graph-select: --prune keeps every shortest path and no detour" {
	fabric 'a:0 l1' 'b:0 l2' 'c:0 l3' 'l1 s1' 'l1 s2' 'l2 s1' 'l2 s2' 'l3 s1' 'l1 x' 'x y' 'y l2' >graph
	same "$(graph-select --prune graph | switches)" 'l1 l2 l3 s1 s2'
	same "$(graph-select --prune --hosts a,c graph | switches)" 'l1 l3 s1'
	same "$(graph-select --prune --hosts b graph | switches)" l2
}

@test "graph-select: --prune takes the nearest rail, and no path through a host" {
	fabric 'a:0 leaf' 'b:0 leaf' 'a:1 s1' 'b:1 s2' 's1 top' 's2 top' >graph
	same "$(graph-select --prune graph | switches)" leaf
	same "$(graph-select --prune --devices 1 graph | switches)" 's1 s2 top'
	fabric 'a:0 l1' 'b:0 l1' 'b:1 l2' 'c:0 l2' 'l1 top' 'l2 top' >graph
	same "$(graph-select --prune graph | switches)" 'l1 l2 top'
}

@test "graph-select: --list leaves out a name that is not plain text" {
	run -0 --separate-stderr graph-select --list <<<$'host\ta\nhost\tb;reboot'
	same "$output" a
	holds "$stderr" "left out (1): 'b;reboot'"
}

@test "graph-select: --under takes a physical switch's name, description or ID, and a director's name" {
	{
		shape tree pods=2 leaves=2 spines=2 rails=2 hosts=2
		printf '%s\n' 'idle spine-1-1' 'spine-2-1 = MF0;big:MCS8500/L01/U1' 'spine-2-2 = rack 7, top'
	} | cabled >graph
	same "$(graph-select --list --under leaf-1-2-2 graph)" 'cn[0003-0004]'
	same "$(graph-select --list --under spine-1-2 graph)" 'cn[0001-0004]'
	same "$(graph-select --list --under core-1-1 graph)" 'cn[0001-0008]'
	for name in big big-L01 'rack 7, top' "$(awk '/^switch.*desc=rack 7/ { print $2 }' graph)"; do
		same "$(graph-select --list --under "$name" graph)" 'cn[0005-0008]'
	done
	refused "no switch of that name" graph-select --under ig graph
	refused "'idle' is not in the tree" graph-select --under idle graph
}

@test "graph-select: a port says that its cable was taken" {
	cut_ports() { graph-export --format json | jq -r '[.ports[] | select(.deselected) | "\(.name):\(.port)"] | sort | join(" ")'; }
	need jq
	printf '%s\n' 'a:0 l1' 'b:0 l1' 'c:0 l2' 'l1 top' 'l2 top' | cabled >graph
	same "$(graph-select --drop-hosts b graph | cut_ports)" l1:2
	same "$(graph-select --drop-hosts b graph | graph-select --drop-hosts a | cut_ports)" 'l1:1 l1:2'
	same "$(graph-select --under l2 graph | cut_ports)" l2:2
	same "$(graph-select --match '*' graph | cut_ports)" ''
}

@test "graph-select: a switch says how many hosts were taken from it" {
	deselected() { sed -n 's/^switch.*desc=\([^\t]*\).*deselected=\([0-9]*\).*/\1=\2/p' | sort | paste -sd ' '; }
	fabric 'a:0 l1' 'a:1 l1' 'b:0 l1' 'c:0 l2' 'c:1 store' 'l1 top' 'l2 top' >graph
	same "$(graph-select --drop-hosts a graph | deselected)" l1=1
	same "$(graph-select --drop-hosts a graph | graph-select --hosts c | deselected)" l1=2
	same "$(graph-select --drop-devices 1 --hosts b,c graph | deselected)" 'l1=1 store=1'
	same "$(graph-select --match '*' graph | deselected)" ''
}
