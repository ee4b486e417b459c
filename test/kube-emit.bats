#!/usr/bin/env bats
# kube-emit, with a file for the cluster. unit/labels.c has random trees, kube-apiserver.bats a server.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers
load kube

# tree LINE...: the graph of these lines of topology.conf, less their "SwitchName=".
tree() { printf 'SwitchName=%s\n' "$@" | topoconf2graph; }

# Three leaves of four nodes in two levels, and one leaf directly under the root.
ragged() {
	tree 'a Nodes=cn[01-04]' 'b Nodes=cn[05-08]' 'c Nodes=cn[09-12]' 'd Nodes=cn[13-16]' \
		'core Switches=a,b,c' 'top Switches=core,d'
}

# start: reads the fabric's graph, and makes a cluster of its hosts.
start() {
	cat >fabric.graph
	hosts_of fabric.graph | mknodes >cluster.json
}

emit() { kube-emit --cluster cluster.json "$@"; }
label() { emit "$@" | apply cluster.json; }

# The first node of each run of nodes with the same labels.
runs() { places cluster.json | uniq -f 1; }

# domains SIZE [COUNT]: tags cn01 to cnCOUNT with an NVLink domain for each SIZE of them.
domains() {
	seq "${2:-16}" | awk -v size="$1" '{
		printf "host\tcn%02d\tnvlink=11111111-aaaa-4bbb-8ccc-%012d.1\n", $1, int(($1 - 1) / size) }'
}

levels() { jq -r '(.items[]? // .) | [.metadata.name, (.spec.levels[].nodeLabel | sub(".*/"; ""))] | join(" ")'; }

@test "every node gets every tier, and a ragged tree repeats the lower switch" {
	ragged | start
	label fabric.graph
	same "$(runs)" $'cn01 a core top\ncn05 b core top\ncn09 c core top\ncn13 d d top'
}

@test "the output has only names, uids and our labels, and no host that is not a node" {
	ragged >fabric.graph
	printf '%s\n' 'cn01 site/row=1' master | mknodes >cluster.json
	run -0 --separate-stderr emit fabric.graph
	same "$(jq -c . <<<"$output")" "$(jq -c . <<-'END'
		{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "Node", "metadata": {
		"name": "cn01", "uid": "5f0c1e7a-0000-4000-8000-000000000001",
		"labels": {"topopipe/tier-0": "a", "topopipe/tier-1": "core", "topopipe/tier-2": "top"}}}]}
	END
	)"
	holds "$stderr" 'not nodes (15): cn[02-16]'
	holds "$stderr" 'nodes that the fabric lacks (1): master'
}

@test "hosts match nodes whatever their case, domain, -ib ending and zeros, or by --rename" {
	tree 'a Nodes=GPU01,gpu02-ib,gpu3,odd' >fabric.graph
	printf '%s.cluster.example\n' gpu0{1..4} | mknodes >cluster.json
	same "$(emit -q fabric.graph | places | wc -l)" 3
	same "$(emit --strict --rename <(echo odd gpu04) fabric.graph | places | wc -l)" 4
}

@test "values get numbers where names do not sort, and a later leaf gets one in between" {
	tree 'leaf9 Nodes=cn[01-04]' 'leaf10 Nodes=cn[09-12]' 'top Switches=leaf[9-10]' | start
	label fabric.graph
	same "$(runs)" $'cn01 001-leaf9 001-top\ncn09 002-leaf10 001-top'
	{ places cluster.json | awk '{ print $1, "topopipe/tier-0=" $2, "topopipe/tier-1=" $3 }'; printf '%s\n' cn00 cn05 cn20; } |
		sort | mknodes >more.json
	mv more.json cluster.json
	tree 'z Nodes=cn00' 'leaf9 Nodes=cn[01-04]' 'y Nodes=cn05' 'leaf10 Nodes=cn[09-12]' 'a Nodes=cn20' \
		'top Switches=leaf[9-10],a,y,z' | label
	same "$(runs | cut -d ' ' -f 2 | paste -sd ' ')" '000001-z 001-leaf9 001001-y 002-leaf10 003-a'
}

@test "the values of over a thousand leaves sort in the tree's order" {
	{ seq 1100 | sed 's/.*/SwitchName=leaf& Nodes=cn&/'; echo 'SwitchName=top Switches=leaf[1-1100]'; } |
		topoconf2graph | start
	emit fabric.graph | places | cut -d ' ' -f 2 >values
	same "$(wc -l <values)" 1100
	sort -cu values
}

@test "names are kept from the cluster, and --rename wins over them" {
	ragged | start
	label --rename <(printf '%s\n' 'a rack1' 'core hall') fabric.graph
	cp cluster.json before.json
	label fabric.graph
	cmp before.json cluster.json
	label --rename <(printf '%s\n' 'rack1 first' 'b second') fabric.graph
	same "$(runs | head -n 2)" $'cn01 first hall top\ncn05 second hall top'
}

@test "nodes that the scan missed keep their labels, also a whole leaf and a whole pod" {
	ragged | start
	label fabric.graph
	emit fabric.graph >expected
	for off in cn01 'cn[13-16]' 'cn[01-12]' 'cn[02-16]'; do
		graph-select --drop-hosts "$off" fabric.graph | emit 2>errors | cmp - expected
		holds "$(<errors)" "$off; they keep their last known place"
	done
}

@test "if one of a leaf's two nodes moves to a new leaf, the other keeps its labels" {
	tree 'z Nodes=cn[1-2]' 'y Nodes=cn[3-9]' 'top Switches=y,z' | start
	label fabric.graph
	tree 'x Nodes=cn1' 'z Nodes=cn2' 'y Nodes=cn[3-9]' 'top Switches=x,y,z' | label --force
	same "$(runs | sed -n 2p)" 'cn2 001-z 001-top'
}

@test "the depth grows with a warning, never shrinks by itself, and shrinks by --levels" {
	ragged | start
	tree 'a Nodes=cn[01-04]' 'b Nodes=cn[05-08]' 'c Nodes=cn[09-12]' 'd Nodes=cn[13-16]' 'top Switches=a,b,c,d' >flat.graph
	label --strict flat.graph
	label fabric.graph 2>errors
	holds "$(<errors)" "from 'tier-1 tier-0' to 'tier-2 tier-1 tier-0'; Kueue's Topology has to be made again"
	label --strict --force flat.graph
	same "$(runs | awk '{ print NF }' | uniq)" 4
	same "$(emit --format kueue flat.graph | levels)" 'fabric tier-2 tier-1 tier-0 hostname'
	label --levels 2 fabric.graph 2>errors
	holds "$(<errors)" 'has to be made again'
	same "$(runs | cut -d ' ' -f 2- | paste -sd ,)" 'a top,b top,c top,d top'
	label -q --levels 1 fabric.graph
	same "$(runs)" 'cn01 top'
}

@test "a scan that moves more than a tenth of the nodes is refused, in every format" {
	ragged | start
	label fabric.graph
	emit -q --format slinky fabric.graph | apply cluster.json
	sed 's/^member\ta\thost\tcn01$/member\tb\thost\tcn01/' fabric.graph >one.graph
	sed 's/^member\tc\thost\tcn09$/member\tb\thost\tcn09/' one.graph >two.graph
	for format in labels kueue kai slinky; do
		emit -q --format $format -o out one.graph
		refused '2 of 16 nodes' emit --format $format two.graph
		holds "$stderr" 'cn[01,09]; if the scan is right, give --force'
		refused '1 of 16 nodes' emit --format $format --max-change 5% one.graph
		emit -q --format $format -o out --max-change 13 two.graph
		emit -q --format $format -o out --force two.graph
	done
}

@test "a scan that splits or flattens the tree is refused" {
	ragged | start
	label fabric.graph
	leaves=('a Nodes=cn[01-04]' 'b Nodes=cn[05-08]' 'c Nodes=cn[09-12]' 'd Nodes=cn[13-16]')
	refused 'would be split' emit <(tree "${leaves[@]}")
	refused 'would be flattened' emit <(tree "${leaves[@]}" 'top Switches=a,b,c,d')
}

@test "labels that were applied only in part are completed" {
	ragged | start
	emit fabric.graph >expected
	jq '.items |= .[:6] | .items[0].metadata.labels |= del(.["topopipe/tier-1"])' expected | apply cluster.json
	emit --strict fabric.graph | cmp - expected
}

@test "a failed stage, an empty cluster, other nodes and a node with no uid write nothing" {
	ragged | start
	refused 'empty input' emit /dev/null
	refused 'empty input' kube-emit --cluster /dev/null fabric.graph
	refused 'cut' emit <(head -n 5 fabric.graph)
	refused 'the graph has no hosts' emit <(printf 'begin\tgraph/1\nend\tgraph/1\n')
	refused 'no node has a place' emit <(printf 'host\tcn01\n')
	refused 'the list has no nodes' kube-emit --cluster <(mknodes /dev/null) fabric.graph
	refused 'the cluster has gpu1; pair them with --rename' kube-emit --cluster <(mknodes <<<gpu1) fabric.graph
	refused 'cn02 has no uid' kube-emit --cluster <(jq 'del(.items[1].metadata.uid)' cluster.json) fabric.graph
}

@test "an option works or is refused" {
	ragged | start
	refused 'give --cluster' kube-emit fabric.graph
	refused 'both come from standard input' kube-emit --cluster - <fabric.graph
	refused 'slinky' emit --format yaml fabric.graph
	refused 'topograph' emit --keys aws fabric.graph
	refused 'max-change' emit --max-change 10%junk fabric.graph
	for option in --previous=x --nodes=x --topology=x --block-by=x --with-block; do
		refused 'need --format slinky' emit $option fabric.graph
	done
	for option in --keys=topograph --levels=2; do
		refused 'not for --format slinky' emit --format slinky $option fabric.graph
	done
	kube-emit --cluster - fabric.graph <cluster.json | cmp - <(emit fabric.graph)
}

@test "--keys topograph writes topograph's keys, and keeps its values" {
	ragged | start
	hosts_of fabric.graph | sed '1,4s/$/ fabric.topograph.run\/tier-0=S-1234/' | mknodes >cluster.json
	same "$(emit -q --keys topograph --tags <(domains 4) fabric.graph | jq -c '.items[0].metadata.labels | to_entries[0, 3] | [.[]]')" \
		$'["fabric.topograph.run/tier-0","S-1234"]\n["accelerator.topograph.run/domain","nvlink-cn01"]'
}

@test "whatever a switch or domain is called, its value is valid and its own" {
	awkward_graph | start
	emit fabric.graph >out
	same "$(jq -c '[.items[].metadata.labels | keys] | unique' out)" '[["topopipe/nvlink","topopipe/tier-0","topopipe/tier-1"]]'
	same "$(jq -r '.items[].metadata.labels[]' out | grep -Evx '[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?')" ''
	for key in nvlink tier-0; do
		same "$(jq "[.items[].metadata.labels[\"topopipe/$key\"]] | unique | length" out)" 15
	done
	apply cluster.json <out
	emit fabric.graph | cmp - out
}

@test "a domain keeps its value through a new UUID, a silent tray and a scan with no tags" {
	ragged | start
	label --tags <(domains 2) fabric.graph
	same "$(runs | head -n 2)" $'cn01 nvlink-cn01 a core top\ncn03 nvlink-cn03 a core top'
	emit fabric.graph >expected
	same "$(places expected)" "$(places cluster.json)"
	emit --tags <(domains 2 | sed '1d; s/=1111/=2222/') fabric.graph | cmp - expected
	emit -q <(domains 2) | cmp - expected
}

@test "where the graph has no domains, the GPU operator's are read, and never written" {
	ragged | start
	domains 8 | sed 's/^host\t//; s/\tnvlink=/ nvidia.com\/gpu.clique=/
		$s/=.*/=00000000-0000-0000-0000-000000000000.0/' | mknodes >cluster.json
	emit fabric.graph >out
	same "$(places out | sed -n '1p; 9p; $p')" $'cn01 nvlink-cn01 a core top\ncn09 nvlink-cn09 c core top\ncn16 d d top'
	lacks "$(<out)" nvidia
}

@test "domains are a level of the Topology where they nest, and otherwise a Topology of their own" {
	ragged | start
	topology() { emit --format kueue --tags <(domains "$@") fabric.graph | levels; }
	same "$(topology 2)" 'fabric tier-2 tier-1 tier-0 nvlink hostname'
	same "$(topology 4)" 'fabric tier-2 tier-1 tier-0 nvlink hostname'
	same "$(topology 12)" 'fabric tier-2 tier-1 nvlink tier-0 hostname'
	same "$(topology 16)" 'fabric tier-2 nvlink tier-1 tier-0 hostname'
	same "$(topology 6)" $'fabric tier-2 tier-1 tier-0 hostname\nnvlink nvlink hostname'
	same "$(topology 4 12)" $'fabric tier-2 tier-1 tier-0 hostname\nnvlink nvlink hostname'
	same "$(domains 4 | emit --format kueue | levels)" 'nvlink nvlink hostname'
	label fabric.graph
	label --tags <(domains 4) fabric.graph 2>errors
	holds "$(<errors)" "to 'tier-2 tier-1 tier-0 nvlink'; Kueue's Topology has to be made again"
}

@test "KAI's Topology is Kueue's under another API, and neither has over 16 levels" {
	ragged | start
	same "$(emit --format kai fabric.graph)" \
		"$(emit --format kueue fabric.graph | sed 's,kueue.x-k8s.io/v1beta2,kai.scheduler/v1alpha1,')"
	for i in {0..15}; do
		echo "SwitchName=leaf$i Nodes=cn$i"
		((i == 0)) || echo "SwitchName=up$i Switches=leaf$i,up$((i - 1))"
	done | sed 's/up0/leaf0/' | topoconf2graph | start
	refused 'at most 16 levels, and this one would have 17' emit --format kueue fabric.graph
	same "$(emit --format kueue --levels 15 fabric.graph | jq '.spec.levels | length')" 16
}

# specs FILE: for each node of a topology.yaml, what its Topology= would be.
specs() {
	sed -n 's/^- topology: "\(.*\)"$/\1/p' "$1" | while read -r entry; do
		topoconf2graph -q --topology "$entry" "$1" | awk -F '\t' -v entry="$entry" '
			$1 == "member" && $2 != "unplaced" { parent[$3, $4] = $2; if ($3 == "host") hosts[$4] }
			END {
				for (host in hosts) {
					path = ""
					for (at = parent["host", host]; at != ""; at = parent["virtual", at])
						path = ":" at path
					print host, entry path
				}
			}'
	done | awk '{ spec[$1] = spec[$1] "," $2 } END { for (host in spec) print host, substr(spec[host], 2) }' | sort
}

annotations() { jq -r '.items[].metadata | "\(.name) \(.annotations["topology.slinky.slurm.net/spec"])"'; }

@test "Slinky's annotation has each node's place in every entry of topoconf-emit's file" {
	ragged | start
	domains 4 12 | sed 's/$/\tpod=p/' >domains.graph
	topoconf-emit -o old.yaml --rename <(echo a kept) fabric.graph
	while read -ra options; do
		topoconf-emit -q -o topology.yaml "${options[@]}" fabric.graph
		same "$(emit -q --format slinky "${options[@]}" fabric.graph | annotations)" "$(specs topology.yaml)"
	done <<-'END'
		--topology ib
		--with-block
		--tags domains.graph --block-by nvlink
		--tags domains.graph --block-by nvlink --with-block
		--tags domains.graph --block-by nvlink,pod
		--nodes cn[01-08]
		--previous old.yaml
	END
	holds "$(specs topology.yaml)" 'cn01 default:top:core:kept'
}

@test "Slinky: a node that the scan missed is left as it is, and the labels' manager is warned off" {
	ragged | start
	label fabric.graph
	graph-select --drop-hosts cn01 fabric.graph | emit --format slinky >out 2>errors
	same "$(jq -c '.items[0].metadata | [.name, keys]' out)" '["cn02",["annotations","name","uid"]]'
	holds "$(<errors)" 'cn01; they keep the annotation that they have'
	holds "$(<errors)" '--field-manager=topopipe-slinky'
}

# round_trip DUMP: the labels give topoconf-emit's groups, and a second run gives the same labels.
round_trip() {
	ib2graph -q "$1" | start
	emit fabric.graph >labels.json
	same "$(kube2graph -q labels.json | groups)" "$(groups fabric.graph)"
	kube-emit --cluster labels.json fabric.graph | cmp - labels.json
}

@test "kube2graph gives the groups back: trees, rails, islands and a torus" {
	for shape in 'tree pods=3' 'tree rails=4' 'tree copies=2' 'torus sizes=5x4x3'; do
		# shellcheck disable=SC2086
		round_trip <(shape $shape | mkdump)
	done
}

@test "kube2graph gives the groups back: every invented kind of fabric, and every real dump" {
	need_shared
	for kind in $("$SHARED/tools/mkfabric" --help | grep -om 1 '{.*}' | tr '{,}' ' '); do
		echo "$kind"
		[[ $kind == @(large|huge) && -z ${ALL_SIZES:-} ]] || round_trip <("$SHARED/tools/mkfabric" "$kind")
	done
	for dump in "$SHARED"/corpus/ibnetdiscover/*.{topo,ports}; do
		echo "$dump"
		if ib2topoconf -q -o /dev/null "$dump"; then round_trip "$dump"; fi
	done
}
