#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers
load kube

LAYER=topology.k8s.aws/network-node-layer

# labelled LINE...: a list of nodes, from lines of "NAME VALUE..." from the leaf up, where - is none.
labelled() {
	printf '%s\n' "$@" | awk '{
		for (i = 2; i <= NF; i++)
			$i = $i == "-" ? "" : "topopipe/tier-" (i - 2) "=" $i
	} 1' | mknodes
}

conf() { topoconf-emit -q --no-comments --order tree | sed '1d; s/^SwitchName=//'; }

@test "our labels give the tree, without their numbers and repeats, and the GPU operator's domains" {
	kube2graph -q -o graph "$FIXTURES/kube/labelled.json"
	same "$(conf <graph)" "$(printf '%s\n' 'leaf1 Nodes=cn[1-2]' 'leaf2 Nodes=cn[3-4]' 'pod-hosts Nodes=cn7' \
		'leaf3 Nodes=cn[5-6]' 'unplaced Nodes=cn8' 'pod Switches=leaf[1-2],pod-hosts' 'top Switches=leaf3,pod')"
	same "$(grep -P '^host\tcn[67]' graph)" "$(tabs <<<$'host|cn6|nvlink=11111111-aaaa-4bbb-8ccc-000000000003.1\nhost|cn7')"
}

@test "topograph's labels give one tree, also where it is ragged" {
	kube2graph -q -o graph "$FIXTURES/kube/topograph.json"
	same "$(conf <graph | tail -n 2)" $'spine Switches=a,b\ncore Switches=c,d,spine'
	holds "$(<graph)" $'cn3\tnvlink=d1'
}

@test "a cloud's labels give one tree by --tiers, and names lose their domain unless it is kept" {
	keys=$LAYER-3,$LAYER-2,$LAYER-1
	same "$(kube2graph --strict --tiers "$keys" "$FIXTURES/kube/cloud.json" | conf | tail -n 4)" \
		"$(printf '%s\n' 'nn-c4 Nodes=ip-10-0-0-5' 'nn-b1 Switches=nn-c[1-2]' 'nn-a1 Switches=nn-b1,nn-c3' 'top Switches=nn-a1,nn-c4')"
	holds "$(kube2graph --keep-domain --tiers "$keys" "$FIXTURES/kube/cloud.json")" $'host\tip-10-0-0-5.ec2.internal\n'
	same "$(labelled '10.0.0.1 a' 'cn1 a' 'cn1.example a' | kube2graph | grep -c ^host)" 3
}

@test "with --tiers, a value that repeats under two parents is two switches" {
	printf '%s\n' 'n1 rack=r1 row=a' 'n2 rack=r2 row=a' 'n3 rack=r1 row=b' 'n4 rack=r2 row=b' | mknodes >nodes.json
	same "$(kube2graph --strict --tiers rack,row nodes.json | groups)" "$(printf ' %s\n' n1 'n1 n2' 'n1 n2 n3 n4' n2 n3 'n3 n4' n4)"
}

@test "a node that lacks some tiers is placed as far as is known, with a warning" {
	labelled 'n1 a - -' 'n2 a p top' 'n3 b p -' 'n4 - p -' 'n5 c - top' 'n6 - - -' >nodes.json
	run -0 --separate-stderr kube2graph nodes.json
	same "$(conf <<<"$output" | sort)" "$(printf '%s\n' 'a Nodes=n[1-2]' 'b Nodes=n3' 'c Nodes=n5' \
		'p Switches=a,b,p-hosts' 'p-hosts Nodes=n4' 'top Switches=c,p' 'unplaced Nodes=n6')"
	holds "$stderr" 'nodes that lack some tiers (4): n[1,3-5]'
	holds "$stderr" 'nodes that have no tiers (1): n6'
}

@test "a leaf whose nodes disagree stands where most of them say, with a warning" {
	run -0 --separate-stderr kube2graph <(labelled 'n1 a q' 'n2 a p' 'n3 a p' 'n4 b p' 'n5 c q' 'n6 d q')
	same "$(conf <<<"$output" | tail -n 2)" $'p Switches=a,b\nq Switches=c,d'
	holds "$stderr" "differ from their neighbours' (1): n1"
}

@test "separate trees stay separate, with a note, unless --one-root is given" {
	labelled 'n1 top' 'n2 unplaced' >nodes.json
	run -0 --separate-stderr kube2graph nodes.json
	holds "$stderr" 'the tree has 2 roots'
	same "$(kube2graph --one-root nodes.json | groups)" $' n1\n n1 n2\n n2'
}

@test "domains alone give blocks" {
	for i in 1 2 3 4; do echo "gb$i nvidia.com/gpu.clique=11111111-aaaa-4bbb-8ccc-00000000000$((i / 3)).1"; done | mknodes >nodes.json
	same "$(kube2graph --strict nodes.json | topoconf-emit --format block --block-by nvlink | grep -o 'Nodes=.*')" \
		$'Nodes=gb[1-2]\nNodes=gb[3-4]'
}

@test "graph-diff finds no difference between labels and their cabling, and names a node that moved" {
	shape tree pods=2 | sed 's/^cn/CN/' | cabled >fabric.graph
	hosts_of fabric.graph | sed 's/$/.example/' | mknodes >cluster.json
	kube-emit --cluster cluster.json fabric.graph | kube2graph -o labels.graph
	graph-diff labels.graph fabric.graph
	shape tree pods=2 | sed 's/^cn/CN/; /CN0001/s/leaf.*/leaf-2-1-1/' | cabled >moved.graph
	run -1 graph-diff labels.graph moved.graph
	holds "${output,,}" cn0001
	lacks "$output" cable
}

@test "a list gives the same graph however it was saved" {
	labelled 'n1 a top' 'n2 b top' 'n3 b top' >clean.json
	kube2graph -o expected clean.json
	check() { kube2graph "$@" | cmp - expected; }
	sed 's/$/\r/' clean.json | check --strict
	{ printf '\xef\xbb\xbf'; cat clean.json; } | check --strict
	jq -cj . clean.json | check --strict
	jq '.items[]' clean.json | check --strict
	jq '{kind: "NodeList", metadata, items: (.items | reverse | map(del(.kind)))}' clean.json | check --strict
	jq '.items[0].status = {size: 1e300, note: "\u0000 é"}' clean.json | check --strict
	check --strict <(jq '.items[0]' clean.json) <(jq '.items |= .[1:]' clean.json)
	{ echo '[root@login ~]# kubectl get nodes -o json'; cat clean.json; echo '[root@login ~]#'; } | check 2>errors
	holds "$(<errors)" 'text around their JSON'
}

@test "a list on one line may be longer than a line of text may" {
	seq -f 'n%g topopipe/tier-0=a' 1300 | mknodes -v full=1 | tr -d '\n' >nodes.json
	(($(wc -c <nodes.json) > 17000000))
	same "$(kube2graph nodes.json | grep -c ^host)" 1300
}

@test "a list that is cut anywhere is refused" {
	labelled 'n1 a' 'n2 b' | jq -cj . >nodes.json
	for ((size = 1; size < $(wc -c <nodes.json); size += size < 40 || size > 370 ? 1 : 7)); do
		head -c $size nodes.json >cut.json
		refused 'the JSON is cut short' kube2graph cut.json
	done
}

@test "bad JSON is refused with its line" {
	labelled 'n1 a' 'n2 b' >nodes.json
	line=$(grep -n '"name": "n2"' nodes.json | cut -d : -f 1)
	refused ":$line: bad JSON" kube2graph <(sed 's/"name": "n2"/"name" "n2"/' nodes.json)
	refused 'bad JSON' kube2graph <(sed 's/"n2"/"n\xff"/' nodes.json)
	refused "bad JSON: ']' expected" kube2graph <(sed 's/^        },/}/' nodes.json)
	refused 'text follows its end' kube2graph <(sed '$s/$/}/' nodes.json)
	refused 'bad JSON' kube2graph <(echo '{"items": [{"metadata": {"name": "a"}},]}')
	refused 'bad JSON' kube2graph <(printf '{"items": [%s]}' "$(head -c 100000 /dev/zero | tr '\0' '[')")
	refused 'iconv' kube2graph <(iconv -t UTF-16 nodes.json)
	refused 'iconv' kube2graph <(iconv -t UTF-16LE nodes.json)
}

@test "what is not a whole list of nodes is refused, saying what it is" {
	labelled 'n1 a' 'n2 b' >nodes.json
	edited() { kube2graph <(jq "$1" nodes.json); }
	refused 'this is a Pod' edited '.items[1].kind = "Pod"'
	refused 'this is a Status' edited '{kind: "Status", message: "forbidden"}'
	refused 'no valid name' edited '.items[1] = 7'
	refused 'n1 is listed twice' edited '.items += .items'
	refused 'not a string' edited '.items[0].metadata.labels["topopipe/tier-0"] = 1'
	refused 'only one page' edited '.metadata.continue = "abc"'
	refused 'has no nodes' edited '.items = []'
	refused "is not the output of 'kubectl get nodes -o json'" edited '{}'
	refused 'lldp2graph' edited '{lldp: []}'
	refused 'kubectl get nodes -o json | kube2graph' kube2graph <(printf 'apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Node\n')
	refused 'kubectl get nodes -o json | kube2graph' kube2graph <(echo 'NAME   STATUS   ROLES   AGE   VERSION')
	refused 'read it with kube2graph' topoconf-emit nodes.json
}

@test "labels that say nothing, and keys that no node has, are refused" {
	refused 'name the keys that tell' kube2graph "$FIXTURES/kube/cloud.json"
	refused 'no node has the label rack' kube2graph --tiers "$LAYER-3,rack" "$FIXTURES/kube/cloud.json"
	for keys in '' 'a,' a,a a=b "$(seq -s , 33)"; do
		refused '--tiers needs' kube2graph --tiers "$keys" "$FIXTURES/kube/cloud.json"
	done
}

@test "input past a limit is refused in little memory" {
	[[ -n ${SANITIZED:-} ]] || ulimit -v 262144
	endless() { { printf '%s' "$1"; yes "$2"; } 2>/dev/null | kube2graph; return "${PIPESTATUS[1]}"; }
	refused 'past the limit of 2 MiB' endless '{"items": [{"a": [' '"some text",'
	refused 'past the limit of 2 MiB' endless '{"items": [{"a": [' '{},'
	refused 'past the limit of 1 GiB' endless '{"items": [' "$(printf '%999s' '')"
	refused 'past the limit of 200,000 nodes' kube2graph <(echo '{"items": ['; seq -f '{"metadata": {"name": "n%g"}},' 200001)
}
