#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031 # bats sets these
load helpers

# counted FILE 'SWITCH PORT COUNTER=N...'...: the graph `cabling` with these counters.
counted() {
	local row name port counters
	for row in "${@:2}"; do
		read -r name port counters <<<"$row"
		printf 'port\t%s\t%s\tcount_%s\n' "$(awk -v desc="desc=$name" '$3 == desc { print $2 }' cabling)" \
			"$port" "${counters// /$'\t'count_}"
	done | cat cabling - >"$1"
}

messages() { cut -f 3 | sed -E 's/ [SH]-[0-9a-f]{16}//g'; }

@test "port-errors names the cable and both its ends, and takes congestion for no fault" {
	ib2graph -q -o cabling "$FIXTURES/counters/ibnetdiscover.txt"
	for form in '' -data -report-port; do
		ibcounters2graph "$FIXTURES/counters/ibqueryerrors$form.txt" | graph-merge -o graph cabling -
		same "$(graph-lint graph | grep port-errors | messages)" \
			'leaf1 port 7 to spine1 port 1 has errors; at leaf1: SymbolErrorCounter 65535 (stuck at its maximum), LinkDownedCounter 3; this slows cn[01-02]
cn03 mlx5_0 port 1 to leaf2 port 1 has errors; at cn03: PortRcvErrors 1500, LinkErrorRecoveryCounter 2'
	done
}

@test "port-errors puts the worst first, joins both ends, and drains only for a host's own cable" {
	shape tree | cabled >cabling
	counted graph 'leaf-1-1-1 1 port_rcv_errors=17' 'leaf-1-1-1 2 link_downed_counter=2' \
		'leaf-1-1-1 3 port_xmit_wait=999999 port_xmit_discards=65535 port_rcv_remote_physical_errors=9' \
		'leaf-1-2-1 5 symbol_error_counter=900' 'spine-1-1 2 symbol_error_counter=1' \
		'leaf-1-3-1 1 link_error_recovery_counter=255' 'leaf-1-4-1 30 link_downed_counter=40'
	same "$(graph-lint graph | messages)" 'cn0009 mlx5_0 port 1 to leaf-1-3-1 port 1 has errors; at leaf-1-3-1: LinkErrorRecoveryCounter 255 (stuck at its maximum)
spine-1-1 port 2 to leaf-1-2-1 port 5 has errors; at spine-1-1: SymbolErrorCounter 1; at leaf-1-2-1: SymbolErrorCounter 900; this slows cn[0005-0008]
leaf-1-4-1 port 30, which has no link now, is flapping: it went down more often than the links beside it; at leaf-1-4-1: LinkDownedCounter 40
cn0001 mlx5_0 port 1 to leaf-1-1-1 port 1 has errors; at leaf-1-1-1: PortRcvErrors 17
cn0002 mlx5_0 port 1 to leaf-1-1-1 port 2 went down, as it does in a restart; at leaf-1-1-1: LinkDownedCounter 2'
	same "$(graph-lint --drain graph)" 'cn[0001,0009]'
}

@test "port-errors counts only growth since the baseline" {
	shape tree | cabled >cabling
	counted before 'leaf-1-1-1 '{1,2,3}' symbol_error_counter=100' 'leaf-1-1-1 4 symbol_error_counter=65535'
	counted graph 'leaf-1-1-1 1 symbol_error_counter=100' 'leaf-1-1-1 2 symbol_error_counter=3' \
		'leaf-1-1-1 3 symbol_error_counter=130' 'leaf-1-1-1 4 symbol_error_counter=65535' 'leaf-1-2-1 1 port_rcv_errors=14'
	run -1 --separate-stderr graph-lint --baseline before graph
	same "$(messages <<<"$output" | sed 's/ .*://')" $'cn0003 SymbolErrorCounter +30\ncn0005 PortRcvErrors +14'
	holds "$stderr" 'stuck at their maximum in the baseline cannot show growth (1)'
	graph-lint --strict --baseline graph graph
}

@test "a counter set in ibsim and read by ibqueryerrors is reported on its cable" {
	need ibsim opensm ibqueryerrors ibnetdiscover
	shape tree | mkdump >fabric.txt
	leaf=$(awk '/^Switch.*"leaf-1-2-1"/ { print $3 }' fabric.txt)
	cat >gather <<-END
		echo 'PerformanceSet ${leaf}[3] PortCounters.SymbolErrorCounter=65535' >"\$SIM_CONSOLE"
		echo 'PerformanceSet ${leaf}[4] PortCounters.PortXmitDiscards=50' >"\$SIM_CONSOLE"
		ibnetdiscover >scan.txt
		until ibqueryerrors --skip-sl >errors.txt; grep -q PortXmitDiscards errors.txt; do sleep 0.1; done
	END
	with-fabric fabric.txt bash gather
	graph-merge -o graph <(ib2graph scan.txt) <(ibcounters2graph errors.txt)
	same "$(graph-lint graph | messages)" \
		'cn0007 mlx5_0 port 1 to leaf-1-2-1 port 3 has errors; at leaf-1-2-1: SymbolErrorCounter 65535 (stuck at its maximum)'
	same "$(graph-lint --drain graph)" cn0007
}

# The findings' severities and messages up to their counters, then the hosts to drain.
verdicts() {
	run graph-lint -q --all "$@" graph
	sed -E 's/ [SH]-[0-9a-f]{16}//g; s/; at .*//; s/\tport-errors\t/: /' <<<"$output"
	run graph-lint -q --drain "$@" graph
	echo "drain: $output"
}

# merged FILE ROW...: the fixture's cabling, with these lines of ibqueryerrors.
merged() {
	printf '%s\n' "${@:2}" '## Summary:' | ibcounters2graph |
		graph-merge --strict -o "$1" <(ib2graph -q "$FIXTURES/counters/ibnetdiscover.txt") -
}

@test "from Monday to Tuesday, one error is nothing, a cleared counter is all new, and an uplink flaps" {
	for day in monday tuesday; do
		graph-merge -o $day <(ib2graph -q "$FIXTURES/counters/ibnetdiscover.txt") <(ibcounters2graph "$FIXTURES/counters/$day.txt")
	done
	options=(--baseline monday tuesday)
	run -1 graph-lint "${options[@]}"
	same "$(cut -f 1 <<<"$output" | xargs)" 'warning warning'
	same "$(messages <<<"$output")" 'cn01 mlx5_0 port 1 to leaf1 port 1 has errors; at leaf1: PortRcvErrors +4000 since it was cleared
leaf1 port 7 to spine1 port 1 is flapping: it went down more often than the links beside it; at leaf1: LinkDownedCounter +8; this slows cn[01-02]'
	run -1 graph-lint --drain "${options[@]}"
	same "$output" cn01
}

@test "a counter is a fault above 10, or above the limit of --thresholds" {
	shape tree | cabled >cabling
	counted graph 'leaf-1-1-1 1 symbol_error_counter=10' 'leaf-1-1-1 2 symbol_error_counter=11' \
		'leaf-1-1-1 3 port_rcv_errors=11' 'leaf-1-1-1 4 port_xmit_discards=101'
	holds "$(verdicts)" 'drain: cn[0002-0003]'
	printf '\xef\xbb\xbf# ours\r\n\r\nsymbolerrorcounter = 0x20 # noisy\r\nPortXmitDiscards=100\r\n' >limits
	same "$(verdicts --thresholds limits)" 'warning: cn0004 mlx5_0 port 1 to leaf-1-1-1 port 4 has a counter above its limit
warning: cn0003 mlx5_0 port 1 to leaf-1-1-1 port 3 has errors
drain: cn0003'
	echo SymbolErrorCounter=0 >limits
	holds "$(verdicts --thresholds limits)" 'drain: cn[0001-0003]'
}

@test "--thresholds refuses what it cannot use" {
	shape tree | cabled >graph
	refused "'SymbolErrors' is not an error counter" graph-lint --thresholds <(echo SymbolErrors=1) graph
	refused 'expected a counter and its limit' graph-lint --thresholds <(echo PortRcvErrors 1) graph
	for value in '' -1 10k 1.5 99999999999999999999; do
		refused 'must be a whole number' graph-lint --thresholds <(echo "PortRcvErrors=$value") graph
	done
	refused 'two limits' graph-lint --thresholds <(printf 'PortRcvErrors=%d\n' 1 2) graph
}

@test "links that went down together are one restart, and one that went down more often flaps" {
	shape tree spines=3 | cabled >cabling
	counted graph 'leaf-1-1-1 '{1..7}' link_downed_counter=5'
	same "$(verdicts --baseline cabling)" 'note: 7 links of leaf-1-1-1 went down together 5 times, as they do in a restart; this affects cn[0001-0004]
drain: '
	counted graph 'leaf-1-1-1 '{1..6}' link_downed_counter=5' 'leaf-1-1-1 7 link_downed_counter=8'
	holds "$(verdicts --baseline cabling)" 'warning: leaf-1-1-1 port 7 to spine-1-3 port 1 is flapping'
	# A spine's restart shows on one port of each leaf.
	counted graph 'leaf-1-'{1..4}'-1 5 link_downed_counter=5'
	same "$(verdicts)" $'note: 4 links of spine-1-1 went down together 5 times, as they do in a restart\ndrain: '
	counted graph 'leaf-1-'{1..4}'-1 5 link_downed_counter=50'
	holds "$(verdicts --baseline cabling)" 'warning: 4 links of spine-1-1'
	# The restarts of a leaf's hosts do not explain its uplink's.
	counted graph 'leaf-1-1-1 '{1..5}' link_downed_counter=6'
	holds "$(verdicts)" 'warning: leaf-1-1-1 port 5 to spine-1-1 port 1 is flapping'
	counted graph 'leaf-1-1-1 5 link_downed_counter=1'
	holds "$(verdicts)" 'note: leaf-1-1-1 port 5 to spine-1-1 port 1 went down, but too seldom'
}

@test "a host is drained for a link that went down only if its restarts cannot explain that" {
	shape tree | cabled >cabling
	counted graph 'leaf-1-1-1 1 link_downed_counter=3' 'leaf-1-2-1 1 link_downed_counter=6' 'leaf-1-3-1 1 link_downed_counter=11'
	same "$(verdicts --baseline cabling | cut -d ' ' -f 1,2 | xargs)" 'warning: cn0009 warning: cn0005 note: cn0001 drain: cn0009'
	same "$(verdicts | cut -d ' ' -f 1,2 | xargs)" 'warning: cn0009 note: cn0005 note: cn0001 drain: cn0009'
	echo LinkDownedCounter=2 >limits
	holds "$(verdicts --thresholds limits)" 'drain: cn[0001,0005,0009]'
	shape tree rails=2 | cabled >cabling
	counted graph 'leaf-1-1-'{1,2}' 1 link_downed_counter=6' 'leaf-1-2-1 1 link_downed_counter=6'
	same "$(verdicts --baseline cabling | cut -d ' ' -f 1-5)" $'warning: cn0005 mlx5_0 port 1\nnote: 2 links of cn0001\ndrain: cn0005'
}

@test "65535 is the end of a basic counter, and a number in an extended one" {
	merged graph 'Errors for 0x200000 "leaf1"' 'GUID 0x200000 port 1: [SymbolErrorCounter == 65535 (63.999K)]' \
		'GUID 0x200000 port 2: [SymbolErrorCounter == 65535] [PortXmitData == 9 (36.000B)]'
	run -1 graph-lint graph
	same "$(grep port-errors <<<"$output" | messages | sed 's/ .*://')" $'cn02 SymbolErrorCounter 65535 (stuck at its maximum)\ncn01 SymbolErrorCounter 65535'
	run -0 graph-lint --baseline graph graph
	holds "$output" 'cannot show growth (1)'
	sed 's/=65535/=65533/' graph >before
	holds "$(verdicts --baseline before)" 'drain: cn02'
}

@test "counters that name a switch by the GUID of its port 0 reach its cables" {
	sed 's/^switchguid=0x200000(200000)/switchguid=0x200000(2000ff)/' "$FIXTURES/counters/ibnetdiscover.txt" | ib2graph -q -o cabling
	printf '%s\n' 'Errors for 0x2000ff "leaf1"' 'GUID 0x2000ff port '{0,1}': [PortRcvErrors == 900]' '## Summary:' |
		ibcounters2graph | graph-merge -o graph cabling -
	same "$(grep -c '^adapter\|^switch' graph)" 7
	run -1 graph-lint graph
	same "$(grep port-errors <<<"$output" | messages)" 'cn01 mlx5_0 port 1 to leaf1 port 1 has errors; at leaf1: PortRcvErrors 900'
}

@test "a switch's port 0 is neither an adapter nor a cable" {
	merged graph 'Errors for 0x200000 "leaf1"' 'GUID 0x2000ff port 0: [PortRcvErrors == 900]' \
		'Errors for "leaf2 HCA-1"' 'GUID 0x200001 port 0: [PortRcvErrors == 900]'
	same "$(grep -c $'^port\tS-000000000020000[01]\t0\t' graph) $(grep -c '^adapter\|^switch' graph)" '2 7'
	run -1 graph-lint graph
	lacks "$output" port-errors
}
