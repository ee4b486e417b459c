#!/usr/bin/env bats
# shellcheck disable=SC2154
load helpers

pods() { shape tree pods=2 leaves=3 spines=4 hosts=6 "$@"; }

# Lints a list of cables, and leaves the findings in $output without their GUIDs.
lint() {
	cabled >graph
	run graph-lint graph
	output=$(sed -E 's/ [SH]-[0-9a-f]{16}//g' <<<"$output" | tr '\t' '|')
}

@test "graph-lint: the manual's examples work" {
	sample_files
	run_examples man/graph-lint.1
}

@test "graph-lint is silent on sound fabrics" {
	for shape in 'tree leaves=1 spines=0' 'tree copies=2' 'tree pods=3 rails=4' 'mesh sizes=3' \
		'tree leaves=1 rails=8' 'torus sizes=4x4x3' 'hyperx sizes=3x6'; do
		read -ra words <<<"$shape"
		lint < <(shape "${words[@]}")
		same "$status $output" '0 '
	done
}

@test "graph-lint takes an older island, a storage rail and joined leaf pairs as designs" {
	lint < <(pods | sed -E '/(leaf|spine)-2/s/$/ 4xFDR/')
	same "$status $output" '0 '
	lint < <(pods rails=2; for h in {01..36}; do echo "cn00$h:ib0 store$((10#$h % 4))"; done)
	same "$status $output" '0 '
	lint < <(pods rails=2; for leaf in leaf-{1,2}-{1,2,3}; do echo "$leaf-1 $leaf-2"; done)
	same "$status $output" '0 '
}

@test "graph-lint finds slow links" {
	lint < <(pods | sed -e '/^cn0002/s/$/ 4xEDR/' -e '/^spine-2-1 core-1-1/s/$/ 1xHDR/')
	same "$status $output" '1 warning|slow-link|cn0002 mlx5_0 port 1 to leaf-1-1-1 port 2 runs at 4xEDR (100 Gb/s); most links beside it run at 4xHDR (200 Gb/s)
warning|slow-link|core-1-1 port 2 to spine-2-1 port 4 runs at 1xHDR (50 Gb/s); most links beside it run at 4xHDR (200 Gb/s)'
}

@test "graph-lint finds a missing uplink, which a stray cable does not make up for" {
	lint < <(pods | sed 's/^leaf-1-2-1 spine-1-4/leaf-1-2-1 spine-2-4/')
	same "$output" "warning|stray-cable|leaf-1-2-1 port 10 to spine-2-4 port 1 is an uplink into another pod; the switch's other uplinks stay in its own
warning|missing-uplink|leaf-1-2-1 has 3 uplinks, its best sibling 4; expected 1 more to spine-1-4"
}

@test "graph-lint makes a dead spine one finding, and a dead core another" {
	lint < <(pods pods=3 | grep -v spine-2-3)
	same "$output" 'warning|missing-spine|the leaves of cn[0019-0036] hang from 3 spines, those of most pods from 4; no link on port 10'
	lint < <(pods pods=3 | grep -v core-2-1)
	same "$output" 'warning|missing-uplink|spine-1-2, spine-2-2, spine-3-2: each has 1 uplink, its best sibling 2; no link on port 5; is a switch above them dead?'
}

@test "graph-lint blames no sibling of a leaf with extra uplinks, nor a pod with fewer, wider spines" {
	lint < <(pods leaves=4; printf '%s\n' 'leaf-1-1-1 spine-1-'{1..4} 'leaf-2-1-1 core-1-1')
	same "$status $output" '0 '
	lint < <(pods pods=3 spines=2 | sed 's/spine-2-2/spine-2-1/')
	same "$status $output" '0 '
}

@test "graph-lint checks the uplinks of a single group of rails" {
	lint < <(pods pods=1 leaves=1 rails=8 | grep -v '^leaf-1-1-4 spine-1-2')
	same "$output" 'warning|missing-uplink|leaf-1-1-4 has 3 uplinks, its best sibling 4; expected 1 more to spine-1-2; no link on port 10'
}

@test "graph-lint finds a missing uplink where there are only two leaves" {
	lint < <(shape tree leaves=2 | grep -v '^leaf-1-2-1 spine-1-2')
	same "$output" 'warning|missing-uplink|leaf-1-2-1 has 1 uplink, its best sibling 2; expected 1 more to spine-1-2; no link on port 6'
}

@test "graph-lint does not take an empty leaf with a stray uplink for a core" {
	lint < <(pods; printf '%s\n' 'dark spine-1-'{1..4} 'dark spine-2-1')
	same "$(cut -d ' ' -f 1,5 <<<"$output")" $'warning|stray-cable|dark spine-2-1\nnote|empty-leaf|dark a'
}

@test "graph-lint finds a leaf whose two uplinks are both slower than its hosts" {
	lint < <(shape tree | sed '/^leaf-1-3-1 spine/s/$/ 4xEDR/')
	same "$(cut -d ' ' -f 1,5 <<<"$output")" $'warning|slow-link|spine-1-1 leaf-1-3-1\nwarning|slow-link|spine-1-2 leaf-1-3-1'
}

@test "graph-lint does not call a rail missing whose adapter is only nameless" {
	lint < <(pods rails=4; echo 'cn0002:mlx5_1 = MT4129 ConnectX7 Mellanox Technologies')
	same "$(cut -d '|' -f 2 <<<"$output")" nameless-adapter
}

@test "graph-lint finds cables between leaves, and from a switch to itself" {
	lint < <(pods; printf '%s\n' 'leaf-1-1-1 leaf-1-2-1' 'core-1-1 core-1-1')
	same "$(cut -d ' ' -f 1,5,8-10 <<<"$output")" 'warning|stray-cable|core-1-1 core-1-1 leads from the
warning|stray-cable|leaf-1-1-1 leaf-1-2-1 joins two leaves;'
}

@test "graph-lint makes a dead leaf one finding, and a dead adapter another" {
	lint < <(pods rails=4 | grep -v -e 'leaf-1-2-3' -e '^cn0008:mlx5_1')
	same "$output" 'warning|missing-leaf|the group of cn[0007-0012] is on 3 leaf switches, most groups on 4; expected a leaf for mlx5_2
warning|missing-rail|cn0008 has 2 cabled adapters, most of its group 3; expected mlx5_1 on leaf-1-2-2'
}

@test "graph-lint finds adapters on another group's leaf, and swapped rails" {
	lint < <(pods rails=4 | sed -e '/^cn0002:mlx5_0/s/ .*/ leaf-2-1-1/' \
		-e '/^cn0009:mlx5_0/s/1$/2/' -e '/^cn0009:mlx5_1/s/2$/1/')
	same "$output" 'warning|miscabled-rail|cn0002 mlx5_0 port 1 is on leaf-2-1-1 port 1, expected on leaf-1-1-1
warning|miscabled-rail|cn0009 mlx5_0 port 1 is on leaf-1-2-2 port 3, expected on leaf-1-2-1; cn0009 mlx5_1 port 1 is on leaf-1-2-1 port 3, expected on leaf-1-2-2'
}

@test "graph-lint notes hosts on spines and empty leaves, and exits 0" {
	lint < <(pods; printf '%s\n' 'ufm:HCA-1 spine-1-1' 'dark spine-2-'{1..4})
	same "$status $output" '0 note|host-on-spine|ufm HCA-1 port 1 is on the upper switch spine-1-1 port 6, not on a leaf
note|empty-leaf|dark is cabled like a leaf but has no hosts; are they off?'
}

@test "graph-lint finds nameless adapters and names on several machines" {
	lint < <(printf '%s\n' 'cn1:x l' 'cn2:x l' 'cn3:x l' 'a:x l' 'b:x l' 'c:x l' 'a:x = ubuntu mlx5_0' 'b:x = ubuntu mlx5_0' $'c:x = \e[31m')
	same "$(cut -d '|' -f 1,2 <<<"$output")" $'error|duplicate-name\nwarning|nameless-adapter'
	holds "$output" '\x1b[31m'
}

@test "graph-lint finds missing and repeated LIDs within a subnet, and a subnet with none once" {
	shape tree copies=2 leaves=1 spines=0 hosts=3 | cabled >sound
	sed 's/lid=7\t/lid=1\t/' sound | graph-lint
	run graph-lint <(sed 's/lid=3\t/lid=0\t/; s/lid=4\t/lid=1\t/' sound)
	holds "${lines[0]}" 'has no LID'
	holds "${lines[1]}" 'has LID 1, and so has cn0001'
	same "$(ib2graph -q "$FIXTURES/dump/ibnetdiscover-no-sm.txt" | graph-lint | grep -c bad-lid)" 1
}

@test "graph-lint counts past a few of one code, unless --all" {
	lint < <(for n in {1..9}; do printf '%s\n' "a$n:x l" "a$n:x = localhost"; done)
	same "${#lines[@]} ${output##*|}" '6 and 4 more, 9 in all; --all lists them'
	run graph-lint --all graph
	same "${#lines[@]}" 9
}

@test "graph-lint takes --baseline, --ignore, --list and --json" {
	sample_files
	graph-lint --baseline fabric.graph fabric.graph
	grep -v 'desc=cn005 mlx5_3' fabric.graph >today
	same "$(graph-lint -q --baseline fabric.graph today | cut -f 3 | cut -c -11)" 'cn005 has 3'
	same "$(graph-lint --list --ignore missing-uplink,slow-link fabric.graph)" 'cn[013,042]'
	refused 'needs one of' graph-lint --ignore typo fabric.graph
	run graph-lint --json -o findings.json fabric.graph
	same "$(jq -r '.findings[] | select(.code == "slow-link") | "\(.hosts[0]) \(.links[0].b.port)"' findings.json)" 'cn027 3'
	need jsonschema
	jsonschema -i findings.json "$ROOT/schemas/graph-lint.schema.json"
}

@test "graph-lint finds the faults planted in invented fabrics, and no others" {
	need_shared
	need python3
	for scenario in missing-uplinks rails-damaged rails-miscabled stray-cables hosts-on-spines; do
		"$SHARED/tools/mkfabric" $scenario --faults >faults
		"$SHARED/tools/mkfabric" $scenario | ib2graph >graph
		run graph-lint --all --ignore missing-leaf,missing-spine -o findings graph
		awk -F '\t' 'NR == FNR { fault[NR] = $0; next }
			{ known = 0
			  for (i in fault) { split(fault[i], f, "\t")
				if ($2 == f[1] && (index($3, f[2]) || (f[2] ~ /^S-/ && index($3, f[3])))) known = found[i] = 1 }
			  if (!known) { print "blamed: " $0; bad = 1 } }
			END { for (i in fault) if (!found[i]) { print "missed: " fault[i]; bad = 1 }; exit bad }' faults findings
	done
}

@test "graph-lint's help and manual list the same codes, and --ignore takes each" {
	graph-lint --help | awk '/^Codes/ { on = 1; next } !NF { on = 0 } on { print $1 }' >codes
	sed -n 's/^\.It Li //p' "$ROOT/man/graph-lint.1" | diff - codes
	sample_files
	graph-lint --ignore "$(paste -sd , codes)" fabric.graph
}
