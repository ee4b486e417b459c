#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets $stderr, and scripts expand their own words
load helpers
load named

LLDP=$FIXTURES/lldp

# Turns "system port chassis-id name id-type port-id [description [medium]]" into clush's keyvalue.
# A dash stands for nothing.
heard() {
	awk 'function key(name, value) { if (value != "" && value != "-") print $1 ": lldp." $2 "." name "=" value }
		{ key("via", "LLDP"); key("chassis.mac", $3); key("chassis.name", $4); key("port." $5, $6)
		  key("port.descr", $7); key("port.auto-negotiation.current", $8) }'
}

# gives CABLES ARGUMENT...: the cables, joined by commas.
gives() {
	run --separate-stderr lldp2graph "${@:2}"
	same "$status $(cables_of <<<"$output" | paste -sd ,)" "0 $1"
}

@test "every format of the real lldpd gives exactly the cables, less the management network" {
	need lldpd lldpcli ip clush
	unshare -n true 2>/dev/null || skip 'network namespaces need root'
	shape tree leaves=2 hosts=2 rails=2 | mksource -v format=cables >fabric
	cut -d ' ' -f 1,3 fabric | tr ' ' '\n' | sort -u | awk '{ print "oob swp" NR, $1, "eth0" }' | cat fabric - >all
	with-lldp all bash -ec 'for format in json0 json keyvalue plain xml; do
			mkdir $format
			for system in $LLDP_SYSTEMS; do
				for what in chassis interfaces neighbors; do
					lldpcli-on $system -f $format show $what details
				done >$format/$system.txt
			done
			clush -n -R exec -w "cn[0001-0004]" lldpcli-on %h -f $format show neighbors >hosts.$format
			clush -nb -R exec -w "cn[0001-0004]" lldpcli-on %h -f $format show neighbors >grouped.$format
		done'
	lldp2graph --strict -o expected json0
	same "$(cables_of <expected)" "$(in_order <fabric)"
	run -0 graph-lint expected
	same "$output" ''
	for format in json0 json keyvalue plain xml; do
		lldp2graph --strict $format | diff expected -
		gives "$(grep ^cn fabric | in_order | paste -sd ,)" --strict hosts.$format
		gives "$(grep ^cn fabric | in_order | paste -sd ,)" --strict grouped.$format
	done
	same "$(lldp2graph --management none <json/oob.txt | cables_of)" "$(grep ^oob all | in_order)"
}

@test "hosts alone give leaves, and a note says how to get more" {
	run --separate-stderr lldp2graph --strict "$LLDP/hosts.keyvalue"
	same "$(leaves_of <<<"$output")" 'cn[01-02] cn[03-04]'
	holds "$stderr" "add the switches' output for the whole tree"
	holds "$stderr" 'as the management network'
	same "$(graph-lint <<<"$output" | grep -ci lid)" 0
	shape tree | mksource -v format=lldp | lldp2graph >graph 2>errors
	same "$(<errors)" ''
}

@test "IDs are the same whichever outputs are given, so that graphs merge" {
	shape tree rails=2 | mksource -v format=lldp >all
	whoever_answered() { sed 's/\tanswered=1//'; }
	lldp2graph all | whoever_answered >expected
	grep ^cn all | lldp2graph -q -o hosts
	grep -v ^cn all | lldp2graph | whoever_answered | diff expected -
	grep ^spine all | lldp2graph | graph-merge - hosts | whoever_answered | diff expected -
	grep -v ^cn all | lldp2graph | graph-merge - hosts | diff <(lldp2graph all) -
}

@test "a cable in the wrong rail is found, by the names of its ports" {
	shape tree leaves=2 hosts=8 rails=2 | sed 's/^cn0003:mlx5_0/cn0003:mlx5_1/; t; s/^cn0003:mlx5_1/cn0003:mlx5_0/' |
		mksource -v format=lldp | lldp2graph >graph
	run graph-lint graph
	holds "$output" 'cn0003 rail0'
}

@test "the JSON of EOS and NX-OS is read, short and detailed" {
	gives 'cn1 ens1 eos1 Ethernet1,cn2 02:00:00:00:00:03 eos2 Ethernet1,eos1 Ethernet49/1 nxos1 Eth1/1,eos2 Ethernet49/1 nxos2 Ethernet1/2,nxos1 Eth1/2 nxos2 Eth1/1' \
		--strict "$LLDP/switches.json"
	same "$(grep -c gbps=10$ <<<"$output") $(hosts_of <<<"$output")" '1 cn[1-2]'
}

@test "full names, dotted ports, aliases, a second agent and nameless systems give one cable each" {
	gives 'alias eth0 leaf2 swp4,dotted ens1.7 leaf2 Ethernet1.5,dual eth0 leaf1 swp3,dual eth1 leaf2 swp3,leaf1 swp1 one eth0,leaf1 swp2s0 twice eth0,leaf2 swp5 localhost eth0,leaf3 swp1 noname eth0' \
		--strict "$LLDP/odd.json"
	grep ^leaf1 "$LLDP/odd.json" >switch
	gives 'dual eth0 leaf1 swp3,leaf1 swp1 one eth0,leaf1 swp2s0 twice eth0' switch
	holds "$stderr" 'leaf1 swp2s0 hears nic-agent'
}

@test "a host's echoes are dropped, also under another name, but not switches cabled crosswise" {
	for name in gpu1.example.org other; do
		heard >replies <<-END
			gpu1 eth_r0 a leaf1 ifname swp1
			gpu1 eth_vf0 b $name ifname eth_rep0
			gpu1 eth_rep0 b $name ifname eth_vf0
			leaf1 swp1 b $name ifname eth_r0
		END
		gives 'gpu1 eth_r0 leaf1 swp1' --strict replies
		gives 'gpu1 eth_r0 leaf1 swp1' --strict <(grep ^gpu1 replies)
	done
	printf '%s\n' 'a swp1 x b ifname swp2' 'a swp2 x b ifname swp1' | heard >replies
	gives 'a swp1 b swp2,a swp2 b swp1' replies
}

@test "a host keeps the name it was gathered under, and a switch the one that it sends" {
	heard >replies <<-END
		cn1 ens1 a leaf1 ifname swp1
		10.0.0.9 swp1 b cn1-data mac 02:00:00:00:00:01 ens1
	END
	{ cat replies; echo '10.0.0.9: local-chassis.chassis.name=leaf1'; } >chassis
	gives 'cn1 ens1 leaf1 swp1' --strict chassis
	gives 'cn1 ens1 leaf1 swp1' --strict <(sed s/10.0.0.9/leaf1/ replies)
	gives 'cn1 ens1 leaf1 swp1' --strict <(sed 's/10.0.0.9/sw9/; s/cn1-data/cn1/' replies)
}

@test "systems that send one name stay apart" {
	heard >replies <<-END
		cn1 ens1 a cumulus ifname swp1
		cn2 ens1 a cumulus ifname swp2
		cn3 ens1 b cumulus ifname swp1
	END
	run --separate-stderr lldp2graph replies
	same "$(leaves_of <<<"$output")" 'cn3 cn[1-2]'
	holds "$stderr" 'names that several systems send (1): "cumulus"'
}

@test "a port that is sent as an alias, an index or an address is the one that its switch lists" {
	heard >replies <<-END
		cn1 ens1 a sonic1 local etp1
		sonic1 Ethernet0 c cn1 mac 02:00:00:00:00:01
		sonic1 Ethernet8 b sonic2 local etp10
		sonic1 Ethernet12 b sonic2 local etp9
		sonic2 Ethernet32 a sonic1 local etp4
		sonic2 Ethernet36 a sonic1 local etp3
		cn2 ens1 d junos local 516 xe-0/0/1
	END
	gives 'cn1 ens1 sonic1 Ethernet0,cn2 ens1 junos xe-0/0/1,sonic1 Ethernet12 sonic2 Ethernet32,sonic1 Ethernet8 sonic2 Ethernet36' --strict replies
}

@test "outputs that disagree about a port give a warning" {
	printf '%s\n' 'cn1 ens1 a leaf1 ifname swp1' 'cn2 ens1 a leaf1 ifname swp1' 'leaf1 swp1 b cn2 ifname ens1' | heard >replies
	gives 'cn2 ens1 leaf1 swp1' replies
	holds "$stderr" 'cn1 ens1 hears leaf1 swp1'
}

@test "rates show the management network, and one option names it where nothing does" {
	for host in 1 2 3 4 5 6; do
		echo "cn$host ens1 - leaf$(((host + 1) / 2)) ifname swp$host - unknown"
		echo "cn$host eno1 - oob$(((host + 2) / 3)) ifname swp$host - 1000BaseTFD"
	done | heard >replies
	same "$(lldp2graph --strict replies | leaves_of)" 'cn[1-2] cn[3-4] cn[5-6]'
	sed -i /current/d replies
	refused 'name it with --management' lldp2graph --strict replies
	for glob in eno1 'oob*'; do
		same "$(lldp2graph --strict --management "$glob" replies | leaves_of)" 'cn[1-2] cn[3-4] cn[5-6]'
	done
}

@test "rates are read as lldpd and EOS spell them" {
	port=0
	for medium in 100BaseTXFD 1000BaseTFD 2p5GbaseKX 10GigBaseR 25GbaseCR 400GBASE-DR4 unknown; do
		echo "cn1 ens$((++port)) - leaf ifname swp$port - $medium"
	done | heard | lldp2graph --management none >graph
	same "$(grep -o 'gbps=.*' graph | cut -d = -f 2 | sort -g | paste -sd ' ')" '0.1 1 2.5 10 25 400'
}

@test "hosts that are silent or cut short are warnings with a hostlist" {
	{
		cat "$LLDP/small.json0"
		printf '%s\n' 'cn3: {"lldp": [{}]}' 'cn4: bash: lldpcli: command not found' 'clush: cn5: exited with exit code 255'
		printf '%s\n' 'cn6: {' 'cn6:  "lldp": [' 'cn7: lldp.ens1.via=LLDP'
	} >replies
	gives 'cn1 rail0 leaf1 swp1,cn2 rail0 leaf1 swp2' replies
	holds "$stderr" 'list no neighbours (2): cn[3-4]'
	holds "$stderr" 'could not be reached (1): cn5'
	holds "$stderr" 'cut short (2): cn[6-7]'
}

@test "output as people save it gives the same graph" {
	for file in hosts.keyvalue host.plain switches.json; do
		lldp2graph -q "$LLDP/$file" >expected
		for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/$/ /' 's/   */\t/g' \
			'1i [root@head ~]# clush -a lldpcli' "\$a [root@head ~]# "; do
			sed "$damage" "$LLDP/$file" | lldp2graph -q | diff expected -
		done
	done
}

@test "what cannot be read is refused with its cause" {
	sed -n 's/^cn02: //p' "$LLDP/hosts.keyvalue" >cn02
	refused 'nothing says which host' lldp2graph <cn02
	echo '{"lldp": [' >cn02
	refused 'cn02: the output is damaged or cut short' lldp2graph cn02
	echo '{"nodes": []}' >cn02
	refused 'cn02: this JSON or XML is not a list of LLDP neighbours' lldp2graph cn02
	echo '{"lldp": {}}' >cn02
	refused 'no system lists a neighbour' lldp2graph cn02
	printf 'local-chassis.chassis.name=%s\n' a b >all
	refused 'several systems' lldp2graph all
	printf 'Port       Neighbor Device ID    Neighbor Port ID    TTL\nEt2  a  Ethernet2  120\n' >table
	refused "'show lldp neighbors detail | json'" lldp2graph table
	{ echo '{'; head -c 17000000 /dev/zero | tr '\0' ' ' | fold -w 1000 | sed 's/.*/"&",/'; } >huge
	refused 'past the limit of 16 MiB' lldp2graph huge
}

@test "what a neighbour sends stays text" {
	cat >leaf1 <<-'END'
		{"lldpNeighbors": [{"port": "Ethernet1", "neighborDevice": "x\nhost\tevil", "neighborPort": "ens1"},
		{"port": "Ethernet2", "neighborDevice": "cn[1-9]", "neighborPort": "ens1"},
		{"port": "Ethernet3", "neighborDevice": "cn1", "neighborPort": "ens1\u001b[2J"},
		{"port": "Ethernet4", "neighborDevice": "s Nodes=ALL", "neighborPort": "swp1"}]}
	END
	lldp2graph leaf1 >graph 2>errors
	same "$(hosts_of <graph)" cn1
	lacks "$(cat graph errors)" $'\e'
	same "$(topoconf-emit -q graph | grep -v '^#')" 'SwitchName=leaf1 Nodes=cn1'
}

@test "the shared samples have exactly their cables, and the corpus is read" {
	need_shared
	for fabric in leafspine odd; do
		gives "$(sed '/^mgmt/d; s/.dc.example.org//g' "$SHARED/samples/lldp/$fabric/cables.txt" | in_order | paste -sd ,)" \
			"$SHARED/samples/lldp/$fabric"/*.*.*
	done
	cd "$SHARED/corpus/lldp"
	for row in lab-cumulus:20 lab-eos:18 lab-nxos:18 eos-brief.json:2 eos-detail.json:41 spectrum-x-host.json:32; do
		same "${row%:*}:$(lldp2graph --strict "${row%:*}" | grep -c ^link)" "$row"
	done
}

@test "the manual's examples work" {
	mock clush "cat '$LLDP/hosts.keyvalue'"
	run_examples man/lldp2graph.1
}
