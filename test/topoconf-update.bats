# shellcheck disable=SC2016,SC2030,SC2031,SC2154
load helpers
load update

# prints TEXT COMMAND...: it succeeds, with exactly this output.
prints() {
	run -0 --separate-stderr "${@:2}"
	same "$output" "$1"
}

# tells TEXT COMMAND...: it succeeds, and its output or its warnings hold this.
tells() {
	run -0 "${@:2}"
	holds "$output" "$1"
}

# left_alone MESSAGE OPTION...
left_alone() {
	refused "$1" update "${@:2}"
	cmp t.conf old.conf
	same "$(reloads)" 1
}

@test "the manual's examples work" {
	sample_files
	run_examples man/topoconf-update.1
}

@test "with no change it touches nothing, and says each warning once" {
	installed
	before=$(stat -c '%i %y' t.conf)
	run -0 update
	same "$output" ''
	silence -v 'devices=cn000[5-8]' whole.txt >dump.txt
	run -0 update
	holds "$output" 'hosts that did not answer (4)'
	run -0 update
	same "$output" ''
	same "$(stat -c '%i %y' t.conf) $(reloads)" "$before 1"
}

@test "a change is told, installed and reloaded, keeping mode, owner, link and the last version" {
	installed
	mkdir real
	mv t.conf real/
	ln -s real/t.conf t.conf
	chmod 440 t.conf
	((EUID > 0)) || chown 12:34 t.conf
	before=$(stat -Lc '%a %u %g' t.conf)
	moved >dump.txt
	run -0 update
	same "$output" $'updated t.conf:\n  moved cn0001 from leaf-1-1-1 to leaf-1-2-1'
	same "$(stat -Lc '%a %u %g' t.conf) $(readlink t.conf) $(ls -A real) $(reloads)" "$before real/t.conf t.conf 2"
	holds "$(cat t.conf)" 'Nodes=cn[0001,0005-0008]'
	cmp t.conf.bak old.conf
}

@test "a dry run writes nothing, and exits 1 only where it would change the file" {
	fabric
	run -1 update --dry-run
	same "$(echo t.conf* reload*)" 't.conf* reload*'
	update
	run -0 update -n
	moved >dump.txt
	before=$(ls -lR --full-time t.conf*)
	run -1 update -n
	holds "$output" 'moved cn0001'
	same "$(ls -lR --full-time t.conf*)" "$before"
}

@test "names given by hand stay, and are no change" {
	installed
	sed -i 's/\bleaf-2-2-1/attic/g' t.conf
	run -0 update
	same "$output" ''
	moved >dump.txt
	update
	holds "$(cat t.conf)" 'SwitchName=attic Nodes=cn[0017-0020]'
}

@test "a file that Slurm would refuse is mended, and keeps its names and places" {
	installed
	sed -i 's/\bleaf-2-2-1/attic/g; s/cn.0017-0020./&,cloud1/' t.conf
	update
	cp t.conf old.conf
	echo 'SwitchName=loop Switches=loop' >>t.conf
	tells mended update
	topoconf-diff t.conf old.conf
	holds "$(cat t.conf)" 'SwitchName=attic Nodes=cloud1,cn[0017-0020]'
}

@test "a foreign file needs --adopt, which lists the losses and keeps the original for good" {
	installed
	{ grep -v '#' old.conf; echo 'SwitchName=eth Nodes=e1 LinkSpeed=10 # the old rack'; } | tee t.conf >mine
	refused 'to replace it, run: topoconf-update --adopt' update
	run -1 update --adopt --dry-run
	holds "$output" 'would be lost, line 10'
	run -0 update --adopt
	holds "$output" $'lost, line 10: LinkSpeed=10\n  lost, line 10: # the old rack'
	holds "$(cat t.conf)" 'SwitchName=eth Nodes=e1'
	grep -v '#' old.conf >t.conf
	update --adopt
	cmp t.conf.orig mine
}

@test "a file that is no topology is not replaced, even with --adopt" {
	fabric
	cp dump.txt t.conf
	refused 'looks like ibnetdiscover output' update --adopt --force
	cmp dump.txt t.conf
	for text in '# To come.' 'SwitchName=a Nodes=cn[0001'; do
		echo "$text" >t.conf
		update --adopt
	done
}

@test "a scan that fails, hangs, is cut, empty or old leaves the file alone" {
	installed
	left_alone 'no such port' --scan 'cat whole.txt; echo no such port >&2; false'
	left_alone 'no answer within' --scan 'sleep 30' --timeout 1
	left_alone 'it timed out' --scan 'echo ibwarn: slow >&2; timeout 0.1 sleep 30'
	left_alone 'cut short by signal 9' --scan 'echo ibwarn: slow >&2; head whole.txt; kill -KILL $$'
	left_alone scan-1 --scan true
	touch -d '3 hours ago' dump.txt
	left_alone older --max-age 2h
	update --max-age 1d
	head -n 60 whole.txt >dump.txt
	left_alone dump.txt
}

@test "a scan's errors are a warning, given once" {
	installed
	errors='echo "src/query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,7 Attr 0x11:0) bad status 110; Connection timed out" >&2'
	run -0 update --scan "$errors; cat whole.txt"
	holds "$output" 'discovery errors, so the scan may be incomplete or cut short'
	holds "$output" 'Connection timed out'
	run -0 update --scan "$errors; cat whole.txt"
	same "$output" ''
}

@test "each warning of a reader in the scan is told once, and --strict stops on it" {
	installed
	sed 's/cn0003 mlx5_0/MT4129 ConnectX7 Mellanox Technologies/' whole.txt >odd.txt
	warning=$(ib2graph odd.txt 2>&1 >/dev/null | sed -n 's/^ib2graph: warning: //p')
	[[ -n $warning ]]
	scan() { topoconf-update --nodes 'cn[0001-0024]' --no-reload --scan 'ib2graph odd.txt' --scan 'ib2graph odd.txt' "$@" t.conf; }
	refused "warning: ib2graph: $warning" scan --strict
	run -0 scan
	same "$(grep -cF "$warning" <<<"$output")" 1
	prints '' scan
	same "$stderr" ''
}

@test "where hosts answer for themselves, any number of them may be off" {
	shape tree leaves=6 hosts=12 >cables
	night() {
		mksource -v format="$1" cables | grep -vE "$2" >answers
		topoconf-update --strict --nodes 'cn[0001-0072]' --no-reload --slurm-version 26.05 "${@:3}"
	}
	for off in none 'cn00([0-3].|40)'; do
		run -0 night lldp "$off" --scan 'lldp2graph -q answers' t.conf
		run -0 night smi "$off" --scan 'nvlink2hosts answers' --block-by nvlink t.yaml
		cat t.conf t.yaml | cksum >>sums
	done
	same "$output" 'topoconf-update: note: hosts that did not answer (40): cn[0001-0040]; they keep their last known place'
	same "$(uniq sums | wc -l)" 1
}

@test "too many moves or too great a loss need --max-change or --force" {
	installed
	sed 's/^\(cn000[159]:[^ ]*\) .*/\1 leaf-2-1-1/' cables | mkdump >dump.txt
	left_alone '3 of 24 nodes would move (such as cn0001 from leaf-1-1-1 to leaf-2-1-1), more than the 10%'
	run -1 update --dry-run --max-change 13
	silence -v 'devices=core|leaf-1-3' whole.txt >dump.txt
	left_alone 'lost 16 of the 24 hosts'
	update --force
	cmp t.conf old.conf
}

@test "a result that Slurm would refuse is not installed, even by force" {
	installed
	left_alone 25.05 --force --format yaml --slurm-version 24.11
	left_alone 24.05 --force --format block --slurm-version 23.11
}

@test "no silent switches flatten or split the tree, or keep a move from being installed" {
	installed
	for silent in core 'spine-.-1' 'spine-1-1|spine-2-2' spine-2 'leaf-2-[12]' 'cn00(0[2-9]|1[01])'; do
		silence -v islands=1 -v "devices=$silent" whole.txt >dump.txt
		update -q
		cmp t.conf old.conf
		cp whole.txt dump.txt
		update
	done
	moved | silence -v islands=1 -v devices=core >dump.txt
	prints $'updated t.conf:\n  moved cn0001 from leaf-1-1-1 to leaf-1-2-1' update -q
}

@test "without a memory of the fabric, a split is refused until forced" {
	installed
	rm -r t.conf.state
	silence -v islands=1 -v devices=core whole.txt >dump.txt
	left_alone split
	tells 'removed switch up2-leaf-1-1-1' update --force
}

@test "naming, selecting and folding options are passed on" {
	installed
	update --levels 2
	same "$(grep -c Switches= t.conf)" 1
	rm t.conf
	update --host-regex '^(cn0..[1-4])' --drop-hosts cn0001 --cut 0 --no-unplaced --no-comments --force
	same "$(grep leaf-1-1-1 t.conf) $(grep -c 'Switches=\|unplaced' t.conf)" 'SwitchName=leaf-1-1-1 Nodes=cn[0002-0004] 0'
}

@test "an option that cannot apply is refused" {
	installed
	ib2graph -o g dump.txt
	from() { topoconf-update --nodes 'cn[0001-0024]' --no-reload --from "$@" t.conf; }
	for option in --keep-domain --partial --host-regex='(cn.*)' --node-name-map=/dev/null; do
		refused "${option%=*} is for a dump" from g "$option"
	done
	refused '--levels is for cables' from <(topoconf2graph t.conf) --levels 2
	refused 'needs a saved file' from <(cat g) --max-age 1h
	refused 'not both' from g --reload true
	refused "not '10%junk'" from g --max-change 10%junk
	from g --max-change 10%
	cmp t.conf old.conf
}

@test "options reach a file that is already there" {
	installed
	prints $'updated t.conf:\n  moved cn[0001-0002] from leaf-1-1-1 to unplaced' update -q --drop-hosts 'cn[0001-0002]'
	silence -v devices=cn0005 whole.txt >dump.txt
	tells 'moved cn0005 from leaf-1-2-1 to unplaced' update --match 'cn00[12]?' --match 'cn000[3-46-9]'
	cp whole.txt dump.txt
	update
	prints $'updated t.conf:\n  removed the comments' update --no-comments
	same "$(grep '#' t.conf)" '# Written by topopipe.'
	prints '' update --no-comments
}

@test "blocks and YAML hold still too" {
	fabric
	printf 'host\tcn%04d\track=odd\n' {1..24..2} >tags
	printf 'host\tcn%04d\track=even\n' {2..24..2} >>tags
	for options in 'block' 'yaml --with-block --with-flat' 'yaml --tags tags --block-by rack'; do
		read -ra words <<<"--slurm-version 25.05 --format $options"
		rm -rf t.conf*
		cp whole.txt dump.txt
		update "${words[@]}"
		silence -v devices=leaf-1-2 whole.txt >dump.txt
		prints '' update "${words[@]}"
	done
	same "$(reloads)" 3
}

@test "a file keeps its format, and gets none that Slurm would not read under its name" {
	fabric
	update --format block --slurm-version 25.05
	run -0 update --slurm-version 25.05
	same "$output $(grep -c '^BlockName.*Nodes=' t.conf)" ' 6'
	refused 'cannot read' topoconf-update --format yaml topology.conf
	refused 'cannot read' topoconf-update --format block ./topology.yaml
}

@test "a topology that partitions may name is not lost" {
	fabric
	yaml() { topoconf-update --from dump.txt --nodes 'cn[0001-0024]' --no-reload --slurm-version 25.05 "$@" t.yaml; }
	yaml --topology fabric --with-flat
	refused 'does not own (fabric)' yaml --with-flat
	refused "'flat' would be lost" yaml --topology fabric
	tells 'removed topology flat' yaml --topology fabric --force
}

@test "a hand-written switch above the unplaced nodes holds still, and lets them find a place" {
	fabric
	export NODES='cn[0001-0024],vis1'
	echo 'SwitchName=all Switches=up2-leaf-1-1-1,unplaced' >extra
	silence -v 'devices=cn000[1256]' whole.txt >dump.txt
	update --extra extra
	run -0 update --extra extra
	same "$output" ''
	cp whole.txt dump.txt
	update --extra extra
	holds "$(cat t.conf)" $'SwitchName=unplaced Nodes=vis1\n'
}

@test "what Slurm's commands remark at every call is said once" {
	fabric
	mock scontrol 'echo "scontrol: Ignoring obsolete option" >&2; [[ $* != *node ]] || seq -f NodeName=cn%04g 24'
	tells obsolete topoconf-update --from dump.txt --no-reload t.conf
	run -0 topoconf-update --from dump.txt --no-reload t.conf
	same "$output" ''
}

@test "at a terminal, a scan can ask for a password" {
	need script
	fabric
	echo secret | script -qec "topoconf-update --timeout 20 --nodes cn0001 --no-reload \
		--scan 'read -r password </dev/tty && cat dump.txt' t.conf" /dev/null
	holds "$(cat t.conf)" Nodes=cn0001
}

@test "the history is bounded, and graph-diff reads it" {
	installed
	for host in 1 2 3 3; do
		silence -v devices=cn000$host whole.txt >dump.txt
		update --history 2 --state state
	done
	run -1 graph-diff state/history/*
	holds "$output" cn0003
}

@test "a failed reload puts the old file back, and the next run tries again" {
	fabric
	refused 'reload failed' update --reload false
	[[ ! -e t.conf ]]
	installed
	moved >dump.txt
	left_alone 'reload failed' --reload false
	tells 'moved cn0001' update
}

@test "what a failed reload left in Slurm is replaced, though the change has gone" {
	installed
	moved >dump.txt
	left_alone 'reload failed' --reload 'cp t.conf loaded; false'
	cp whole.txt dump.txt
	update --reload 'cp t.conf loaded'
	cmp loaded old.conf
	prints '' update
	same "$(reloads)" 1
}

@test "a run killed before its reload is finished by the next, even where the scan then fails" {
	installed
	moved >dump.txt
	topoconf-update --from dump.txt --nodes 'cn[0001-0024]' --reload 'until [ -s pid ]; do sleep 0.01; done; kill -9 "$(cat pid)"' t.conf 3>&- &
	echo $! >pid
	wait $! || true
	run -1 update --dry-run
	refused 'finished the last run' update --scan false
	same "$(reloads)" 2
	run -0 update
	same "$output $(reloads)" ' 2'
}

# after_each_mishap DIRECTORY: runs the job on copies of DIRECTORY, and kills it or fills
# the disk at each call that writes. The file is then whole, and one plain run brings it up to date.
after_each_mishap() {
	local fault when count=0
	job() { "${@:2}" topoconf-update -q --from dump.txt --nodes 'cn[0001-0024]' --slurm-version 26.05 \
		--reload "cp $1/t.yaml $1/loaded" --topology ib "$1/t.yaml"; }
	cp -r "$1" good
	job good
	for fault in 'rename(at2?)?$:signal=KILL' 'unlink(at)?$:signal=KILL' 'write$:signal=KILL' 'write$:error=ENOSPC'; do
		for ((when = 1; ; when++, count++)); do
			rm -rf try && cp -r "$1" try
			TMPDIR=$PWD job try strace -o calls -e "inject=/^$fault:when=$when" &>/dev/null || true
			grep -qE 'INJECTED|killed by' calls || break
			cmp -s try/t.yaml good/t.yaml || diff -N try/t.yaml "$1/t.yaml"
			job try &>said || { echo "after $fault $when: $(<said)"; return 1; }
			cmp try/loaded good/t.yaml
			diff -r -x history -x '*.bak' -x messages try good
		done
	done
	((count > 30))
}

@test "a first run on a shared file recovers from a kill or a full disk at any point" {
	need strace
	fabric
	mkdir site
	cp "$FIXTURES/topoconf/topology.yaml" site/t.yaml
	after_each_mishap site
}

@test "and so does a run that changes the file" {
	need strace
	fabric
	mkdir site
	topoconf-update --from dump.txt --nodes 'cn[0001-0024]' --slurm-version 26.05 --no-reload --topology ib site/t.yaml
	moved >dump.txt
	after_each_mishap site
}

@test "of two runs at once, one installs and the other finds nothing to do" {
	installed
	moved >dump.txt
	update --reload 'sleep 1; echo >>reloads' >first 3>&- &
	update --reload 'sleep 1; echo >>reloads' >second
	wait $!
	same "$(cat first second | grep -c moved) $(reloads)" '1 2'
	exec 8>>t.conf.state/lock
	flock 8
	refused 'another run' update
}

@test "however little room the disk has, the file is whole" {
	unshare -rm mount -t tmpfs none "$PWD" || skip 'cannot mount a small disk'
	installed
	moved >dump.txt
	cp -a t.conf.state old.state
	update
	mkdir disk
	run -0 unshare -rm bash -c '
		mount -t tmpfs -o size=256k none disk || exit
		for pages in {0..16}; do
			rm -rf disk/* && cp old.conf disk/t.conf && cp -r old.state disk/t.conf.state
			cat /dev/zero >disk/filler 2>/dev/null
			truncate -s -$((pages * 4096)) disk/filler
			topoconf-update --from dump.txt --nodes "cn[0001-0024]" --no-reload disk/t.conf &>/dev/null
			echo "$? $(cmp -s disk/t.conf old.conf && echo old)$(cmp -s disk/t.conf t.conf && echo new)"
			find disk -name ".*"
		done | uniq'
	same "$(grep -vx '2 new' <<<"$output")" $'2 old\n0 new'
}

@test "through a week of trouble on ibsim, only real changes reach the file and slurmctld" {
	need ibsim opensm ibnetdiscover slurmctld
	fabric
	echo 'cn0025:mlx5_0 leaf-2-3-1' | cat cables - | mkdump >fabric.net
	ib2graph -o fabric.graph fabric.net
	echo 'SwitchName=all Nodes=cn[0001-0025]' >first.conf
	cat >week <<-'END'
		file=$SLURM_DIR/topology.conf
		id() { awk -F '\t' -v name="desc=$1" '$3 == name { print "\"" $2 "\"" }' fabric.graph; }
		night() {
			before=$(stat -c '%i %y' "$file" 2>&1)
			printf '%s\n' "${@:2}" >"$SIM_CONSOLE" && sleep 0.3
			topoconf-update --scan "LD_PRELOAD=$preload ibnetdiscover" --reload 'scontrol reconfigure' "$file" >>mail 2>&1 || echo failed
			scontrol show topology | topoconf-diff - "$file"
			[[ $(stat -c '%i %y' "$file") == "$before" ]] || echo "changed: $1"
		}
		rm "$file"
		night 'first install' "Unlink $(id 'cn0025 mlx5_0')"
		night 'no change'
		night 'dead uplink' "Unlink $(id leaf-1-2-1)[5]"
		night 'dead spine' "Unlink $(id spine-2-2)"
		night 'rack off' "Unlink $(id leaf-1-3-1)["{1..4}]
		night 'silent leaf' "Error $(id leaf-2-1-1) 100"
		night 'node moved' "Unlink $(id 'cn0002 mlx5_0')" "Link $(id 'cn0002 mlx5_0')[1] $(id leaf-2-2-1)[20]"
		night 'node added' "ReLink $(id 'cn0025 mlx5_0')"
		scontrol show topology >shown
	END
	run -0 --separate-stderr with-fabric fabric.net bash -c \
		'preload=$LD_PRELOAD LD_PRELOAD= with-slurm first.conf "cn[0001-0025]" bash week'
	cat mail
	same "$output" $'changed: first install\nchanged: node moved\nchanged: node added'
	holds "$(cat mail)" 'switches that did not answer (1): leaf-2-1-1'
	holds "$(cat shown)" 'Nodes=cn[0002,0017-0020]'
	holds "$(cat shown)" 'Nodes=cn[0021-0025]'
}

@test "the crontab line and the systemd service run the same command, and it works" {
	cron=$(sed -n 's/^[0-9].* root //p' "$ROOT/pipelines/examples/topoconf-update.cron")
	same "ExecStart=/usr/bin/env $cron" "$(grep ^ExecStart "$ROOT/pipelines/examples/topoconf-update.service")"
	fabric
	read -ra words <<<"${cron// \// ./}"
	mkdir -p etc/slurm
	"${words[@]}" --from dump.txt --nodes cn0001 --no-reload
	holds "$(cat etc/slurm/topology.conf)" Nodes=cn0001
}
