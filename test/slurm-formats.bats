#!/usr/bin/env bats
# Blocks, topology.yaml and scontrol commands in a real slurmctld, where it is new enough for them.
# shellcheck disable=SC2016

load helpers

NODES='cn[0001-0024]'

# Two pods of three leaves of four hosts, and the same with cn0001 on the second leaf.
fabrics() {
	shape tree pods=2 leaves=3 >cables
	mkdump cables >dump.txt
	{ cat cables; echo 'cn0001:new leaf-1-2-1'; } | mkdump | silence -v 'devices=cn0001 mlx5_0' >moved.txt
}

# updates FILE OPTION...: topoconf-update leaves a running slurmctld alone, then has it move a node.
updates() {
	fabrics
	ib2topoconf -o "$@" dump.txt
	run -0 --separate-stderr with-slurm "$1" "$NODES" bash -ec '
		topoconf-update --from dump.txt "${@:2}" "$SLURM_DIR/$1" >first
		topoconf-update --from moved.txt "${@:2}" "$SLURM_DIR/$1"
		scontrol show topology >shown' - "$@"
	same "$(<first)" ''
	holds "$output" 'moved cn0001'
	holds "$(<shown)" 'Nodes=cn[0001,0005-0008]'
}

@test "slurmctld loads our blocks, shows the same, and places a job in one" {
	need_slurm 24.05
	fabrics
	ib2topoconf -q --format block --nodes "$NODES" -o t.conf moved.txt
	SLURM_PLUGIN=block with-slurm t.conf "$NODES" bash -ec '
		scontrol show topology >shown
		sbatch --test-only -N 3 --wrap true 2>placed'
	topoconf-diff t.conf shown
	leaves=$(topoconf2graph t.conf | graph-select --hosts "$(sed -n 's/.* on nodes \([^ ]*\).*/\1/p' placed)" |
		awk '$1 == "member" { print $2 }' | uniq -c | squeeze)
	same "${leaves%% *}" 3
}

@test "slurmctld loads our blocks after it has lost a node of one" {
	need_slurm 24.05
	fabrics
	ib2topoconf --format block -o old.conf dump.txt
	ib2topoconf -q --format block --previous old.conf --nodes 'cn[0002-0024]' -o t.conf dump.txt
	holds "$(SLURM_PLUGIN=block with-slurm t.conf 'cn[0002-0024]' scontrol show topology)" BlockSize=3
}

@test "slurmctld loads each topology of our YAML, and what it prints reads as the same" {
	need_slurm 25.05
	fabrics
	ib2topoconf --with-block --with-flat --format yaml -o t.yaml dump.txt
	export SLURM_EXTRA='PartitionName=b Nodes=ALL Topology=block
PartitionName=f Nodes=ALL Topology=flat'
	with-slurm t.yaml "$NODES" bash -ec '
		scontrol show topology >tree
		scontrol show topology block >blocks
		scontrol show topoconf >shown.yaml
		for partition in all b f; do sbatch --test-only -p $partition -N 4 --wrap true; done'
	same "$(topoconf2graph --strict tree | sed 's/\tlink_speed=0$//')" "$(topoconf2graph t.yaml)"
	topoconf-diff t.yaml shown.yaml
	same "$(topoconf2graph --strict blocks)" "$(topoconf2graph --topology block t.yaml)"
	same "$(topoconf2graph --topology block shown.yaml)" "$(topoconf2graph blocks)"
}

@test "the rings and toruses that slurmctld shows read as in the file" {
	need_slurm 26.05
	local file=$FIXTURES/topoconf/topology.yaml name
	with-slurm "$file" 'n[01-16]' bash -ec '
		scontrol show topoconf >shown.yaml
		for name in loops mesh; do scontrol show topology $name >$name; done'
	for name in loops mesh; do
		topoconf2graph --topology $name -o file.graph "$file"
		same "$(topoconf2graph --strict $name)" "$(<file.graph)"
		same "$(topoconf2graph --topology $name shown.yaml)" "$(<file.graph)"
	done
}

@test "our scontrol commands bring a running slurmctld to the new tree" {
	need_slurm 25.05
	fabrics
	for file in t.conf t.yaml; do
		format=${file#t.}
		ib2topoconf --format "${format/conf/tree}" -o "$file" dump.txt
		ib2topoconf --previous "$file" --format tree -o new.conf moved.txt
		ib2topoconf --previous "$file" --format scontrol -o commands moved.txt
		same "$(grep -c . commands)" 1
		with-slurm "$file" "$NODES" bash -ec '. ./commands; scontrol show topology >shown'
		topoconf-diff new.conf shown
	done
}

@test "topoconf-update keeps a slurmctld's blocks up to date" {
	need_slurm 24.05
	SLURM_PLUGIN=block updates topology.conf --format block
}

@test "topoconf-update keeps a slurmctld's topology.yaml up to date" {
	need_slurm 25.05
	updates topology.yaml --format yaml --with-block
}

@test "our scontrol commands keep a node in its other topologies, and move it between blocks" {
	need_slurm 26.05
	cp "$FIXTURES/topoconf/topology.yaml" t.yaml
	topoconf2graph t.yaml | awk -v OFS='\t' '$1 == "member" && $4 == "n06" { $2 = "leaf1" } 1' >moved.graph
	run -0 topoconf-emit --format scontrol --previous t.yaml -o commands moved.graph
	holds "$output" 'last only until the next reconfigure'
	name=$(sed -n '/- topology:/h; /^  block:/{x;s/.*: //p}' t.yaml)
	topoconf2graph --topology "$name" t.yaml | awk -v OFS='\t' '$1 == "member" { first = first ? first : $2 }
		$1 == "member" && $4 == "n16" { $2 = first } 1' | topoconf-emit -q --format scontrol --topology "$name" --previous t.yaml -o more
	with-slurm t.yaml 'n[01-16]' bash -ec '
		show() { for name in "" "$@"; do scontrol show topology $name; done; }
		show "$1" loops mesh >before; . ./commands; show "$1" loops mesh >after
		. ./more; scontrol show topology "$1" >blocks' - "$name"
	same "$(grep -v ^SwitchName after)" "$(grep -v ^SwitchName before)"
	holds "$(<after)" 'Nodes=n[01-04,06]'
	holds "$(<blocks)" ',16]'
}

@test "switch-report -p shows that partition's topology" {
	need_slurm 25.05
	fabrics
	ib2topoconf --with-block --with-flat --format yaml -o t.yaml dump.txt
	SLURM_EXTRA=$'PartitionName=b Nodes=ALL Topology=block\nPartitionName=f Nodes=ALL Topology=flat' with-slurm t.yaml "$NODES" bash -c '
		for partition in all b f all,b; do switch-report -p $partition >$partition 2>&1; done; true'
	holds "$(<all)" 'switch leaf-1-1-1: 4 nodes'
	holds "$(<b)" 'block leaf-1-1-1: 4 nodes'
	lacks "$(<b)" pad
	holds "$(<f)" 'flat, has no switches or blocks'
	holds "$(<all,b)" 'ask for each by itself'
}
