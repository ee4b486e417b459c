#!/usr/bin/env bats
# The cron job through faults, repairs, growth and false names. EPISODES sets how many are tried.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load helpers
load update

# Three pods of unequal leaves, some with few uplinks, and a chain of two switches.
irregular() {
	shape tree pods=3 leaves=3 spines=3 | awk 'NR % 7 != 3'
	printf '%s\n' 'far1 leaf-1-1-1' 'far2 far1' 'x1:hca far1' 'x2:hca far2' 'x3:hca spine-2-1'
}

@test "losses never change the file, and a whole fabric brings it to a fresh run's groups" {
	need strace
	shape tree pods=2 leaves=3 rails=2 | cabled >rails.graph
	shape torus sizes=4x3x3 hosts=2 | cabled >torus.graph
	irregular | cabled >irregular.graph
	for graph in rails torus irregular; do
		episodes $graph.graph 1 "${EPISODES:-4}"
	done
}

@test "so it is on Ethernet, on NVLink, and in a file that others write too" {
	need strace
	for site in ethernet nvlink shared; do
		episodes $site 1 "${EPISODES:-6}"
	done
}

@test "the episodes catch a job that believes every scan" {
	need strace
	irregular | cabled >g
	mock topoconf-update "exec '$BUILD/bin/topoconf-update' --force \"\$@\""
	run -1 episodes g 1 12
	holds "$output" 'a loss changed the file'
}

@test "on the real irregular fabrics too" {
	need_shared
	need strace
	for dump in plafrim.ports loginoff.topo; do
		ib2graph -q -o g "$SHARED/corpus/ibnetdiscover/$dump"
		episodes g 1 "${EPISODES:-3}"
	done
}

@test "new cabling that regroups the tree is installed once a second run has seen it" {
	{ shape tree leaves=3; printf '%s\n' 'x1:hca late' 'x2:hca late' 'late leaf-1-1-1'; } >cables
	mkdump cables >dump.txt
	export NODES='cn[0001-0012],x[1-2]'
	update >/dev/null
	printf '%s\n' 'late spine-1-1' 'late spine-1-2' | cat cables - | mkdump >dump.txt
	cp t.conf old.conf
	run -1 update
	holds "$output" 'waits for the next run'
	cmp t.conf old.conf
	run -0 update
	holds "$output" 'updated t.conf'
	same "$(grep -c Switches= t.conf) $(grep -c Nodes= t.conf)" '1 4'
}

@test "a cut file is mended, and a damaged state file is set aside" {
	installed
	for version in strictest 24.05 26.05; do
		for cut in '/^SwitchName=up1/!d' '1!{/^SwitchName=up1/!d}' ''; do
			sed "$cut"'
				/^SwitchName=up1/{s/-leaf.*//;q}' old.conf >t.conf
			run -0 update --slurm-version $version
			cmp t.conf old.conf
		done
	done
	echo SwitchName=bare >>t.conf
	run -0 update --slurm-version 24.05
	cmp t.conf old.conf
	for file in known.graph last; do
		printf 'li\0nk' >t.conf.state/$file
		unchanged
		holds "$output" "state files that are damaged (1): t.conf.state/$file"
		test -e t.conf.state/$file.damaged
	done
}

@test "a second claim on a node's name is a warning and moves nothing" {
	installed
	for claim in 'cn0001 mlx5_0/cn0024 a' 'cn0024 mlx5_0/cn0001 a' 'cn0024 mlx5_0/cn0001 mlx5_0'; do
		cp whole.txt dump.txt
		unchanged
		sed "s/$claim/" whole.txt >dump.txt
		unchanged
		holds "$output" "claim another host's name"
	done
	silence -v devices=cn0001 whole.txt | sed 's/cn0024 /cn0001 /' >dump.txt
	unchanged
}

@test "a replaced adapter is followed, also to another leaf" {
	installed
	moved >dump.txt
	run -0 update
	holds "$output" 'moved cn0001 from leaf-1-1-1 to leaf-1-2-1'
}

@test "a refusal gives the command that accepts it" {
	installed
	silence -v 'devices=^leaf-(2|1-3)' whole.txt >dump.txt
	for quietly in -qn '--dry --quiet' ''; do
		# shellcheck disable=SC2086
		run -2 update $quietly
		same "${output##*to accept this, run: }" \
			"topoconf-update --force --from dump.txt --nodes 'cn[0001-0024]' --reload 'echo >>reloads' t.conf"
	done
	holds "$output" 'has lost 16 of the 24 hosts'
	eval "${output##*to accept this, run: }"
	update
}

@test "--lint tells each new fault once, and when it is mended" {
	installed --lint
	sed '/^leaf-1-1-1 spine-1-1/s/.*/leaf-1-1-1 spine-1-1 4xSDR/' cables | mkdump >dump.txt
	unchanged --lint
	holds "$output" $'new cabling faults:\n  slow-link: '
	unchanged --lint
	same "$output" ''
	cp whole.txt dump.txt
	unchanged --lint
	holds "$output" $'mended cabling faults:\n  slow-link: '
}

@test "--lint gives each fault's key, and --accept silences that one" {
	installed --lint
	slow() { sed -E "/^leaf-1-[$1]-1 spine-1-1/s/^(\S+ \S+).*/\1 4xSDR/" cables | mkdump >dump.txt; }
	slow 1
	unchanged --lint
	sed -n 's/.* \[\(.*\)\]$/\1/p' <<<"$output" >accepted
	run -1 graph-lint --json <(ib2graph dump.txt)
	holds "$output" "\"$(<accepted)\""
	slow 12
	unchanged --lint --accept accepted
	same "$(grep -c slow-link: <<<"$output")" 1
	holds "$output" leaf-1-2-1
	lacks "$output" mended
	slow 2
	unchanged --lint --accept accepted
	holds "$output" "$(<accepted)"
	lacks "$output" mended
	refused '--accept is for --lint' update --accept accepted
}

@test "--lint tells of a counter on each night that it grows" {
	installed
	leaf=$(sed -n 's/^Switch.*"S-\([0-9a-f]*\)".*"leaf-1-1-1".*/\1/p' whole.txt)
	night() {
		printf '%s\n' "Errors for 0x$leaf \"leaf-1-1-1\"" "   GUID 0x$leaf port 1: [SymbolErrorCounter == $1]" \
			'## Summary: 1 nodes checked, 1 bad nodes found' >errors
		graph-merge -o scan.graph <(ib2graph whole.txt) <(ibcounters2graph errors)
		run -0 topoconf-update --from scan.graph --nodes 'cn[0001-0024]' --no-reload --lint t.conf
	}
	night 5000
	holds "$output" 'new cabling faults'
	for count in 9000 20000 20001; do
		night $count
		holds "$output" 'went on growing'
		night $count
		same "$output" ''
	done
}


@test "a torus with one root gets its levels in one reload, which a dead cable does not reshape" {
	shape torus sizes=4x4x4 hosts=2 | mkdump | tee whole.txt >dump.txt
	export NODES='cn[0001-0128]'
	update >/dev/null
	cp t.conf levels.conf
	{
		head -n 1 levels.conf
		grep Nodes= levels.conf
		echo 'SwitchName=root Switches=sw-[1-64]'
	} >t.conf
	cp t.conf t.conf.state/last
	rm t.conf.state/{release,entries}
	update >/dev/null
	same "$(reloads) $(grep -c Switches= t.conf)" "2 $(grep -c Switches= levels.conf)"
	silence -v 'cables=^sw-1 sw-2$' whole.txt >dump.txt
	unchanged
}

# networks PORT:SWITCH...: the graph of eight hosts whose PORT goes to SWITCH1 or SWITCH2, by LLDP.
networks() {
	local host cable switch
	for host in {1..8}; do
		for cable; do
			switch=${cable#*:}$((1 + (host > 4)))
			[[ $switch != oob* ]] || switch=oob$((1 + host % 2))
			printf "cn$host: lldp.${cable%:*}.%s\n" via=LLDP "chassis.local=id-$switch" \
				"chassis.name=$switch" "port.ifname=swp$host"
		done
	done >answers
	if (($# > 1)); then lldp2graph -q --management eno1 answers; else lldp2graph -q answers; fi
}

@test "a night on which only the management network shows is not believed, nor remembered" {
	export NODES='cn[1-8]'
	networks ens1:leaf eno1:oob >dump.txt
	update
	cp -r t.conf.state before
	networks eno1:oob >dump.txt
	refused 'another network than before' update
	diff -r before t.conf.state
	networks ens1:leaf eno1:oob >dump.txt
	unchanged
}

@test "a first scan that saw only the management network gives way, without --force" {
	export NODES='cn[1-8]'
	networks eno1:oob >dump.txt
	update
	networks ens1:leaf eno1:oob >dump.txt
	run -1 update
	update
	lacks "$(<t.conf.state/known.graph)" oob
	same "$(grep -o 'Nodes=.*' t.conf | sort | xargs)" 'Nodes=cn[1-4] Nodes=cn[5-8]'
}
