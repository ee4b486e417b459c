#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

# graph FILE RECORD...
graph() { printf '%s\n' 'begin|graph/1' "${@:2}" 'end|graph/1' | tabs >"$1"; }

# merges_to 'FILE...' RECORD...: as files and as one stream. Leaves the messages in $stderr.
merges_to() {
	local files
	read -ra files <<<"$1"
	graph expected "${@:2}"
	same "$(cat "${files[@]}" | graph-merge -q)" "$(<expected)"
	run -0 --separate-stderr graph-merge "${files[@]}"
	same "$output" "$(<expected)"
}

@test "graph-merge: the manual's examples work" {
	sample_files
	install -D "$FIXTURES/hwloc/v2.xml" hwloc/login1.xml
	run_examples man/graph-merge.1
}

@test "graph-merge: a graph merged with itself is unchanged, in any order of lines" {
	sample_files
	graph-virtualize -q -o tree fabric.graph
	same "$(graph-merge --strict tree tree)" "$(<tree)"
	same "$(sort tree tree | graph-merge --strict)" "$(<tree)"
	same "$(tac tree | graph-merge --strict)" "$(<tree)"
}

@test "graph-merge: real dumps merged with themselves are unchanged" {
	need_shared
	for dump in "$SHARED"/corpus/ibnetdiscover/*.{topo,ports}; do
		ib2graph -q --partial -o graph "$dump"
		graph-merge --strict graph graph | cmp - graph
	done
}

@test "graph-merge: the later value of a tag wins, on every record" {
	graph a 'host|n|a=1|b=1' 'link|S-1|1|S-2|1|gbps=100' 'switch|S-1|lid=1' 'switch|S-2' 'x|1'
	graph b 'host|n|b=2' 'link|S-2|1|S-1|1|gbps=200' 'switch|S-1|lid=2'
	merges_to 'a b' 'host|n|a=1|b=2' 'link|S-1|1|S-2|1|gbps=200' 'switch|S-1|lid=2' 'switch|S-2' 'x|1'
	same "$stderr" ''
}

@test "graph-merge: ports that were adapters of their own join under the node GUID" {
	graph ports 'adapter|H-11' 'adapter|H-12' 'link|H-11|1|S-1|1' 'link|H-12|2|S-1|2' \
		'port|H-11|1|guid=11' 'switch|S-1'
	graph card 'adapter|H-20|host=n' 'port|H-20|1|guid=11' 'port|H-20|2|guid=12'
	for order in 'ports card' 'card ports'; do
		merges_to "$order" 'adapter|H-20|host=n' 'link|H-20|1|S-1|1' 'link|H-20|2|S-1|2' \
			'port|H-20|1|guid=11' 'port|H-20|2|guid=12' 'switch|S-1'
	done
}

@test "graph-merge: a node GUID that is another card's port GUID joins nothing" {
	records=('adapter|H-10' 'adapter|H-11' 'port|H-10|1|guid=11' 'port|H-11|1|guid=12')
	graph a "${records[@]}"
	merges_to a "${records[@]}"
}

@test "graph-merge: a known name beats a guess in either order, and takes its place in the tree" {
	graph guess 'adapter|H-1|desc=ubuntu HCA-1|dev=HCA-1|host=ubuntu|host_from=desc' 'host|ubuntu' \
		'member|leaf|host|ubuntu' 'virtual|leaf'
	for source in hwloc map; do
		graph known "adapter|H-1|dev=mlx5_0|host=n|host_from=$source" 'host|n'
		for order in 'guess known' 'known guess'; do
			merges_to "$order" "adapter|H-1|desc=ubuntu HCA-1|dev=mlx5_0|host=n|host_from=$source" \
				'host|n' 'member|leaf|host|n' 'virtual|leaf'
			same "$stderr" 'graph-merge: note: names from descriptions gave way to better ones: ubuntu'
		done
	done
}

@test "graph-merge: a guessed host stays while it has another adapter, or tags" {
	graph a 'adapter|H-1|host=a|host_from=desc' 'adapter|H-2|host=a|host_from=desc' \
		'adapter|H-3|host=b|host_from=desc' 'host|a' 'host|b|cores=4'
	graph b 'adapter|H-1|host=c' 'adapter|H-3|host=c'
	merges_to 'b a' 'adapter|H-1|host=c' 'adapter|H-2|host=a|host_from=desc' 'adapter|H-3|host=c' \
		'host|a' 'host|b|cores=4'
}

@test "graph-merge: an adapter on two hosts goes to the later, with a warning" {
	graph a 'adapter|H-1|host=a|host_from=desc' 'host|a'
	graph b 'adapter|H-1|host=b|host_from=desc' 'host|b'
	merges_to 'a b' 'adapter|H-1|host=b|host_from=desc' 'host|b'
	refused 'adapters on two hosts (1): H-1 stays on b and not on a' graph-merge --strict a b
}

@test "graph-merge: of two cables on one port the later stays, with a warning" {
	graph a 'link|S-1|1|S-2|1' 'link|S-1|2|S-1|3' 'switch|S-1' 'switch|S-2'
	graph b 'link|S-1|4|S-2|1'
	merges_to 'a b' 'link|S-1|2|S-1|3' 'link|S-1|4|S-2|1' 'switch|S-1' 'switch|S-2'
	holds "$stderr" 'ports with two cables (1): S-2 port 1 leads to S-1 port 4 and not to S-1 port 1'
}

@test "graph-merge: a later table replaces all of a switch's routes" {
	graph a 'route|S-1|1|lids=1-2' 'route|S-1|2|lids=3' 'route|S-2|1|lids=1' 'switch|S-1' 'switch|S-2'
	graph b 'route|S-1|1|lids=1-3'
	merges_to 'a b' 'route|S-1|1|lids=1-3' 'route|S-2|1|lids=1' 'switch|S-1' 'switch|S-2'
}

@test "graph-merge: the later tree places a host, under as many leaves as it likes" {
	graph a 'host|n' 'member|x|host|n' 'virtual|x'
	graph b 'host|n' 'member|y|host|n' 'member|z|host|n' 'virtual|y' 'virtual|z'
	merges_to 'a b' 'host|n' 'member|y|host|n' 'member|z|host|n' 'virtual|x' 'virtual|y' 'virtual|z'
	holds "$stderr" 'a later tree places elsewhere (1): n of x'
}

@test "graph-merge: a LID that differs gets a note" {
	graph a 'adapter|H-1' 'port|H-1|1|guid=2|lid=5'
	graph b 'adapter|H-1' 'port|H-1|1|guid=2|lid=6'
	merges_to 'a b' 'adapter|H-1' 'port|H-1|1|guid=2|lid=6'
	holds "$stderr" 'note: 1 port changed LID'
}

@test "graph-merge: a cut graph is refused among whole ones" {
	graph a 'host|a'
	head -n 2 a >cut.graph
	refused 'cut short' graph-merge a cut.graph a
}

@test "graph-merge: a guessed host goes even where it has a rank or netloc's partitions" {
	graph guess 'adapter|H-1|host=ubuntu|host_from=desc' 'host|ubuntu|netloc_partitions=ubuntu|rank=0'
	graph known 'adapter|H-1|host=n|host_from=hwloc' 'host|n'
	merges_to 'guess known' 'adapter|H-1|host=n|host_from=hwloc' 'host|n'
}

@test "graph-merge joins a switch that is known by the GUID of its port 0" {
	tabs >scan <<<'switch|S-0000000000000a00|desc=leaf1|guid=0000000000000a01'
	tabs >counters <<<$'switch|S-0000000000000a01\nport|S-0000000000000a01|7|count_link_downed=3'
	for order in 'scan counters' 'counters scan'; do
		read -ra files <<<"$order"
		same "$(graph-merge --strict "${files[@]}" | grep -v graph/1 | tr '\t' '|')" 'port|S-0000000000000a00|7|count_link_downed=3
switch|S-0000000000000a00|desc=leaf1|guid=0000000000000a01'
	done
}
