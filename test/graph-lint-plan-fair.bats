#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
# A false plan-wrong sends someone to a good cable. A plan and a scan may name one port in two ways,
# and a scan may not show all that a plan has.
load helpers

PLANS=$FIXTURES/plans

# site 'PORT' ['HOST-PORT']: "device port device port" for three leaves with four hosts each, and two
# cables from each leaf to each of two spines. PORT is an awk expression for the label of a switch's
# port n, which leads to `far`.
site() {
	awk 'function port(device, far,    n) { n = ++used[device]; return device " " '"$1"' }
		BEGIN {
			for (h = 1; h <= 12; h++) {
				host = sprintf("cn%02d", h)
				print host, "'"${2:-ens1}"'", port("leaf" int((h + 3) / 4), host)
			}
			for (l = 1; l <= 3; l++) for (s = 1; s <= 2; s++) for (k = 0; k < 2; k++)
				print port("leaf" l, "spine" s "-" k), port("spine" s, "leaf" l "-" k)
		}'
}

table() { echo 'Device A,Port A,Device B,Port B' && tr ' _' ', ' | sed 's/mlx5 /mlx5_/'; }
plan() { table | cables2graph -q --management none --hosts "${HOSTS:-cn[01-99]}" -o plan; }

# The cables as a graph from LLDP, in which the systems that match the regex $1 gave their lists.
scan() {
	table | cables2graph -q --management none --hosts 'cn[01-99]' | awk -F '\t' -v OFS='\t' -v who="${1:-.}" '
		$1 == "switch" { $0 = $0 OFS "fabric=ethernet" }
		($1 == "host" && $2 ~ who) || ($1 == "switch" && $3 ~ who) { $0 = $0 OFS "answered=1" } 1' >graph
}

# swap ROW ROW: exchanges the far ends of two cables.
swap() {
	awk -v a="$1" -v b="$2" '{ near[NR] = $1 " " $2; far[NR] = $3 " " $4 }
		END { for (i = 1; i <= NR; i++) print near[i], far[i == a ? b : i == b ? a : i] }'
}

# Leaves the codes in $codes, the hosts to drain in $drain, and the messages in $output and $stderr.
held() {
	drain=$(graph-lint -q --drain --plan plan graph) || (($? == 1))
	run --separate-stderr graph-lint --all --plan plan graph
	((status < 2))
	codes=$(cut -f 2 <<<"$output" | xargs)
}

sound() { held && same "$status $output" '0 '; }

# Each row has a plan's label for port n, then a scan's.
SPELLINGS=(
	'"400GE1/0/" n|"FourHundredGigE1/0/" n'
	'"Hu1/0/" n|"HundredGigE1/0/" n'
	'"Ethernet" 4 * (n - 1)|"etp" n'
	'"Ethernet" 4 * (n - 1)|"Eth1/" n'
	'"Ethernet" 4 * (n - 1)|"Ethernet" n'
	'"Ethernet" n - 1|"etp" n'
	'"etp" n|"Ethernet" 8 * (n - 1)'
	'n ".0"|"swp" n'
	'n|"Ethernet1/" n'
	'"Port_" n|"Ethernet" n "/1"'
	'"swp" n|"swp" n ".100"'
	'"xe-0/0/" n|"xe-0/0/" n ".0"'
)

# The same where one of the two does not tell which port it is.
UNKNOWN=(
	'"swp" n|sprintf("02:00:00:00:%02x:%02x", n * 37 % 251, ++count)'
	'"xe-0/0/" n|500 + (n * 7 + substr(device, length(device))) % 13'
	'n|(n < 7 ? n : 4 * n)'
	'"swp" n|"to_" far'
	'"swp" n|"to-" far'
	'"swp" n|"?" n * 5 % 9'
	'"Po" 20 - n|"Ethernet" n'
	'n "-Jan"|"Ethernet1/" n'
)

@test "a port that is spelled in another way is the same port" {
	for row in "${SPELLINGS[@]}" "${UNKNOWN[@]}"; do
		echo "$row"
		site "${row%|*}" | plan
		site "${row#*|}" | scan
		sound
	done
}

@test "two cables that are swapped between switches are found however ports are spelled" {
	for row in "${SPELLINGS[@]}" "${UNKNOWN[@]}"; do
		echo "$row"
		site "${row%|*}" | plan
		site "${row#*|}" | swap 2 7 | scan
		held
		same "$codes $drain" 'plan-wrong cn[02,07]'
		holds "$output" swapped
		site "${row#*|}" | swap 13 20 | scan
		held
		same "$codes $drain" 'plan-wrong '
	done
}

@test "two cables that are swapped on one switch are found wherever ports have names" {
	for row in "${SPELLINGS[@]}"; do
		echo "$row"
		site "${row%|*}" | plan
		site "${row#*|}" | swap 6 7 | scan
		held
		same "$codes" plan-wrong
		holds "$output" 'swapped: cn06 ens1'
	done
}

@test "a cable in an empty port is found where the two spellings count alike" {
	site '"400GE1/0/" n' | plan
	site '"FourHundredGigE1/0/" n' | sed '2s,/2$,/30,' | scan
	held
	holds "$output" 'cn02 ens1 is on leaf1 port FourHundredGigE1/0/30, and should go to leaf1 port 400GE1/0/2'
}

@test "ports that a switch sends as MAC addresses are unknown, and a note says so" {
	cables2graph -q -o plan "$PLANS/plain.csv"
	lldp2graph -q -o graph "$PLANS/mac-ids.txt"
	sound
	holds "$stderr" 'name ports in different ways on leaf[1-2]'
}

@test "1.0 from a spreadsheet is port 1" {
	cables2graph -q -o plan "$PLANS/two-racks-decimal.csv"
	ib2graph -o graph "$PLANS/two-racks.topo"
	sound
	same "$stderr" ''
	sed 's/leaf1,4.0/leaf1,9.0/' "$PLANS/two-racks-decimal.csv" | cables2graph -q -o plan
	held
	same "$codes" plan-wrong
	holds "$output" 'port 4, and should go to leaf1 port 9'
}

@test "a port that a spreadsheet took for a date is unknown, and a warning says so" {
	site '"Ethernet1/" n' | scan
	for date in 2-Jan 02-JAN Jan-02 2._Jan 2-janv. 1/2/2025 2025-01-02 02.01.2025 2025-01-02_00:00:00; do
		site '"1/" n' | sed "2s,1/2\$,$date," | plan
		sound
		holds "$stderr" "took for dates (1): leaf1 \"${date//_/ }\""
	done
	for label in 1/1/2 junos-2 et-0/0/2; do
		site '"1/" n' | sed "2s,1/2\$,$label," | plan
		held
		lacks "$stderr" dates
	done
}

@test "a host's VLAN or bond stands for its port" {
	site '"swp" n' | plan
	for port in ens1.100 ens1.7 bond0 bond0.100; do
		site '"swp" n' $port | scan
		sound
		site '"swp" n' $port | swap 1 5 | scan
		held
		same "$codes $drain" 'plan-wrong cn[01,05]'
	done
}

@test "eth0 and Ethernet0 are two ports, and each keeps its number and ID" {
	printf '%s\n' 'leaf1 Ethernet0 cn01 eth0' 'leaf1 Ethernet4 cn02 Ethernet0' 'leaf1 eth0 oob1 swp1' | plan
	same "$(grep -c ^link plan)" 3
	grep -P '^port\tS-\w+\t62125\tlabel=Ethernet0$' plan
	grep -P '^adapter\tH-03a7dc5c6e91c1a1\tdev=eth0\t' plan
	grep -P '^adapter\tH-0383d6bf2e97113f\tdev=Ethernet0\t' plan
	printf '%s\n' 'leaf1 Et0 cn01 eth0' 'leaf1 Et4 cn02 Ethernet0' | scan
	sound
}

@test "a real SONiC switch keeps the cables on both eth0 and Ethernet0" {
	need_shared
	run -0 --separate-stderr lldp2graph --management none "$SHARED/corpus/lldp/sonic-lldpctl.json"
	lacks "$stderr" 'left out'
	same "$(grep -c ^link <<<"$output")" 33
}

# management PORT: a network of two switches that reaches each host's PORT and each leaf's eth0.
management() {
	for h in {01..12}; do echo "cn$h $1 oob$((10#$h % 2)) ge-0/0/$h"; done
	for l in 1 2 3; do echo "leaf$l eth0 oob0 ge-0/0/2$l"; done
	echo 'oob0 xe-0/1/0 oob1 xe-0/1/0'
}

@test "the cables of a network that the scan does not cover are not missing" {
	site '"swp" n' | scan
	for port in bmc eno1 ens2; do
		{ site '"swp" n' && management $port; } | plan
		sound
		holds "$stderr" '16 planned cables were not checked, since the scan does not cover their network: oob[0-1]'
	done
	{ site '"swp" n' && management eno1 && echo 'oob1 xe-0/1/1 spine1 swp30'; } | plan
	sound
	{ site '"swp" n' | sed 's/$/ 100G/' && { management ens2 && echo 'oob1 xe-0/1/1 spine1 swp30'; } | sed 's/$/ 1G/'; } |
		table | sed '1s/$/,Speed/' | cables2graph -q --management none -o plan
	sound
	{ site '"swp" n' && printf '%s\n' 'oob0 swp1 oob1 swp1' 'oob1 swp2 spine1 swp30'; } | plan
	sound
	{ site '"swp" n' | grep ^cn && management eno1 | grep ^cn; } | plan
	sound
	{ site '"swp" n' && echo 'cn01 bmc leaf1 swp40'; } | plan
	sound
	{ site '"swp" n' && echo 'cn99 eth0 leaf1 swp40'; } | scan # the BMC's own name
	sound
}

@test "a dead leaf is missing all the same, also from a plan with no uplinks" {
	site '"swp" n' | grep -v leaf2 | plan
	mv plan graph
	for rows in . ^cn; do
		{ site '"swp" n' && management eno1; } | grep "$rows" | plan
		held
		same "$codes" plan-missing
		holds "$output" 'leaf2 is absent'
		holds "$output" 'cn[05-08]'
	done
}

@test "LLDP shows a cable only if one of its ends answered" {
	site '"swp" n' | plan
	site '"swp" n' | grep ^cn | grep -v cn03 | scan cn
	sound
	holds "$stderr" '13 planned cables were not checked, since neither end gave a list'
	site '"swp" n' | grep -e ^cn -e leaf1 | grep -v cn03 | scan 'cn|leaf1'
	held
	same "$codes" plan-missing
	holds "$output" 'cn03 is absent'
	site '"swp" n' | grep ^cn | scan nobody # as an earlier release wrote it
	sound
}

@test "a plan of which the scan shows nothing is refused" {
	site '"swp" n' | scan
	management eno1 | grep -v ^leaf | plan
	refused "shows none of the plan's cables" graph-lint --drain --plan plan graph
}

@test "a switch that the scan calls by another name is known by its cables" {
	site '"swp" n' | plan
	site '"swp" n' | sed 's/leaf/tor-/; s/spine/core-/' | scan
	sound
	holds "$stderr" 'under another name, to judge by their cables (5)'
	site '"swp" n' | sed 's/leaf/tor-/; s/spine/core-/' | swap 2 7 | scan
	held
	same "$codes $drain" 'plan-wrong cn[02,07]'
}

# The table of an InfiniBand graph, in which the sed script $1 renames the adapters.
numbered() {
	graph-export --format json | jq -r '.links[] | "\(.a.name),\(.a.dev // .a.port),\(.b.name),\(.b.port)"' |
		sed "$1; 1i Device A,Port A,Device B,Port B" | cables2graph -q --management none --hosts 'cn[0001-0099]' -o plan
}

# Exchanges the names of two adapters on the hosts that match $1, in a list of cables.
cross() { sed -E "/^$1:/ { s/mlx5_1/mlx5_x/; s/mlx5_2/mlx5_1/; s/mlx5_x/mlx5_2/ }"; }

@test "a plan that numbers its adapters does not hide crossed rails" {
	shape tree pods=2 leaves=2 hosts=4 rails=4 >cables
	for names in 's/mlx5_0/1/; s/mlx5_1/2/; s/mlx5_2/3/; s/mlx5_3/4/' 's/mlx5_0/HCA 3/; s/mlx5_1/HCA 1/; s/mlx5_2/HCA 4/; s/mlx5_3/HCA 2/' \
		's/_3/_4/; s/_2/_3/; s/_1/_2/; s/_0/_1/' 's/mlx5_3/mlx5_7/'; do
		cabled <cables >graph
		numbered "$names" <graph
		sound
		cross cn0003 <cables | cabled >graph
		held
		same "$codes $drain" 'plan-wrong cn0003'
		cross 'cn000[1-4]' <cables | cabled >graph
		held
		same "$drain" 'cn[0001-0004]'
	done
}

@test "where the plan's numbers tell nothing, a rail is judged as without the plan" {
	shape tree pods=1 leaves=2 hosts=4 rails=4 | cross cn0003 | cabled >graph
	numbered 's/^cn0*\([0-9]*\),mlx5_/cn000\1,nic\1-/' <graph
	held
	same "$drain" cn0003
	holds "$codes" miscabled-rail
}

@test "the only leaf of a rail is missing if it is dead, though no other has its hosts' port" {
	shape tree pods=1 leaves=1 hosts=4 rails=4 | cabled >built
	numbered '' <built
	grep -v desc=leaf-1-1-3 built >graph
	held
	same "$codes $drain" 'plan-missing cn[0001-0004]'
}

# site_graph FORMAT READER FILE [OPTION...]: reads the invented site $seed, with options only if needed.
site_graph() {
	local options
	mksite -v seed="$seed" -v format="$1" "${@:4}" >text
	"$2" -q -o "$3" text 2>/dev/null && return
	read -ra options < <(mksite -v seed="$seed" -v format=options)
	"$2" -q -o "$3" --hosts 'cn[001-999]' "${options[@]}" text
}

# SITES=1000 is the full run.
@test "an invented site's scan agrees with its own plan, and a planted swap is found" {
	local seed each
	for ((seed = 1; seed <= ${SITES:-12}; seed++)); do
		echo "seed $seed"
		site_graph plan cables2graph jobs
		cables2graph -q --management none -o whole text 2>/dev/null || cp jobs whole
		site_graph lldp lldp2graph graph
		site_graph lldp lldp2graph swapped -v swap=1
		mksite -v seed="$seed" -v format=swapped -v swap=1 | cut -d ' ' -f 1 | sort >hosts
		for each in jobs whole; do
			run -0 graph-lint -q --plan "$each" graph
			same "$output" ''
			run -1 graph-lint -q --json --plan "$each" swapped
			same "$(jq -r '.findings[] | .code, .hosts[]' <<<"$output" | sort)" "$(cat hosts && echo plan-wrong)"
		done
	done
}
