#!/usr/bin/env bats
# graph-export's page, in a real browser. Each test makes the pages that its file in browser/ opens.

load helpers

page() { graph-export -q --format html -o "$1.html" "${@:2}"; }

in_browser() {
	need chromium node "$ROOT/test/browser/node_modules/.bin/playwright-core"
	node "$ROOT/test/browser/$1.test.js"
}

sample() {
	sample_files
	page sample --title 'Hall 2' fabric.graph
}

# One slow cable and one missing uplink, among 300 adapters that name no host.
crowded() {
	{
		shape tree leaves=40 spines=4 | sed '/^cn0007:/s/$/ 1xHDR/'
		seq 300 | awk '{ print "x" $1 ":a leaf-1-" $1 % 40 + 1 "-1\nx" $1 ":a = MT4123 ConnectX6 Mellanox Technologies" }'
	} | cabled >whole.graph
	spine=$(awk '/^switch.*desc=spine-1-2\t/ { print $2 }' whole.graph)
	grep -vP "^link.*\t$spine\t9\t" whole.graph | page crowded
}

# Each leaf has the spines in another order, and l3 has lost those of its ports 2 and 3.
shuffled() {
	printf '%s\n' l1\ s{1,2,3,4} l2\ s{2,3,4,1} l3\ s{3,4,1,2} l4\ s{4,1,2,3} {a,b}1:0\ l1 {a,b}2:0\ l2 {a,b}3:0\ l3 {a,b}4:0\ l4 |
		cabled >whole.graph
	leaf=$(awk '/^switch.*desc=l3\t/ { print $2 }' whole.graph)
	grep -vP "^link.*\t$leaf\t[23]\t" whole.graph | page shuffled
}

# Ethernet. Of the plan, cn02 is on another port, cn04 and an uplink are missing.
planned() {
	printf '%s\n' 'Device A,Port A,Device B,Port B,Cable ID' cn01,ens1,leaf1,swp1,C1 cn02,ens1,leaf1,swp2,C2 \
		cn03,ens1,leaf2,swp1,C3 cn04,ens1,leaf2,swp2,C4 leaf1,swp31,spine1,swp1,C5 leaf1,swp32,spine1,swp2,C6 \
		leaf2,swp31,spine1,swp3,C7 leaf2,swp32,spine1,swp4,C8 >plan.csv
	cables2graph -q -o plan.graph plan.csv
	sed '/C4/d; /C6/d; s/leaf1,swp2/leaf2,swp7/' plan.csv | cut -d , -f 1-4 | cables2graph -q -o scan.graph
	page planned --plan plan.graph scan.graph
}

# The sample, with errors on an uplink of rack4-rail0 that grow, and a few on a port that do not.
counted() {
	counters() {
		printf 'port\tS-0002c90300000110\t9\tcount_symbol_error_counter=%d\n' "$1"
		printf 'port\tS-0002c90300000110\t5\tcount_port_rcv_errors=2\n'
	}
	counters 1000 | cat fabric.graph - >monday.graph
	counters 9000 | cat fabric.graph - | page counted --baseline monday.graph
}

# A director of three chips with panel numbers and an aggregation node, and a second subnet with the same LIDs.
director() {
	tabs <<-END | page director
		switch|S-00000000000a0010|desc=MF0;core:MCS8500/L01/U1|lid=1|ports=4|sysimgguid=00000000000c0000
		switch|S-00000000000a0020|desc=MF0;core:MCS8500/L02/U1|lid=2|ports=4|sysimgguid=00000000000c0000
		switch|S-00000000000a0021|desc=MF0;core:MCS8500/L02/U2|lid=3|ports=4|sysimgguid=00000000000c0000
		switch|S-00000000000a0030|desc=other|lid=1|ports=4
		adapter|H-00000000000b0010|host=node1|dev=mlx5_0|sysimgguid=00000000000b0010
		adapter|H-00000000000b0011|host=node1|dev=mlx5_1|sysimgguid=00000000000b0010
		adapter|H-00000000000b0020|host=node12|dev=mlx5_0
		adapter|H-00000000000b0030|host=node120|dev=mlx5_0
		adapter|H-00000000000b0040|role=aggregation|desc=Mellanox Technologies Aggregation Node
		port|H-00000000000b0010|1|lid=8|lmc=2
		port|H-00000000000b0011|1|lid=20
		port|H-00000000000b0020|1|lid=20
		port|H-00000000000b0030|1|lid=21
		port|H-00000000000b0040|1|lid=22
		port|S-00000000000a0010|2|ext=17
		link|H-00000000000b0010|1|S-00000000000a0010|2
		port|S-00000000000a0030|2|label=Port 9
		link|H-00000000000b0020|1|S-00000000000a0020|2
		link|H-00000000000b0040|1|S-00000000000a0010|4
		link|S-00000000000a0010|1|S-00000000000a0020|1
		link|H-00000000000b0011|1|S-00000000000a0030|1
		link|H-00000000000b0030|1|S-00000000000a0030|2
	END
}

torus() { shape torus sizes=6x6x4 hosts=1 | cabled | page torus; }

@test "the page tells what is wrong" {
	need jq
	sample
	crowded
	shuffled
	planned
	counted
	graph-lint --json fabric.graph >findings.json || true
	jq -r '.findings[] | select(.code == "miscabled-rail") | .key, "slow-link/gone"' findings.json >accepted.txt
	page accepted --accept accepted.txt --ignore host-on-spine fabric.graph
	shape tree | cabled | page sound
	in_browser findings
}

@test "the page tells where something is" {
	sample
	planned
	director
	torus
	shape tree pods=3 leaves=16 | cabled | page large
	graph-select --hosts 'cn[025-026]' -o selected.graph fabric.graph
	page selected selected.graph
	grep -v '^port.*deselected' selected.graph | page stored
	printf 'host\tn1\n' | page hosts
	in_browser search
}

@test "the page keeps its address, layout, theme and keys, and keeps markup as text" {
	sample
	crowded
	torus
	markup='</script><img src=x onerror=alert(1)><!-- <b>&amp;"/* script */'$'\xe2\x80\xae'
	printf '%s\n' 'cn1:hca leaf' 'x:hca leaf' "x:hca = $markup" "leaf = $markup" | cabled |
		page markup --title "$markup"
	in_browser layout
}

@test "the page refers to no other file" {
	shape tree | cabled | page page
	holds "$(<page.html)" '["cn0016",'
	run -1 grep -E 'https?:|src=|href=|url\(|@import' page.html
}

@test "a plan that is given as a second graph is refused, and the page stays as it was" {
	sample_files
	printf '%s\n' 'Device A,Port A,Device B,Port B' cn001,mlx5_0,rack1-rail0,1 cn002,mlx5_0,rack1-rail0,2 |
		cables2graph -q -o plan.graph
	echo old >page.html
	refused 'with --plan' graph-export --format html -o page.html fabric.graph plan.graph
	refused 'with --plan' graph-export --lint <(cat fabric.graph plan.graph)
	same "$(<page.html)" old
}
