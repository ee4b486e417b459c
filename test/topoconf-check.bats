#!/usr/bin/env bats
# shellcheck disable=SC2154

load helpers

FILES=$FIXTURES/topoconf

# judged VERSION STATUS MESSAGE TEXT: that release gives the text this status and message.
judged() {
	printf '%b\n' "$4" >file
	run topoconf-check --slurm-version "$1" file
	same "$status for $1: $output" "$2 for $1: $output"
	if [[ $3 ]]; then holds "$output" "$3"; else same "$output" ''; fi
}

# A fabric of two pods of two leaves, and its right file.
two_pods() {
	shape tree pods=2 leaves=2 "$@" | mkdump >fabric.txt
	ib2graph fabric.txt -o fabric.graph
	sed 's/=n\[/=cn00[/' "$FILES/tree.conf" >right.conf
}

# against CHANGE [OPTION...]: checks the right file, changed by sed, against the fabric.
against() {
	sed "$1" right.conf >file
	run topoconf-check --slurm-version strictest --graph fabric.graph "${@:2}" file
}

@test "topoconf-check: a good file passes in silence" {
	for file in tree.conf by-hand.conf spines.conf block.conf topology.yaml; do
		run -0 topoconf-check --slurm-version strictest --nodes 'n[01-16]' "$FILES/$file"
		same "$output" ''
	done
}

@test "topoconf-check: every fault is reported at once, by line, with a remedy" {
	printf '%s\n' 'SwitchName=a Nodes=n[1-2],z1 LinkSpeed=2.5' 'SwitchName=b Nodes=n[2-3]' \
		'SwitchName=x Switches=a,b,c,y' 'SwitchName=y Switches=x Rack=1' 'SwitchName=x Nodes=n4' >file
	run -3 topoconf-check --slurm-version strictest --nodes 'n[1-5]' file
	same "$(cut -d ';' -f 1 <<<"$output")" 'file: warning: no switch lists n5 (1 node), so Slurm runs only single-node jobs there
file:1: fatal: LinkSpeed=2.5 is not a whole number from 0 to 4294967295
file:1: warning: switch a lists z1, which Slurm does not know
file:2: warning: switch b shares n2 with a
file:3: fatal: switch x has the undefined child c
file:4: fatal: Rack= is no key of a SwitchName line
file:4: fatal: switch y is below itself, in the cycle y > x > y
file:5: fatal: switch x is already defined at file:3'
	same "$(grep -c '; .' <<<"$output")" 8
	local fatal
	fatal=$(grep fatal <<<"$output")
	run -3 topoconf-check -q --slurm-version strictest --nodes 'n[1-5]' file
	same "$output" "$fatal"
}

@test "topoconf-check: several roots are only a note, and none where one reaches every node" {
	judged strictest 0 'note: no switch reaches every node' 'SwitchName=a Nodes=n1\nSwitchName=b Nodes=n2'
	judged strictest 0 '' "$(seq -f 'SwitchName=s%g Switches=a' 100)
SwitchName=a Nodes=n1\nSwitchName=b Nodes=n2\nSwitchName=top Switches=a,b"
}

@test "topoconf-check: what topoconf2graph forgives is fatal, with its cause" {
	judged strictest 3 'file:1: fatal: the line starts with a byte-order mark' '\xef\xbb\xbfSwitchName=a Nodes=n1'
	judged strictest 3 "file:1: fatal: stray text 'Our fabric'" 'Our fabric\nSwitchName=a Nodes=n1'
	judged strictest 3 'ends in CR alone' 'SwitchName=a Nodes=n1\rSwitchName=b Switches=a'
	judged strictest 3 'no-break space' 'SwitchName=a\xc2\xa0Nodes=n1'
	judged strictest 3 "a blank before 'n2' ends the list" 'SwitchName=a Nodes=n1,\\\n  n2'
	judged strictest 3 "belong to 'scontrol show topology'" "$(<"$FILES/shown.txt")"
}

@test "topoconf-check: a tree is judged by the rules of its release" {
	local long
	long="SwitchName=$(printf 'x%.0s' {1..65}) Nodes=n1"
	judged 24.05.4 0 '' "$long"
	judged 24.05.5 3 'over 64 characters' "$long"
	judged 24.05 3 'over 64 characters' "$long"
	judged strictest 0 '' "${long/x/}"
	judged 24.11 3 'neither Nodes nor Switches' 'SwitchName=a'
	judged strictest 3 'neither Nodes nor Switches' 'SwitchName=a'
	judged 25.05 0 '' 'SwitchName=a'
	judged 25.05 1 'no switch is defined' '# nothing'
	judged 25.11 3 'no switch is defined' '# nothing'
	judged 23.02 3 'text after a last bracket' 'SwitchName=a Nodes=n[1-2]-ib'
	judged 23.11 0 '' 'SwitchName=a Nodes=n[1-2]-ib'
	judged 22.05 1 "a '[' is not closed" 'SwitchName=a Nodes=n[1-2'
	judged 24.11 3 "a '[' is not closed" 'SwitchName=a Nodes=n[1-2'
	judged 24.11 1 "a ']' has no '['" 'SwitchName=a Nodes=n1-2]'
	judged strictest 3 "a ']' has no '['" 'SwitchName=a Nodes=n1-2]'
}

@test "topoconf-check: blocks and rings are judged by the rules of their release" {
	local blocks='BlockName=a Nodes=n[1-4]\nBlockName=b Nodes=n[5-7]'
	judged 23.02 3 'needs Slurm 23.11' 'BlockName=a Nodes=n1'
	judged 23.11 3 'BlockSizes needs Slurm 24.05' "$blocks\nBlockSizes=2"
	judged 23.11 0 '' "$blocks\nBlockLevels=1"
	judged 24.05 3 'only Slurm 23.11 knows BlockLevels' 'BlockName=a Nodes=n1\nBlockLevels=1'
	judged 24.11 3 'block b has 3 of the 4 nodes' "$blocks"
	judged 24.11 0 '' "$blocks\nBlockSizes=3,6,98304"
	judged 25.05 0 '' "$blocks\nBlockName=empty"
	for sizes in 0 4,12 4,2 1,65536 4,x; do
		judged 25.05 3 'file:3: fatal' "$blocks\nBlockSizes=$sizes"
	done
	judged 25.05 3 'no block is defined' 'BlockSizes=4'
	judged 25.05 3 'block a is already defined' "$blocks\nBlockName=a Nodes=n9"
	judged 25.05 1 'block c shares n1 with a' "$blocks\nBlockName=c Nodes=n1"
	judged 25.11 3 'needs Slurm 26.05' 'RingName=r Nodes=n[1-16]'
	judged 26.05 3 'over 16 nodes' 'RingName=r Nodes=n[1-17]'
	judged 26.05 3 'over 16 nodes' 'RingName=r Nodes=n[1-16],n1'
	judged 25.05 3 'no block has a node' 'BlockName=empty'
	judged 25.05 0 '' 'BlockName=empty\nBlockSizes=4'
	judged 25.05 1 'given twice' "$blocks\nBlockSizes=2\nBlockSizes=3"
}

@test "topoconf-check: only nodes that Slurm has fill a block" {
	printf '%s\n' 'BlockName=a Nodes=n[1-4]' 'BlockName=b Nodes=n[5-8]' >file
	run -3 topoconf-check --slurm-version 24.11 --nodes 'n[1-7]' file
	holds "$output" 'block b has 3 of the 4 nodes'
	run -1 topoconf-check --slurm-version 24.11 --nodes 'n[2-7]' file
}

@test "topoconf-check: every entry of topology.yaml is judged" {
	changed() { sed "$1" "$FILES/topology.yaml"; }
	judged 24.11 3 'topology.yaml needs Slurm 25.05' "$(changed '')"
	judged 25.05 3 'file:22: fatal: a ring topology needs Slurm 26.05' "$(changed '')"
	judged 26.05 1 'file:18: warning: switch leaf1 has both' "$(changed 's/leaf1, /&children: leaf2, /')"
	judged 26.05 1 "'node' is no key here" "$(changed 's/leaf1, nodes/leaf1, node/')"
	judged 26.05 3 'block size 12 is not valid' "$(changed 's/8, 16/8, 12/')"
	judged 26.05 3 'undefined child pod3' "$(changed 's/pod\[1-2/pod[1-3/')"
	judged 26.05 3 'topology fabric has 2 kinds' "$(changed 's/cluster_default/flat/')"
	judged 26.05 0 '' '- block:\n    blocks: [{block: b, nodes: n1}]\n  topology: sorted'
	judged 26.05 0 '' "$(changed 's/flat: true/flat: {alpha_step_rank: true}/')"
	judged 25.11 3 "a map under 'flat' needs Slurm 26.05" '- {topology: a, flat: {}}'
	judged 26.05 0 '' "$(changed 's/^  tree:/  block: {}\n&/')"
	judged 26.05 3 'counts as a second kind' "$(changed 's/^  tree:/  flat: {}\n&/')"
	judged 26.05 3 "'block' has no value" "$(changed 's/^  tree:/  block:\n&/')"
	judged 26.05 3 'this entry has no name' '- flat: true'
	judged 26.05 3 'empty list of children' "$(changed 's/"leaf\[3-4\]"/""/')"
	judged 26.05 0 '' "$(changed "s/core/$(printf 'x%.0s' {1..65})/")"
	judged 26.05 3 'larger than its torus' "$(changed '/- dims/s/z: 1/z: 3/')"
	judged 26.05 3 "'dims' is missing or wrong" "$(changed '/- dims/s/z: 1/z: 0/')"
	judged 26.05 3 'no list of topologies' 'topology: a\nflat: true'
	judged 26.05 3 "'nodes' has the wrong form" "$(changed 's/"n\[01-04\]"/[n01, n02]/')"
	judged 26.05 3 '8 nodes are given for 12 places' "$(changed 's/z: 2/z: 3/')"
	judged 26.05 3 'overlaps another' "$(changed 's/anchor: {x: 2/anchor: {x: 1/')"
	judged 26.05 3 'passes the edge' "$(changed 's/anchor: {x: 2/anchor: {x: 3/')"
	judged 26.05 3 'torus halves shares n08 with whole' "$(changed '/anchor/s/09-12/08-11/')"
	judged 26.05 3 'bad YAML' "$(changed 's/^  tree/\ttree/')"
}

@test "topoconf-check: the release is the installed one, else the strictest" {
	echo 'SwitchName=empty' >file
	mock slurmctld 'echo slurm 25.05.1-0rc1'
	run -0 topoconf-check -v file
	same "$output" 'verdict: Slurm (slurm 25.05.1-0rc1) would load the file; 0 warnings'
	mock slurmctld 'exit 127'
	mock sinfo 'echo slurm-wlm 25.11.0'
	run -0 topoconf-check file
	mock sinfo 'exit 1'
	run -3 topoconf-check -v file
	holds "$output" 'Slurm (strictest) would refuse'
	refused 'needs a release such as 24.05' topoconf-check --slurm-version new file
}

@test "topoconf-check: another kind of input is no verdict" {
	refused 'read it with ib2graph' topoconf-check --slurm-version 24.05 "$ROOT/pipelines/examples/fabric.txt"
	refused 'empty input' topoconf-check --slurm-version 24.05 </dev/null
}

@test "topoconf-check: text from the file cannot reach the terminal, nor flood it" {
	judged strictest 3 'stray text '\''\x1b[2J' '\x1b[2J'
	judged strictest 3 '... and 500 more' "SwitchName=a Nodes=n1\n$(seq 1500)"
}

@test "topoconf-check: a file that matches the cabling passes, whatever its names" {
	two_pods rails=2
	against '' -v
	same "$status ${lines[0]}" '0 fit: 1.000 over 16 hosts'
	against '/core/{p; s/core/second/}'
	same "$status $output" '0 '
}

@test "topoconf-check: a host under the wrong leaf is one finding" {
	two_pods
	against 's/01-04/01-03/; s/13-16/13-16,04/'
	same "$status $output" '1 file:5: warning: wrong leaf: leaf4 lists cn0004, cabled to leaf-1-1-1; move to switch leaf1'
	against 's/01-04/01-08/; /=leaf2/d; s/leaf\[1-2\]/leaf1/'
	same "$status $output" '1 file:2: warning: wrong leaf: leaf1 lists cn[0005-0008], cabled to leaf-1-2-1; move to a new switch'
}

@test "topoconf-check: a host that the file lacks is a warning, and one that the fabric lacks a note" {
	two_pods
	against 's/05-08/05-07/'
	same "$status" 1
	holds "$output" 'file:3: warning: missing from the file: cn0008, cabled to leaf-1-2-1; add to switch leaf2'
	against 's/05-08/05-07/' --nodes 'cn[0001-0007,0009-0016]'
	same "$status $output" '0 '
	against 's/05-08/05-08,99/'
	same "$status" 0
	holds "$output" 'note: the fabric lacks cn0099 (1 of 17 hosts)'
}

@test "topoconf-check: missing and invented levels are found, and lower the fit" {
	two_pods
	against '/=pod. /d; s/pod\[1-2/leaf[1-4/' -v
	same "$status $(grep -o 'missing level.*;\|^fit.*' <<<"$output")" '1 missing level: the cables make a group of leaf[1-2];
missing level: the cables make a group of leaf[3-4];
fit: 0.775 over 16 hosts'
	against 's/leaf\[1-2/leaf[1,3/; s/leaf\[3-4/leaf[2,4/'
	holds "$output" 'file:6: warning: invented level: pod1 holds leaf[1,3]'
	against '/core/d'
	same "$status" 0
}

@test "topoconf-check: a root over separate fabrics is a note, and blocks may share a leaf" {
	two_pods pods=1 copies=2
	against ''
	same "$status $output" '0 file:8: note: core joins fabrics that no cable joins; remove it unless jobs may span them'
	against '/Switches/d; s/SwitchName/BlockName/; s/ LinkSpeed.*//; s/01-04.*/01-02]\nBlockName=half Nodes=cn00[03-04]/'
	same "$status $output" '0 '
}

@test "topoconf-check: the fit is that of the reference script" {
	need_shared
	need python3
	shape torus sizes=4x3x2 hosts=2 | mkdump >fabric.txt
	ib2graph fabric.txt -o fabric.graph
	printf 'SwitchName=%s\n' 'a Nodes=cn[0001-0007]' 'b Nodes=cn[0006-0020]' 'c Nodes=cn[0021-0040]' \
		'd Nodes=cn[0041-0048]' 'x Switches=a,b' 'y Switches=b,c' >right.conf
	against '' -v
	holds "$output" "$(PYTHONPATH=$SHARED/tools python3 -B -c 'from fit import fit
hosts = lambda a, b: frozenset(f"cn{i:04}" for i in range(a, b + 1))
groups = [hosts(*ends) for ends in ((1, 7), (6, 20), (21, 40), (41, 48), (1, 20), (6, 40))]
print("fit: %.3f over" % fit(open("fabric.txt").read(), groups, hosts(1, 48)))' || echo failed)"
}

@test "topoconf-check: finds the cycle and the doubled node in real files" {
	need_shared
	run -3 topoconf-check --slurm-version 22.05 "$SHARED/corpus/topology-conf/psmn-x5.conf"
	holds "$output" 'psmn-x5.conf:4: fatal: switch S-0008f105001086a2 is below itself, in the cycle'
	run -1 topoconf-check --slurm-version 22.05 "$SHARED/corpus/topology-conf/oci-sample.conf"
	holds "$output" 'oci-sample.conf:2: warning: switch rack2 shares inst-ak7vo-sure-walleye with rack1'
}

@test "topoconf-check: the manual's examples work" {
	sample_files
	mock slurmctld 'echo slurm 24.11.5'
	run_examples man/topoconf-check.1
}

@test "a file is fatal under the name that Slurm keeps for the other format" {
	cp "$FIXTURES/topoconf/topology.yaml" topology.conf
	cp "$FIXTURES/topoconf/tree.conf" topology.yaml
	run -3 topoconf-check --slurm-version 26.05 topology.conf
	holds "$output" 'call it topology.yaml'
	run -3 topoconf-check --slurm-version 26.05 ./topology.yaml
	holds "$output" 'call it topology.conf'
}

@test "topoconf-check: it gives slurmctld 26.05's verdicts on blocks, rings, toruses and YAML's words" {
	cd "$FIXTURES/cases/slurm-26.05"
	for row in 3:{block-bracket,torus-seed,ring-empty}.yaml 3:{function2,switchwith,huge-base}.conf 0:flat-{1,on}.yaml \
		1:{empty-nodes,two-documents}.yaml \
		1:{sizes-scalar,ring-17-unknown,torus-empty,torus-no-anchor,torus-shared-hole}.yaml 1:../quoted-block.conf; do
		run topoconf-check --slurm-version 26.05 --nodes 'n[1-16]' "${row#*:}"
		same "$status:${row#*:}" "$row"
	done
	holds "$output" 'the quotes make all of'
	topoconf-check --slurm-version 26.05 default-on.yaml
	same "$(topoconf2graph default-on.yaml)" "$(topoconf2graph --topology t default-on.yaml)"
}

@test "topoconf-check: it knows hostlist functions, and sizes in hex" {
	local yaml='- topology: t\n  block:\n    blocks: [{block: a, nodes: "n[1-16]"}]\n    block_sizes:'
	judged 26.05 0 '' "$yaml [0x10, 0X20]"
	judged 26.05 3 'is no number' "$yaml [0x10g]"
	judged 26.05 3 'base size 65536 stops slurmctld' "$yaml [0x10000]"
	judged 26.05 3 'in decimal' 'BlockName=a Nodes=n[1-16]\nBlockSizes=0x10'
	judged 26.05 3 'crashes slurmctld' 'SwitchName=a Nodes=n1,toruswith{n1}'
	judged 24.05 1 'no node can be called' 'SwitchName=a Nodes=feature{x}'
	judged 26.05 1 'no node can be called' 'SwitchName=a Nodes=Feature{x}'
	judged 24.11 0 'note: only slurm.conf tells' 'BlockName=a Nodes=feature{x}\nBlockName=b Nodes=n1,feature{y}'
	topoconf-check --slurm-version 26.05 --nodes 'n[1-16]' file
	run -0 topoconf2graph file
	holds "$output" 'lists that use feature{} (2)'
	lacks "$output" 'feature{x}'
}

@test "topoconf-check: --topology names the entry that must have every node, and that --graph is held against" {
	two_pods
	topoconf-emit --with-block --with-flat -o t.yaml fabric.graph
	sed -i '/- block/{n; s/0001-/0002-/}' t.yaml
	sed -i '/block_sizes/{n; s/4/1/}' t.yaml
	check() { topoconf-check --slurm-version 26.05 --nodes 'cn[0001-0016]' "$@" t.yaml; }
	run -0 check
	run -1 check --topology block
	holds "$output" 'warning: no block lists cn0001'
	refused 'is flat' check --topology flat --graph fabric.graph
}
