#!/usr/bin/env bats
# The cron job beside a running slurmctld.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154

load helpers
load update

# nights FILE: runs the script on standard input beside a slurmctld that serves a copy of FILE.
# In it, `night STATUS OPTION...` is the cron job on $file, and `shows` holds Slurm against the file.
nights() {
	need slurmctld
	cat - /dev/fd/4 4<&0 >script <<-'END'
		set -eE
		trap 'echo "failed: $BASH_COMMAND"' ERR
		file=$(echo "$SLURM_DIR"/topology.*)
		same() { diff <(echo "$2") <(echo "$1"); }
		holds() { [[ $1 == *"$2"* ]] || same "$1" "... $2 ..."; }
		night() {
			local status=0
			said=$(topoconf-update --from dump.txt "${@:2}" "$file" 2>&1) || status=$?
			echo "$said"
			same $status "$1"
		}
		shows() { scontrol show topology | topoconf-diff - "$file"; }
		start_job() {
			sbatch -Q -o /dev/null "$@" --wrap 'sleep 600'
			until [[ $(squeue -h -o %T) == RUNNING ]]; do ((SECONDS < 60)) && sleep 0.2 || return; done
		}
		switch() { scontrol show topology | grep "^SwitchName=$1 "; }
	END
	with-slurm "$1" "${NODES:-cn[0001-0024]}" bash script
}

# cn0001 has moved to the second leaf, and the first pod has a new leaf with two new nodes.
grown() {
	printf '%s\n' 'cn0001:new leaf-1-2-1' 'cn0025:mlx5_0 east' 'cn0026:mlx5_0 east' 'east spine-1-1' 'east spine-1-2' |
		cat cables - | mkdump | silence -v 'devices=cn0001 mlx5_0'
}

@test "a night with a move and a new leaf loses nothing that was set through scontrol" {
	installed
	grown >dump.txt
	export SLURM_KEEP_NODES=1 NODES='cn[0001-0026]' IS_LIVE=''
	! slurm_since 25.05 || IS_LIVE=1
	nights t.conf <<-'END'
		start_job -N2 -w 'cn[0001-0002]'
		scontrol update NodeName=cn0003 State=DRAIN Reason='Topology=not:mine'
		scontrol update NodeName=cn0001 Weight=77
		scontrol update PartitionName=all State=DOWN MaxMemPerNode=1234
		scontrol create PartitionName=extra Nodes=cn0004
		settings() {
			sinfo -h -N -o '%N %T %w %R %a' | sort && squeue -h -o '%i %T %N %S' && scontrol show partition
			scontrol show config | grep BOOT_TIME
		}
		before=$(settings)
		if [[ $IS_LIVE ]]; then
			night 0
			holds "$said" 'moved in the running Slurm: cn[0001,0025-0026]'
		else
			night 1
			holds "$said" 'a reload is due'
			holds "$said" 'run: scontrol reconfigure'
			night 1
			same "$said" ''
		fi
		same "$(settings)" "$before"
		[[ ! $IS_LIVE ]] || shows
		"$SLURM_DIR/restart"
		shows
		holds "$(switch east)" 'Nodes=cn[0025-0026]'
		night 0
		same "$said" ''
	END
}

@test "a switch with another parent waits for a reload, which is said once" {
	need_slurm 25.05
	installed
	sed 's/^leaf-1-3-1 spine-1/leaf-1-3-1 spine-2/' cables >recabled
	{ cat recabled; echo 'cn0001:new leaf-1-2-1'; } | mkdump | silence -v 'devices=cn0001 mlx5_0' >dump.txt
	nights t.conf <<-'END'
		night 1 --force
		same "$(sed -n '/^moved/,/^to load/p' <<<"$said")" "moved in the running Slurm: cn0001
		a reload is due; Slurm has not loaded these changes of $file yet:
		  moved switch leaf-1-3-1 from up1-leaf-1-1-1 to up1-leaf-2-1-1
		to load them, run: scontrol reconfigure"
		night 1
		same "$said" ''
		night 1 --dry-run
		holds "$said" 'moved switch leaf-1-3-1'
		scontrol reconfigure
		night 0
		same "$said" ''
		scontrol update NodeName=cn0005 Topology=default:leaf-2-1-1
		night 0
		same "$said" 'moved in the running Slurm: cn0005'
		shows
	END
}

@test "a node that moves keeps its places in the other topologies, as Slurm has them" {
	need_slurm 26.05
	fabric
	cat >t.yaml <<-'END'
		- topology: racks
		  cluster_default: true
		  block: {block_sizes: [2], blocks: [{block: a, nodes: "cn[0001-0002]"}, {block: b, nodes: "cn[0003-0004]"}]}
		- topology: loops
		  ring: {rings: [{ring: r, nodes: "cn[0004,0001,0003]"}]}
		- topology: cube
		  torus3d: {toruses: [{name: t, dims: {x: 2, y: 2, z: 1}, nodes: "cn[0003,0002,0001,0004]"}]}
	END
	nights t.yaml <<-'END'
		night 1 --topology ib
		holds "$said" 'new topology ib'
		scontrol reconfigure
		sed -i 's/cn.0001-0002./cn0002/; s/cn.0003-0004./&,cn0001/' "$file"
		others() { scontrol show topoconf | sed '/topology: ib/,$d'; for t in racks loops cube; do scontrol show topology $t; done; }
		before=$(others)
		{ cat cables; echo 'cn0001:new leaf-1-2-1'; } | mkdump | silence -v 'devices=cn0001 mlx5_0' >dump.txt
		night 0 --topology ib
		holds "$(scontrol show topology ib)" 'Nodes=cn[0001,0005-0008]'
		same "$(others)" "$before"
	END
}

@test "trays move between blocks at once; a new block and a new default wait" {
	need_slurm 25.05
	mkhall -v pods=3 -v trays=4
	cables2graph -o dump.txt cables.csv
	nvlink2hosts -o domains smi.txt
	topoconf-emit --slurm-version 25.05 --with-block --block-by nvlink --tags domains -o t.yaml dump.txt
	NODES=$(paste -sd, nodes) nights t.yaml <<-'END'
		hall() { night "$1" --max-change 20 --block-by nvlink --scan "sed '${2:-}' smi.txt | nvlink2hosts"; }
		start_job -N4 -w 'gb01[01-04]'
		hall 1
		holds "${said#*is due}" "default topology from default to block"
		scontrol reconfigure
		hall 0
		swap='/gb0101/s/01,/02,/; /gb0201/s/02,/01,/'
		hall 0 "$swap"
		holds "$(scontrol show topology block)" 'Nodes=gb[0101,0202-0204]'
		same "$(squeue -h -o '%T %N')" 'RUNNING gb[0101-0104]'
		hall 1 "$swap; /gb030[12]/s/32766/7/"
		holds "${said#*is due}" 'new block'
		scontrol reconfigure
		hall 0 "$swap; /gb030[12]/s/32766/7/"
		same "$said" ''
	END
}

@test "a first topology.yaml keeps the names of the topology.conf that Slurm runs on" {
	need_slurm 25.05
	installed
	sed -i '/^#/d; s/leaf-1-2-1/east/g' t.conf
	moved >dump.txt
	nights t.conf <<-'END'
		file=$SLURM_DIR/topology.yaml
		changes="  takes the place of topology.conf, which Slurm ignores once this file exists
		  moved cn0001 from leaf-1-1-1 to east
		  new topology flat"
		night 1 --with-flat --dry-run
		same "$(tail -n +2 <<<"$said")" "$changes"
		night 1 --with-flat
		holds "$said" "$changes"
		holds "$(switch east)" cn[0001,
		scontrol reconfigure
		night 0 --with-flat
		same "$said" ''
	END
}

@test "blocks do not become the default where a partition names them" {
	need_slurm 25.05
	mkhall -v pods=2 -v trays=4
	cables2graph -o dump.txt cables.csv
	nvlink2hosts -o domains smi.txt
	topoconf-emit --slurm-version 25.05 --with-block --block-by nvlink --tags domains -o t.yaml dump.txt
	NODES=$(paste -sd, nodes) SLURM_EXTRA='PartitionName=gpu Nodes=ALL Topology=block' nights t.yaml <<-'END'
		night 0 --block-by nvlink --tags domains
		same "$said" ''
	END
}

@test "a node with its own Topology= stays there, and so does the rack that it names" {
	need_slurm 25.05
	installed
	printf '%s\n' 'SwitchName=attic Nodes=cn0024' 'SwitchName=cellar' >>t.conf
	sed -i 's/0021-0024/0021-0023/' t.conf
	moved >dump.txt
	SLURM_EXTRA=$'MaxNodeCount=50\nNodeName=own NodeAddr=127.0.0.1 Topology=default:attic' nights t.conf <<-'END'
		scontrol create NodeName=dyn1 CPUs=1 NodeAddr=127.0.0.1 State=CLOUD Topology=default:cellar:shelf
		for options in '' --drop-unknown; do
			night 0 $options
		done
		rm "$file"
		topoconf-update --from dump.txt "$file" || (($? == 1))
		"$SLURM_DIR/restart"
		holds "$(switch attic)" Nodes=own
		holds "$(switch shelf)" Nodes=dyn1
		night 0
		night 0 --reload false
		same "$said" ''
	END
}

@test "so does a block whose rack has been retired" {
	need_slurm 25.05
	mkhall -v pods=3 -v trays=4
	nvlink2hosts smi.txt | topoconf-emit -q --slurm-version 25.05 --block-by nvlink -o t.yaml
	grep -v gb03 smi.txt | nvlink2hosts >dump.txt
	NODES='gb0[1-2]0[1-4]' SLURM_EXTRA='NodeName=own NodeAddr=127.0.0.1 Topology=default:nvlink-gb0301' nights t.yaml <<-'END'
		night 0 --block-by nvlink --drop-unknown
		holds "$said" 'removed gb[0301-0304]'
		"$SLURM_DIR/restart"
		holds "$(scontrol show topology)" 'Nodes=own'
		night 0 --block-by nvlink
		same "$said" ''
	END
}

@test "before Slurm shows block sizes, the run that changes them says that a reload is due" {
	printf 'host\tn%s\track=a\n' 1 2 >dump.txt
	mock scontrol 'case $* in
		*config) printf "%s\n" "SLURM_CONF = $PWD/slurm.conf" "SLURM_VERSION = 24.05.4" ;;
		*node) printf "NodeName=n%s\n" 1 2 ;;
		*topology) echo "BlockName=a BlockIndex=0 Nodes=n[1-2]" ;;
		esac'
	sizes() { topoconf-update --from dump.txt --format block --block-by rack --slurm-version 24.05 --block-sizes "$1" topology.conf; }
	sizes 2
	run -1 sizes 1
	holds "${output#*is due}" 'changed BlockSizes from 2 to 1'
}

@test "a dynamic node on the fabric follows its cable, again and again" {
	need_slurm 25.05
	installed
	SLURM_EXTRA=MaxNodeCount=50 nights t.conf <<-'END'
		scontrol create NodeName=dyn[1-2] CPUs=1 NodeAddr=127.0.0.1 State=CLOUD
		for leaf in leaf-1-2-1 leaf-2-3-1; do
			echo "dyn1:$leaf $leaf" | cat cables - | mkdump >dump.txt
			night 0
			holds "$(switch $leaf)" dyn1
			"$SLURM_DIR/restart"
			shows
		done
		same "$(grep -c dyn2 "$file" || true)" 0
	END
}

@test "dynamic, cloud and future nodes are normal, also for a --reload" {
	installed
	moved >dump.txt
	SLURM_EXTRA=$'MaxNodeCount=50\nNodeName=sky NodeAddr=127.0.0.1 State=CLOUD\nNodeName=soon NodeAddr=127.0.0.1 State=FUTURE' nights t.conf <<-'END'
		place=Topology=default:leaf-2-1-1
		scontrol -V | grep -qE ' 2[5-9]' || place=''
		scontrol create NodeName=dyn1 CPUs=1 NodeAddr=127.0.0.1 State=FUTURE $place
		night 0 --reload 'scontrol reconfigure'
		holds "$(scontrol show topology)" 'Nodes=cn[0001,0005-0008]'
		same "$(grep -c warning <<<"$said" || true)" 0
		holds "$(<"$file")" 'SwitchName=unplaced Nodes=sky,soon'
		night 0
		same "$said" ''
	END
}

@test "nodes that Slurm has powered down are no loss, and no news" {
	installed
	silence -v 'devices=cn00(0.|1[0-6])' whole.txt >dump.txt
	mock scontrol 'case $* in
		*node) for n in {1..24}; do printf "NodeName=cn%04d\n   State=IDLE%s\n" $n "$( ((n > 16)) || echo +POWERED_DOWN)"; done
		esac'
	run -0 topoconf-update --strict --from dump.txt --no-reload t.conf
	same "$output" ''
}

@test "it stops where Slurm would ignore the file, and a --reload waits for other edits" {
	installed
	moved >dump.txt
	export YAML_STATUS=1
	! slurm_since 25.05 || YAML_STATUS=2
	nights t.conf <<-'END'
		file=t.conf night 2
		holds "$said" 'since it reads'
		echo MaxJobCount=500 >>"$SLURM_CONF"
		night 2 --reload 'scontrol reconfigure'
		holds "$said" 'has edits'
		cmp "$file" old.conf
		touch "$SLURM_DIR/topology.yaml"
		night $YAML_STATUS
		holds "$said" "$( ((YAML_STATUS == 1)) && echo 'moved cn0001' || echo 'ignores this file')"
		rm "$SLURM_DIR/topology.yaml"
		night 2 --format block --slurm-version 25.05 --reload 'scontrol reconfigure'
		holds "$said" 'TopologyPlugin is'
	END
}

@test "a --reload that Slurm does not show has failed" {
	installed
	moved >dump.txt
	nights t.conf <<-'END'
		night 2 --reload true
		holds "$said" 'lacks this change: moved cn0001'
		printf 'host\tx%s\track=a\n' 1 2 |
			topoconf-update --from - --nodes 'x[1-2]' --block-by rack --slurm-version 26.05 --reload true elsewhere.yaml
		cmp "$file" old.conf
		night 0 --reload 'scontrol reconfigure'
		shows
	END
}

@test "a reload that is slower than MessageTimeout is kept" {
	installed
	moved >dump.txt
	# The controller is held up just as it is asked.
	mock slowly 'pid=$(<"$SLURM_DIR/pid"); kill -STOP "$pid"; { sleep 3; kill -CONT "$pid"; } >/dev/null 2>&1 &
		scontrol reconfigure; echo $? | tee reconfigured | grep -qx 0'
	SLURM_EXTRA=MessageTimeout=2 nights t.conf <<<'night 0 --reload slowly; shows'
	same "$(<reconfigured)" 1
}

@test "a switch renamed by hand waits, until one run with --reload loads it" {
	installed
	nights t.conf <<-'END'
		night 0
		sed -i s/leaf-1-2-1/east/g "$file"
		night 1
		holds "$said" 'renamed leaf-1-2-1 to east'
		night 0 --reload 'scontrol reconfigure'
		holds "$said" 'renamed leaf-1-2-1 to east'
		night 0 --reload false
		shows
	END
}
