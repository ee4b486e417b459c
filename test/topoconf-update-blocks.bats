#!/usr/bin/env bats
# The cron job on NVLink halls.
# shellcheck disable=SC2016,SC2154

load helpers

CABLES=(--scan 'cables2graph -q cables.csv')
DOMAINS=(--scan 'nvlink2hosts -q smi.txt')

# hall PODS [NAME=VALUE...]: what tonight's scans see (see mkhall), with four trays to a rack.
hall() {
	local settings=("${@:2}")
	mkhall -v trays=4 -v pods="$1" "${settings[@]/#/-v}"
}

update() { topoconf-update --block-by nvlink --nodes @nodes --no-reload --slurm-version "${VERSION:-26.05}" "$@"; }
night() { update -q "${CABLES[@]}" "${DOMAINS[@]}" "$@" t.yaml; }
sizes() { sed -n 's/^      - \([0-9]*\)$/\1/p' t.yaml | paste -sd ,; }
default() { awk '/^- topology/ { name = $3 } /cluster_default: true/ { print name }' t.yaml | xargs; }
blocks() { sed -n 's/^      - block: "nvlink-\(.*\)"/\1/p' t.yaml | xargs; }

# The file is what a first run would write.
is_fresh() {
	update -q "$@" fresh.yaml
	diff <(grep -v '#' fresh.yaml) <(grep -v '#' t.yaml)
	rm -r fresh.yaml*
}

@test "a file that the job owns gets the blocks as its default, and --with-block keeps the tree" {
	hall '8 8'
	night --with-block
	same "$(default)" default
	run -0 night
	holds "$output" default
	same "$(default) $(sizes)" 'block 4,32'
	holds "$(topoconf2graph --topology default t.yaml)" leaf-gb01
	run -0 night
	same "$output" ''
}

@test "the tree stays the default where a partition already names the blocks" {
	need_slurm 25.05
	hall '2 2' cpus=2
	night --with-block
	SLURM_EXTRA='PartitionName=gpu Nodes=gb[01-04][01-04] Topology=block' \
		run -0 with-slurm t.yaml "$(paste -sd , nodes)" bash -ec '
		topoconf-update "$@" --block-by nvlink "$SLURM_DIR/topology.yaml"
		cp "$SLURM_DIR/topology.yaml" t.yaml' - "${CABLES[@]}" "${DOMAINS[@]}"
	same "$(default)" default
	lacks "$output" 'in no block'
}

@test "nodes with no domain get a warning only where they share a partition with trays" {
	need_slurm 25.05
	hall '2 2' cpus=2
	night
	SLURM_EXTRA=$'PartitionName=gpu Nodes=gb[01-04][01-04] Topology=block\nPartitionName=cpu Nodes=cpu[01-02]' \
		run -0 with-slurm t.yaml "$(paste -sd , nodes)" bash -ec '
		topoconf-update "$@" --block-by nvlink "$SLURM_DIR/topology.yaml"
		cp "$SLURM_DIR/topology.yaml" t.yaml' - "${CABLES[@]}" "${DOMAINS[@]}"
	holds "$output" 'partitions that also have nodes in no block (1): all has cpu[01-02];'
	same "$(default)" block
}

@test "the sizes reach those of a fresh run once trays and racks are back" {
	for off in 'gb..01' 'gb0.0[12]' gb05; do
		rm -rf t.yaml*
		hall '8 8' "off=$off"
		night
		hall '8 8'
		for _ in 1 2 3; do run night; done
		same "$status $(sizes)" '0 4,32'
	done
	sed -i 's/^      - 4$/      - 3/; s/^      - 32$/      - 6/' t.yaml
	night
	same "$(sizes)" 4,32
}

@test "a scan in which trays did not answer changes nothing, with cables or without" {
	for scans in "${CABLES[1]}" "${DOMAINS[1]}"; do
		rm -rf t.yaml*
		hall '8 8'
		update -q --scan "$scans" "${DOMAINS[@]}" t.yaml
		cp t.yaml before
		for night in 'off=gb0101|gb1604' off=gb03 'off=gb0[1-6]|gb..01' 'off=gb0[1-8]|gb..01' 'off=gb..01 uuid=2' ''; do
			# shellcheck disable=SC2086
			hall '8 8' $night
			run -0 update -q --scan "$scans" "${DOMAINS[@]}" t.yaml
			same "$output" ''
			cmp t.yaml before
		done
	done
}

@test "new cliques are followed without --force, and the halves of a rack stay in its pod" {
	hall '2 2'
	night
	hall '2 2' 'halved=gb0[23]'
	night
	same "$(blocks) $(sizes)" 'gb0101 gb0201 gb0203 gb0301 gb0303 gb0401 4'
	hall '2 2' halved=gb uuid=7
	night
	same "$(blocks) $(sizes)" 'gb0101 gb0103 gb0201 gb0203 gb0301 gb0303 gb0401 gb0403 2'
	hall '2 2' uuid=8
	run -1 night
	night
	is_fresh "${CABLES[@]}" "${DOMAINS[@]}"
}

@test "a scan in which all trays have changed racks waits for the next run" {
	hall '2 2'
	night
	awk '{ $2 = substr($2, 1, 35) substr($1, 6, 1) "," } 1' smi.txt >shuffled && mv shuffled smi.txt
	cp t.yaml before
	run -1 night
	holds "$output" 'waits for the next run'
	hall '2 2'
	night
	cmp t.yaml before
}

@test "--tags and a second --scan give the same file, night after night" {
	for night in off=gb0304 '' 'off=gb05|gb0101' 'halved=gb0[23] off=gb0304' 'halved=gb0[23] uuid=1' uuid=2; do
		# shellcheck disable=SC2086
		hall '8 8' cpus=2 $night
		nvlink2hosts -q -o nvlink.graph smi.txt
		night
		update -q "${CABLES[@]}" --tags nvlink.graph tags.yaml
		cmp t.yaml tags.yaml
	done
}

@test "a second tag gives larger blocks, which outlast a night with a rack off" {
	hall '4 4'
	update -q "${DOMAINS[@]}" --scan 'cat pods.graph' --block-by nvlink t.yaml
	pods() { topoconf-update -q --block-by nvlink,pod --nodes @nodes --no-reload --slurm-version 26.05 "${DOMAINS[@]}" --tags pods.graph t.yaml; }
	pods
	same "$(sizes)" 4,16
	hall '4 4' off=gb02
	run -0 pods
	same "$output" ''
}

@test "before 25.05 a tray that is off changes nothing, and a retired rack leaves a file that loads" {
	old() { VERSION=24.11 update -q "${DOMAINS[@]}" --format block t.conf; }
	hall 4 off=gb0101
	old
	same "$(tail -n 1 t.conf)" BlockSizes=3
	hall 4
	old
	same "$(tail -n 1 t.conf)" BlockSizes=4
	cp t.conf before
	hall 4 off=gb0101 uuid=2
	old
	cmp t.conf before
	hall 3 uuid=2
	old
	topoconf-check --slurm-version 24.11 --nodes @nodes t.conf
	same "$(tail -n 1 t.conf)" BlockSizes=4
}

@test "a tray that was replaced under another name does not make a domain larger" {
	for VERSION in 26.05 24.11; do
		rm -rf t.*
		hall '8 8'
		echo spare1 >>nodes
		for _ in 1 2 3; do
			update -q "${CABLES[@]}" "${DOMAINS[@]}" --format block t.conf
			same "$(grep ^BlockSizes t.conf)" BlockSizes=4,32
			sed -i 's/^gb0302:/spare1:/' smi.txt
		done
		holds "$(<t.conf)" 'Nodes=gb[0301-0304],spare1'
	done
}

@test "the empty block that two joined cliques leave in the running Slurm needs no reload" {
	need_slurm 25.05
	hall '2 2' halved=gb02
	night
	hall '2 2'
	run -0 with-slurm t.yaml "$(paste -sd , nodes)" bash -ec '
		for _ in 1 2; do topoconf-update "$@" --block-by nvlink "$SLURM_DIR/topology.yaml"; done
		scontrol show topology' - "${CABLES[@]}" "${DOMAINS[@]}"
	holds "$output" 'Nodes=gb[0201-0204]'
	lacks "$output" 'reload'
}

@test "a node that is in two leaves of the site's own tree is not moved by a command" {
	need_slurm 25.05
	hall '2 2'
	cat >t.yaml <<-'END'
		- topology: site
		  cluster_default: true
		  tree:
		    switches:
		      - {switch: a, nodes: "gb[01-04][01-04]"}
		      - {switch: b, nodes: gb0101}
	END
	update -q "${DOMAINS[@]}" --topology racks t.yaml
	sed -i 's/^gb0101:/was:/; s/^gb0201:/gb0101:/; s/^was:/gb0201:/' smi.txt
	run -0 with-slurm t.yaml "$(paste -sd , nodes)" bash -ec '
		scontrol show topology site >before
		topoconf-update "$@" --block-by nvlink --topology racks --state t.yaml.state \
			--max-change 20 "$SLURM_DIR/topology.yaml" || echo "exit $?"
		scontrol show topology site | diff before -' - "${DOMAINS[@]}"
	holds "$output" $'moved in the running Slurm: gb0201\na reload is due'
	holds "$output" 'exit 1'
}
