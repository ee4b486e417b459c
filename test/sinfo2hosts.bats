#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031

load helpers

FILES=$FIXTURES/sinfo

hosts_of() { printf '%b' "$1" | sinfo2hosts | sed -n 's/^host\t//p' | tr '\t' ' '; }

@test "sinfo2hosts: each node is one host, with all its partitions" {
	same "$(sinfo2hosts "$FILES/nodes.txt" | grep 'n0[457]')" "$(tabs <<-END
		host|n04|cpus=64|features=avx512,ib|memory_mib=256000|partitions=batch|state=allocated
		host|n05|cpus=64|features=avx512,ib|memory_mib=256000|partitions=batch|state=drained*
		host|n07|cpus=96|gres=gpu:h100:4(S:0,1),nvme:2|memory_mib=1024000|partitions=batch,gpu|state=idle~
	END
	)"
}

@test "sinfo2hosts: JSON, and a table as people save it, give the same graph" {
	need jq
	sinfo2hosts "$FILES/nodes.txt" -o clean.graph
	same "$(sinfo2hosts <"$FILES/groups.json")" "$(<clean.graph)"
	# shellcheck disable=SC2016
	for change in 1d 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/|/ /g' 's/|/\t/g' 's/|/ | /g' 's/|/;/g' '1s/.*/\L&/' G \
		'1i me@login:~$ sinfo -o "%N|%c"' '1i Our nodes' '$a [me@login ~]$' '1i CLUSTER: one'; do
		same "$(sed "$change" "$FILES/nodes.txt" | sinfo2hosts --strict)" "$(<clean.graph)"
	done
}

@test "sinfo2hosts: the default table gives partitions and long states" {
	sinfo2hosts "$FILES/nodes.txt" | sed -E 's/\t(cpus|features|gres|memory_mib)=[^\t]*//g' >clean.graph
	same "$(sinfo2hosts "$FILES/default.txt")" "$(<clean.graph)"
	same "$(tr -s ' ' <"$FILES/default.txt" | sinfo2hosts)" "$(<clean.graph)"
}

@test "sinfo2hosts: a real sinfo gives the same graph run, as JSON, and in each table" {
	need slurmctld sinfo ss jq
	export SLURM_EXTRA='NodeName=big NodeAddr=127.0.0.1 Port=1 CPUs=64 Features="" State=DRAIN
PartitionName=secret Nodes=big,n01 Hidden=YES'
	with-slurm "$FIXTURES/topoconf/tree.conf" 'n[01-16]' bash -ec '
		sinfo2hosts </dev/null >run.graph
		sinfo -a -N --json >json
		sinfo -a -o %all >all
		sinfo -a -O NodeList,CPUs,Memory,Features,Gres,StateCompact,Partition >padded
		sinfo -aNl >long'
	holds "$(<run.graph)" "$(tabs <<<'host|big|cpus=64|memory_mib=8192|partitions=all,secret|state=drained')"
	same "$(grep -c ^host run.graph)" 17
	for form in json all padded; do
		same "$(sinfo2hosts --strict "$form")" "$(<run.graph)"
	done
	same "$(sinfo2hosts -q long)" "$(sed 's/.features=fake//' run.graph)"
}

@test "sinfo2hosts: large nodes, and those that are blocked or reboot, read alike in every form" {
	need slurmctld sinfo sbatch ss jq
	export SLURM_EXTRA='NodeName=big NodeAddr=127.0.0.1 Port=1 CPUs=1536 RealMemory=2048000
NodeName=huge NodeAddr=127.0.0.1 Port=2 CPUs=2048 RealMemory=99999
RebootProgram=/bin/true'
	printf '%s\n' 'SwitchName=a Nodes=n[1-4],big,huge' >topology.conf
	exclusive=--exclusive
	if slurm_since 25.05; then
		printf '%s\n' 'BlockName=a Nodes=n[1-2]' 'BlockName=b Nodes=n[3-4]' >topology.conf
		export SLURM_PLUGIN=block exclusive=--exclusive=topo
	fi
	with-slurm topology.conf 'n[1-4]' bash -ec "
		sbatch -Q -o /dev/null -w n1 $exclusive --wrap true
		scontrol reboot n3
		timeout 60 bash -c 'until sinfo -h -n n3 -o %T | grep -q ^reboot. && squeue -h -t R | grep -q n1; do sleep 0.2; done'
		scontrol reboot n1
		sinfo2hosts --run >run.graph
		sinfo -N --json >json
		sinfo -N -h -o '%N|%c|%m|%f|%T|%P' >converted
		sinfo -Nl >long"
	holds "$(<run.graph)" "$(tabs <<<'host|big|cpus=1536|features=fake|memory_mib=2048000|')"
	holds "$(<run.graph)" "$(tabs <<<'host|huge|cpus=2048|')"
	grep $'^host\tn1\t.*@$' run.graph
	grep $'^host\tn3\t.*state=reboot^$' run.graph
	if slurm_since 25.05; then grep $'^host\tn2\t.*state=blocked$' run.graph; fi
	for form in json converted; do
		same "$(sinfo2hosts --strict "$form")" "$(<run.graph)"
	done
	run -0 --separate-stderr sinfo2hosts long
	same "$output" "$(sed 's/.features=fake//; s/.memory_mib=2048000//' run.graph)"
	holds "$stderr" 'memory may be cut to six digits (1): big;'
}

@test "sinfo2hosts: asks for the nodes of this cluster only, and refuses endless JSON" {
	mock sinfo "[[ \" \$* \" == *' --local '* ]] || echo 'other|4|100'; cat '$FILES/nodes.txt'"
	same "$(sinfo2hosts --run)" "$(sinfo2hosts "$FILES/nodes.txt")"
	refused 'past the limit of 256 MiB' sinfo2hosts <(echo '{'; yes "$(printf '%9999s' ,)")
}

@test "sinfo2hosts: a value that is not each node's own is left out, with a warning" {
	run --separate-stderr hosts_of 'NODELIST CPUS MEMORY\nn[1-2] 4+ 100'
	same "$output" $'n1 memory_mib=100\nn2 memory_mib=100'
	holds "$stderr" 'run sinfo with -N'
}

@test "sinfo2hosts: a table that could be misread is refused" {
	refused ':2: this row does not fit' hosts_of 'NODELIST|CPUS|STATE\nn1|4'
	refused ':2: this row does not fit' hosts_of 'NODELIST FEATURES GRES    STATE\nn1       long,featgpu:4   idle'
	refused ':2: bad hostlist' hosts_of 'NODELIST CPUS\nn[1-4,7 4'
	refused "'many' is no number" hosts_of 'NODELIST CPUS\nn1 many'
	refused 'without --noheader' hosts_of 'n1|4|100|gpu:4'
	refused 'without --noheader' hosts_of 'n1|4|100|ib|batch|idle'
	refused 'with its heading' hosts_of 'n1|four|100\nn2|4|100'
	refused 'with its heading' hosts_of 'batch* up infinite 2 idle n[1-2]'
	refused 'past the limit' hosts_of 'NODELIST\nn[0-65535]m[0-65535]'
	refused 'empty input' hosts_of ''
	refused 'read it with topoconf2graph' sinfo2hosts "$FIXTURES/topoconf/tree.conf"
}

@test "sinfo2hosts: a group in JSON draws a warning, and lends no features to unlike nodes" {
	need jq
	jq '.sinfo[0].memory.maximum *= 2' "$FILES/groups.json" >unlike.json
	run -0 --separate-stderr sinfo2hosts unlike.json
	holds "$output" "$(tabs <<<'host|n02|cpus=64|partitions=batch|state=idle')"
	holds "$stderr" 'run sinfo -N --json'
	jq '.sinfo |= map(.nodes.nodes |= .[:1])' "$FILES/groups.json" | sinfo2hosts --strict -o single.graph
	holds "$(<single.graph)" "$(tabs <<<'host|n01|cpus=64|features=avx512,ib|')"
}

@test "sinfo2hosts: JSON that is cut, foreign or reports an error is refused" {
	need jq
	refused 'jq failed' hosts_of "$(head -n 3 "$FILES/groups.json")"
	refused 'neither sinfo nor nodes' hosts_of '{"jobs": []}'
	refused 'no controller' hosts_of '{"errors": [{"error": "no controller"}], "nodes": []}'
}

@test "sinfo2hosts: --run ignores a pipe, and a failing sinfo is an error" {
	mock sinfo "cat '$FILES/nodes.txt'"
	same "$(: | sinfo2hosts --run)" "$(sinfo2hosts "$FILES/nodes.txt")"
	mock sinfo "cat '$FILES/nodes.txt'; exit 1"
	refused 'sinfo failed' sinfo2hosts --run
}

@test "sinfo2hosts: the manual's examples work" {
	sample_files
	mock sinfo "cat '$FILES/nodes.txt'"
	run_examples man/sinfo2hosts.1
}
