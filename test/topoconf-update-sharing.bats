#!/usr/bin/env bats
# The cron job beside the work of others in topology.yaml.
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
	with-slurm topology.yaml 'cn[0001-0016]' bash -ec 'scontrol show topology default >tree; scontrol show topology block >blocks'
	same "$(grep -c Level=0 tree) $(grep -c ^BlockName blocks)" '4 4'
}

@test "slurmctld loads a shared file, and an entry that is no default is brought up to date" {
	need_slurm 26.05
	run -0 --separate-stderr with-slurm "$CASES/site.yaml" "$SITE_NODES" bash -ec '
		topoconf-update --from "$1" --topology ib --adopt --no-unplaced "$SLURM_DIR/topology.yaml"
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

# killed OPTION...: a run on site.yaml that is killed during its reload.
killed() {
	run -137 topoconf-update -q --nodes "$SITE_NODES" --slurm-version 26.05 --reload 'kill -KILL $PPID' "$@" site.yaml
}
reloaded() { topoconf-update -q --nodes "$SITE_NODES" --slurm-version 26.05 --reload "$@" site.yaml; }
moved_racks() { sed 's/cn01 /cn99 /; s/cn08 /cn01 /; s/cn99 /cn08 /' "$CASES/two-racks.topo"; }

@test "a first run that is killed during its reload still owns its entry, and no other" {
	cp "$CASES/site.yaml" .
	killed --from "$CASES/two-racks.topo" --topology new
	cp site.yaml first
	run -0 reloaded true --from "$CASES/two-racks.topo" --topology new
	holds "$output" 'finished the last run'
	run -0 reloaded true --from "$CASES/two-racks.topo" --topology new --force --adopt
	cmp site.yaml first
	same "$(sed '/topology: "new"/,$d' site.yaml)" "$(<"$CASES/site.yaml")"
}

@test "--force and --adopt leave the entries of others alone, also without --topology" {
	cp "$CASES/site.yaml" .
	refused 'give --topology' site --from "$CASES/two-racks.topo" --adopt --force
	cmp site.yaml "$CASES/site.yaml"
	rm site.yaml
	site --from "$CASES/two-racks.topo"
	printf '%s\n' '# Ours.' '- topology: block' '  flat: true' | tee ours >>site.yaml
	run -0 site --from <(moved_racks) --force --adopt
	holds "$output" 'moved cn01'
	same "$(tail -n 3 site.yaml)" "$(<ours)"
	for entry in '' --topology=ib; do
		refused "entry 'block', which someone else wrote" site --from <(moved_racks) --with-block --force --adopt ${entry:+"$entry"}
		lacks "$stderr" ', run:'
	done
	same "$(tail -n 3 site.yaml)" "$(<ours)"
	printf '%s\n' '- topology: half' '  tree: {' >>site.yaml
	cp site.yaml before
	refused 'may have entries of others' site --from <(moved_racks) --force --adopt
	cmp site.yaml before
}

@test "a failed reload takes back only the job's own entry" {
	for ends in '' 's/$/\r/'; do
		rm -rf site.yaml*
		sed "$ends" "$CASES/site.yaml" >site.yaml
		later=$(printf '%s\n' '- topology: later' '  flat: true' | sed "$ends")
		cat site.yaml - <<<"$later" >expected
		killed --from "$CASES/two-racks.topo" --topology ib --adopt
		echo "$later" >>site.yaml
		refused 'reload failed' reloaded false --from "$CASES/two-racks.topo" --topology ib
		cmp site.yaml expected
		refused 'reload failed' reloaded 'echo "# During it." >>site.yaml; false' \
			--from "$CASES/two-racks.topo" --topology new
		same "$(<site.yaml)" "$(cat expected && echo '# During it.')"
	done
}

@test "a topology that slurm.conf names stays, even by force" {
	site --from "$CASES/two-racks.topo" --with-flat
	for line in 'PartitionName=p Topology=flat' $'NodeName=DEFAULT topology="flat"\nNodeName=cn01'; do
		echo 'Include more.*' >slurm.conf
		echo "$line" >more.conf
		refused "would not start without the topology 'flat'" site --from "$CASES/two-racks.topo" --force
	done
	rm more.conf
	run -0 site --from "$CASES/two-racks.topo" --force
	holds "$output" 'removed topology flat'
}
