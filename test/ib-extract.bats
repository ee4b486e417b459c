#!/usr/bin/env bats
load helpers

ZERO=fe80:0000:0000:0000
ONE=fe80:0000:0000:0001

site() {
	install -D "$ROOT/pipelines/examples/fabric.txt" "site/ib-raw/ib-subnet-$ZERO.txt"
	install -D "$FIXTURES/hwloc/v2.xml" site/hwloc/login1.xml
}

unpack() { need_shared && tar -xf "$SHARED/corpus/netloc/$1.txz"; }

# Both print each path as its source port's GUID, then GUID:port for each switch that it leaves.
our_paths() { graph-path -q | sed -En 's/^path\t[^\t]*\t[^\t]*\t([^\t]*)\t.*status=ok\tvia=[^,]*/\1/p' | sed 's/S-//g'; }

netloc_paths() {
	awk -F , 'function guid(id) { gsub(/:/, "", id); return id }
		FNR == 4 { nodes = $1 }
		FNR > 4 && FNR <= 4 + nodes { named[$1] = $NF != "" }
		FNR > 4 + nodes && FNR <= 4 + 2 * nodes {
			for (i = 2; i <= NF; i++)
				if ($i ~ /^[0-9]+x$/)
					leaves_by[$(i - 3)] = guid($1) ":" $(i - 2)
		}
		FNR > 5 + 2 * nodes && named[$1] && named[$2] {
			path = guid($1)
			for (i = 4; i <= NF; i++)
				path = path "," leaves_by[$i]
			print path
		}' "$@"
}

@test "ib-extract: the manual's examples work" {
	sample_files
	install -D "$FIXTURES/hwloc/v2.xml" hwloc/login1.xml
	run_examples man/ib-extract.1
}

@test "ib-extract: an adapter that the XML names gives no warning, and its stale LID loses" {
	site
	sed -i 's/0xe5"/0x999"/' site/hwloc/login1.xml
	ib-extract --strict site >graph
	holds "$(<graph)" $'guid=0002c90300000e51\tlid=229'
}

@test "ib-extract: XML and routes may be absent or empty" {
	site
	rm site/hwloc/login1.xml
	mkdir "site/ib-raw/ibroutes-$ZERO"
	ib2graph -q --subnet $ZERO -o expected site/ib-raw/*.txt
	ib-extract -q site | cmp - expected
	rmdir site/hwloc site/ib-raw/ibroutes-*
	ib-extract -q site | cmp - expected
	refused 'adapters with no host name (1): H-0002c90300000e50' ib-extract --strict site
}

@test "ib-extract: the directories may be anywhere" {
	site
	ib-extract -o expected site
	ib-extract --raw-dir site/ib-raw | cmp - expected
	mv site/ib-raw './-raw data'
	ib-extract --raw-dir '-raw data' site | cmp - expected
	ib-extract --hwloc-dir site/hwloc -- '-raw data' | cmp - expected
	refused 'site has no file named ib-subnet-*.txt' ib-extract site
	refused 'nowhere: no such directory' ib-extract --hwloc-dir nowhere site
}

@test "ib-extract: a bad file fails the run, and leaves the output alone" {
	site
	echo old >graph
	echo junk >site/hwloc/bad.xml
	refused site/hwloc/bad.xml ib-extract -o graph site
	refused 'bad files, skipped' ib-extract -o graph --keep-going --strict site
	sed -i '200,$d' site/ib-raw/*.txt
	refused 'incomplete dump' ib-extract -o graph --keep-going site
	same "$(<graph)" old
	ib-extract -o graph --keep-going --partial site
	holds "$(<graph)" login1
}

@test "ib-extract: subnets whose LIDs repeat stay apart, also under --out-dir" {
	mkdir ib-raw
	printf '%s\n' 'a:0 s' 'b:0 s' | mkdump >"ib-raw/ib-subnet-$ZERO.txt"
	printf '%s\n' 'c:0 t' 'd:0 t' | mkdump | sed 's/2c903/2c904/g' >"ib-raw/ib-subnet-$ONE.txt"
	for each in "$ZERO 3" "$ONE 4"; do
		mkdir "ib-raw/ibroutes-${each% *}"
		printf '%s\n' "Unicast lids [0x0-0x3] of switch Lid 2 guid 0x0002c90${each#* }00000020 (s):" \
			'0x0001 001' '0x0002 000' '0x0003 002' '3 valid lids dumped' >"ib-raw/ibroutes-${each% *}/2.txt"
	done
	got=$(ib-extract --strict --out-dir out .)
	same "$got" ''
	same "$(graph-path -q out/cluster.graph | grep status=ok | cut -f 2,3 | xargs)" 'a b b a c d d c'
	same "$(graph-select --list "out/IB-$ONE.graph")" c,d
	ib-extract . | cmp - out/cluster.graph
}

@test "ib-extract: avakas has 281 hosts and 25 switches" {
	unpack avakas
	same "$(ib-extract avakas | graph-stat | grep -E '^ *(Hosts|Switches) *:' | squeeze | xargs)" 'Hosts : 281 Switches : 25'
}

@test "ib-extract: at plafrim2 the XML names 13 adapters that subnet 1 leaves nameless" {
	unpack plafrim2
	before=$(ib2graph -q "plafrim2/ib-raw/ib-subnet-$ONE.txt" | grep ^adapter | grep -vc host=)
	after=$(ib-extract -q plafrim2 | graph-select --subnet $ONE | grep ^adapter | grep -vc host=)
	same $((before - after)) 13
}

@test "ib-extract: three real sites have every path that netloc found, hop for hop" {
	for name in avakas plafrim plafrim2; do
		unpack $name
		netloc_paths $name/netloc/*-nodes.txt | sort -u >theirs
		ib-extract -q -o graph $name
		{ our_paths <graph || (($? == 1)); } | sort -u >ours
		echo "$name: $(wc -l <theirs) paths"
		[[ -s theirs ]]
		got=$(comm -13 ours theirs)
		same "$got" ''
	done
}
