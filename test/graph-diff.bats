#!/usr/bin/env bats
load helpers

# Three leaves of four hosts, each with two cables to each of two spines.
two_level() {
	local leaf host
	for leaf in 1 2 3; do
		echo "leaf$leaf spine1 2"
		echo "leaf$leaf spine2 2"
	done
	for host in 0 1 2 3 4 5 6 7 8 9 10 11; do
		echo "cn$((host + 1)):mlx5_0 leaf$((host / 4 + 1))"
	done
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	two_level | mkdump | ib2graph -o old.graph
}

# id NAME: the ID of the first switch or adapter whose description has that word.
id() { awk -F '\t' -v name="$1" '$3 ~ "[=;]" name "($|[ :])" { print $2; exit }' old.graph; }

# changes: what differs between old.graph and standard input, less the IDs in brackets.
changes() {
	local status=0
	graph-diff -q old.graph - "$@" >changes.txt || status=$?
	sed 's/ ([HS]-[0-9a-f]*)//g' changes.txt
	((status == 1))
}

# replug NAME PORT NAME PORT: moves the plug that is in one port to another.
replug() { sed "/^link/s/\t$(id "$1")\t$2\t/\t$(id "$3")\t$4\t/"; }

# without PATTERN...: the graph less the devices and hosts that match.
without() {
	local IFS='|'
	awk -F '\t' -v gone="$*" 'NR == FNR { if (/^(switch|adapter)/ && $3 ~ gone) ids[$2]; next }
		!($2 in ids) && !($4 in ids) && !(/^host/ && $2 " " ~ gone)' old.graph old.graph
}

SAME="Slurm's tree does not change"

@test "graph-diff: the same fabric is silent, in any order and with other LIDs" {
	sed 's/lid=/lid=1/' old.graph | sort -r >new.graph
	run graph-diff old.graph new.graph
	same "$status $output" '0 '
}

@test "graph-diff: --lids reports LIDs" {
	same "$(sed -E 's/lid=(1|6)\t/lid=9\1\t/' old.graph | changes --lids)" "LID changed: cn1 mlx5_0 port 1 from 6 to 96
LID changed: leaf1 from 1 to 91
$SAME"
}

@test "graph-diff: different forms of one dump are the same fabric" {
	need_shared
	ib2graph -q -o old.graph "$SHARED/samples/ibnetdiscover.txt"
	for form in ibnetdiscover-ports iblinkinfo ibnetdiscover-grouping; do
		ib2graph -q "$SHARED/samples/$form.txt" | graph-diff old.graph -
	done
}

@test "graph-diff: a dead spine is one line, and leaves the tree alone" {
	run graph-diff old.graph <(without spine2)
	same "$status $output" "1 switch gone: spine2 ($(id spine2)), with 6 cables
$SAME"
}

@test "graph-diff: a dead leaf takes its hosts and cables into its line" {
	holds "$(without leaf3 'cn(9|1[012]) ' | changes)" "switch gone: leaf3, with 8 cables and hosts cn[9-12]
Slurm's tree changes: it loses cn[9-12]"
}

@test "graph-diff: a host that keeps its record and no cable has gone with its switch" {
	holds "$(without leaf3 | changes)" 'switch gone: leaf3, with 8 cables and hosts cn[9-12]'
}

@test "graph-diff: a rack's rails that go together are one line, and one rail alone loses no host" {
	ib2graph -q -o old.graph "$ROOT/pipelines/examples/fabric.txt"
	same "$(without rack4- 'cn0(2[5-9]|3[0-2]) ' | changes | sed '$d')" \
		'switch gone: rack4-rail[0-3] (4 switches), with 64 cables and hosts cn[025-032]'
	same "$(without rack1-rail2 | changes)" "switch gone: rack1-rail2, with 16 cables; cn[001-008] lost a cable
$SAME"
}

@test "graph-diff: what is gone one way is added the other" {
	cp old.graph new.graph
	without leaf3 'cn(9|1[012]|1|2) ' | grep -vP "^link\t$(id leaf1)\t1\t" >less.graph
	mv less.graph old.graph
	holds "$(changes <new.graph)" "switch added: leaf3, with 8 cables and hosts cn[9-12]
host added: cn[1-2] on leaf1 ports 5-6
cable added: leaf1 port 1 to spine1 port 1
Slurm's tree changes: it gains cn[1-2,9-12]"
}

@test "graph-diff: hosts that are off share a line for each leaf" {
	same "$(without 'cn[125] ' | changes)" "host gone: cn5 from leaf2 port 5
host gone: cn[1-2] from leaf1 ports 5-6
Slurm's tree changes: it loses cn[1-2,5]"
}

@test "graph-diff: a replaced switch is one line, also with its cables in other ports" {
	same "$(replug spine1 1 spine1 30 <old.graph | sed "s/$(id spine1)/S-00000000000000aa/" | changes)" \
		"switch replaced: spine1 by spine1
$SAME"
	holds "$(cat changes.txt)" "($(id spine1)) by spine1 (S-00000000000000aa)"
}

@test "graph-diff: new hardware throughout is replaced, not gone" {
	two_level | mkdump -v seed=5 | ib2graph | changes >found.txt
	same "$(cut -d: -f1 found.txt | grep -v Slurm | uniq -c | squeeze)" "5 switch replaced
12 adapter replaced"
}

@test "graph-diff: a renamed leaf renames its virtual switch" {
	holds "$(sed 's/desc=leaf2/desc=rack9/' old.graph | changes)" \
		"switch renamed: $(id leaf2) from \"leaf2\" to \"rack9\"
Slurm's tree changes: it renames leaf2"
}

@test "graph-diff: a leaf that goes to another pod has moved" {
	ib2graph -q -o old.graph "$ROOT/pipelines/examples/fabric.txt"
	awk -F '\t' -v OFS='\t' -v leaf="$(id rack1-rail2)" -v spine="$(id spine-b1)" \
		'$1 == "link" && $2 == leaf { $4 = spine; $5 = 100 + $3 } 1' old.graph | changes >found.txt
	same "$(sed '$d' found.txt)" \
		'switch moved: rack1-rail2 from spine-a[1-4] (4 switches) to spine-b1 ports 109-116'
}

@test "graph-diff: a host on another leaf has moved, and regroups both leaves" {
	same "$(replug leaf1 5 leaf2 20 <old.graph | changes)" "host moved: cn1 from leaf1 port 5 to leaf2 port 20
Slurm's tree changes: it regroups leaf[1-2]"
}

@test "graph-diff: hosts that trade names have moved to each other's ports" {
	same "$(two_level | sed 's/^cn1:/cn5:/; t; s/^cn5:/cn1:/' | cabled | changes | grep moved)" \
		'host moved: cn1 from leaf1 port 5 to leaf2 port 5
host moved: cn5 from leaf2 port 5 to leaf1 port 5'
}

@test "graph-diff: a host in another port of its leaf is a moved cable" {
	same "$(replug leaf1 5 leaf1 20 <old.graph | changes)" \
		"cable moved: cn1 mlx5_0 port 1 from leaf1 port 5 to leaf1 port 20
$SAME"
}

@test "graph-diff: a host is renamed where its adapter stays" {
	same "$(sed 's/cn3\b/gpu3/g' old.graph | changes)" "host renamed: cn3 to gpu3
Slurm's tree changes: it loses cn3; gains gpu3"
}

@test "graph-diff: an adapter that forgets its host's name is no dead host" {
	same "$(sed '/^host\tcn3$/d; s/\thost=cn3\t/\t/' old.graph | changes)" \
		"adapter renamed: cn3 mlx5_0 to nameless $(id cn3) on leaf1 port 7
Slurm's tree changes: it loses cn3"
}

@test "graph-diff: a new GUID in a host is a replaced adapter" {
	guid=$(id cn3)
	same "$(sed "s/${guid:2:15}/000000000000abc/g" old.graph | changes)" \
		"adapter replaced: cn3 mlx5_0 by cn3 mlx5_0 on leaf1 port 7
$SAME"
}

@test "graph-diff: two swapped cables show, though the adapters are new too" {
	rails() { two_level; printf 'gpu1:%s\n' "$@"; }
	rails 'mlx5_0 leaf1' 'mlx5_1 leaf2' | cabled >old.graph
	renew() { sed -E 's/0002c90300000(12|13)/0002c903000ff\1/g'; }
	same "$(rails 'mlx5_1 leaf1' 'mlx5_0 leaf2' | cabled | renew | changes | grep -v Slurm)" \
		'adapter replaced: gpu1 mlx5_0 by gpu1 mlx5_0, gpu1 mlx5_1 by gpu1 mlx5_1 on leaf[1-2] (2 switches)
cable moved: gpu1 mlx5_0 port 1 from leaf1 port 9 to leaf2 port 9
cable moved: gpu1 mlx5_1 port 1 from leaf2 port 9 to leaf1 port 9'
	# New adapters that are numbered afresh have not moved.
	told=$(rails 'mlx5_1 leaf1' 'mlx5_2 leaf2' | cabled | renew | changes)
	lacks "$told" moved
}

@test "graph-diff: another host in the same port is no replaced adapter" {
	guid=$(id cn3)
	same "$(sed "s/${guid:2:15}/000000000000abc/g; s/cn3\b/gpu1/g" old.graph | changes | sed '$d')" \
		"host gone: cn3 from leaf1 port 7
host added: gpu1 on leaf1 port 7"
}

@test "graph-diff: parallel cables that are gone share a line" {
	same "$(grep -vP "^link\t$(id leaf1)\t[12]\t" old.graph | changes)" \
		"cable gone: leaf1 ports 1-2 to spine1 ports 1-2
$SAME"
}

@test "graph-diff: an uplink is followed by the end that stayed, or by its switches" {
	same "$(replug spine1 1 spine2 20 <old.graph | changes)" \
		"cable moved: leaf1 port 1 from spine1 port 1 to spine2 port 20
$SAME"
	same "$(replug spine1 1 spine1 20 <old.graph | replug leaf1 1 leaf1 30 | changes)" \
		"cable moved: leaf1 port 1, now port 30, from spine1 port 1 to spine1 port 20
$SAME"
}

@test "graph-diff: a cable's rate is compared where both are known" {
	same "$(two_level | sed '1s/$/ 1xHDR/; s/^cn1:.*/& 4xNDR/; s/^cn2:.*/& 4x???/' | mkdump | ib2graph | changes)" \
		"cable slowed: leaf1 ports 1-2 to spine1 ports 1-2, from 200 Gb/s (4xHDR) to 50 Gb/s (1xHDR)
cable faster: leaf1 port 5 to cn1 mlx5_0 port 1, from 200 Gb/s (4xHDR) to 400 Gb/s (4xNDR)
$SAME"
}

@test "graph-diff: a switch that slows all its cables is one line" {
	same "$(two_level | sed '/spine2/s/$/ 4xEDR/' | mkdump | ib2graph | changes)" \
		"cable slowed: spine2 ports 1-6 to leaf[1-3] (3 switches), from 200 Gb/s (4xHDR) to 100 Gb/s (4xEDR)
$SAME"
}

@test "graph-diff: trees are compared as given, also with no cables" {
	tabs >old.graph <<<$'host|a\nhost|b\nvirtual|x|level=0\nvirtual|y|level=0\nmember|x|host|a\nmember|y|host|b'
	same "$(tabs <<<$'virtual|top|level=1\nmember|top|virtual|x\nmember|top|virtual|y' | cat old.graph - | changes)" \
		"Slurm's tree changes: it regroups top"
}

@test "graph-diff: --json follows its schema, and lists all that a change concerns" {
	need jq jsonschema
	without leaf3 'cn(9|1[012]) ' | replug leaf1 5 leaf2 20 | changes --json >/dev/null
	jsonschema -i changes.txt "$ROOT/schemas/graph-diff.schema.json"
	same "$(jq -c '.changes[] | [.code, .old.hosts, [.old.switches[].name], (.old.links | length), .new.links[].b.port]' changes.txt)" \
		'["switch-gone",["cn9","cn10","cn11","cn12"],["leaf3"],8]
["host-moved",["cn1"],[],1,20]'
	graph-diff --json old.graph old.graph >same.json
	jsonschema -i same.json "$ROOT/schemas/graph-diff.schema.json"
	same "$(jq -c '[.changes, .tree.changed]' same.json)" '[[],false]'
}

@test "graph-diff: a description cannot drive the terminal or add a line" {
	holds "$(sed 's/desc=spine1/desc=\\x1b[2J\\nhost gone/' old.graph | changes)" 'to "\x1b[2J\nhost gone"'
}

@test "graph-diff: it wants two graphs" {
	refused 'name two graphs' graph-diff old.graph
	refused 'only one graph' graph-diff - -
	refused ib2graph graph-diff old.graph "$ROOT/pipelines/examples/fabric.txt"
}

@test "graph-diff: the manual's examples work" {
	need jq
	sample_files
	run_examples man/graph-diff.1
}

@test "graph-diff: devices with no GUID go by their names and labels, and are never replaced" {
	cables2graph -o planned.graph "$FIXTURES/cables/plan.csv"
	sed '2s/,1,/,swp9,/; s/spine1/spine7/' "$FIXTURES/cables/plan.csv" | cables2graph -o built.graph
	run -1 graph-diff planned.graph built.graph
	same "$output" "switch renamed: spine1 to spine7
cable moved: cn01 mlx5_0 from leaf1 port 1 to leaf1 port swp9
$SAME"
}

@test "a fabric is held against a tree with no cables by its hosts alone" {
	shape tree pods=2 leaves=2 hosts=3 | cabled >fabric
	topoconf-emit fabric | sed 's/cn/CN/; s/leaf-/rack-/g' >topology.conf
	topoconf2graph -o tree topology.conf
	run -0 graph-diff fabric tree
	same "$output" ''
	sed 's/0001-0003/0001-0002/; s/0004-0006/0003-0006/' topology.conf | topoconf2graph -o tree
	run -1 graph-diff tree fabric
	same "${lines[0]}" 'host moved: cn0003 from leaf rack-1-2-1 to leaf leaf-1-1-1'
	same "${#lines[@]} ${lines[1]%%:*}" "2 Slurm's tree changes"
	run -1 graph-diff --json fabric tree
	same "$(jq -c '[.changes[] | .code, .old.hosts, .new.hosts]' <<<"$output")" '["host-moved",["cn0003"],["cn0003"]]'
	sed 's/0001-0003/0001-0002/' topology.conf | topoconf2graph -o tree
	run -1 graph-diff fabric tree
	holds "$output" "Slurm's tree changes: it loses cn0003"
	refused 'tree: the graph has no LIDs' graph-diff --lids fabric tree
}

@test "every command names a port in the same words" {
	shape tree pods=1 leaves=2 hosts=3 | cabled >plain
	local leaf words
	leaf=$(awk -F '\t' '$3 == "desc=leaf-1-1-1" { print $2 }' plain)
	tabs <<<"port|$leaf|2|ext=17" | cat plain - >old
	grep -vP "^link\t.*\t$leaf\t2\t" old >new
	words='panel port 17 (port 2)'
	run -1 graph-diff old new
	holds "$output" "$words"
	run -1 graph-lint --plan old new
	holds "$output" "$words"
	run -0 graph-recall --all --known old -o recalled new
	holds "$output" "$words"
	run -0 graph-merge -o merged old <(tabs <<<"link|$leaf|2|$leaf|30")
	holds "$output" "$words"
}
