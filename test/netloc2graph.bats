#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016
load helpers

NODES=$FIXTURES/netloc/two-switches-nodes.txt

# records TYPE [ARGUMENT...]: those records of netloc2graph's output, short and with spaces.
records() { netloc2graph -q "${@:2}" | grep "^$1"$'\t' | cut -f 2- | sed 's/0002c90300000//g; s/\t/ /g'; }

@test "netloc2graph: cables get their true rates, and the partitions of both directions" {
	same "$(records link "$NODES")" 'H-0a1 1 S-100 1 gbps=100 netloc_partitions=cn speed=EDR width=4
H-0b1 1 S-200 1 gbps=8 netloc_partitions=cn speed=SDR width=4
H-0c1 1 S-200 2 gbps=100 speed=HDR width=2
H-0d1 1 S-100 2 gbps=100 speed=EDR width=4
S-100 7 S-200 7 gbps=100 netloc_partitions=cn speed=EDR width=4
S-100 8 S-200 8 gbps=100 speed=EDR width=4'
}

@test "netloc2graph: a description may hold commas and quotes" {
	holds "$(records switch "$NODES")" \
		"S-200 desc=Rack 2, 'top',7,8 lid=6 netloc_partitions=cn,gpu subnet=fe80:0000:0000:0000"
}

@test "netloc2graph: hosts have their whole names, or one that was edited in" {
	same "$(records host "$NODES")" \
		$'cn01 netloc_partitions=cn\ncn02 netloc_partitions=cn\ngpu_01 netloc_partitions=gpu'
	holds "$(netloc2graph "$NODES" 2>&1)" 'adapters with no host name (1): H-0002c903000000d1'
	holds "$(records host <(sed "8s/$/store1/" "$NODES"))" store1
}

@test "netloc2graph: its paths are those that graph-path finds in its routes" {
	holds "$(records path "$NODES")" 'cn01 gpu_01 0a1 3 hops=3 status=ok via=H-0a1:1,S-100:8,S-200:2'
	expected=$(netloc2graph -q "$NODES" | grep ^path)
	same "$(netloc2graph -q "$NODES" | graph-path --strict | grep ^path)" "$expected"
}

@test "netloc2graph: the hwloc directory gives hardware and names, and paths follow" {
	mkdir -p site/netloc site/hwloc
	cp "$FIXTURES/hwloc/v2.xml" site/hwloc/login1.xml
	sed '3s|.*|../hwloc|; s/0000:00d1/0000:0e51/g' "$NODES" >site/netloc/IB-nodes.txt
	holds "$(records host --strict site/netloc)" 'login1 cores='
	holds "$(records path site/netloc)" 'login1 cn01 e51 1 hops=2 status=ok via=H-e50:1,S-100:1'
	holds "$(records port site/netloc)" 'H-e50 1 guid=e51 lid=4 '
	got=$(records host --no-hwloc site/netloc)
	lacks "$got" login1
	mv site/hwloc xml
	holds "$(netloc2graph site/netloc 2>&1)" 'cannot be read (1): site/netloc/../hwloc; use --hwloc-dir'
	holds "$(records host --strict --hwloc-dir xml site/netloc)" login1
	refused 'nowhere is no directory' netloc2graph --hwloc-dir nowhere site/netloc
	echo '<topology' >xml/bad.xml
	refused xml/bad.xml netloc2graph --hwloc-dir xml site/netloc
}

@test "netloc2graph: subnets may come as several files, or joined with cat" {
	sed 's/c903/c904/g; 2s/0$/1/' "$NODES" >second
	expected=$(netloc2graph -q second "$NODES")
	same "$(cat "$NODES" second | netloc2graph -q)" "$expected"
	same "$(netloc2graph -q second "$NODES" | graph-stat | grep ^Subnet | xargs)" \
		'Subnet : fe80:0000:0000:0000 Subnet : fe80:0000:0000:0001'
	expected=$(netloc2graph -q "$NODES")
	same "$(netloc2graph -q "$NODES" "$NODES")" "$expected"
}

@test "netloc2graph: a terminal capture gives the same graph as the clean file" {
	{ printf '\xef\xbb\xbf$ cat nodes.txt\n' && sed 's/$/ /; G' "$NODES" && printf '$ '; } | sed 's/$/\r/' >capture
	expected=$(netloc2graph -q "$NODES")
	same "$(netloc2graph -q capture)" "$expected"
}

@test "netloc2graph: a file needs neither partitions nor paths" {
	printf '%s\n' 1 fe80:0000:0000:0000 '' 1 "0002:c903:0000:0100,5,1,,'leaf1' ,leaf1" 0002:c903:0000:0100 '' >lone
	same "$(records switch lone)" 'S-100 desc=leaf1 lid=5 subnet=fe80:0000:0000:0000'
}

@test "netloc2graph: a cut file is refused, unless only whole paths are lost" {
	for lines in {1..16}; do
		refused '' netloc2graph <(head -n "$lines" "$NODES")
	done
	for bytes in 2 3 6 9 20 40; do
		refused 'cut short' netloc2graph <(head -c "-$bytes" "$NODES")
	done
}

@test "netloc2graph: damage is refused with its line" {
	refused ':2: unknown version 2' netloc2graph <(sed 1s/1/2/ "$NODES")
	refused ':1: a header or a path is missing' netloc2graph <(sed 1,4d "$NODES")
	refused ':6: a node must read' netloc2graph <(sed 6s/,2,/,x,/ "$NODES")
	refused ':6: this node is listed twice' netloc2graph <(sed 6s/b1/a1/ "$NODES")
	refused ':11: this is no list' netloc2graph <(sed 11s/0100/0999/ "$NODES")
	refused 'link 3, above, is missing or is not the reverse' netloc2graph <(sed '11s/,1,0$/,3,0/' "$NODES")
	refused ':17: the names of some partitions' netloc2graph <(sed 17s/,.*// "$NODES")
	refused ":18: this path's links" netloc2graph <(sed 18s/,8,/,9,/ "$NODES")
}

@test "netloc2graph: .ndat files and other kinds of input get a pointer" {
	mkdir old
	echo '{"network_type":2,"node_info":{}}' >old/IB-fe80-nodes.ndat
	refused 'to ib-extract' netloc2graph old
	refused 'to ib-extract' netloc2graph old/*.ndat
	refused 'read it with ib2graph' netloc2graph "$ROOT/pipelines/examples/fabric.txt"
	refused 'empty input' netloc2graph /dev/null
}

@test "netloc2graph: on three real sites, graph-path finds each of netloc's paths in the raw tables" {
	need_shared
	for site in avakas:78680 plafrim:15500 plafrim2:8850; do
		tar -xf "$SHARED/corpus/netloc/${site%:*}.txz"
		netloc2graph -q "${site%:*}/netloc" | grep ^path | sort >theirs
		ib-extract -q "${site%:*}" | graph-path -q | sort >ours
		same "$(wc -l <theirs)" "${site#*:}"
		got=$(comm -23 theirs ours)
		same "$got" ''
	done
}

@test "netloc2graph: the manual's examples work" {
	mkdir netloc
	cp "$NODES" netloc/
	run_examples man/netloc2graph.1
}

@test "netloc2graph: a site's directory stands for its netloc/" {
	install -D "$NODES" site/netloc/IB-fe80-nodes.txt
	expected=$(netloc2graph -q --no-hwloc "$NODES")
	same "$(netloc2graph -q --no-hwloc site)" "$expected"
	mv site/netloc/IB-fe80-nodes.{txt,ndat}
	refused 'to ib-extract' netloc2graph site
}
