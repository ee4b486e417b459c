#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
# One host may be spelled in several ways, and every command pairs the spellings alike.
load helpers

CASES=$FIXTURES/cases

# paired 'HOST...' NODES: the nodes that get a place, where each of the hosts has a leaf of its own.
paired() {
	local host
	for host in $1; do
		printf 'host\t%s\nvirtual\tof-%s\tlevel=0\nmember\tof-%s\thost\t%s\n' "$host" "$host" "$host" "$host"
	done >hosts.graph
	printf 'host\tanchor\nvirtual\tfirst\tlevel=0\nmember\tfirst\thost\tanchor\n' >>hosts.graph
	topoconf-emit -q --nodes "anchor,$2" -o paired.conf hosts.graph || echo failed
	sed -n 's/^SwitchName=of-\(.*\) Nodes=/\1=/p' paired.conf | sort | xargs
}

@test "a host is the node of its exact name, else of another case, domain, -ib ending or zeros" {
	same "$(paired 'A1 b1.site c1-ib d1-IB0 e001 F01-ib.site' a1,b1,c1,d1,e1,f1.site)" \
		'A1=a1 F01-ib.site=f1.site b1.site=b1 c1-ib=c1 d1-IB0=d1 e001=e1'
	same "$(paired 'cn01 cn001' cn001)" cn001=cn001
	same "$(paired 'CN01 cn001' cn01)" CN01=cn01
}

@test "spellings match only where that pairs one with one, and never across two domains" {
	same "$(paired 'cn01 cn001' cn1)" ''
	same "$(paired cn1 cn01,cn001)" ''
	same "$(paired 'r1.login cn1.a.org' r1.node,cn1.b.org)" ''
	same "$(paired 'cn10 cn1.2' cn1,cn100)" ''
}

@test "--tags never makes a placed node unplaced" {
	ib2topoconf -q --nodes 'cn[01-08]' -o plain.conf "$CASES/ib-suffix.topo"
	grep 'leaf1 Nodes=cn\[01-04\]' plain.conf
	ib2topoconf -q --nodes 'cn[01-08]' --tags "$CASES/racks.graph" "$CASES/ib-suffix.topo" | diff plain.conf -
	ib2topoconf -q --nodes 'cn[01-08]' --tags "$CASES/racks.graph" --format block --block-by rack "$CASES/ib-suffix.topo" |
		grep 'r1 Nodes=cn\[01-04\]'
}

@test "--tags may use the names of either side of --rename, and each file its own spelling" {
	sed 's/cn03-ib/odd/' "$CASES/ib-suffix.topo" >dump
	echo 'odd cn03' >names
	printf 'host\todd\trow=a\nhost\tCN04\trow=a\n' >rows.graph
	local options=(-q --nodes 'cn[01-08]' --rename names --tags "$CASES/racks.graph" --tags rows.graph --format block)
	ib2topoconf "${options[@]}" --block-by rack dump | grep 'r1 Nodes=cn\[01-04\]'
	ib2topoconf "${options[@]}" --block-by row dump | grep '=a Nodes=cn\[03-04\]'
	printf 'host\tCN04\track=r9\n' >rows.graph
	refused 'host cn04 has two values for rack' ib2topoconf "${options[@]}" dump
}

@test "graph-merge gives a host the tags of its other spellings, in any order" {
	ib2graph -o fabric "$CASES/ib-suffix.topo"
	printf 'host\tCN3\tcores=8\n' >cores
	for order in "fabric $CASES/racks.graph cores" "cores $CASES/racks.graph fabric" "$CASES/racks.graph fabric cores"; do
		read -ra files <<<"$order"
		run -0 --separate-stderr graph-merge --strict "${files[@]}"
		same "$(grep -i '^host.cn0*3' <<<"$output")" "$(tabs <<<'host|cn03-ib|cores=8|rack=r1')"
		holds "$stderr" 'is now cn03-ib'
	done
}

@test "graph-merge keeps two hosts apart where one graph has both, or both have cables" {
	ib2graph -o fabric "$CASES/padded-names.topo"
	printf 'host\tcn0003\n' >>fabric
	same "$(graph-merge fabric fabric | grep -c ^host)" 9
	graph-select --drop-hosts cn01,cn0003 -o one fabric
	graph-select --drop-hosts cn001,cn0003 -o other fabric
	same "$(graph-merge one other | grep -c ^host)" 8
}

@test "a plan may spell a host in its own way, or use its name from either side of --rename" {
	local table=$FIXTURES/plans/two-racks-decimal.csv
	sed 's/cn03/CN3/' "$table" | cables2graph -q -o plan
	ib2graph "$CASES/ib-suffix.topo" | graph-lint --plan plan
	sed 's/cn03-ib/odd/' "$CASES/ib-suffix.topo" | ib2graph -o graph
	run -1 graph-lint --plan plan graph
	echo 'odd cn03' >names
	graph-lint --rename names --plan plan graph
	sed 's/cn03/odd/' "$table" | cables2graph -q -o plan
	graph-lint --rename names --plan plan graph
}
