#!/usr/bin/env bats
# shellcheck disable=SC2154

load helpers

FILES=$FIXTURES/topoconf

# The graph of some text, which may hold printf's escapes.
graph_of() { printf '%b' "$1" | topoconf2graph "${@:2}"; }

@test "topoconf2graph: writes hosts, members and levels, and a child may have several parents" {
	same "$(graph_of 'SwitchName=x Switches=a,y\nSwitchName=y Switches=a LinkSpeed=4k\nSwitchName=a Nodes=n[9-10]')" \
		"$(tabs <<-END
			begin|graph/1
			host|n9
			host|n10
			member|a|host|n9
			member|a|host|n10
			member|x|virtual|a
			member|x|virtual|y
			member|y|virtual|a
			virtual|a|level=0
			virtual|x|level=2
			virtual|y|level=1|link_speed=4096
			end|graph/1
		END
		)"
}

@test "topoconf2graph: one tree is one graph, typed by hand, shown by scontrol or in YAML" {
	topoconf2graph --strict "$FILES/tree.conf" -o tree.graph
	same "$(topoconf2graph --strict "$FILES/by-hand.conf")" "$(<tree.graph)"
	same "$(topoconf2graph --strict "$FILES/shown.txt")" "$(<tree.graph)"
	same "$(topoconf2graph --strict <"$FILES/topology.yaml")" "$(sed 's/.link_speed=200//' tree.graph)"
}

@test "topoconf2graph: a real scontrol's output gives the graph of the file" {
	need slurmctld scontrol ss
	same "$(with-slurm "$FILES/by-hand.conf" 'n[01-16]' scontrol show topology | topoconf2graph --strict)" \
		"$(topoconf2graph "$FILES/tree.conf")"
}

@test "topoconf2graph: blocks keep their place, from each kind of file" {
	topoconf2graph "$FILES/block.conf" -o block.graph
	same "$(grep ^virtual block.graph)" "$(tabs <<<'virtual|rack1|kind=block|level=0|position=1
virtual|rack2|kind=block|level=0|position=0')"
	same "$(topoconf2graph --topology racks "$FILES/topology.yaml")" "$(<block.graph)"
	same "$(graph_of 'BlockName=rack2 BlockIndex=0 Nodes=n[09-16] BlockSize=8
BlockName=rack1 BlockIndex=1 Nodes=n[01-08] BlockSize=8
AggregatedBlock=rack[2,1] BlockIndex=2 Nodes=n[01-16] BlockSize=16')" "$(<block.graph)"
}

@test "topoconf2graph: rings and toruses are groups, and a flat topology has none" {
	same "$(topoconf2graph --topology loops "$FILES/topology.yaml")" \
		"$(graph_of 'RingName=loop Nodes=n[01-16] RingSize=16')"
	same "$(topoconf2graph --topology mesh "$FILES/topology.yaml")" \
		"$(graph_of 'TorusName=whole Dims=2x2x2 Nodes=n[01-08]
  TorusName=whole PlacementDims=2x2x1(4) Anchors=2\nTorusName=halves Dims=4x2x1 Nodes=n[09-16]')"
	same "$(topoconf2graph --topology none "$FILES/topology.yaml" | cut -f 1)" $'begin\nend'
	refused 'the file has racks, fabric, loops, mesh, none' topoconf2graph --topology x "$FILES/topology.yaml"
}

@test "topoconf2graph: the unused kinds that scontrol prints in YAML are passed over" {
	sed 's/^  tree:/  block: {}\n  flat: {}\n  ring: {}\n&/; s/switch: leaf1, /&children: , /' \
		"$FILES/topology.yaml" >shown.yaml
	topoconf2graph -o shown.graph shown.yaml
	same "$(<shown.graph)" "$(topoconf2graph "$FILES/topology.yaml")"
}

@test "topoconf2graph: scontrol's empty leaves stay empty" {
	same "$(graph_of 'SwitchName=a Level=0 LinkSpeed=1 Nodes=\nSwitchName=b Level=0 LinkSpeed=1
SwitchName=c Level=0 LinkSpeed=1 Nodes=(null)\nSwitchName=t Level=1 LinkSpeed=1 Nodes= Switches=a,b,c' --strict | cut -f 1 | uniq -c | squeeze)" \
		$'1 begin\n3 member\n4 virtual\n1 end'
}

@test "topoconf2graph: a file as people save it gives the same graph" {
	for file in tree.conf shown.txt topology.yaml; do
		topoconf2graph "$FILES/$file" -o clean.graph
		for change in 's/$/\r/' '1s/^/\xef\xbb\xbf/' '1i Our fabric\n' '1i [root@head ~]# cat file' G; do
			same "$(sed "$change" "$FILES/$file" | topoconf2graph --strict)" "$(<clean.graph)"
		done
	done
	topoconf2graph "$FILES/spines.conf" -o clean.graph
	# shellcheck disable=SC2016
	for change in 's/,/, /g' 's/,/,\\\n    /' 's/ /\xc2\xa0/' '$a root@head:~$'; do
		same "$(sed "$change" "$FILES/spines.conf" | topoconf2graph --strict)" "$(<clean.graph)"
	done
}

@test "topoconf2graph: Include starts at the first file's directory" {
	mkdir -p etc/parts
	grep leaf. "$FILES/tree.conf" | grep Nodes >etc/parts/leaves
	{ echo 'include parts/leaves'; grep Switches "$FILES/tree.conf"; } >etc/parts/all
	echo 'Include parts/all # everything' >etc/topology.conf
	same "$(topoconf2graph etc/topology.conf)" "$(topoconf2graph "$FILES/tree.conf")"
	echo 'SwitchName=leaf9 Nodes=n[2-1]' >>etc/parts/leaves
	refused 'etc/parts/leaves:5: bad hostlist' topoconf2graph etc/topology.conf
}

@test "topoconf2graph: what has no one meaning is refused, with its line" {
	local leaf='SwitchName=a Nodes=n1\n'
	refused ':2: switch t has the undefined child b' graph_of "${leaf}SwitchName=t Switches=a,b"
	refused ':2: switch t is below itself' graph_of "${leaf}SwitchName=t Switches=a,t"
	refused ':2: switch a is already defined at standard input:1' graph_of "$leaf$leaf"
	refused ":2: 'n2,n3' starts no record" graph_of "${leaf}n2,n3"
	refused ":1: 'SwichName=b Nodes=n2' starts no record" graph_of "SwichName=b Nodes=n2\n$leaf"
	refused ":1: stray text 'n2'" graph_of 'SwitchName=a Nodes=n1 n2'
	refused ':1: this switch has an empty name' graph_of 'SwitchName="" Nodes=n1'
	refused ':2: cannot include nothing: No such file' graph_of "${leaf}Include nothing"
	refused ':2: bad YAML' graph_of '- topology: a\n\ttree: 1'
	refused 'it defines no switch' graph_of '# nothing'
	refused 'empty input' graph_of ''
	refused 'read it with ib2graph' topoconf2graph "$ROOT/pipelines/examples/fabric.txt"
}

@test "topoconf2graph: a node under two leaves is kept under both, with a warning" {
	run --separate-stderr graph_of 'SwitchName=a Nodes=n1\nSwitchName=b Nodes=n1'
	same "$(grep -c '^member' <<<"$output")" 2
	holds "$stderr" 'warning: doubtful lines (1): standard input:2'
}

@test "topoconf2graph: a file past a limit is refused" {
	[[ -n ${SANITIZED:-} ]] || ulimit -v 262144
	refused 'past the limit of 1000000 names' graph_of 'SwitchName=a Nodes=n[0-65535]m[0-65535]'
	seq -f 'SwitchName=s%g Nodes=n[0-65535]' 100 >many.conf
	refused 'many.conf:16: past the limit of 1000000 names' topoconf2graph many.conf
	seq -f 'SwitchName=s%g' 200001 >many.conf
	refused 'past the limit of 200000 switches' topoconf2graph many.conf
	echo 'Include loop.conf' >loop.conf
	refused 'does a file include itself?' topoconf2graph loop.conf
	for i in 1 2 3 4 5; do printf "Include f$((i + 1))\n%.0s" {1..20} >"f$i"; done
	touch f6
	refused 'past the limit of 10000 Include lines' topoconf2graph f1
	refused 'not a regular file' graph_of 'Include /dev/zero'
	refused 'past the limit of 32 levels' graph_of "- topology: $(printf '[%.0s' {1..5000})"
	refused 'aliases are not supported' graph_of '- topology: &a x\n- topology: *a'
}

@test "topoconf2graph: the real files of the corpus are read, but for those with cycles" {
	need_shared
	cd "$SHARED/corpus/topology-conf"
	for pair in azure-tree:16 azure-block:72 nstda-tara:10 oci-sample:3; do
		same "$(topoconf2graph -q "${pair%:*}.conf" | grep -c ^host)" "${pair#*:}"
	done
	refused 'is below itself' topoconf2graph psmn-x5.conf
}

@test "topoconf2graph: the manual's examples work" {
	run_examples man/topoconf2graph.1
}

@test "quotes that take a list into the name are an error, not an empty switch" {
	echo 'SwitchName="a Nodes=n[1-2]"' >t.conf
	refused 'quote each value' topoconf2graph t.conf
}
