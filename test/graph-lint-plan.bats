#!/usr/bin/env bats
load helpers

# The table of the graph on standard input, as a person would write it: no GUIDs, another case, zeros.
as_plan() {
	echo StartDevice,StartPort,EndDevice,EndPort
	graph-export --format json | jq -r '
		def place: "\(.name | ascii_upcase | gsub("-(?<n>[0-9])"; "-0\(.n)")),\(.dev // "Port 0\(.port)")";
		.links[] | "\(.a | place),\(.b | place)"'
}

# Leaves a fabric in `built`, its table in plan.csv, and the graph of that in `plan`.
planned() {
	shape tree pods=2 leaves=2 hosts=3 "$@" | cabled >built
	as_plan <built >plan.csv
	cables2graph -q -o plan plan.csv
}

id() { awk -F '\t' -v desc="desc=$1" '$3 == desc { print $2 }' built; }

# Exchanges two ports, given as SWITCH PORT SWITCH PORT, in the graph on standard input.
exchange() {
	awk -F '\t' -v OFS='\t' -v a="$(id "$1")" -v p="$2" -v b="$(id "$3")" -v q="$4" '
		$1 == "link" { for (i = 2; i <= 4; i += 2)
			if ($i == a && $(i + 1) == p) { $i = b; $(i + 1) = q }
			else if ($i == b && $(i + 1) == q) { $i = a; $(i + 1) = p } } 1'
}

unplug() { grep -vP "^link\t(.*\t)?$(id "$1")\t${2:-[0-9]+}\t"; }

# Holds the graph on standard input against `plan`, and leaves the findings in $output without GUIDs.
check() {
	cat >graph
	run graph-lint -q --all --plan plan graph
	output=$(sed -E 's/ [SH]-[0-9a-f]{16}//g' <<<"$output" | cut -f 2- | tr '\t' '|')
}

@test "--plan agrees whatever the case, zeros and domain, and with an earlier scan" {
	planned rails=2
	graph-lint --strict --plan plan built
	graph-lint --strict --plan built plan
	sed -E 's/^CN0*([0-9]+)/cn\1.example.org/' plan.csv | cables2graph -q --keep-domain -o plan
	graph-lint --strict --plan plan built
	shape tree pods=2 leaves=2 hosts=3 rails=2 | cabled -v seed=7 | graph-lint --strict --plan built
	sed 's/desc=spine-1-1/desc=renamed/' built | graph-lint --strict --plan built
	refused 'the plan has no cables' graph-lint --plan <(grep -v ^link built) built
}

@test "--plan reads two swapped cables as a swap, with where each should go" {
	planned
	check < <(exchange leaf-1-1-1 1 leaf-1-2-1 2 <built)
	same "$status $output" '1 plan-wrong|two cables are swapped: cn0001 mlx5_0 port 1 is on leaf-1-2-1 port 2, and should go to leaf-1-1-1 port 1; cn0005 mlx5_0 port 1 is on leaf-1-1-1 port 1, and should go to leaf-1-2-1 port 2'
	same "$(graph-lint --drain --plan plan graph)" 'cn[0001,0005]'
}

@test "--plan finds a moved, a missing and an extra cable, and nothing is said twice" {
	planned
	check < <(exchange leaf-1-1-1 1 leaf-1-1-1 30 <built | unplug leaf-1-2-1 4
		tabs <<<"link|$(id leaf-2-1-1)|20|$(id leaf-2-2-1)|21")
	same "$output" 'plan-wrong|cn0001 mlx5_0 port 1 is on leaf-1-1-1 port 30, and should go to LEAF-01-01-01 Port 01
plan-missing|the planned cable from SPINE-01-01 Port 02 to LEAF-01-02-01 Port 04 is missing; this slows cn[0004-0006]
plan-extra|leaf-2-1-1 port 20 to leaf-2-2-1 port 21 is not in the plan'
}

@test "--plan makes an absent device one finding" {
	planned rails=2
	check < <(grep -v 'desc=cn0002 ' built)
	same "${#lines[@]} ${output%%;*}" '1 plan-missing|CN0002 is absent'
	check < <(unplug spine-2-1 <built)
	same "${#lines[@]} ${output%%;*}" '1 plan-missing|SPINE-02-01 is absent'
	planned
	check < <(grep -v -e 'desc=cn000[1-3] ' -e desc=leaf-1-1-1 built)
	same "${#lines[@]} ${output%%;*};${output##*;}" '1 plan-missing|LEAF-01-01-01 is absent; it should serve CN[0001-0003]'
}

@test "--plan overrules what is inferred only where it has the cables" {
	shape tree | grep -v '^leaf-1-2-1 spine-1-2' | cabled >built
	as_plan <built >plan.csv
	cables2graph -q plan.csv | graph-lint --plan - built
	grep -v SPINE plan.csv | cables2graph -q -o plan
	check <built
	same "${output%%|*}" missing-uplink
}

@test "--plan takes other names for hosts' ports, but not a wrong one among the right ones" {
	planned rails=2
	sed 's/mlx5_/ib/' plan.csv | cables2graph -q -o plan
	graph-lint --plan plan built
	check < <(exchange leaf-1-1-1 1 leaf-1-1-1 2 <built)
	same "${#lines[@]} ${output%%:*}" '1 plan-wrong|two cables are swapped'
	sed 's/CN0001,mlx5_1/CN0001,mlx5_9/' plan.csv | cables2graph -q -o plan
	check <built
	same "$output" 'plan-wrong|leaf-1-1-2 port 1 has cn0001 mlx5_1 port 1, and should have CN0001 mlx5_9'
}

@test "--plan knows a director's blades, and cages with two ports" {
	ib2graph -o built "$FIXTURES/lint/director.topo"
	printf '%s\n' StartDevice,StartPort,EndDevice,EndPort 'LEAF1,1/1,CORE,Blade 01_Port 1/3' 'LEAF1,1/2,CORE,Blade 01_Port 1/4' \
		'LEAF1,2/1,CORE,Blade 02_Port 1/3' 'LEAF1,2/2,CORE,Blade 02_Port 1/4' CN01,mlx5_0,LEAF1,3/1 CN02,mlx5_0,LEAF1,3/2 >plan.csv
	cables2graph -q plan.csv | graph-lint --plan - built
	sed 's,02_Port 1/4,02_Port 2/4,' plan.csv | cables2graph -q -o plan
	check <built
	same "$output" 'plan-wrong|leaf1 port 4 is on core-L02 port 4, and should go to CORE Blade 02_Port 2/4'
}

@test "--plan finds each planted swap, missing cable and extra one, and nothing else" {
	for shape in 'tree pods=2 rails=2 cables=2' 'tree leaves=8 spines=4 rails=4' 'torus sizes=4x4'; do
		read -ra words <<<"$shape"
		shape "${words[@]}" | cabled >built
		as_plan <built | cables2graph -q --hosts 'CN[0001-0064]' -o plan
		for seed in 1 2 3 4; do
			# Each fault is on cables of its own. `planted` gets its code and the first ends of its cables.
			awk -F '\t' -v OFS='\t' -v seed=$seed '
				function pick(    i) { do i = int(rand() * n) + 1; while (i in used); used[i]; return i }
				$1 != "link" { print; next }
				{ n++; a[n] = $2 OFS $3; b[n] = $4 OFS $5; switches[n] = $4 }
				END {
					srand(seed)
					for (k = 0; k < 3; k++) {
						i = pick(); j = pick(); held = b[i]; b[i] = b[j]; b[j] = held
						print "plan-wrong", 2 >"planted"
						do i = pick(); while (a[i] ~ /^H/)
						delete a[i]
						print "plan-missing", 0 >"planted"
						print "link", switches[pick()], 100 + k, switches[pick()], 200 + k
						print "plan-extra", 1 >"planted"
					}
					for (i in a) print "link", a[i], b[i]
				}' built >graph
			run -1 graph-lint --json --plan plan -o findings graph
			jq -r '.findings[] | "\(.code)\t\(.links | length)"' findings | sort | diff <(sort planted) -
			# The cables that are blamed are just those that the sound fabric lacks.
			ends() { jq -r "$1"' | "\(.a.id) \(.a.port) \(.b.id) \(.b.port)"' | sort; }
			comm -13 <(graph-export --format json built | ends '.links[]') <(graph-export --format json graph | ends '.links[]') |
				diff - <(ends '.findings[].links[]' <findings)
		done
	done
}

@test "--plan finds just the four host cables in which a real plan differs from its fabric" {
	need_shared
	ib2graph -q -o built "$SHARED/corpus/ibnetdiscover/ufm-director-putty.topo"
	cables2graph -q -o plan "$SHARED"/corpus/plans/ndt-director-{switches,hosts}.ndt
	run -1 graph-lint --plan plan --ignore bad-lid,nameless-adapter built
	same "$(cut -f 2 <<<"$output" | xargs)" 'plan-wrong plan-wrong plan-missing'
	holds "${lines[2]}" 'planned with 2 cables'
}

@test "a graph held against itself has no finding, also with hosts cn01 and cn001" {
	ib2graph -o built "$FIXTURES/cases/padded-names.topo"
	run -0 graph-lint --plan built built
	same "$output" ''
	graph-export --format csv built | cut -d , -f 1-3,8-10 | cables2graph -q -o plan
	run -0 graph-lint --plan plan built
	same "$output" ''
}

@test "--plan may call a switch by its GUID" {
	planned
	local leaf spine
	leaf=$(id leaf-1-1-1) spine=$(id spine-1-1)
	sed "s/LEAF-01-01-01/$leaf/; s/SPINE-01-01,/0x${spine#S-},/" plan.csv | cables2graph -q -o plan
	run -0 graph-lint --plan plan built
	same "$output" ''
}
