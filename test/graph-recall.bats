load helpers

# known SHAPE...: makes cables, dump.txt and known.graph.
known() {
	shape "$@" >cables
	mkdump cables >dump.txt
	ib2graph -o known.graph dump.txt
}

# The cables after recalling what the dump on standard input lacks.
recalled() { ib2graph | graph-recall -q --known known.graph "$@" | grep ^link; }

@test "the manual's examples work" {
	sample_files
	run_examples man/graph-recall.1
}

@test "silent switches and hosts come back with their cables" {
	known tree pods=2 leaves=2 rails=2
	for silent in core spine-2 leaf-1-2 leaf-2-1-2 'cn000[1-4]'; do
		same "$(silence -v "devices=$silent" dump.txt | recalled)" "$(grep ^link known.graph)"
	done
}

@test "a dead cable between two switches that answer stays dead" {
	known tree
	silence -v 'cables=leaf-1-2-1 spine-1-1' dump.txt >today.txt
	same "$(recalled <today.txt)" "$(ib2graph today.txt | grep ^link)"
}

@test "with --all a dead cable comes back, is noted once, and outlasts a new leaf" {
	known tree
	silence -v 'cables=leaf-1-2-1 spine-1-1' dump.txt | ib2graph -o today.graph
	run -0 graph-recall --all --known known.graph -o next.graph today.graph
	holds "$output" 'cables that are down (1): '
	same "$(grep -c '^link.*silent=1' next.graph)" 1
	same "$(sed -n 's/\tsilent=1//; /^link/p' next.graph)" "$(grep ^link known.graph)"
	run -0 graph-recall --all --known next.graph -o next.graph today.graph
	same "$output" ''
	printf '%s\n' 'new1:hca new-leaf' 'new-leaf spine-1-1' | cat cables - | mkdump |
		silence -v 'cables=leaf-1-2-1 spine-1-1' | recalled --all >links
	same "$(grep -c silent=1 links)" 1
}

@test "with --all a cable that has moved to other ports does not come back" {
	known tree pods=2
	echo 'leaf-1-2-1 spine-2-1' | cat cables - | mkdump | silence -v 'cables=leaf-1-2-1 spine-1' >today.txt
	same "$(recalled --all <today.txt)" "$(ib2graph today.txt | grep ^link)"
}

@test "what has been replaced does not come back, nor do the hosts that were off behind it" {
	known tree
	for switch in leaf-1-2-1 spine-1-1; do
		guid=$(awk -v name="desc=$switch" '$3 == name { print substr($2, 6) }' known.graph)
		sed "s/$guid/${guid%?}f/g" dump.txt >new.txt
		same "$(recalled <new.txt)" "$(ib2graph new.txt | grep ^link)"
		cables=$(silence -v devices=cn0005 new.txt | recalled)
		lacks "$cables" "$guid"
	done
}

@test "a host with a new adapter elsewhere loses its old one" {
	known tree
	{ cat cables; echo 'cn0001:new leaf-1-2-1'; } | mkdump | silence -v 'devices=cn0001 mlx5_0' >today.txt
	same "$(recalled <today.txt)" "$(ib2graph today.txt | grep ^link)"
}

@test "each fabric may lose half of the hosts that answered last time, and no more" {
	known tree copies=2
	silence -v islands=1 -v 'devices=cn000[1-9]' dump.txt | ib2graph -o nine.graph
	refused 'lost 9 of the 16 hosts' graph-recall --known known.graph nine.graph
	graph-recall --max-loss 60 --known known.graph nine.graph
	silence -v islands=1 -v 'devices=cn000[1-8]' dump.txt | ib2graph | graph-recall --known known.graph -o known.graph
	graph-recall --known known.graph nine.graph
}

@test "the loss is counted where the IDs of switches sort before those of adapters" {
	known tree
	sed -i 's/\tS-/\tA-/g' known.graph
	silence -v 'devices=cn000[1-9]' dump.txt | ib2graph | sed 's/\tS-/\tA-/g' >nine.graph
	refused 'lost 9 of the 16 hosts' graph-recall --known known.graph nine.graph
}

@test "a host's name follows new hardware that was cabled before the old went" {
	for before in 'MT4123 ConnectX6 Mellanox Technologies' 'spare mlx5_0' 'cn0001 mlx5_0'; do
		{ shape tree; echo 'new:hca leaf-1-2-1'; echo "new:hca = $before"; } >cables
		mkdump cables | ib2graph -q -o known.graph
		echo 'new:hca = cn0001 mlx5_0' | cat cables - | mkdump | sed '0,/"cn0001 mlx5_0"/s//"old"/' |
			silence -v devices=old >today.txt
		same "$(recalled <today.txt)" "$(ib2graph today.txt | grep ^link)"
	done
}

@test "it warns only of what has fallen silent since the known graph" {
	known tree
	recall() { silence -v "devices=$1" dump.txt | ib2graph | graph-recall --known known.graph -o known.graph 2>&1; }
	holds "$(recall 'cn000[1-3]|spine-1-2')" 'hosts that did not answer (3): cn[0001-0003];'
	run -0 recall 'cn000[1-2]|spine-1-2'
	same "$output" ''
	holds "$(recall 'cn000[1-2]|cn0009')" 'hosts that did not answer (1): cn0009;'
}

@test "a port that LLDP names another way tonight is no new cable, and hides no dead one" {
	printf '%s\n' a_device,a_port,b_device,b_port cn1,eth0,leaf1,swp1 cn2,eth0,leaf2,swp1 \
		leaf1,swp8,spine,swp1 leaf1,swp9,spine,swp2 leaf2,swp8,spine,swp3 >plan.csv
	cables2graph -o known plan.csv
	sed '/^leaf2,swp8/d; s/^leaf1,swp8/leaf1,port-a/; s/^leaf1,swp9/leaf1,port-b/' plan.csv | cables2graph -q -o tonight
	same "$(graph-recall -q --all --known known tonight | grep -c ^link)" 5
}

@test "nor does it where that name gives it the number of the dead one's port" {
	printf '%s\n' a_device,a_port,b_device,b_port cn1,eth0,leaf1,swp1 cn2,eth0,leaf2,swp1 \
		leaf1,swp8,spine,Ethernet12 leaf2,swp8,spine,Ethernet4 >plan.csv
	cables2graph -o known plan.csv
	sed '/^leaf2,swp8/d; s/Ethernet12/etp4/' plan.csv | cables2graph -q -o tonight
	same "$(graph-recall -q --all --known known tonight | grep -c ^link)" 4
}
