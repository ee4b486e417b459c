#!/usr/bin/env bats
# One finding for a cause, its rows in the work order, and accepting it.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

# Two groups of 12 hosts on four rails.
hall() { shape tree leaves=2 rails=4 hosts=12 "$@"; }

# Exchanges the first two rails of the hosts that match.
cross() { sed -E "/^$1:mlx5_0/s/1\$/2/; t; /^$1:mlx5_1/s/2\$/1/"; }

id() { awk -F '\t' -v desc="desc=$1" '$3 == desc { print $2 }' built; }
unplug() { grep -vP "^link\t(.*\t)?$(id "$1")\t${2:-[0-9]+}\t"; }
without() { grep -vF "$(id "$1")"; }

# Leaves the findings of `graph` in $output, without GUIDs.
findings() {
	run graph-lint -q --all "$@" graph
	output=$(sed -E 's/ [SH]-[0-9a-f]{16}//g' <<<"$output" | cut -f 2- | tr '\t' '|')
}

# rows COLUMN,... [OPTION...]: those columns of the work order for `graph`, as a CSV reader sees them.
rows() {
	graph-lint -q --csv "${@:2}" -o order.csv graph || (($? == 1))
	python3 -c 'import csv, sys
for row in csv.DictReader(open("order.csv", newline="", encoding="utf-8"), strict=True):
    assert None not in row and None not in row.values()
    print("|".join(row[name] for name in sys.argv[1].split(",")))' "$1"
}

keys() { { graph-lint -q --json "$@" || (($? == 1)); } | jq -r '.findings[].key'; }

ENDS=action,device,port,other_device,other_port,to_device,to_port,hosts

@test "a crossed rack is one finding, with a row for each cable" {
	need python3
	hall | cabled >built
	hall | cross 'cn000[1-4]' | cabled >graph
	findings
	same "$output" 'miscabled-rail|the rails of cn[0001-0004] are crossed: 4 cables should move from leaf-1-1-2 to leaf-1-1-1, and 4 from leaf-1-1-1 to leaf-1-1-2'
	for port in 1 2 3 4; do
		echo "move|leaf-1-1-1|port $port|cn000$port|mlx5_1 port 1|leaf-1-1-2|port $port|cn000$port"
		echo "move|leaf-1-1-2|port $port|cn000$port|mlx5_0 port 1|leaf-1-1-1|port $port|cn000$port"
	done | sort >expected
	rows $ENDS | diff expected -
	run -1 graph-lint --drain graph
	same "$output" 'cn[0001-0004]'
}

# Gives the cables of a graph's first 12 hosts other rails: ORDER has the new rail of each.
rewire() {
	awk -F '\t' -v OFS='\t' -v order="$1" -v leaves="$(for rail in 1 2 3 4; do id "leaf-1-1-$rail"; done | xargs)" '
		BEGIN { split(leaves, leaf, " "); for (i in leaf) to[leaf[i]] = leaf[substr(order, i, 1)] }
		$1 == "link" && $2 ~ /^H/ && $4 in to { $4 = to[$4] } 1'
}

@test "against a plan, a rack is one finding however its rails are mixed up" {
	need python3
	hall | cabled >built
	for order in 2134:24 4321:48 2314:36; do
		rewire "${order%:*}" <built >graph
		findings --plan built
		same "${#lines[@]} ${output%%:*}" '1 plan-wrong|the rails of cn[0001-0012] are crossed'
		rows other_device,other_port,to_device,to_port --plan built >moves
		same "$(wc -l <moves)" "${order#*:}"
		same "$(awk -F '[|_ ]' '$6 != "leaf-1-1-" ($3 + 1) || $8 != substr($1, 3) + 0' moves)" ''
	done
}

@test "a dead switch is one finding, with a row for each of its cables" {
	need python3
	shape tree pods=3 leaves=3 spines=4 | cabled >built
	without spine-2-3 <built >graph
	for leaf in 1 2 3; do tabs <<<"port|$(id leaf-2-$leaf-1)|7|count_link_downed_counter=1"; done >>counters
	graph-merge -q -o graph graph counters
	findings
	same "${#lines[@]} ${output%%|*}" '1 missing-spine'
	same "$(rows $ENDS)" 'connect|leaf-2-1-1|port 7|||||cn[0013-0016]
connect|leaf-2-2-1|port 7|||||cn[0017-0020]
connect|leaf-2-3-1|port 7|||||cn[0021-0024]'
	findings --plan built
	same "${#lines[@]} ${output%%;*};${output##*;}" '1 plan-missing|spine-2-3 is absent; this slows cn[0013-0024]'
	same "$(rows to_device,to_port --plan built | sort | xargs)" "$(printf 'spine-2-3|port %d\n' 1 2 3 4 5 | xargs)"
}

@test "against a plan, a dead switch and those that it hides are one finding" {
	shape tree pods=3 leaves=2 spines=1 | cabled >built
	without spine-2-1 <built | without leaf-2-1-1 | without leaf-2-2-1 | grep -vE 'desc=cn00(09|1[0-6]) ' >graph
	findings --plan built
	holds "${#lines[@]} $output" '1 plan-missing|3 switches that are cabled to each other are absent'
	run -1 graph-lint -q --drain --plan built graph
	same "$output" 'cn[0009-0016]'
	# A leaf that has another way up is a fault of its own.
	shape tree | cabled >built
	without spine-1-1 <built | without leaf-1-1-1 | grep -v 'desc=cn000[1-4] ' >graph
	findings --plan built
	same "${#lines[@]}" 2
}

@test "--baseline, --hosts and --accept see the single ports within one finding" {
	shape tree leaves=1 spines=0 hosts=6 | cabled >built
	sed -E 's/lid=[34]\t/lid=0\t/' built >before
	sed -E 's/lid=[3456]\t/lid=0\t/' built >graph
	run -1 graph-lint --drain --baseline before graph
	same "$output" 'cn[0004-0005]'
	same "$(keys --baseline before graph)" "$(keys graph)"
	run -1 graph-lint --drain --hosts 'cn[0001-0002]' graph
	same "$output" cn0002
	keys before >accepted
	graph-lint --accept accepted before
	run -1 graph-lint --accept accepted <(sed -E 's/lid=[56]\t/lid=0\t/' built)
}

@test "a dead storage switch is one finding" {
	{ shape tree rails=2 hosts=6; for h in {01..24}; do echo "cn00$h:ib0 store$((10#$h % 4))"; done; } | grep -v store1 | cabled >graph
	findings
	same "$output" 'missing-rail|6 hosts lack ib0, which is on a switch outside their group; that switch may be dead; this affects cn[0001,0005,0009,0013,0017,0021]'
}

@test "the missing LIDs of a subnet are one finding, which covers the links that wait for them" {
	shape tree copies=2 leaves=1 spines=0 | cabled >built
	sed -E 's/lid=[3458]\t/lid=0\t/' built >graph
	findings
	same "$(cut -d ';' -f 1 <<<"$output")" 'bad-lid|3 ports in the subnet of leaf-1-1-1 have no LID
bad-lid|cn0006 mlx5_0 port 1 (on leaf-2-1-1 port 2) has no LID (it shows 0)'
	sed -E 's/lid=[0-9]+/lid=0/; /^link/s/$/\tstate=init/' built >graph
	findings
	same "$(cut -d ' ' -f 1 <<<"$output" | xargs)" 'bad-lid|nothing bad-lid|nothing'
	findings --ignore bad-lid
	same "$(cut -d '|' -f 1 <<<"$output" | xargs)" 'inactive-link inactive-link'
	run -1 --separate-stderr graph-lint --csv graph
	same "${#lines[@]}" 1
	holds "$stderr" 'and so have no row: 2'
}

@test "the row of a missing cable has the very ports that it was on" {
	need python3
	for shape in 'tree spines=3 cables=2 rails=2' 'tree pods=3 leaves=3 spines=3 cores=3 rails=3'; do
		read -ra words <<<"$shape"
		shape "${words[@]}" | cabled -v seed=5 >built
		awk 'BEGIN { srand(1) } $1 == "link" { print rand(), $2, $3, $4, $5 }' built | sort | sed -n 1,6p >cables
		while read -r _ a p b q; do
			grep -vP "^link\t$a\t$p\t" built >graph
			got=$(rows action,id,port,other_id,other_port)
			if [[ $a == H-* ]]; then
				same "${got%|*}" "connect|$b|port $q|"
			elif [[ $got != "connect|$a|port $p|$b|port $q" ]]; then
				same "$got" "connect|$b|port $q|$a|port $p"
			fi
		done <cables
	done
}

@test "a port that nothing shows is left blank" {
	need python3
	# With two hosts fewer, the second leaf has its uplinks on other ports than the rest.
	shape tree spines=3 | grep -v '^cn000[56]' | cabled >built
	unplug leaf-1-2-1 4 <built >graph
	same "$(rows device,port,to_device,to_port)" 'leaf-1-2-1||spine-1-2|port 2'
	findings
	lacks "$output" 'no link on'
}

@test "a cable with two faults has one row, and a stray uplink is moved in two" {
	need python3
	shape tree pods=2 spines=4 | sed '/^cn0002/s/$/ 1xHDR/; s/^leaf-1-2-1 spine-1-4/leaf-1-2-1 spine-2-4/' | cabled >built
	tabs <<<"port|$(id leaf-1-1-1)|2|count_port_rcv_errors=99" | graph-merge -o graph built -
	same "$(rows action,device,port,other_device,code)" 'check|leaf-1-1-1|port 2|cn0002|port-errors slow-link
remove|leaf-1-2-1|port 8|spine-2-4|stray-cable
connect|leaf-1-2-1|port 8|spine-1-4|missing-uplink'
}

@test "a plan's own columns come through, and put the rows in walking order" {
	need python3
	shape tree leaves=3 hosts=4 | cabled >built
	{
		echo 'Cable ID,Rack,U,Device,Port,Rack,U,Device,Port,Length'
		for h in {1..12}; do
			leaf=$(((h + 3) / 4))
			printf '%03d,R%d,%d,cn%04d,mlx5_0,R%d,%d,leaf-1-%d-1,%d,2 m\n' "$h" "$h" "$h" "$h" $((leaf == 1 ? 10 : 9)) $((50 - leaf)) $leaf $(((h - 1) % 4 + 1))
		done
	} | cables2graph -q -o plan
	unplug leaf-1-1-1 2 <built | unplug leaf-1-2-1 1 | sed -E "/^link.*$(id leaf-1-3-1)\t3\t/s/gbps=200(.*)width=4/gbps=50\1width=1/" >graph
	same "$(rows action,rack,unit,device,port,other_rack,other_unit,hosts,plan_cable,plan_length --plan plan)" "check|R9|47|leaf-1-3-1|port 3|R11|11|cn0011|'011|2 m
connect|R9|48|leaf-1-2-1|port 1|R5|5|cn0005|'005|2 m
connect|R10|49|leaf-1-1-1|port 2|R2|2|cn0002|'002|2 m"
}

@test "the work order stays text in a spreadsheet" {
	need python3
	shape tree | sed '/^cn0002/s/$/ 1xHDR/' | cabled >built
	for value in '=1+1' @x -2 1/4 1-2 12E3 007 MAR1 3-Jan 1234567890123456 1:2; do
		sed "/^link/s,\$,\tplan_cable=$value," built >graph
		same "$(rows plan_cable)" "'$value"
	done
	for value in 42 R1-2 'a,"b"' Marble; do
		sed "/^link/s|\$|\tplan_cable=$value|" built >graph
		same "$(rows plan_cable)" "$value"
	done
}

@test "a host on the wrong port of the right switch is not drained" {
	shape tree | cabled >built
	sed -E "s/($(id leaf-1-1-1))\t1\t/\1\t30\t/" built >graph
	run -1 graph-lint --drain --plan built graph
	same "$output" ''
	run -1 graph-lint --list --plan built graph
	same "$output" cn0001
}

@test "an accepted finding stays silent on the next scan, while a new one shows" {
	hall spines=4 | cross 'cn000[1-4]' | sed '/^cn0020:mlx5_3/s/$/ 4xEDR/' | cabled >built
	unplug leaf-1-2-1 13 <built >graph
	keys graph | sed 's/$/  # known/; s/$/\r/' >accepted
	same "$(wc -l <accepted)" 3
	run -0 graph-lint --strict --accept accepted graph
	same "$output" ''
	# The next day, LIDs and a name differ, a host of the rack is off, and another cable is slow.
	sed -E 's/lid=([0-9]+)/lid=1\1/; s/desc=leaf-1-1-1/desc=rack1/; /desc=cn0002 /d' graph |
		sed -E "/^link.*$(id leaf-1-2-2)\t2\t/s/gbps=200(.*)width=4/gbps=50\1width=1/" >next
	run -1 graph-lint -q --accept accepted next
	holds "${#lines[@]} $output" $'1 warning\tslow-link\tcn0014 mlx5_1'
	run -1 graph-lint -q --accept accepted --drain next
	same "$output" cn0014
}

@test "accepting one fault hides no other of the same switch, host or cable" {
	hall spines=4 | cross cn0001 | cabled >built
	unplug leaf-1-2-1 13 <built | graph-merge -o graph - <(tabs <<<"port|$(id leaf-1-2-3)|1|count_link_downed_counter=1")
	keys graph >accepted
	same "$(wc -l <accepted)" 3
	hall spines=4 | cross 'cn000[12]' | cabled >built
	unplug leaf-1-2-1 '1[34]' <built | graph-merge -o graph - <(tabs <<<"port|$(id leaf-1-2-3)|1|count_port_rcv_errors=99")
	findings --accept accepted
	same "$(cut -d ' ' -f 1 <<<"$output" | xargs)" 'port-errors|cn0013 miscabled-rail|cn0002 missing-uplink|leaf-1-2-1'
}

@test "--accept tells of keys that match nothing, whatever else is left out" {
	sample_files
	keys fabric.graph >accepted
	graph-lint --accept accepted --ignore slow-link --baseline fabric.graph --hosts cn001 fabric.graph 2>said
	same "$(cat said)" ''
	echo '"slow-link/H-0000000000000001:1"' >gone
	run -0 --separate-stderr graph-lint --strict --json --accept accepted --accept gone fabric.graph
	holds "$stderr" 'match nothing any more (1): slow-link/H-0000000000000001:1'
	same "$(jq -c '[.findings, .stale_keys]' <<<"$output")" '[[],["slow-link/H-0000000000000001:1"]]'
	refused "is not a key" graph-lint --accept <(graph-lint fabric.graph) fabric.graph
}

@test "keys are distinct words that do not depend on Slurm's names" {
	sample_files
	sed 's/=cn013/=a#b c/' fabric.graph >graph
	keys graph >all
	same "$(grep -cE '^[a-z-]+/[A-Za-z0-9%:/._+-]+$' all) $(sort -u all | wc -l)" '6 6'
	graph-lint --accept all graph
	keys --rename <(echo 'cn[020-064] n[020-064]') graph | diff all -
}

@test "a plan that is given as a second graph is refused" {
	shape tree | cabled >built
	printf '%s\n' Device,Port,Device,Port CN0001,mlx5_0,LEAF-1-1-1,1 | cables2graph -q -o plan
	refused 'give the plan with --plan' graph-lint built plan
	refused 'give the plan with --plan' graph-lint <(cat built plan)
}

@test "a plan beside an LLDP scan is refused too, unless graph-merge has joined them" {
	printf 'cn01: lldp.ens1.%s\n' via=LLDP chassis.name=leaf1 port.ifname=swp1 | lldp2graph -q -o scan
	printf '%s\n' Device,Port,Device,Port cn01,ens1,leaf1,swp1 cn02,ens1,leaf1,swp2 | cables2graph -q -o plan
	refused 'has leaf1 twice' graph-lint scan plan
	refused 'give the plan with --plan' graph-lint <(cat plan scan)
	refused 'give the plan with --plan' graph-export --format html plan scan
	graph-merge -q scan plan | graph-lint
	graph-lint scan scan
	graph-lint plan plan
	graph-export --format csv -o cables.csv scan plan
}

@test "graph-lint: a row gives the ID of a switch whose name another switch has too" {
	ib2graph -q -o g "$ROOT/pipelines/examples/fabric.txt"
	holds "$(graph-lint -q --csv g)" 'check,rack4-rail0,'
	sed -i 's/MF0;rack1-rail0:/MF0;rack4-rail0:/' g
	holds "$(graph-lint -q --csv g)" 'check,"rack4-rail0 S-0002c90300000110",'
}

@test "graph-lint: --accept takes a key in the brackets that the cron job prints" {
	ib2graph -q -o g "$ROOT/pipelines/examples/fabric.txt"
	echo '[slow-link/H-0002c903000008c0:1]' >accepted
	holds "$(graph-lint g)" slow-link
	lacks "$(graph-lint --accept accepted g)" slow-link
}
