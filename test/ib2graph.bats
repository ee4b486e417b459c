#!/usr/bin/env bats
# shellcheck disable=SC2154
load helpers

DUMPS=$FIXTURES/dump
DUMP=$DUMPS/ibnetdiscover.txt

hosts() { awk '$1 == "host" { print $2 }' | paste -sd ' '; }
without_could_be() { sed -E 's/\tcould_[a-z]*=[^\t]*//g'; }

@test "ib2graph: the manual's examples work" {
	sample_files
	run_examples man/ib2graph.1
}

@test "ib2graph keeps GUIDs, LIDs, descriptions, routers, port counts and rates" {
	ib2graph -q --subnet fe80:0000:0000:0001 "$DUMP" | tr '\t' '|' >graph
	while IFS= read -r record; do grep -Fx "$record" graph; done <<-'END'
		adapter|H-0002c90300001050|desc=node04 mlx5_1|dev=mlx5_1|host=node04|host_from=desc|ports=1|sysimgguid=0002c90300001040
		link|H-0002c90300001020|1|S-0002c90300000210|2|gbps=100|speed=HDR|width=2
		link|H-0002c90300001020|2|S-0002c90300000220|4|gbps=40|speed=FDR10|width=4
		link|H-0002c90300001040|1|S-0002c90300000220|2|gbps=54.56|speed=FDR|width=4
		port|H-0002c90300001020|2|guid=0002c90300001022|lid=8|lmc=0|subnet=fe80:0000:0000:0001
		router|R-0002c90300003000|desc=router1|ports=1|sysimgguid=0002c90300003000
		switch|S-0002c90300000110|desc=spine1|lid=3|lmc=0|ports=4|subnet=fe80:0000:0000:0001|sysimgguid=0002c90300000110
	END
}

@test "ib2graph works out the data rate of every speed, and a known rate beats an unknown one" {
	for rate in 1xSDR 4xDDR 12xQDR 4xEDR 8xNDR 4xXDR; do echo "a b $rate"; done | mkdump >dump
	sed -i '0,/4xXDR/s/4xXDR/?????/' dump
	same "$(ib2graph dump | grep -o 'gbps=[0-9]*' | paste -sd ' ')" \
		'gbps=2 gbps=16 gbps=96 gbps=100 gbps=800 gbps=800'
}

@test "ib2graph reads --full, --grouping and ibdiagnet's dialect as the same fabric" {
	ib2graph -q "$DUMP" >expected
	ib2graph -q "$DUMPS/ibnetdiscover-full.txt" | diff expected -
	ib2graph -q "$DUMPS/chassis-ibnetdiscover-grouping.txt" | grep -v ^switch | diff <(grep -v ^switch expected) -
	sed -E '/^#/d; s/vendid=0x/&00000/; s/^\[([0-9]+)\]\t/[\1](\1) /' "$DUMP" | ib2graph -q | diff expected -
}

@test "ib2graph keeps front-panel port numbers" {
	sed 's/^\[7\]\(\t"S-0002c90300000110"\[1\]\)/[7][ext 21]\1/' "$DUMP" | ib2graph -q >graph
	grep -Fx "$(tabs <<<'port|S-0002c90300000210|7|ext=21')" graph
}

@test "ib2graph finds the same cables and rates in --ports and both forms of iblinkinfo" {
	ib2graph -q "$DUMPS/ibnetdiscover-ports.txt" >expected
	same "$(grep -c ^link expected)" 11
	ib2graph -q "$DUMPS/ibnetdiscover-as-netloc-runs-it.txt" | diff expected -
	ib2graph -q "$DUMPS/iblinkinfo.txt" | without_could_be | diff expected -
	ib2graph -q "$DUMPS/iblinkinfo-l.txt" | without_could_be | grep ^link | cut -c 7- | sort |
		diff <(grep ^link expected | cut -c 7- | sort) -
}

@test "ib2graph keeps iblinkinfo's state of a link that is not active, and what it could be" {
	ib2graph -q "$DUMPS/iblinkinfo.txt" | grep ^link | cut -f 2,6- | tr '\t' '|' >links
	grep -Fx 'H-0002c90300001041|could_speed=HDR|could_width=12|gbps=54.56|speed=FDR|width=4' links
	grep -Fx 'H-0002c90300001011|could_width=12|gbps=200|speed=HDR|width=4' links
	lacks "$(<links)" state=
	for state in Initialize:init Armed:armed; do
		sed "/0x0002c90300001011/{s/Active/${state%:*}/; s/(Could.*/( Could be 10.0 Gbps (FDR10))/}" "$DUMPS/iblinkinfo.txt" |
			ib2graph -q >graph
		same "$(grep state= graph | cut -f 2,6,10)" "$(tabs <<<"H-0002c90300001011|could_speed=FDR10|state=${state#*:}")"
	done
}

@test "ib2graph gives a terminal capture the same graph as the clean file" {
	for dump in "$DUMP" "$DUMPS/ibnetdiscover-ports.txt" "$DUMPS/iblinkinfo.txt"; do
		ib2graph -q "$dump" >expected
		for damage in 's/$/\r/' 's/$/\r\r/' 's/\t/    /g' 's/\t//g' '/^$/d' G 's/^/  /' 's/$/ /' \
			'1s/^/\xef\xbb\xbf/' '1i Switch room 2, scanned today\n[root@head ~]# ibnetdiscover' \
			's/.*/\x1b[32m&\x1b[0m/;/#$/d' 's/^/\xc2\xa0/' '1i [1]+  Done  sleep 1' "\$a [root@head ~]# "; do
			sed "$damage" "$dump" | ib2graph -q | diff expected -
		done
		head -c -1 "$dump" | ib2graph -q | diff expected -
		tr '\n' '\r' <"$dump" | ib2graph -q | diff expected -
	done
}

@test "ib2graph takes descriptions as they are, whatever they hold" {
	printf '%s\n' 'cn1:x leaf' $'leaf = the "new" one #2, \\ \e[31m\xff' | cabled >graph
	grep -F 'desc=the "new" one #2, \\ \x1b[31m\xff' graph
	sed "s/node01 mlx5_0/node01 a' - 'b/" "$DUMPS/ibnetdiscover-ports.txt" | ib2graph -q >graph
	grep -F "desc=node01 a' - 'b"$'\t' graph
	grep -F $'S-0002c90300000210\tdesc=MF0;leaf1:MQM8700/U1\t' graph
}

@test "ib2graph reads several runs, as files or joined, and a run twice as once" {
	shape tree leaves=2 | mkdump -v seed=1 >other
	cat "$DUMP" other "$DUMP" | ib2graph -q >joined
	ib2graph -q other "$DUMP" | diff joined -
	same "$(grep -c ^link joined)" 23
}

@test "ib2graph refuses two scans that disagree about a cable, and points to graph-merge" {
	printf 'a b\na c\n' | mkdump >one
	printf 'a b\nb c\n' | mkdump >two
	refused 'graph-merge' ib2graph one two
}

@test "ib2graph reports nameless adapters by GUID, switch and port, but not aggregation nodes" {
	run --separate-stderr ib2graph "$DUMP"
	holds "$stderr" 'no host name (1): H-0002c90300001030 on leaf2 S-0002c90300000220 port 1'
	refused 'strict' ib2graph --strict "$DUMP"
	sed 's/MT4123 ConnectX6   Mellanox Technologies/Mellanox Technologies Aggregation Node/' "$DUMP" |
		ib2graph --strict >graph
	same "$(hosts <graph)" 'node01 node02 node04'
}

@test "ib2graph warns where one name, device and port is on several adapters" {
	sed 's/node0[14] mlx5_0/ubuntu mlx5_0/' "$DUMP" >dump
	run --separate-stderr ib2graph dump
	holds "$stderr" 'ubuntu mlx5_0 port 1 on H-0002c90300001010 and H-0002c90300001040'
}

@test "ib2graph takes names from a map, from the switch's line, or by a regular expression" {
	printf '# ours\r\nH-0002c90300001030 node03\r\n0x2c90300001030 "later"\n0x0002c90300001011 "x1.site mlx5_0" # by port\n' >map
	ib2graph --strict --node-name-map map "$DUMP" >graph
	same "$(hosts <graph)" 'node02 node03 node04 x1'
	same "$(grep -c host_from=map graph)" 2
	same "$(ib2graph --keep-domain --node-name-map map "$DUMP" | hosts)" 'node02 node03 node04 x1.site'
	same "$(ib2graph "$DUMPS/ibnetdiscover-namemap.txt" | hosts)" 'node01 node02 node03 node04'
	same "$(ib2graph -q --host-regex '^no(de0[12])' "$DUMP" | hosts)" 'de01 de02'
	same "$(ib2graph -q --host-regex '^([^ ]+)' "$DUMP" | hosts)" 'node01 node02 node04'
	refused 'needs a group' ib2graph --host-regex 'node.*' "$DUMP"
	echo 'node03 0x1030' >map
	refused 'map:1: not a line of a node name map' ib2graph --node-name-map map "$DUMP"
}

@test "ib2graph refuses an incomplete dump with the cause and line, unless --partial" {
	head -n -7 "$DUMP" >cut.txt
	refused 'incomplete dump: R-0002c90300003000 is cabled but has no record' ib2graph cut.txt
	same "$(ib2graph -q --partial cut.txt | grep -c ^link)" 11
	sed '/^\[7\].*"\[1\]/d' "$DUMP" >cut.txt
	refused 'is missing from that end' ib2graph cut.txt
	grep -v '^\[' "$DUMP" >cut.txt
	refused 'cut.txt:10: incomplete dump: S-0002c90300000220 has no cable at all' ib2graph cut.txt
}

@test "ib2graph never skips a damaged record in silence" {
	for damage in '11s/"H-/"H_/' '11s/^\[1\]/[1/' '11s/^\[//' '11s/lid 9/lid x/' '10s/Switch/Swtch/' '8s/0x/0z/'; do
		sed "$damage" "$DUMP" >dump
		refused "dump:${damage%%s*}: damaged record" ib2graph dump
		run --separate-stderr ib2graph --partial dump
		holds "$stderr" 'damaged lines, skipped'
	done
}

@test "ib2graph warns of discovery errors" {
	run --separate-stderr ib2graph "$DUMPS/ibnetdiscover-partial-with-stderr.txt"
	same "$status" 0
	holds "$stderr" 'may be incomplete (2)'
}

@test "ib2graph says what other input is" {
	refused 'empty input' ib2graph /dev/null
	refused 'looks like a topopipe graph' ib2graph "$FIXTURES/graph/frozen-1.graph"
	iconv -t UTF-16 "$DUMP" >wide
	refused 'UTF-16' ib2graph wide
	head -c 17000000 /dev/zero | tr '\0' x >long
	refused 'limit of 16 MiB' ib2graph long
}

@test "ib2graph finds in the real OpenSM's subnet list what ibnetdiscover does" {
	need ibsim opensm ibnetdiscover
	{ shape tree leaves=2 hosts=18 rails=2 cables=2; echo 'spine-1-1 = a {b} } LID:1'; } | mkdump >fabric
	# shellcheck disable=SC2016
	with-fabric fabric sh -c 'ibnetdiscover >dump && cp "$SIM_DIR/opensm-subnet.lst" .'
	ib2graph dump | sed 's/\tlmc=0//' >expected
	same "$(grep -c ^link expected)" 88
	ib2graph --strict opensm-subnet.lst | diff expected -
	sed 's/$/\r/; s/ {/\t{/; 1i $ cat opensm-subnet.lst' opensm-subnet.lst | ib2graph | diff expected -
}

@test "ib2graph refuses a subnet list that is half written" {
	local list=$DUMPS/opensm-subnet.lst
	for ((size = 700; size < $(wc -c <"$list") - 30; size += 211)); do
		head -c $size "$list" >half
		refused 'OpenSM may be writing it' ib2graph half
	done
	for lines in 1 {3..15}; do
		head -n "$lines" "$list" >half
		refused 'OpenSM may be writing it' ib2graph half
	done
}

@test "ib2graph reads a subnet list's states and old rows, and ibdiagnet's with each cable once" {
	local list=$DUMPS/opensm-subnet.lst
	same "$(sed '1s/LOG=ACT/LOG=INI/' "$list" | ib2graph -q | grep -c state=init)" 1
	same "$(sed 's/ SPD=.*//' "$list" | ib2graph -q | grep -cE '^link(.[^=]*){4}.width=[0-9]+$')" 8
	shape tree leaves=2 | mksource -v format=subnet >both
	ib2graph both >expected
	{ echo '# This database file was automatically generated by IBDIAG'; awk -F NodeGUID: '$2 < $3' both; } >once
	same "$(grep -c PHY once)" 12
	ib2graph once | diff expected -
	refused 'incomplete dump' ib2graph <(tail -n +2 once)
}

@test "ib2graph warns of a port whose other end did not answer" {
	run -0 --separate-stderr ib2graph "$FIXTURES/cases/port-not-available.txt"
	same "$(hosts <<<"$output")" 'cn1 cn2'
	holds "$stderr" 'did not answer (1): port 3 of MF0;leaf1'
}

@test "ib2graph finds in the real iblinkinfo --switches-only the tree of the whole, unless it is cut" {
	same "$(ib2topoconf --strict "$FIXTURES/cases/switches-only.txt" | tail -n 1)" 'SwitchName=leaf1 Nodes=cn[1-3]'
	need ibsim opensm iblinkinfo
	shape tree pods=2 leaves=2 rails=2 | mkdump >fabric
	with-fabric fabric bash -ec 'iblinkinfo --switches-only >sections; iblinkinfo --line --switches-only >lines'
	for file in sections lines; do
		same "$(ib2topoconf --strict $file)" "$(ib2topoconf fabric)"
		ib2graph $file | graph-lint
		head -n -40 $file | sed '$ { /^Switch/d }' >short
		refused 'incomplete dump' ib2graph short
	done
}

@test "ib2graph names ibdiagnet's listing with labels for ports" {
	refused ibdiagnet2.iblinkinfo ib2graph "$FIXTURES/cases/ibdiagnet-label.txt"
}

@test "ib2graph takes a maker's name for no host, unless it is spelled as a host's" {
	run -0 --separate-stderr ib2graph "$FIXTURES/cases/vendor.topo"
	lacks "$(hosts <<<"$output")" DataDirect
	holds "$stderr" 'adapters with no host name (1)'
	same "$(printf '%s:HCA-1 leaf\n' NetApp Mellanox sun DDN1 Sunny | cabled | hosts)" 'DDN1 Sunny sun'
}

@test "ib2graph reads a name map as ibnetdiscover does: decimal GUIDs, and lines with no name" {
	cd "$FIXTURES/cases"
	same "$(ib2graph --node-name-map bare-guid.map two-racks.topo | graph-select --list)" 'cn[01-05,07-08],x7'
	same "$(ib2graph --node-name-map decimal.map two-racks.topo | graph-select --list)" 'cn[01-05,08],x[7-8]'
	same "$(ib2graph -q --node-name-map <(echo 17592186044416000000 x) two-racks.topo | graph-select --list)" 'cn[01-08]'
}
