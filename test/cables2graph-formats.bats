#!/usr/bin/env bats
# Plans as sites keep them: with columns of their own, through patch panels, in Markdown and in DOT.
# shellcheck disable=SC2154,SC2016 # bats sets stderr, and backticks are Markdown's
load helpers
load named

CABLES=$FIXTURES/cables
SIX='cn01 ens1 leaf1 swp1,cn02 ens1 leaf1 swp2,cn03 ens1 leaf2 swp1,cn04 ens1 leaf2 swp2,leaf1 swp31 spine1 swp1,leaf2 swp31 spine1 swp2'

# gives CABLES ARGUMENT...: the cables, joined by commas.
gives() {
	run --separate-stderr cables2graph "${@:2}"
	same "$status $(cables_of <<<"$output" | paste -sd ,)" "0 $1"
}

# own_tags HEADER ROW: the tags of cn01's port, of the link, and of the switch's port.
own_tags() {
	printf '%s\n' "$@" | cables2graph --strict | awk -F '\t' '
		{ for (i = 2; i <= NF; i++) if (sub(/^plan_/, "", $i)) tags[$1 == "link" ? "link" : substr($2, 1, 1)] = tags[$1 == "link" ? "link" : substr($2, 1, 1)] " " $i }
		END { print "host" tags["H"] "; link" tags["link"] "; switch" tags["S"] }'
}

# untyped FRONT REAR: the plan with panels, less its types, and with these names for their ports.
untyped() { sed "s|dcim.frontport,1|x,$1|; s|dcim.rearport,1|x,$2|g" "$CABLES/patch-panels.csv" | cut -d , -f 1,3,4,6; }

@test "a plan's own columns become tags of the cable and of its ends" {
	local right='host rack=r1 unit=3; link cable=C7; switch rack=r2 unit=40'
	same "$(own_tags 'Rack,U,Name,HCA/Port,Rack,U,Name,Port,Cable ID' r1,3,cn01,mlx5_0,r2,40,leaf1,5,C7)" "$right"
	same "$(own_tags 'Label,Device A,Port A,Rack A,RU A,Device B,Port B,B-Cabinet,Side B Position' C7,leaf1,5,r2,40,cn01,mlx5_0,r1,3)" "$right"
	same "$(own_tags 'Switch Rack,Switch U,Host,NIC,Switch,Port,HostRack,host_u,Cable #' r2,40,cn01,mlx5_0,leaf1,5,r1,3,C7)" "$right"
	same "$(own_tags 'rack #,U height,StartDevice,StartPort,EndDevice,EndPort,EndDeviceLocation,U height,,Cable Length' r1,3,cn01,mlx5_0,leaf1,5,hall,40,x,2m)" \
		'host rack=r1 unit=3; link cable_length=2m; switch location=hall unit=40'
	same "$(own_tags ID,Label,a_device,a_port,b_device,b_port,Color,Note,speed,Ø '9,C7,cn01,mlx5_0,leaf1,5,,#N/A,200G,3')" \
		'host; link cable=C7 column_10=3 id=9; switch'
}

@test "those tags change no tree, and survive a merge" {
	sed '1s/$/,Rack A,Cable ID/; 2,$s/$/,r1,=1+1/' "$CABLES/plan.csv" | cables2graph -o tagged
	cables2graph -o plain "$CABLES/plan.csv"
	same "$(topoconf-emit tagged)" "$(topoconf-emit plain)"
	graph-merge plain tagged | cmp - tagged
	graph-lint --plan tagged plain
}

@test "cells with no-break spaces are read, and rows with #N/A or TBD are left out with a warning" {
	gives "$SIX" "$CABLES/spreadsheet-cells.csv"
	holds "$stderr" 'an end is not filled in (3)'
	holds "$stderr" 'spreadsheet-cells.csv:8 has "#N/A"'
	same "$(leaves_of <<<"$output")" 'cn[01-02] cn[03-04]'
	for space in '\xc2\xa0' '\xa0' '\xe2\x80\x8b' '\xe2\x80\xaf '; do
		head -n 7 "$CABLES/spreadsheet-cells.csv" | sed "s/,/$space,$space/g" >spaced.csv
		gives "$SIX" --strict spaced.csv
	done
	for cell in '#REF!' '#NAME?' '#DIV/0!' '#NV' Err:502 tbd '???' unknown; do
		for row in "$cell,ens1,leaf1,swp9" "cn09,ens1,leaf1,$cell"; do
			{ head -n 7 "$CABLES/spreadsheet-cells.csv"; echo "$row"; } >table.csv
			gives "$SIX" table.csv
			holds "$stderr" "table.csv:8 has \"$cell\""
		done
	done
}

@test "a port that a spreadsheet took for a date gives a warning" {
	printf '%s\n' 'cn01 ens1 leaf1 1-Jan' 'cn02 ens1 leaf1 1/13' | as_table >table.csv
	refused 'took for dates (1): table.csv:2 has "1-Jan"' cables2graph --strict table.csv
}

@test "a plan in a format that is not read is refused by name" {
	printf 'PK\3\4\24\0\0\0' >plan.xlsx
	refused 'a workbook or a zip file; save its sheet of cables as CSV' cables2graph plan.xlsx
	printf '%s\n' 'MTS2400 SL1-1' '  P1 -4x-5G-> MT23108 H-1 P1' >plan.topo
	refused 'a topology file of ibdm' cables2graph plan.topo
	echo '{"results": [{"a_terminations": []}]}' >cables.json
	refused "NetBox's API; export the list of cables as CSV" cables2graph cables.json
}

@test "a cable is followed through patch panels, whatever the order of the rows" {
	gives "$SIX" --strict "$CABLES/patch-panels.csv"
	same "$(leaves_of <<<"$output")" 'cn[01-02] cn[03-04]'
	same "$(grep -o 'plan_via.*' <<<"$output")" 'plan_via=panel1 port 1, panel2 port 1'
	awk -F , -v OFS=, 'NR == 1; NR > 1 { rows = $4 OFS $5 OFS $6 OFS $1 OFS $2 OFS $3 "\n" rows } END { printf "%s", rows }' \
		"$CABLES/patch-panels.csv" >reversed.csv
	same "$(cables2graph reversed.csv)" "$output"
	same "$(cables2graph reversed.csv "$CABLES/patch-panels.csv")" "$output"
	awk '{ print $0 (NR == 1 ? ",Label" : ",C" NR) }' "$CABLES/patch-panels.csv" | cables2graph >graph
	holds "$(grep plan_via graph)" 'plan_cable=C5, C6, C7'
}

@test "a panel is known by its ports' names too, or by two cables on each" {
	for names in 'Front 1:Rear 1' 'front01:Back-1' 'FrontPort1:RearPort1' 'F1:R1' '1F:1R' '1:Rear 1' 'FP-1:RP-1' 'Port 1 (Front):Port 1 (Rear)' 'A1 front:A1 rear'; do
		untyped "${names%:*}" "${names#*:}" >table.csv
		gives "$SIX" --strict table.csv
	done
	untyped 1 1 >table.csv
	gives "$SIX" --strict table.csv
	holds "$stderr" 'took 2 devices, such as panel1, for patch panels'
}

@test "a server's rear ports, and a switch whose name was copied, make no panel" {
	printf '%s\n' Host,Port,Switch,Port 'cn01,Rear 1,leaf1,1' 'cn01,Rear 2,leaf2,1' cn02,f0,leaf1,2 >table.csv
	gives 'cn01 Rear 1 leaf1 1,cn01 Rear 2 leaf2 1,cn02 f0 leaf1 2' --strict --management none table.csv
	for ports in frontend0:backend0 front-end:back-end front0:back0; do
		printf '%s\n' Host,Type,Port,Switch,Port "cn01,x,${ports%:*},leaf1,1" "cn01,x,${ports#*:},leaf2,1" >table.csv
		same "$(cables2graph --strict --management none table.csv | grep -c '^adapter.*host=cn01')" 2
	done
	printf '%s\n' a_device,a_port,a_type,b_device,b_port cn01,ens1,frontend,leaf1,swp1 >table.csv
	gives 'cn01 ens1 leaf1 swp1' --strict table.csv
	printf '%s\n' 'cn1 1 leaf1 1' 'cn2 1 leaf1 2' 'cn3 1 leaf1 1' 'cn4 1 leaf1 2' | as_table >table.csv
	refused 'a port has one cable' cables2graph table.csv
}

@test "the fibres of a trunk leave by the front port at which they entered" {
	as_table >table.csv <<-END
		cn01 ens1 a front1
		cn02 ens1 a front2
		a rear-MPO b rear-MPO
		b front2 leaf1 swp2
		b front1 leaf1 swp1
	END
	gives 'cn01 ens1 leaf1 swp1,cn02 ens1 leaf1 swp2' --strict table.csv
	sed -i s/rear-MPO/rear1/g table.csv
	gives 'cn01 ens1 leaf1 swp1' table.csv
	holds "$stderr" 'end at a patch panel (2): cn02 ens1 at a front2, leaf1 swp2 at b front2'
}

@test "a panel that names only its trunk is no switch" {
	for names in 'LC:MPO1' 'Port :Rear Splice' ':MTP-1'; do
		front=${names%:*} rear=${names#*:}
		printf '%s\n' a_device,a_port,b_device,b_port "cn01,ens1,a,${front}1" "cn02,ens1,a,${front}2" \
			"a,$rear,b,$rear" "b,${front}1,leaf1,swp1" "b,${front}2,leaf2,swp2" >table.csv
		gives 'cn01 ens1 leaf1 swp1,cn02 ens1 leaf2 swp2' --strict table.csv
	done
	printf '%s\n' 'cn01 ens1 leaf1 swp1' 'cn02 ens1 leaf2 swp1' 'leaf1 Rear leaf2 Rear' | as_table >table.csv
	gives 'cn01 ens1 leaf1 swp1,cn02 ens1 leaf2 swp1,leaf1 Rear leaf2 Rear' table.csv
}

@test "a header that is not understood is not answered with this command's name" {
	printf '%s\n' 'Origin Equipment,Origin Port,Target Equipment,Target Port' cn01,ens1,leaf1,swp1 >table.csv
	gives 'cn01 ens1 leaf1 swp1' --strict table.csv
	sed -i s/Equipment/Thing/g table.csv
	refused 'two devices and two ports' cables2graph table.csv
	run -2 cables2graph table.csv
	[[ $output != *'read it with'* ]]
}

@test "two cables on one side of a panel's port are refused" {
	{ cat "$CABLES/patch-panels.csv"; echo cn05,dcim.interface,ens1,panel1,dcim.frontport,1; } >table.csv
	refused 'table.csv:10: panel1 "1" is cabled to cn05 "ens1", but at table.csv:5 to cn04' cables2graph table.csv
}

@test "a bond that stands for its members keeps all its cables" {
	printf '%s\n' 'cn1 bond0 leaf1 swp1' 'cn1 bond0 leaf2 swp1' 'cn1 bond0 leaf2 swp2' 'leaf2 swp2 cn1 bond0' 'cn2 bond0 leaf1 swp2' |
		as_table >table.csv
	gives 'cn1 bond0:1 leaf1 swp1,cn1 bond0:2 leaf2 swp1,cn1 bond0:3 leaf2 swp2,cn2 bond0 leaf1 swp2' --management none table.csv
}

@test "circuits, consoles and power are skipped, also behind a panel" {
	cat "$CABLES/patch-panels.csv" - >table.csv <<-END
		leaf1,dcim.consoleport,1,term1,dcim.consoleserverport,1
		cn01,dcim.powerport,1,pdu1,dcim.poweroutlet,1
		,dcim.powerfeed,A,pdu1,dcim.powerport,in
		spine1,dcim.interface,swp9,,circuits.circuittermination,A
		spine1,dcim.interface,swp10,panel1,dcim.frontport,2
		panel1,dcim.rearport,2,carrier,circuits.circuittermination,Z
	END
	gives "$SIX" --strict table.csv
	holds "$stderr" 'skipped 5 rows for power, consoles or circuits'
	{ untyped F1 R1; printf '%s\n' leaf1,Console,term1,port1 cn01,PSU1,pdu1,1 'spine1,swp9,,CID7: Termination A'; } >table.csv
	gives "$SIX" --strict table.csv
	printf '%s\n' 'Device A,Type A,Port A,Device B,Port B' 'cn01,PowerEdge R760,ens1,leaf1,ConnectX1' >table.csv
	gives 'cn01 ens1 leaf1 ConnectX1' --hosts cn01 table.csv
}

@test "a page in Markdown gives the cables of its tables of cables, and of no other" {
	gives "$SIX" --strict "$CABLES/page.md"
	holds "$output" 'plan_note="short" one, 5/6 m'
	for change in 's/$/\r/' 's/^| *//; s/ *|$//' 's/^/  /' 's/---*/-/g'; do
		sed "$change" "$CABLES/page.md" >page.md
		gives "$SIX" --strict page.md
	done
	sed 's/| swp2 *|/| |/' "$CABLES/page.md" >page.md
	refused 'page.md:8: each end needs a device and a port' cables2graph page.md
}

@test "tables as databases draw them are read" {
	sed 's/,/ | /g; s/.*/| & |\n+-----+---+/; 1s/^/+-----+---+\n/' "$CABLES/plan.csv" | cables2graph >graph
	cables2graph "$CABLES/plan.csv" | cmp - graph
}

need_dot() { pkg-config --exists libcgraph || need libcgraph; }

@test "PTM's topology.dot is read" {
	need_dot
	gives "$SIX" --strict "$CABLES/ptm.dot"
	same "$(leaves_of <<<"$output")" 'cn[01-02] cn[03-04]'
	for change in 's/"//g' 's/$/\r/' 's/^graph/digraph/; s/--/->/' '1s/ {/\n{/' '1s/^/\xef\xbb\xbf$ cat topology.dot\n/; $a $ ' \
		'1a graph [hostidtype="hostname"]; LLDP="match_type=ifname" // "a":"1" -- "b":"1"' '3a }\ngraph H {' '2s/$/ [left_mac="a"];/'; do
		sed "$change" "$CABLES/ptm.dot" >topology.dot
		gives "$SIX" --strict topology.dot
	done
}

@test "in DOT, parallel cables stay, and a device's function says what it is" {
	need_dot
	echo 'strict graph { a [function=leaf] b [function="host"] a:1 -- b:1; b:2 -- a:2 }' >topology.dot
	gives 'a 1 b 1,a 2 b 2' --strict topology.dot
	same "$(hosts_of <<<"$output")" b
}

@test "faulty DOT is refused with its cause" {
	need_dot
	head -n -1 "$CABLES/ptm.dot" >cut.dot
	refused 'cut.dot: not valid DOT' cables2graph cut.dot
	printf '\ngraph {\na:Ethernet1/1 -- b:swp1 }\n' >bare.dot
	refused 'syntax error in line 3' cables2graph bare.dot
	echo 'graph { leaf-1:swp1 -- b:swp1 }' >bare.dot
	refused 'ends in "-1" needs double quotes' cables2graph bare.dot
	echo 'graph { a:1 -- b:1s0 }' >split.dot
	refused 'not valid DOT' cables2graph split.dot
	echo 'graph { a -- b }' >drawing.dot
	refused 'an edge of "a" lacks a port' cables2graph drawing.dot
	echo 'graph { a:1 -- b:1; c:1 -- b:1 }' >twice.dot
	refused 'twice.dot: b "1" is cabled to c "1", but at twice.dot to a' cables2graph twice.dot
	echo 'graph { a }' >empty.dot
	refused 'this graph has no cables' cables2graph empty.dot
}
