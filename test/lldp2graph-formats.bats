#!/usr/bin/env bats
# The formats of lists of neighbours. The files cn01.* are from the real lldpd 1.0.23, lldptool and
# networkctl, on virtual cables.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr, and sed has its own dollars
load helpers
load named

LLDP=$FIXTURES/lldp
TWO='cn01 ens1 leaf1 swp1,cn01 ens2 leaf1 swp2'

# gives CABLES ARGUMENT...: the cables, joined by commas.
gives() {
	run --separate-stderr lldp2graph "${@:2}"
	same "$status $(cables_of <<<"$output" | paste -sd ,)" "0 $1"
}

@test "a port's alias, which lldpd prints from 1.0.21, changes nothing" {
	same "$(lldp2graph --strict "$LLDP/alias.txt" | leaves_of)" 'cn[01-02] cn[03-04]'
	gives "$TWO" --strict "$LLDP/cn01.alias.plain"
	gives "$TWO" --strict <(sed 's/^/cn01: /' "$LLDP/cn01.alias.keyvalue")
}

@test "lldptool, networkctl and lldpd's XML give the same cables, with or without framing" {
	for file in cn01.lldptool cn01.networkctl.json cn01.lldpd.xml; do
		gives "$TWO" --strict "$LLDP/$file"
		gives "$TWO" --strict <(sed 's/^/cn01: /' "$LLDP/$file")
	done
	same "$(lldp2graph "$LLDP/cn01.lldptool" | grep -c gbps=10$)" 2
}

@test "lldptool's port is named by the line above it, or is unknown if there is only one" {
	for label in '\1' '\1:' '=== \1 ===' '# lldptool -t -n -i \1' '+ lldptool get-tlv -ni \1' 'Interface \1\n---'; do
		sed "s/^Interface: \(.*\)/$label/" "$LLDP/cn01.lldptool" >cn01
		gives "$TWO" --strict cn01
	done
	sed '1d; /End of LLDPDU/q' "$LLDP/cn01.lldptool" >cn01
	gives 'cn01 ? leaf1 swp1' --strict cn01
	sed '/^Interface/d' "$LLDP/cn01.lldptool" >cn01
	refused 'print "Interface: NAME" before each call' lldp2graph cn01
	sed 's/^Interface: ens/node/' "$LLDP/cn01.lldptool" >all
	refused 'lldptool does not say on which port' lldp2graph all
}

@test "the details of NX-OS are read, also with one row and with nulls" {
	gives 'cn01 ens1 leaf1 Eth1/1,cn02 ens1 leaf1 Eth1/2' --strict "$LLDP/leaf1.nxos.json"
	same "$(leaves_of <<<"$output")" 'cn[01-02]'
	jq '.TABLE_nbor_detail.ROW_nbor_detail |= (.[0] | .port_id = .chassis_id | .port_desc = "null")' "$LLDP/leaf1.nxos.json" >leaf1
	gives 'cn01 02:00:00:00:00:01 leaf1 Eth1/1' --strict leaf1
}

@test "Junos is read as JSON and as XML" {
	for file in leaf1.junos.json leaf1.junos.xml; do
		gives 'cn01 ens1 leaf1 et-0/0/0,cn02 ens1 leaf1 et-0/0/1' --strict "$LLDP/$file"
		same "$(leaves_of <<<"$output")" 'cn[01-02]'
	done
}

@test "ports that Junos knows only by the same description stay apart" {
	sed 's/"cn0[12]"/"spine1"/g; s/"ens1"/"to leaf1"/g; s/02:00:[0-9a-f:]*/02:00:00:00:00:09/g' "$LLDP/leaf1.junos.json" >leaf1
	gives 'leaf1 et-0/0/0 spine1 ? (to leaf1 et-0/0/0),leaf1 et-0/0/1 spine1 ? (to leaf1 et-0/0/1)' leaf1
}

@test "each format reads the same however it was saved, and says so if it is cut" {
	for file in cn01.lldptool cn01.networkctl.json cn01.lldpd.xml leaf1.nxos.json leaf1.junos.json leaf1.junos.xml; do
		lldp2graph -q -o expected "$LLDP/$file"
		for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/$/ /' 's/^[ \t]*//' 's/\t/        /' '1i admin@sw> show' '$a admin@sw> '; do
			sed "$damage" "$LLDP/$file" >"$file"
			lldp2graph --strict -q "$file" | diff expected -
		done
		cat "$LLDP/$file" "$LLDP/$file" >"$file"
		lldp2graph --strict -q "$file" | diff expected -
		sed '/swp1\|ens1"\|ens1</ { s/\(swp\|ens\)1.*/\1/; q }' "$LLDP/$file" | head -c -1 >"$file"
		refused 'cut short' lldp2graph "$file"
	done
}

@test "XML opens no file" {
	echo secret >secret
	sed "1s|.*|<!DOCTYPE rpc-reply [<!ENTITY x SYSTEM \"$PWD/secret\">]>|; s/cn01/\&x;/" "$LLDP/leaf1.junos.xml" >leaf1
	refused 'damaged' lldp2graph leaf1
}

@test "a cable is one link where a switch sends a unit or a VLAN of the port that it lists" {
	for unit in .0 .100; do
		{
			printf 'leaf1: lldp.et-0/0/49.%s\n' via=LLDP chassis.name=spine1 port.ifname=et-0/0/1$unit
			printf 'spine1: lldp.et-0/0/1.%s\n' via=LLDP chassis.name=leaf1 port.ifname=et-0/0/49$unit
			printf 'cn01: lldp.ens1.%s\n' via=LLDP chassis.name=leaf1 port.ifname=et-0/0/1
		} >replies
		same "$(lldp2graph --strict replies | cables_of | paste -sd ,)" \
			'cn01 ens1 leaf1 et-0/0/1,leaf1 et-0/0/49 spine1 et-0/0/1'
	done
}

@test "any other known format is refused by name, with what to run, also among good output" {
	while IFS='~' read -r message line; do
		printf '%s\n' 'sw1# show lldp' "$line" >sw1
		refused "$message" lldp2graph sw1
		sed 's/^/sw1: /' sw1 | cat "$LLDP/hosts.keyvalue" - >replies
		refused "the output of sw1 is" lldp2graph replies
	done <<-'END'
		EOS's list of LLDP neighbours as text; save the output of 'show lldp neighbors detail | json'~Interface Ethernet1 detected 1 LLDP neighbors:
		on NX-OS, save the output of 'show lldp neighbors detail | json'~Device ID       Local Intf      Hold-time  Capability  Port ID
		'show lldp neighbors | display json'~Local Interface    Parent Interface    Chassis Id    Port info    System Name
		SONiC's table of LLDP neighbours; on the switch, save the output of 'lldpctl -f json0'~LocalPort    RemoteDevice    RemotePortID
		networkctl lldp --json=short~LINK SYSTEM-NAME SYSTEM-DESCRIPTION CHASSIS-ID PORT-ID
		Huawei's list of LLDP neighbours, which is not read; ask the hosts: clush -a lldpcli~100GE1/0/1 has 1 neighbor(s):
		Allied Telesis's list~LLDP Detailed Neighbor Information:
		Ruckus's list~  Neighbor: 0200.0000.0001, TTL 101 seconds
		Alcatel's list~Remote LLDP nearest-bridge Agents on Local Port 1/1/1:
		Cisco's or Dell's list~  Port   Device ID   Port ID   System Name   Capabilities  TTL
		Ciena's list~|    LLDP Neighbors    |
		Fortinet's list~1 port.txt: lan1
		Palo Alto's list~Local information:
	END
}

@test "a bond that LLDP names in place of its members keeps a cable for each" {
	for n in 1 2; do for leaf in a b; do
		printf "cn$n: lldp.bond0.%s\n" via=LLDP chassis.name=leaf-$leaf port.ifname=swp$n >>hosts
		printf "leaf-$leaf: lldp.swp$n.%s\n" via=LLDP chassis.name=cn$n port.ifname=bond0 >>switches
		echo "cn$n,ens1$leaf,leaf-$leaf,swp$n" >>rows
	done; done
	{ echo Host,Port,Switch,Port; cat rows; } | cables2graph -q -o plan
	for replies in hosts switches 'hosts switches'; do
		# shellcheck disable=SC2086 # one file or two
		lldp2graph --strict -o scan $replies
		same "$(grep -c ^link scan) $(graph-lint -q --drain --plan plan scan)" '4 '
	done
}

@test "what a host hears on a port with an odd name does not make it a switch" {
	for port in tmfifo_net0 link7; do
		for n in 1 2 3 4; do
			printf "cn$n: lldp.ens1.%s\n" via=LLDP chassis.name=leaf$(((n + 1) / 2)) port.ifname=swp$n
			printf "leaf$(((n + 1) / 2)): lldp.swp$n.%s\n" via=LLDP chassis.name=cn$n port.ifname=ens1
			printf "cn$n: lldp.$port.%s\n" via=LLDP chassis.name=card$n port.ifname=$port
		done >replies
		if lldp2graph -o graph replies 2>errors; then
			same "$(hosts_of <graph) $(grep -c 'cn.*as guests' errors)" 'cn[1-4] 0'
		else
			holds "$port $(<errors)" 'link7 lldp2graph: cannot tell which network'
		fi
	done
}
