#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016
load helpers

TABLES=$FIXTURES/ibroute
LEAF1=$(
	tabs <<'EOF'
begin|graph/1
route|S-0002c90300000210|0|lids=4
route|S-0002c90300000210|1|lids=1
route|S-0002c90300000210|2|lids=7
route|S-0002c90300000210|3|lids=11
route|S-0002c90300000210|7|lids=2-3,6,9
route|S-0002c90300000210|8|lids=5,8,10
switch|S-0002c90300000210
end|graph/1
EOF
)

# edited SED-SCRIPT: runs ibroute2graph on a changed copy of leaf1's table.
edited() {
	sed "$1" "$TABLES/ibroute.txt" >table
	run --separate-stderr ibroute2graph table
}

@test "ibroute2graph: ibroute's plain, -a and -n output give the same routes" {
	for form in '' -a -n; do
		same "$(ibroute2graph --strict "$TABLES/ibroute$form.txt")" "$LEAF1"
	done
}

@test "ibroute2graph: dump_lfts and OpenSM's dump give the same routes" {
	ibroute2graph --strict -o tools "$TABLES/dump_lfts.txt"
	same "$(ibroute2graph --strict "$TABLES/opensm-lfts.dump")" "$(cat tools)"
	same "$(grep S-0002c90300000210 tools)" "$(grep S- <<<"$LEAF1")"
	same "$(grep -c ^switch tools)" 4
}

@test "ibroute2graph: each LID of a port with LMC has its own route" {
	ibroute2graph --strict -o routes "$TABLES/lmc1-dump_fts.txt"
	same "$(awk '$2 ~ /220$/ && $3 >= 7 { print $4 }' routes)" $'lids=2,6,11,18\nlids=3,7-8,10,19'
}

@test "ibroute2graph: a terminal capture gives the same routes as the clean file" {
	{
		printf '\xef\xbb\xbf[root@head ~]# ibroute 4\n\n'
		sed 's/ /\t /g; s/^/  /; G' "$TABLES/ibroute.txt" | tr '[:lower:]' '[:upper:]'
		printf 'Multicast mlids [0xc000-0xc3ff] of switch Lid 4 guid 0x0002c90300000210 (a):\n'
		printf '0xc000    x x\n1 valid mlids dumped\n[root@head ~]# '
	} | sed 's/$/\r/' >capture
	same "$(ibroute2graph --strict capture)" "$LEAF1"
	for screen in 's/ /\xc2\xa0/g' 's/.*/\x1b[1;32m&\x1b[0m/' 's/00/\x1b[31m\x1b[K&\x1b[m/g'; do
		edited "$screen"
		same "$output$stderr" "$LEAF1"
	done
}

@test "ibroute2graph: descriptions cannot pose as GUIDs or messages" {
	edited "s/(MF0.*/(guid 0x0000000000000001):/; s/node02 mlx5_0/portguid 0x0002c90300001011 iberror/"
	same "$output$stderr" "$LEAF1"
}

@test "ibroute2graph: a directory stands for its files, and repeats and parts of a table unite" {
	mkdir tables
	sed '4,8d; s/^11 valid/6 valid/' "$TABLES/ibroute.txt" >tables/high
	sed '9,14d; s/^11 valid/5 valid/' "$TABLES/ibroute.txt" >tables/low
	same "$(ibroute2graph --strict tables)" "$LEAF1"
	same "$(ibroute2graph --strict tables "$TABLES/ibroute-n.txt")" "$LEAF1"
}

@test "ibroute2graph: tables of one switch that disagree are refused" {
	sed 's/^0x0009 007/0x0009 008/' "$TABLES/ibroute.txt" >later
	refused 'S-0002c90300000210 sends LID 9 to both port 7 and port 8' \
		ibroute2graph later "$TABLES/ibroute.txt"
}

@test "ibroute2graph: a whole table that ends in an error line is fine" {
	edited '$s/.*/ibroute: iberror: failed: dump tables: linear forwarding table get failed/'
	same "$output$stderr" "$LEAF1"
}

@test "ibroute2graph: a table that has lost rows gives a warning" {
	for loss in '4,$d' '9,$d' '6d'; do
		edited "$loss"
		holds "$status $stderr" '0 ibroute2graph: warning: incomplete tables (1): table:1'
	done
	refused 'incomplete tables' ibroute2graph --strict table
}

@test "ibroute2graph: a table that is cut anywhere does not pass --strict" {
	table=$(head -n 6 "$TABLES/ibroute-n.txt")
	for ((length = 1; length <= ${#table}; length++)); do
		refused '' ibroute2graph --strict <<<"${table:0:length}"
	done
	refused 'the last line is cut short' ibroute2graph <(printf %s "${table%7 }")
	refused 'the last line is cut short' ibroute2graph <(printf %s "${table%%10 (*}")
}

@test "ibroute2graph: the false rows of a switch that did not answer are dropped" {
	edited 's/^\(0x....\) .../\1 000/'
	same "$(grep ^route <<<"$output")" "$(grep lids=4 <<<"$LEAF1")"
	holds "$stderr" 'false rows for port 0'
}

@test "ibroute2graph: a switch keeps its own LID where nothing says whose that is" {
	sed 's/Lid 4/DR path slid 0; dlid 0; 0,1/' "$TABLES/ibroute-n.txt" >table
	same "$(ibroute2graph --strict table)" "$LEAF1"
}

@test "ibroute2graph: a top LID that the tools omit gives a warning" {
	edited 's/0x0-0xb/0x0-0x40/'
	holds "$stderr" 'multiple of 64'
}

@test "ibroute2graph: a row that repeats a LID for another port goes by its GUID" {
	sed 's/^0x000[9a]/0x0008/' "$TABLES/ibroute.txt" >table
	head -n 13 "$TABLES/opensm-lfts.dump" >spine
	run --separate-stderr ibroute2graph table spine
	same "$(grep 0210 <<<"$output")" "$(grep 0210 <<<"$LEAF1")"
	holds "$stderr" 'rows that repeat a LID for another port (2): table:12, table:13'
	holds "$(ibroute2graph table)" $'7\tlids=2-3,6\n'
}

@test "ibroute2graph: a failed ibroute among good ones gives a warning, and alone an error" {
	echo 'ibroute: iberror: failed: dump tables: node info failed' >failed
	run --separate-stderr ibroute2graph failed "$TABLES/ibroute.txt"
	same "$output" "$LEAF1"
	holds "$stderr" 'an error in place of a table (1): failed'
	refused 'no routing table' ibroute2graph failed
}

@test "ibroute2graph: damage and other kinds of input are refused" {
	refused ':5: a row must start' ibroute2graph <(sed '5s/007/7x/' "$TABLES/ibroute.txt")
	refused ':5: a row must start' ibroute2graph <(sed '5s/0x0002/0xc002/' "$TABLES/ibroute.txt")
	refused ':3: this row has no' ibroute2graph <(sed 1d "$TABLES/ibroute.txt")
	refused ':1: a table' ibroute2graph <(sed '1s/guid//' "$TABLES/ibroute.txt")
	refused 'read it with ib2graph' ibroute2graph "$ROOT/pipelines/examples/fabric.txt"
	refused 'empty input' ibroute2graph /dev/null
}

@test "ibroute2graph: the routes survive cat and graph-merge with the cables" {
	sample_files_with_routes
	same "$(graph-merge --strict routes.graph)" "$(cat routes.graph)"
	cat fabric.graph routes.graph | graph-merge --strict >joined
	same "$(graph-merge --strict routes.graph fabric.graph)" "$(cat joined)"
	expected=$(grep ^route routes.graph)
	same "$(grep ^route joined)" "$expected"
	same "$(grep -v ^route joined)" "$(cat fabric.graph)"
}

@test "ibroute2graph: the real dump_fts is caught printing false rows" {
	need ibsim opensm dump_fts
	shape tree leaves=2 hosts=2 | mkdump >fabric.txt
	with-fabric fabric.txt bash -c 'dump_fts >good; cp "$SIM_DIR/opensm-lfts.dump" .
		echo "Error \"S-0002c90300000040\" 100 25" >"$SIM_CONSOLE"
		for _ in {1..50}; do dump_fts >bad 2>&1; grep -q SubnGet bad && break; sleep 0.1; done'
	expected=$(ibroute2graph --strict opensm-lfts.dump)
	same "$(ibroute2graph --strict good)" "$expected"
	run --separate-stderr ibroute2graph bad
	same "$output" "$(ibroute2graph good | grep -v $'S-0002c90300000040\t[1-9]')"
	holds "$stderr" 'failed reads'
}

@test "ibroute2graph: the manual's examples work" {
	sample_files_with_routes
	run_examples man/ibroute2graph.1
}
