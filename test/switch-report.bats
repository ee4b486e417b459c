#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154

load helpers

NODES=$FIXTURES/sinfo/nodes.txt

# A Slurm that has n[01-08], and a topology with more.
mock_slurm() {
	mock scontrol "echo \"scontrol \$*\${SLURM_TOPO_LEN:-}\" >>calls; cat '$FIXTURES/topoconf/shown.txt'"
	mock sinfo "echo sinfo >>calls; cat '$NODES'"
}

@test "switch-report: tells what a real slurmctld has under each leaf" {
	need slurmctld sinfo ss jq
	printf 'SwitchName=%s\n' 'a Nodes=n[1-4],fat[1-2]' 'b Nodes=n[5-7],gone' 'old Nodes=old[1-2]' 'top Switches=a,b,old' >tree.conf
	export SLURM_EXTRA='NodeName=fat[1-2] NodeAddr=127.0.0.1,127.0.0.1 Port=1,2 CPUs=64 RealMemory=512000 Features=big,ib State=IDLE
PartitionName=n Nodes=fat1,n[4-5] Hidden=YES'
	SLURM_TOPO_LEN=20 with-slurm tree.conf 'n[1-8]' bash -ec '
		scontrol update NodeName=n2 State=DRAIN Reason=test
		scontrol update NodeName=n6 State=DOWN Reason=test
		switch-report >all.txt
		switch-report -p n >n.txt
		switch-report --topology tree.conf >file.txt
		env -u SLURM_TOPO_LEN scontrol show topology >shown.txt
		sinfo -N --json >nodes.json'
	same "$(<file.txt)" 'switch a: 6 nodes, 5 idle
  Nodes  CPUs  Memory  Features  Idle  Hostlist
      2    64  512000  big,ib       2  fat[1-2]
      4     4    8192  fake         3  n[1-4]

switch b: 3 nodes, 2 idle; out of date: Slurm no longer has gone
  Nodes  CPUs  Memory  Features  Idle  Hostlist
      3     4    8192  fake         2  n[5-7]

switch old: 0 nodes; out of date: Slurm no longer has old[1-2]

under no switch: 1 node, 1 idle
  Nodes  CPUs  Memory  Features  Idle  Hostlist
      1     4    8192  fake         1  n8'
	if grep -q gone shown.txt; then
		same "$(<all.txt)" "$(<file.txt)"
	else # later releases show only the nodes that they have
		same "$(<all.txt)" "$(sed 's/; out of date.*//' file.txt)"
	fi
	same "$(awk '/^switch/ { print $2 } /^ *[0-9]/ { print $NF }' n.txt | xargs)" 'a: fat1 n4 b: n5'
	same "$(switch-report --topology shown.txt --sinfo nodes.json)" "$(<all.txt)"
}

@test "switch-report: calls Slurm twice in all, and not at all for saved output" {
	mock_slurm
	SLURM_TOPO_LEN=20 switch-report -o live.txt
	same "$(switch-report --topology "$FIXTURES/topoconf/tree.conf" --sinfo - <"$NODES")" "$(<live.txt)"
	same "$(<calls)" $'scontrol show topology\nsinfo'
}

@test "switch-report: -p takes whole names, and several" {
	mock_slurm
	same "$(switch-report -p gpu,batch | grep ^switch)" $'switch leaf1: 4 nodes, 3 idle\nswitch leaf2: 4 nodes, 2 idle'
	refused "no node is in partition 'gp'" switch-report -p gpu -p gp
	refused 'name a partition with -p' switch-report gpu
}

@test "switch-report: blocks are leaves, and what sinfo does not say is a dash" {
	same "$(echo $'NODELIST CPUS\nn[01-16] 8' | switch-report --topology "$FIXTURES/topoconf/block.conf" --sinfo - | head -n 3 | squeeze)" \
		$'block rack2: 8 nodes\nNodes CPUs Memory Features Idle Hostlist\n8 8 - - - n[09-16]'
}

@test "switch-report: --json follows its schema" {
	need jq jsonschema
	printf 'SwitchName=%s\n' '"a\\b" Nodes=n[03-07],gone' >tree.conf
	switch-report --json --topology tree.conf --sinfo "$NODES" -o report.json
	jsonschema -i report.json "$ROOT/schemas/switch-report.schema.json"
	same "$(jq -c '.switches[] | [.name, .out_of_date, .unknown, .nodes, .idle], .groups[1]' report.json)" \
		'["a\\b",true,"gone",5,2]
{"nodes":1,"idle":1,"cpus":96,"memory_mib":1024000,"features":[],"gres":["gpu:h100:4(S:0,1)","nvme:2"],"hostlist":"n07"}'
	same "$(jq -c '[.unplaced.groups[].hostlist]' report.json)" '["n[01-02]","n08"]'
}

@test "switch-report: says why where Slurm gives nothing" {
	mock_slurm
	mock sinfo 'echo "Unable to contact slurm controller" >&2; exit 1'
	refused $'Unable to contact slurm controller\nswitch-report: sinfo failed' switch-report
	mock scontrol true
	refused 'Slurm has no topology' switch-report
	mock scontrol '[[ $2 == topology ]]'
	refused 'slurmctld does not answer' switch-report
	refused 'cannot run scontrol' env PATH="$BUILD/bin" switch-report
}

@test "switch-report: its help explains sbatch --switches, and the manual's examples work" {
	need jq
	holds "$(switch-report --help)" 'sbatch --switches=1'
	mock_slurm
	run_examples man/switch-report.1
}
