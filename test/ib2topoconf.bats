#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016
load helpers

SAMPLE=$ROOT/pipelines/examples/fabric.txt

@test "ib2topoconf: the manual's examples work" {
	sample_files
	mock sinfo 'echo "cn[001-050]"'
	run_examples man/ib2topoconf.1
}

@test "ib2topoconf is the three filters, with their options" {
	ib2graph -q "$SAMPLE" | graph-virtualize | topoconf-emit >expected
	ib2topoconf -q <"$SAMPLE" | diff expected -
	ib2graph -q --host-regex '^(cn0[01].)' "$SAMPLE" | graph-virtualize --levels 2 |
		topoconf-emit -q --link-speed --nodes 'cn[001-020]' >expected
	ib2topoconf -q --levels=2 --host-regex '^(cn0[01].)' "$SAMPLE" --link-speed --nodes 'cn[001-020]' | diff expected -
}

@test "ib2topoconf runs ibnetdiscover where there is no input, and keeps the file if that fails" {
	mock ibnetdiscover "cat '$SAMPLE'"
	ib2topoconf -q -o topology.conf </dev/null
	ib2topoconf -q "$SAMPLE" | diff topology.conf -
	echo old >topology.conf
	mock ibnetdiscover "cat '$SAMPLE'; echo 'ibwarn: no port' >&2; exit 255"
	refused 'no port' ib2topoconf -o topology.conf </dev/null
	mock ibnetdiscover "cat '$SAMPLE'; echo 'x.c:1; umad (DR path 0,1) bad status 110' >&2"
	refused 'may be incomplete' ib2topoconf --strict -o topology.conf </dev/null
	same "$(<topology.conf)" old
}

@test "ib2topoconf gives one message for a cut dump, and keeps the file" {
	echo old >topology.conf
	head -n 900 "$SAMPLE" >dump
	refused 'incomplete dump' ib2topoconf --levels 2 -o topology.conf dump
	same "${#stderr_lines[@]} $(<topology.conf)" '1 old'
}

@test "the order of a dump's records, and its LIDs, change no byte" {
	ib2topoconf -q "$SAMPLE" >expected
	awk -v RS= '{ gsub(/\n/, "\1"); print }' "$SAMPLE" | shuf --random-source="$SAMPLE" | sed G | tr '\1' '\n' |
		sed -E 's/lid ([0-9]+)/lid 7\1/g' >dump
	ib2topoconf -q dump | diff expected -
}

@test "losing a redundant uplink or a spine without hosts changes only comments" {
	ib2graph -q "$SAMPLE" >graph
	topoconf-emit --no-comments graph >expected
	for switch in spine-a2 spine-b1 core1; do
		id=$(awk -v name="MF0;$switch:" 'index($0, name) { print $2 }' graph)
		grep -v "$id" graph | topoconf-emit --no-comments | diff expected -
		grep -vxF "$(grep -m 1 "^link.*$id" graph)" graph | topoconf-emit --no-comments | diff expected -
	done
}

@test "from ibsim, OpenSM and the real tools to a slurmctld that puts a job on one leaf" {
	need ibsim opensm ibnetdiscover slurmctld
	shape tree pods=2 leaves=2 rails=2 hosts=4 | grep -v 'leaf-1-2-1 spine-1-1' | mkdump >fabric
	with-fabric fabric bash -ec 'ibnetdiscover >default; ibnetdiscover --ports >ports; ibnetdiscover -g >grouping
		iblinkinfo >sections; iblinkinfo --line >lines; ib2topoconf --strict --no-comments -o topology.conf </dev/null'
	for form in default ports grouping sections lines; do
		ib2topoconf --strict --no-comments $form | diff topology.conf -
	done
	run --separate-stderr with-slurm topology.conf 'cn[0001-0016]' bash -ec '
		sbatch -Q -o /dev/null -w cn0001,cn0006,cn0015 -N3 --exclusive --wrap true
		until [[ $(squeue -ho %N) ]]; do sleep 0.1; ((SECONDS < 60)); done
		sbatch --test-only -N4 --exclusive --wrap true 2>&1'
	same "$status" 0
	holds "$output" 'on nodes cn[0009-0012] '
	lacks "${stderr,,}" topolog
	lacks "${stderr,,}" switch
}

@test "the scoreboard's invented and real fabrics all come out right" {
	need_shared
	need python3
	pipeline='ib2graph "$1" | graph-virtualize | topoconf-emit'
	"$SHARED/tools/scoreboard" --seeds 2 "$pipeline"
	"$SHARED/tools/scoreboard" --real "$pipeline"
}

@test "a site's nameless fabric is refused, and with its map has the site's own leaves" {
	need_shared
	dump=$SHARED/corpus/ibnetdiscover/psmn-x5.topo
	refused '--node-name-map' ib2topoconf -q "$dump"
	leaves() { sed -En 's/.* Nodes=(H-[0-9a-f]+,)*//p' | sort; }
	same "$(ib2topoconf -q --node-name-map "${dump%topo}map" "$dump" | leaves)" \
		"$(leaves <"$SHARED/corpus/topology-conf/psmn-x5.conf")"
}

@test "the README's examples work" {
	sample_files
	run_examples README.md
}
