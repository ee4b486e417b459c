#!/usr/bin/env bats
# topoconf-check against the installed slurmctld. MUTATIONS sets how many mutated files are tried.

load helpers

NODES='n[01-16]'
LEAVES='SwitchName=a Nodes=n[01-08]\nSwitchName=b Nodes=n[09-16]\n'
GOOD="${LEAVES}SwitchName=top Switches=a,b\n"

# What slurmctld does with a file, as the status that topoconf-check should give.
slurm_verdict() {
	local status=0
	with-slurm "$1" "$NODES" true 2>slurm.log || status=$?
	if ((status == 125)); then
		cat slurm.log
	elif grep -q 'No switches configured' slurm.log && ! grep -q fatal slurm.log; then
		echo 1
	elif ((status != 0)); then
		echo 3
	elif grep -qE 'Invalid hostnames|lack access|Multiple leaf|specified more than once' slurm.log; then
		echo 1
	else
		echo 0
	fi
}

# agrees FILE: both give one verdict, which is left in $status.
agrees() {
	run topoconf-check --nodes "$NODES" "$1"
	same "$status" "$(slurm_verdict "$1")" || { cat "$1" slurm.log; echo "$output"; return 1; }
}

# row_for RELEASE STATUS FILE FORMAT: so do they on this text, and for RELEASE the verdict is STATUS.
row_for() {
	printf '%b' "$4" >"$3"
	agrees "$3"
	run topoconf-check --slurm-version "$1" --nodes "$NODES" "$3"
	same "$status for $4" "$2 for $4"
}

# row STATUS FORMAT, and later_row STATUS FILE TEXT for what 22.05 lacks.
row() { row_for 22.05 "$1" row.conf "$2"; }
later_row() { row_for 26.05 "$1" "$2" "$3\n"; }

# A leaf below so many levels, parents first.
chain() {
	for ((level = $1; level > 0; level--)); do
		echo "SwitchName=s$level Switches=s$((level - 1))"
	done
	echo "SwitchName=s0 Nodes=$NODES"
}

@test "slurmctld agrees on each breach of a tree's rules" {
	need slurmctld scontrol ss
	row 0 "$GOOD"
	row 0 "SwitchName=$(printf 'x%.0s' {1..65}) Nodes=$NODES\n"
	row 3 "${LEAVES}SwitchName=top Switches=a,b Nodes=n01\n"
	row 3 "${GOOD}SwitchName=empty\n"
	row 0 "${GOOD}SwitchName=empty Nodes=\"\"\n"
	row 3 "${GOOD}SwitchName=a Nodes=n01\n"
	row 3 "${LEAVES}SwitchName=top Switches=a,b,c\n"
	row 3 "${LEAVES}SwitchName=top Switches=a,B\n"
	row 3 "${LEAVES}SwitchName=top Switches=a,b,top\n"
	row 3 "${LEAVES}SwitchName=x Switches=a,y\nSwitchName=y Switches=b,x\n"
	row 1 '# nothing\n'
	row 1 ''
	row 1 "${GOOD}SwitchName=c Nodes=n01\n"
	row 1 "${GOOD}SwitchName=c Nodes=stranger\n"
	row 1 'SwitchName=a Nodes=n[01-15]\n'
	row 0 "$LEAVES"
	row 0 "${GOOD}SwitchName=second Switches=a,b,a\n"
	row 0 "SwitchName=a Nodes=n01,$NODES\n"
	row 0 "$(chain 21)"
	row 3 "$(chain 22)"
	row 0 "$(chain 40 | tac)"
}

@test "slurmctld agrees on syntax" {
	need slurmctld scontrol ss
	row 0 "switchname = a NODES = \"$NODES\" # note\r\n"
	row 0 'SwitchName=a Nodes=n[01-08],\\\nn[09-16]'
	row 3 'SwitchName=a Nodes=n[01-08],\\\n  n[09-16]\n'
	row 3 "SwitchName=a Level=0 Nodes=$NODES\n"
	row 3 "SwitchName=a Nodes=$NODES rack\n"
	row 3 "Nodes=$NODES SwitchName=a\n"
	row 3 "SwitchName=a Nodes=$NODES LinkSpeed=\n"
	row 1 "SwitchName=a Nodes=n01 Nodes=$NODES\n"
	row 3 "SwitchName=\"a #b\" Nodes=$NODES\n${GOOD}"
	row 0 "SwitchName=a\\\\#b Nodes=$NODES\n"
	row 3 "\xef\xbb\xbf$GOOD"
	row 3 "Our fabric\n$GOOD"
	row 3 "${GOOD//\\n/\\r}"
	row 3 "${GOOD}BlockName=c Nodes=n01\n"
	printf '%b' "$LEAVES" >leaves.conf
	row 0 "INCLUDE $PWD/leaves.conf\nSwitchName=top Switches=a,b\n"
	row 3 " Include $PWD/leaves.conf\n"
	for speed in 0:010 0:4k 0:4294967295 3:4294967296 3:2.5 3:100G 3:-1 3:08; do
		row "${speed%:*}" "SwitchName=a Nodes=$NODES LinkSpeed=${speed#*:}\n"
	done
}

@test "slurmctld agrees on hostlists and names" {
	need slurmctld scontrol ss
	for list in '3:n[16-01]' '3:n[01-16,]' '3:n[a-b]' '3:n[01-16]x' '3:n[0-65536]' '1:n[01-16' \
		'1:n01-16]' '1:n[01-15,16-],z' '0:,n[01-16],,' '0:n[0][1-9],n1[0-6]'; do
		row "${list%%:*}" "SwitchName=a Nodes=${list#*:}\n"
	done
	for name in '0:a;b:c/d.e=f-g_h' '3:s[1-2]' '3:s[1' '0:s999999999999999999' '3:s99999999999999999999'; do
		row "${name%%:*}" "SwitchName=${name#*:} Nodes=$NODES\nSwitchName=top Switches=${name#*:}\n"
	done
	row 3 "SwitchName=s01 Nodes=$NODES\nSwitchName=top Switches=s1\n"
	row 3 "${GOOD}SwitchName=none Switches=\"\"\n"
}

@test "slurmctld agrees on blocks" {
	need_slurm 24.05
	export SLURM_PLUGIN=block
	local blocks=${LEAVES//Switch/Block} more
	for more in 0: 0:BlockSizes={4\,8,8,8\,32,1\,32768} 3:BlockSizes={0,x,8\,24,8\,4,1\,65536} \
		'1:BlockSizes=8\nBlockSizes=4' 3:BlockLevels=1 0:BlockName=c '3:BlockName=a Nodes=n01' \
		'1:BlockName=c Nodes=x[1-8]' '3:BlockName=c Nodes=n[2-1]'; do
		later_row "${more%%:*}" row.conf "$blocks${more#*:}"
	done
	later_row 0 row.conf 'BlockName=a Nodes=n[01-10]\nBlockName=b Nodes=n[11-16]'
	later_row 1 row.conf 'BlockName=a Nodes=n[01-08],x[1-4]\nBlockName=b Nodes=n[09-16]'
	later_row 3 row.conf 'BlockName=empty'
	later_row 3 row.conf "${blocks}BlockSizes=0x8"
}

@test "slurmctld agrees on rings and topology.yaml" {
	need_slurm 26.05
	local change
	SLURM_PLUGIN=ring later_row 0 row.conf "RingName=a Nodes=$NODES"
	SLURM_PLUGIN=ring later_row 3 row.conf "RingName=a Nodes=$NODES,n01"
	for change in 0: '0:s/8, 16/0x8, 0x10/' '0:s/core/&&&&&&&&&&&&&&&&&/' '0:/topology: none/{s/.*/- flat: true\n  topology: z/;q}' \
		'3:s/8, 16/8, 12/' '3:s/pod.1-2./pod3/' '3:s/cluster_default/flat/' '3:s/^  tree/\ttree/' \
		'3:s/"leaf.3-4."/""/' '3:s/children: "leaf.3-4."/children: /' '3:s/"n.01-04."/[n01, n02]/' \
		'3:s/z: 2/z: 3/' '3:/- dims/s/z: 1/z: '{0,3}/ '3:s/anchor: {x: 2/anchor: {x: '{1,3}/ \
		'3:/anchor/s/09-12/08-11/' '0:s/flat: true/flat: {alpha_step_rank: true}/' \
		'0:s/^  tree:/  block: {}\n&/' '3:s/^  tree:/  flat: {}\n&/' '3:s/^  tree:/  block:\n&/'; do
		later_row "${change%%:*}" row.yaml "$(sed "${change#*:}" "$FIXTURES/topoconf/topology.yaml")"
	done
}

# A ring with no nodes is left out: it loads, and crashes the controller at the first job.
@test "slurmctld refuses the cases that topoconf-check calls fatal, and no others" {
	need_slurm 26.05
	for file in "$FIXTURES"/cases/slurm-26.05/*; do
		[[ $file != *ring-empty* ]] || continue
		run topoconf-check --nodes 'n[1-16]' "$file"
		ours=$((status == 3))
		run with-slurm "$file" 'n[1-16]' true
		same "$file $((status == 124))" "$file $ours"
	done
}

@test "slurmctld agrees on seeded mutations of good files" {
	need slurmctld scontrol ss
	local good=(tree by-hand spines) verdicts=()
	for ((seed = 1; seed <= ${MUTATIONS:-40}; seed++)); do
		mutate-topoconf -v seed="$seed" "$FIXTURES/topoconf/${good[seed % 3]}.conf" >"$seed.conf"
		agrees "$seed.conf"
		verdicts[status]=$((verdicts[status] + 1))
	done
	echo "# ${verdicts[0]} clean, ${verdicts[1]} with warnings, ${verdicts[3]} fatal" >&3
	same "${!verdicts[*]}" '0 1 3'
}
