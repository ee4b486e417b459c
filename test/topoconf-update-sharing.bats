#!/usr/bin/env bats
# The cron job beside the work of others: entries of topology.yaml, and what was done through scontrol.
# shellcheck disable=SC2016,SC2154

load helpers
load update

CASES=$FIXTURES/cases
SITE_NODES='cn[01-08],eth[1-4]'

site() { topoconf-update -q --nodes "$SITE_NODES" --no-reload --slurm-version 26.05 "$@" site.yaml; }
without_ib() { sed '/^  tree:/,/children/d' "$@"; }

# domains HOST...: nvlink2hosts' graph of the hosts cn01..., four to a domain.
domains() {
	for host; do
		echo "$host: 0a1b2c3d-0000-0000-0000-00000000000$(((10#${host#cn} + 3) / 4)), 7"
	done | nvlink2hosts
}

@test "with --topology it owns one entry, and leaves every other byte alone" {
	for ends in '' 's/$/\r/'; do
		rm -rf site.yaml*
		sed "$ends" "$CASES/site.yaml" | tee before >site.yaml
		refused --adopt site --from "$CASES/two-racks.topo" --topology ib
		run -0 site --from "$CASES/two-racks.topo" --topology ib --adopt
		holds "$output" 'added cn08 to west'
		same "$(without_ib site.yaml)" "$(without_ib before)"
		same "$(grep -c $'\r' site.yaml)" "$(sed "$ends" site.yaml | grep -c $'\r')"
		run -0 site --from "$CASES/two-racks.topo" --topology ib
		same "$output" ''
	done
}

@test "an entry in braces, or with its keys in another order, is replaced as well" {
	printf '%s\n' ' - {topology: ib, cluster_default: on, tree: {switches: [{switch: s, nodes: cn01}]}}' \
		' - block:' '     blocks:' '       - block: b' '         nodes: >' '           cn01' '   topology: nvl # ours' ... >site.yaml
	site --from "$CASES/two-racks.topo" --topology ib --adopt --force
	site --from "$CASES/two-racks.topo" --topology nvl --adopt --force
	site --from "$CASES/two-racks.topo" --topology third
	run -0 topoconf-check --slurm-version 26.05 --nodes "$SITE_NODES" site.yaml
	same "$(grep -E 'topology|default|block:$|^\.' site.yaml | squeeze | xargs)" \
		'- topology: ib cluster_default: true - block: topology: nvl # ours - topology: third cluster_default: false ...'
}

@test "an entry of a kind that it cannot write is refused" {
	cp "$CASES/site.yaml" .
	refused 'loops is not a tree' site --from "$CASES/two-racks.topo" --topology loops --adopt
	cmp site.yaml "$CASES/site.yaml"
}

@test "two jobs own two entries of one file, also at once" {
	domains cn0{1..8} >nvlink.graph
	site --from "$CASES/two-racks.topo" --topology ib &
	site --scan 'cat nvlink.graph' --block-by nvlink --topology nvl
	wait $!
	cp site.yaml before
	domains cn0{2..7} >nvlink.graph
	run -0 site --from nvlink.graph --block-by nvlink --topology nvl
	run -0 site --from "$CASES/two-racks.topo" --topology ib
	cmp site.yaml before
	holds "$(topoconf2graph --topology nvl site.yaml)" $'member\tnvlink-cn05\thost\tcn08'
	holds "$(topoconf2graph --topology ib site.yaml)" $'member\tleaf2\thost\tcn08'
}

@test "an Ethernet tree and NVLink blocks outlast a night with hosts off, and slurmctld loads both" {
	shape tree leaves=4 >cables
	night() {
		grep -v "$1" cables | mksource -v format=lldp >lldp
		grep -v "$1" cables | mksource -v format=smi | nvlink2hosts >nvlink.graph
		lldp2graph -q lldp | topoconf-update -q --from - --tags nvlink.graph --block-by nvlink \
			--nodes 'cn[0001-0016]' --no-reload --slurm-version 26.05 topology.yaml
	}
	night none
	cp topology.yaml before
	run -0 night 'cn000[25678]'
	same "$output" ''
	cmp topology.yaml before
	need_slurm 25.05
	with-slurm topology.yaml 'cn[0001-0016]' bash -ec 'scontrol show topology >tree; scontrol show topology block >blocks'
	same "$(grep -c Level=0 tree) $(grep -c ^BlockName blocks)" '4 4'
}

@test "slurmctld loads a shared file, and the reload of an entry that is no default is confirmed" {
	need_slurm 26.05
	run -0 --separate-stderr with-slurm "$CASES/site.yaml" "$SITE_NODES" bash -ec '
		topoconf-update --from "$1" --topology ib --adopt "$SLURM_DIR/topology.yaml"
		scontrol show topology ib >ib; scontrol show topology >default' - "$CASES/two-racks.topo"
	holds "$(<ib)" 'Nodes=cn[05-08]'
	holds "$(<default)" BlockName=rack1
}

@test "a link to the file shares its state and lock" {
	installed
	ln -s t.conf link.conf
	refused 'another run holds' flock t.conf.state/lock topoconf-update --from dump.txt --nodes cn0001 --no-reload link.conf
}

@test "--adopt says where it joins islands" {
	fabric
	ib2topoconf dump.txt | grep -v '^#\|=up2' >t.conf
	run -0 update --adopt
	holds "$output" 'joined the islands'
}

# nights SCRIPT: runs it beside a slurmctld whose file lacks a move, where `night` is the cron job.
nights() {
	need slurmctld
	installed
	moved >dump.txt
	printf '%s\n' 'night() { topoconf-update --from dump.txt "$@" "$SLURM_DIR/topology.conf" 2>&1; echo "status $?"; }' \
		"$1" >script
	run -0 --separate-stderr with-slurm t.conf 'cn[0001-0024]' bash script
}

@test "a partition that was set DOWN stays DOWN" {
	nights 'scontrol update PartitionName=all State=DOWN; night; sinfo -h -o state=%a'
	holds "$output" 'ReconfigFlags=KeepPartInfo'
	holds "$output" $'status 2\nstate=down'
}

@test "with KeepPartInfo the change is installed all the same" {
	SLURM_EXTRA=ReconfigFlags=KeepPartInfo nights 'scontrol update PartitionName=all State=DOWN; night; sinfo -h -o state=%a'
	holds "$output" 'moved cn0001'
	holds "$output" $'status 0\nstate=down'
}

@test "a partition made through scontrol is not lost, and limits are put back" {
	nights 'scontrol create PartitionName=extra Nodes=cn0001; night; scontrol delete PartitionName=extra
		scontrol update PartitionName=all MaxTime=90 MaxNodes=3 AllowGroups=root; night; scontrol show partition'
	holds "$output" 'would remove partition extra'
	holds "$output" 'put back what the reload reset in partition all:'
	for limit in MaxTime=01:30:00 MaxNodes=3 AllowGroups=root; do
		holds "${output##*status 0}" $limit
	done
}

@test "a reload that is slower than MessageTimeout is kept" {
	need slurmctld
	# The controller is held up just as it is asked.
	mock scontrol 'if [[ $1 == reconfigure ]]; then
			pid=$(<"$SLURM_DIR/pid"); kill -STOP "$pid"; { sleep 3; kill -CONT "$pid"; } >/dev/null 2>&1 &
			'"$(command -v scontrol)"' reconfigure; echo $? | tee reconfigured | grep -qx 0
		else exec '"$(command -v scontrol)"' "$@"; fi'
	SLURM_EXTRA=MessageTimeout=2 nights 'night; scontrol show topology'
	same "$(<reconfigured)" 1
	holds "$output" 'status 0'
	holds "$output" 'Nodes=cn[0001,0005-0008]'
}

@test "a switch renamed by hand is reloaded, once" {
	nights 'cp whole.txt dump.txt; night; sed -i s/leaf-1-2-1/east/g "$SLURM_DIR/topology.conf"; night; echo again; night
		scontrol show topology'
	holds "$output" 'renamed leaf-1-2-1 to east'
	holds "$output" $'again\nstatus 0\n'
	holds "${output#*again}" SwitchName=east
}
