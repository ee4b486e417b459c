#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031 # bats sets these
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
warning|slow-link|core-1-1 port 2 to spine-2-1 port 4 runs at 1xHDR (50 Gb/s); most links beside it run at 4xHDR (200 Gb/s); this slows cn[0019-0036]'
}

@test "graph-lint finds a missing uplink, which a stray cable does not make up for" {
	lint < <(pods | sed 's/^leaf-1-2-1 spine-1-4/leaf-1-2-1 spine-2-4/')
	same "$output" "warning|stray-cable|leaf-1-2-1 port 10 to spine-2-4 port 1 is an uplink into another pod; the switch's other uplinks stay in its own
warning|missing-uplink|leaf-1-2-1 has 3 uplinks, but a switch like it has 4; expected 1 more to spine-1-4; this slows cn[0007-0012]"
}

@test "graph-lint makes a dead spine one finding, and a dead core another" {
	lint < <(pods pods=3 | grep -v spine-2-3)
	same "$output" 'warning|missing-spine|the leaves of cn[0019-0036] are cabled to 3 spines, but most pods have 4; no link on port 10'
	lint < <(pods pods=3 | grep -v core-2-1)
	same "$output" 'warning|missing-uplink|spine-1-2, spine-2-2, spine-3-2: each has 1 uplink, but a switch like it has 2; no link on port 5; this slows cn[0001-0054]; is a switch above them dead?'
}

@test "graph-lint blames no sibling of a leaf with extra uplinks, nor a pod with fewer, wider spines" {
	lint < <(pods leaves=4; printf '%s\n' 'leaf-1-1-1 spine-1-'{1..4} 'leaf-2-1-1 core-1-1')
	same "$status $output" '0 '
	lint < <(pods pods=3 spines=2 | sed 's/spine-2-2/spine-2-1/')
	same "$status $output" '0 '
}

@test "graph-lint makes one finding of a core's dead cable over two pods" {
	shape tree pods=2 | grep -v '^spine-1-1 core-1-1' | cabled >graph
	run -1 graph-lint --hosts cn0001,cn0017 graph
	same "$(cut -f 2,3 <<<"$output" | cut -d ' ' -f 1)" $'missing-uplink\tspine-1-1'
	lacks "$output" spine-2-1
	same "$(graph-lint graph)" "$output"
}

@test "graph-lint checks the uplinks of a single group of rails" {
	lint < <(pods pods=1 leaves=1 rails=8 | grep -v '^leaf-1-1-4 spine-1-2')
	same "$output" 'warning|missing-uplink|leaf-1-1-4 has 3 uplinks, but a switch like it has 4; expected 1 more to spine-1-2; no link on port 10; this slows cn[0001-0006]'
}

@test "graph-lint finds a missing uplink where there are only two leaves" {
	lint < <(shape tree leaves=2 | grep -v '^leaf-1-2-1 spine-1-2')
	same "$output" 'warning|missing-uplink|leaf-1-2-1 has 1 uplink, but a switch like it has 2; expected 1 more to spine-1-2; no link on port 6; this slows cn[0005-0008]'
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
	same "$output" 'warning|missing-leaf|the group of cn[0007-0012] is on 3 leaf switches, but most groups are on 4; expected a leaf for mlx5_2
warning|missing-rail|cn0008 has 2 cabled adapters, but most hosts of its group have 3; expected mlx5_1 on leaf-1-2-2'
}

@test "graph-lint finds adapters on another group's leaf, and swapped rails" {
	lint < <(pods rails=4 | sed -e '/^cn0002:mlx5_0/s/ .*/ leaf-2-1-1/' \
		-e '/^cn0009:mlx5_0/s/1$/2/' -e '/^cn0009:mlx5_1/s/2$/1/')
	same "$output" 'warning|miscabled-rail|cn0002 mlx5_0 port 1 is on leaf-2-1-1 port 1, and should be on leaf-1-1-1
warning|miscabled-rail|cn0009 mlx5_0 port 1 is on leaf-1-2-2 port 3, and should be on leaf-1-2-1; cn0009 mlx5_1 port 1 is on leaf-1-2-1 port 3, and should be on leaf-1-2-2'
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

# The first word of each finding's message.
subjects() { cut -d '|' -f 3 <<<"$output" | cut -d ' ' -f "${1:-1}" | xargs; }

@test "graph-lint finds a leaf whose many uplinks are all slow, and names the hosts below" {
	for rate in 4xSDR 4xEDR 2xHDR; do
		lint < <(pods rails=2 | sed "/^leaf-1-2-1 spine/s/\$/ $rate/")
		same "$(subjects 1,5)" "$(printf 'spine-1-%d leaf-1-2-1\n' 1 2 3 4 | xargs)"
		same "$(grep -c '; this slows cn\[0007-0012\]$' <<<"$output")" 4
		same "$(graph-lint --list graph),$(graph-lint --drain graph)" 'cn[0007-0012],'
	done
}

@test "graph-lint finds a whole host that is slow, but not one that is older or of another kind" {
	for rate in 2xHDR 4xSDR; do
		lint < <(pods rails=2 | sed "/^cn0005/s/\$/ $rate/")
		same "$(subjects 1,2)" 'cn0005 mlx5_0 cn0005 mlx5_1'
	done
	lint < <(pods rails=2 | sed '/^cn0005/s/$/ 4xEDR/')
	same "$status $output" '0 '
	lint < <(pods rails=2; printf '%s 2xHDR\n' 'io1:HCA-1 leaf-1-1-1' 'io1:HCA-2 leaf-1-1-2')
	same "$status $output" '0 '
}

@test "graph-lint finds many slow hosts on one leaf, unless they may be older" {
	lint < <(pods rails=2 | sed '/^cn000[1-4]:mlx5_0/s/$/ 4xEDR/')
	same "$(subjects)" 'cn0001 cn0002 cn0003 cn0004'
	lint < <(pods | sed '/^cn000[1-4]:/s/$/ 4xSDR/')
	same "$(subjects)" 'cn0001 cn0002 cn0003 cn0004'
	lint < <(pods | sed '/^cn000[1-3]:/s/$/ 4xEDR/')
	same "$status $output" '0 '
	lint < <(pods rails=2 | sed '/:mlx5_0/s/$/ 4xEDR/')
	same "$status $output" '0 '
}

@test "graph-lint believes what iblinkinfo says a link could be, but not ibsim's twelve lanes" {
	ib2graph -o graph "$FIXTURES/lint/could-be.txt"
	run -1 graph-lint graph
	same "$(cut -f 3 <<<"$output" | sed -E 's/ .* runs//')" "$(printf 'io%d at 4xQDR (32 Gb/s); both its ends can do 4xFDR\n' 1 2 3)"
	sed '/io[1-3]\|old1/s/ [0-9.]* Gbps A/ 14.0625 Gbps A/; s/( Could[^)]*)$\|( )$/( Could be 12X)/' "$FIXTURES/lint/could-be.txt" |
		sed -E 's/ (10|5)\.0 Gbps/ 14.0625 Gbps/' | ib2graph -o graph
	grep -q could_width=12 graph
	graph-lint graph
}

@test "graph-lint finds a link that is not active, and drains nobody where none is" {
	ib2graph -o graph "$FIXTURES/lint/init.txt"
	run -1 graph-lint graph
	holds "$output" $'error\tinactive-link\tcn3 mlx5_0 H-0002c90300000131 port 1 to leaf1 S-0002c90300000010 port 3 is not active'
	same "${#lines[@]} $(graph-lint --drain graph)" '1 cn3'
	sed 's/Active/Initialize/' "$FIXTURES/lint/init.txt" | ib2graph -o graph
	run -1 graph-lint graph
	same "${#lines[@]} $(graph-lint --drain graph)" '1 '
}

@test "graph-lint is silent on a director, but finds a leaf's empty uplink port there" {
	ib2graph -o graph "$FIXTURES/lint/director.topo"
	run -0 graph-lint graph
	same "$output" ''
	run -1 graph-lint <(grep -v $'^link.*S-0002c90300000070\t4\t' graph)
	same "${#lines[@]} ${output##*it has 4}" '1 ; no link on port 4; this slows cn[01-02]'
	# Without a board in their descriptions, chips are known by the GUID that they share.
	sed -E 's/desc=MF0;core[^\t]*(.*sysimgguid=).*/desc=chip\10002c903000000ff/' graph >plain
	run -0 graph-lint plain
	same "$output" ''
}

@test "graph-lint names a port as its panel does, and wants no LIDs of Ethernet or a table" {
	lint < <(pods | sed '/^cn0002/s/$/ 4xEDR/')
	leaf=$(awk '/desc=leaf-1-1-1/ { print $2 }' graph)
	run -1 graph-lint graph <(tabs <<<"port|$leaf|2|ext=17")
	holds "$output" "to leaf-1-1-1 $leaf panel port 17 (port 2) runs"
	sed 's/lid=[0-9]*/lid=0/; /^switch/s/$/\tfabric=ethernet/' graph >ethernet
	graph-lint --ignore slow-link ethernet
	{ cat "$FIXTURES/cables/plan.csv"; printf '%s\n' cn05,ens1,leaf1,swp9,200G cn06,ens1,leaf1,swp10,50G; } | cables2graph -o graph
	run -1 graph-lint --ignore miscabled-rail graph
	same "$output" $'warning\tslow-link\tcn06 ens1 to leaf1 port swp10 runs at 50 Gb/s; most links beside it run at 200 Gb/s'
}

@test "graph-lint --drain lists only the hosts whose own cables are bad" {
	lint < <(pods rails=2 | grep -v -e '^leaf-1-2-1 spine-1-1' -e '^cn0020:mlx5_1' | sed '/^cn0003:mlx5_0/s/$/ 1xHDR/')
	run -1 graph-lint --drain graph
	same "$output" 'cn[0003,0020]'
	same "$(graph-lint --list graph)" 'cn[0003,0007-0012,0020]'
	refused 'choose one of' graph-lint --drain --list graph
}

@test "graph-lint --hosts keeps what touches the hosts or the ways between them" {
	lint < <(pods pods=3 | grep -v '^spine-1-1 core-1-1' | sed -E '/^(cn0002|leaf-1-2-1 spine-1-3|spine-3-2 core-2-1)/s/$/ 1xHDR/')
	between() { graph-lint --hosts "$1" graph | cut -f 3 | cut -d ' ' -f 1 | xargs; }
	same "$(between 'cn[0001,0003]')" ''
	same "$(between 'cn[0001-0002]')" cn0002
	same "$(between 'cn[0001,0013]')" ''
	same "$(between 'cn[0001,0007]')" spine-1-3
	same "$(between 'cn[0001,0019]')" spine-1-1
	same "$(between 'cn[0019,0037]')" core-2-1
	run -0 --separate-stderr graph-lint --hosts cn0001,gpu9 graph
	holds "$stderr" gpu9
	refused 'none of them' graph-lint --hosts gpu9 graph
}

@test "graph-lint gives a fault one identity, however bad it is and whatever its neighbours are called" {
	lint < <(pods | sed '/^cn0002/s/$/ 4xEDR/')
	mv graph before
	lint < <(pods | sed '/^cn0002/s/$/ 1xHDR/; s/leaf-1-1-1/rack1/')
	identities() { graph-lint --json "$1" | jq -er '.findings[].identity'; }
	same "$(identities graph)" 'slow-link H-0002c90300000030:1'
	same "$(identities before)" 'slow-link H-0002c90300000030:1'
	run -1 graph-lint --baseline before graph
}

# Eight hosts that call themselves cn0001-ib and so on, and a storage host. The third and the last are slow.
suffixed() {
	{ shape tree leaves=2; echo 'oss1:mlx5_0 leaf-1-2-1'; } | sed -E 's/^(cn[0-9]+):/\1-ib:/; /^(cn0003|oss1)/s/$/ 1xHDR/' | cabled >graph
}

@test "graph-lint --nodes gives Slurm's names in every form, and drains no other host" {
	suffixed
	nodes=(--nodes 'cn[0001-0008]')
	run -1 graph-lint --drain graph
	same "$output" cn0003-ib,oss1
	for form in --drain --list; do
		run -1 --separate-stderr graph-lint $form "${nodes[@]}" graph
		same "$output" cn0003
		holds "$stderr" '--nodes lacks them: oss1'
	done
	run -1 graph-lint "${nodes[@]}" --hosts 'cn[0003-0004]' graph
	holds "${#lines[@]} $output" $'1 warning\tslow-link\tcn0003 mlx5_0'
	run -1 graph-lint --json "${nodes[@]}" graph
	same "$(jq -c '[.findings[] | .hosts, .drain]' <<<"$output")" '[["cn0003"],["cn0003"],["oss1"],[]]'
	graph-lint "${nodes[@]}" --baseline graph graph
	refused 'give --rename' graph-lint --drain --nodes 'gpu[1-8]' graph
}

@test "graph-lint --rename comes before --nodes, also for a planned host that is absent" {
	suffixed
	echo 'cn[0001-0008]-ib GPU[1-8]' >renames
	run -1 graph-lint --drain --rename renames graph
	same "$output" GPU3,oss1
	grep -v 'desc=cn0005' graph >today
	run -1 graph-lint -q --drain --rename renames --nodes 'gpu[1-8]' --plan graph today
	same "$output" 'gpu[3,5]'
	run -1 graph-lint -q --drain --rename renames --nodes 'gpu[1-8]' --plan graph --hosts gpu5 today
	same "$output" gpu5
}

@test "graph-lint --hosts takes another spelling of a host, and no empty list" {
	suffixed
	run -1 graph-lint --strict --drain --hosts cn0003 graph
	same "$output" cn0003-ib
	refused 'none of them' graph-lint --plan graph --hosts '' graph
	refused '--ignore needs a code' graph-lint --ignore , graph
}

@test "graph-lint --drain --nodes names a host that calls itself cn03-ib as Slurm does" {
	sed '/"cn03-ib .* lid\|^\[1\](2c90300000061)/s/4x[A-Z]*$/1xSDR/' "$FIXTURES/lint/ib-suffix.topo" | ib2graph -q -o graph
	run -1 graph-lint --drain --nodes 'cn[01-08]' graph
	same "$output" cn03
}
