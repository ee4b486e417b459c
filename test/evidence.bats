#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets stderr
# Which devices are hosts, and which network carries the jobs: lldp2graph and cables2graph decide on
# evidence, or ask.

load helpers
load named

# The leaves of the graph on standard input, and how many roots its tree has.
tree_of() {
	graph-virtualize -q >folded
	echo "$(leaves_of <folded), $(($(grep -c ^virtual folded) - $(grep -c $'^member\t[^\t]*\tvirtual' folded))) root"
}

TWO_LEAVES='cn[01-02] cn[03-04], 1 root'
THREE_LEAVES='cn[1-2] cn[3-4] cn[5-6], 1 root'

# network PORT STEM SIZE [RATE]: cables from cn1 to cn6, SIZE of them to each switch STEM1, STEM2...
network() {
	local host
	for host in 1 2 3 4 5 6; do
		echo "cn$host $1 $2$(((host - 1) / $3 + 1)) swp$host ${4:-}"
	done
}

# Such lines as a plan, or as what the device at the first end hears.
as_plan() { echo a_device,a_port,b_device,b_port,speed; awk -v OFS=, '{ print $1, $2, $3, $4, $5 }'; }
as_heard() {
	awk '{ key = $1 ": lldp." $2 "."; print key "via=LLDP\n" key "chassis.local=" ($6 ? $6 : "id-" $3)
		print key "chassis.name=" $3 "\n" key "port.ifname=" $4
		if ($5 && $5 != "-") print key "port.auto-negotiation.current=" ($5 == "1G" ? "1000BaseTFD" : $5 ~ /G/ ? $5 "baseCR" : $5) }'
}

# Adds each cable as its other end has it.
both_ways() { awk '{ print; print $3, $4, $1, $2, $5 }'; }

@test "where only the hosts answered, their leaves go under one root" {
	same "$(lldp2graph -q "$FIXTURES/lldp/plain.txt" | tree_of)" "$TWO_LEAVES"
	holds "$(lldp2graph -q "$FIXTURES/lldp/plain.txt" | graph-virtualize --explain 2>&1)" 'switches that did not answer'
}

@test "switches that all answered, with no cable between them, keep their own roots" {
	same "$(network ens1 leaf 3 | both_ways | as_heard | lldp2graph -q | tree_of)" 'cn[1-3] cn[4-6], 2 root'
}

@test "a leaf whose uplinks nobody told of joins the others, and makes no level" {
	{ network ens1 leaf 2; echo 'leaf1 swp9 spine swp1'; echo 'leaf2 swp9 spine swp2'; } | as_heard | lldp2graph -q >graph
	same "$(tree_of <graph) $(grep -c ^virtual folded)" "$THREE_LEAVES 4"
}

@test "leaves that answered and leaves that did not are one pod" {
	shape tree leaves=6 spines=4 | mksource -v format=lldp | grep -E '^(cn|leaf-1-[12]-|spine-1-1)' | lldp2graph -q >graph
	same "$(graph-virtualize graph | grep -c ^virtual)" 7
}

@test "so are leaves of which different planes answered" {
	shape tree leaves=4 rails=3 spines=3 | awk '!/^leaf/ || substr($1, length($1)) == substr($2, length($2))' |
		mksource -v format=lldp | grep -E '^(leaf-1-[12]-1|leaf-1-3|leaf-1-4-[23])' | lldp2graph -q >graph
	same "$(graph-virtualize graph | grep -c ^virtual)" 5
}

@test "a rate that lldpd cannot name is not a slow one" {
	run --separate-stderr lldp2graph --strict "$FIXTURES/lldp/roce-and-bond.txt"
	same "$(tree_of <<<"$output")" "$TWO_LEAVES"
	holds "$stderr" "left out tora,torb as the management network, because the hosts' other ports seem faster"
}

@test "what a host hears on a virtual port is a guest, also if the guest answers" {
	run --separate-stderr lldp2graph --strict "$FIXTURES/lldp/guest.txt"
	same "$(tree_of <<<"$output") $(hosts_of <<<"$output")" "$TWO_LEAVES cn[01-04]"
	holds "$stderr" 'left out vm[7-8] as guests, because they are on virtual ports'
	for port in vnet0 veth1a2b macvtap3 cali0123abcd pf0vf1 one-12-0; do
		same "$({ network ens1 leaf 2; echo "vm1 eth0 cn2 $port"; } | as_heard | lldp2graph -q | hosts_of)" 'cn[1-6]'
	done
}

@test "two switches with one name are two, and one with a chassis ID for each port is one" {
	run --separate-stderr lldp2graph "$FIXTURES/lldp/same-name.txt"
	same "$(tree_of <<<"$output")" "$TWO_LEAVES"
	holds "$stderr" 'names that several systems send (1): "sonic"'
	same "$(network ens1 leaf 2 - | awk '{ $6 = $3; $3 = "tor" } 1' | as_heard | lldp2graph -q | tree_of)" "$THREE_LEAVES"
	same "$(network ens1 leaf 2 - | awk '{ $6 = "mac" NR } 1' | as_heard | lldp2graph --strict -q | tree_of)" "$THREE_LEAVES"
}

@test "a switch with a factory name keeps its ID when its namesakes are silent" {
	id_of_first() { lldp2graph -q | graph-select -q --hosts cn01 | grep ^link | cut -f 4; }
	same "$(grep '^cn0[12]' "$FIXTURES/lldp/same-name.txt" | id_of_first)" "$(id_of_first <"$FIXTURES/lldp/same-name.txt")"
	holds "$(grep '^cn0[12]' "$FIXTURES/lldp/same-name.txt" | lldp2graph -q --strict | topoconf-emit)" 'SwitchName=sonic '
}

@test "namesakes that give their own chassis ID keep the names that they were gathered under" {
	{ cat "$FIXTURES/lldp/same-name.txt"
		sed -n 's/^cn0\([13]\): lldp.ens1.chassis/tor\1: local-chassis.chassis/p' "$FIXTURES/lldp/same-name.txt"; } >heard
	run --separate-stderr lldp2graph heard
	lacks "$stderr" 'several systems'
	holds "$(topoconf-emit <<<"$output")" 'SwitchName=tor3 Nodes=cn[03-04]'
}

@test "one chassis ID under two names is one switch, unless both have the same port" {
	printf '%s\n' 'cn1 ens1 old swp1 - x' 'cn2 ens1 new swp2 - x' >cables
	same "$(as_heard <cables | lldp2graph -q | leaves_of)" 'cn[1-2]'
	same "$(sed s/swp2/swp1/ cables | as_heard | lldp2graph -q | leaves_of)" 'cn1 cn2'
}

@test "the BMCs' switch of a plan without speeds is for management" {
	run --separate-stderr cables2graph --strict "$FIXTURES/cables/with-management.csv"
	same "$(tree_of <<<"$output")" "$TWO_LEAVES"
	holds "$stderr" "oob1 as the management network, because BMCs"
}

@test "hosts whose ports are named like a switch's are a question, with its answer" {
	refused "for example --hosts 'cn[01-04]'" cables2graph "$FIXTURES/cables/host-ports-like-switches.csv"
	same "$(cables2graph --hosts 'cn[01-04]' "$FIXTURES/cables/host-ports-like-switches.csv" | tree_of)" "$TWO_LEAVES"
	sed 's/swp/Ethernet1\//' "$FIXTURES/cables/host-ports-like-switches.csv" >plan.csv
	refused "--hosts 'cn[01-04]'" cables2graph plan.csv
}

@test "a spine that has lost all leaves but one is no host" {
	{ network ens1 leaf 6 | sed 's/swp//' | both_ways; echo 'spine 1 leaf1 9'; } | as_heard >heard
	same "$(lldp2graph -q heard | hosts_of)" 'cn[1-6]'
}

@test "nor is one whose ports are eth1 and so on, as the leaves' are" {
	shape tree leaves=2 | with_ports ens eth | as_heard >heard
	same "$(lldp2graph -q heard | hosts_of)" 'cn[0001-0008]'
}

@test "a DPU that hides its host's switch is a question" {
	for n in 1 2; do echo "cn$n ens1 dpu$n pf0hpf"; done >cables
	as_heard <cables >heard
	refused 'cn[1-2]: a DPU hides the switch' lldp2graph heard
	network ens2 leaf 2 | cat cables - | as_heard >heard
	same "$(lldp2graph -q --management ens1 heard | tree_of)" "$THREE_LEAVES"
}

@test "a doubtful device on the management network is no question" {
	{ network ens1 leaf 2 100G; network eno1 oob 6 1G; echo 'pdu Ethernet1 oob1 swp9 1G'; } | as_plan >plan.csv
	same "$(cables2graph -q plan.csv | hosts_of)" 'cn[1-6]'
	sed -i '$s/oob1/leaf1/' plan.csv
	refused 'which of these are hosts: pdu;' cables2graph plan.csv
}

@test "a note says why, where something other than their ports' names shows the hosts" {
	network 1 leaf 2 | as_plan >plan.csv
	run --separate-stderr cables2graph plan.csv
	holds "$stderr" 'took cn[1-6] for hosts, because each has only one neighbour'
}

@test "each sign that is clear alone leaves a network out, and says so" {
	local row jobs other
	for row in 'ens1 - ens2 1G much faster' 'ens1 100G ens2 25G much faster' 'ens1 - mgmt0 - such as mgmt0' \
		'rail0 - ens2 - RDMA adapters' 'ens1 200G eno1 100G ports are faster'; do
		read -r jobs rate other slow why <<<"$row"
		{ network "$jobs" leaf 2 "$rate"; network "$other" tor 3 "$slow"; } | as_heard >heard
		run --separate-stderr lldp2graph --strict heard
		same "$row $(tree_of <<<"$output")" "$row $THREE_LEAVES"
		holds "$stderr" "$why"
	done
	{ for rail in 1 2 3 4; do network ens$rail leaf$rail- 2; done; network enp1s0 tor 3; } | as_heard >heard
	holds "$(lldp2graph heard 2>&1)" 'tor[1-2] as the management network, because the hosts have several rails'
}

@test "two networks that give different trees are a question, and each answer works" {
	{ network ens1 leaf 2; network ens2f0 a 3; network ens2f1 b 3; } >cables
	as_heard <cables >lldp2graph.txt
	as_plan <cables >cables2graph.txt
	for reader in lldp2graph cables2graph; do
		refused "leaf[1-3] (on the hosts' ens1, rate unknown) or a[1-2],b[1-2]" $reader $reader.txt
		holds "$stderr" 'give "--management ens2f0 --management ens2f1" to keep the first, "--management ens1" to keep the second'
		same "$($reader -q --management ens2f0 --management ens2f1 $reader.txt | leaves_of)" 'cn[1-2] cn[3-4] cn[5-6]'
		same "$($reader -q --management ens1 $reader.txt | leaves_of)" 'cn[1-3] cn[4-6]'
		same "$($reader -q --management none $reader.txt | grep -c ^link)" 18
	done
}

@test "four onboard ports are no rails" {
	{ network ens1 leaf 2; for port in 1 2 3 4; do network eno$port tor$port- 3; done; } | as_plan >plan.csv
	refused 'the trees would differ' cables2graph plan.csv
}

@test "two networks that give one tree are no question" {
	same "$({ network ens1 leaf 2; network enp1s0 tor 2; } | as_heard | lldp2graph -q | tree_of)" "$THREE_LEAVES"
}

@test "but they are where only a part of one answered" {
	{ network ens1 leaf 3 | grep leaf1; network enp1s0 tor 6; } | awk '{ print $3, $4, $1, $2 } END { print "leaf1 swp9 spine swp1" }' |
		as_heard >heard
	refused 'the trees would differ' lldp2graph heard
}

@test "the same leaves in other pods are a question" {
	{ network ens1 leaf 2; network enp1s0 tor 2; printf '%s\n' 'leaf1 swp9 s1 swp1' 'leaf2 swp9 s1 swp2' 'leaf3 swp9 s2 swp1'
		for tor in 1 2 3; do echo "tor$tor swp9 top swp$tor"; done; } | as_plan >plan.csv
	refused 'the trees would differ' cables2graph plan.csv
}

@test "hosts of two makes, whose ports have other names, do not hide the question" {
	{ network ens1 leaf 3 | sed '4,$s/ens1/ens5/'; network enp1s0 tor 6; } | as_heard >heard
	refused 'the trees would differ' lldp2graph heard
}

@test "--management adds to what the evidence shows, unless none is given too" {
	{ network ens1 leaf 2; network ens2f0 a 3; network enp1s0 oob 6 1G; } | as_heard >heard
	same "$(lldp2graph -q --management ens2f0 heard | tree_of)" "$THREE_LEAVES"
	same "$(lldp2graph -q --management ens2f0 --management none heard | grep -c ^link)" 12
}

@test "a name in a question stays text" {
	# shellcheck disable=SC2016
	{ network ens1 leaf 2; network 'eth$(x)' tor 3; } | as_plan >plan.csv
	refused "\"--management 'eth??x?'\" to keep the first" cables2graph plan.csv
	same "$(cables2graph -q --management 'eth??x?' plan.csv | leaves_of)" 'cn[1-2] cn[3-4] cn[5-6]'
}

@test "the hosts of a dead leaf do not move to the management network" {
	{ network ens1 leaf 2 100G | grep -v leaf1; network eno1 oob 2 1G; } | as_heard >heard
	run --separate-stderr lldp2graph heard
	same "$(tree_of <<<"$output")" 'cn[3-4] cn[5-6], 1 root'
	holds "$stderr" 'left out cn[1-2], because their only cables are for management'
	same "$(grep -c has_management=1 <<<"$output")" 4
}

@test "both halves of a bond go, though the rate of only one is known" {
	{ network ens1 leaf 2 100G; network ens2f0 a 3 25G; network ens2f1 b 3; } | as_heard >heard
	same "$(lldp2graph -q heard | grep -c ^link)" 6
}

@test "so do both where only one is seen beside the better network" {
	{ network ens1 leaf 3 100G | grep leaf1; network ens2f0 a 3 25G; network ens2f1 b 3 25G | grep b2; } | as_heard >heard
	same "$(lldp2graph -q heard | hosts_of)" 'cn[1-3]'
}

@test "a better network on a few hosts is a question, and on one server it is none" {
	{ network eno1 tor 3 1G; network ens1 leaf 2 100G | grep leaf1; } >cables
	as_heard <cables >heard
	refused 'which network carries the jobs' lldp2graph heard
	same "$(sed '$d' cables | as_heard | lldp2graph -q | leaves_of)" 'cn[1-3] cn[4-6]'
}

@test "hosts whose only port is eth0 are not taken for BMCs beside one server" {
	{ seq 40 | awk '{ print "cn" $1, "eth0 tor swp" $1, "25G" }'; printf '%s\n' 'io eno1 tor swp41 25G' 'io ens1 back swp1 100G'; } |
		as_plan >plan.csv
	same "$(cables2graph -q plan.csv | hosts_of)" 'cn[1-40],io'
	same "$(cables2graph -q --management eno1 plan.csv | hosts_of)" 'cn[1-40],io'
}

@test "a management network that is cabled to the spine does not take the fabric with it" {
	{ network ens1 leaf 2 100G; network ens2f0 tor 3 25G; network eno1 oob 6; echo 'oob1 swp9 spine swp9'
		for leaf in 1 2 3; do echo "leaf$leaf swp9 spine swp$leaf"; done; echo 'spine eth0 oob1 swp10'; } | as_plan >plan.csv
	same "$(cables2graph -q plan.csv | tree_of)" "$THREE_LEAVES"
	same "$(cables2graph -q --management oob1 plan.csv | tree_of)" "$THREE_LEAVES"
}

@test "a switch of BMCs is left out, though no host is on it" {
	{ network ens1 leaf 2 100G; for n in 1 2 3; do echo "oob swp$n bmc$n eth0 1G"; done; } | as_heard >heard
	same "$(lldp2graph -q heard | hosts_of)" 'cn[1-6]'
	{ network ens1 leaf 2; for n in 1 2 3; do echo "oob swp$n bmc$n eth0"; done; } | as_plan >plan.csv
	refused '"--management eth0" to keep the first' cables2graph plan.csv
}

@test "so is one that a plan has only BMC ports on, though it is cabled to the fabric" {
	{ network ens1 leaf 6; network bmc oob 6; echo 'oob1 swp9 leaf1 swp9'; } | as_plan >plan.csv
	same "$(cables2graph -q plan.csv | grep -c ^switch)" 1
}

@test "a slow leaf and a storage rail stay, for graph-lint to see" {
	{ network ens1 a 2 100G; network ens2 b 2 100G | sed '/b3/s/100G/25G/'; } | as_heard >heard
	same "$(lldp2graph -q heard | grep -c ^link)" 12
	{ network mlx5_0 a 2; network mlx5_1 b 2; network mlx5_2 storage 3; } | as_plan | cables2graph --strict >graph
	same "$(grep -c ^link graph) $(leaves_of <graph)" '18 cn[1-2] cn[3-4] cn[5-6]'
}

@test "a spine stays, though a server's management port is all that it has of hosts" {
	{ network ens1 leaf 2 100G; network eno1 oob 6 1G | sed '1s/oob1/spine/'
		for leaf in 1 2 3; do echo "leaf$leaf swp9 spine swp1$leaf 100G"; done; } | as_plan >plan.csv
	same "$(cables2graph -q plan.csv | tree_of)" "$THREE_LEAVES"
}

@test "no invented site gives a wrong tree, by day or with silent systems" {
	sites 1 "${SITES:-12}"
}
