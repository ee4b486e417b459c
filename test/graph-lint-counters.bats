#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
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
	counted graph 'leaf-1-1-1 1 port_rcv_errors=7' 'leaf-1-1-1 2 link_downed_counter=2' \
		'leaf-1-1-1 3 port_xmit_wait=999999 port_xmit_discards=65535 port_rcv_remote_physical_errors=9' \
		'leaf-1-2-1 5 symbol_error_counter=900' 'spine-1-1 2 symbol_error_counter=1' \
		'leaf-1-3-1 1 link_error_recovery_counter=255' 'leaf-1-4-1 30 link_downed_counter=40'
	same "$(graph-lint graph | messages)" 'cn0009 mlx5_0 port 1 to leaf-1-3-1 port 1 has errors; at leaf-1-3-1: LinkErrorRecoveryCounter 255 (stuck at its maximum)
spine-1-1 port 2 to leaf-1-2-1 port 5 has errors; at spine-1-1: SymbolErrorCounter 1; at leaf-1-2-1: SymbolErrorCounter 900; this slows cn[0005-0008]
leaf-1-4-1 port 30, which has no link now, has errors; at leaf-1-4-1: LinkDownedCounter 40
cn0001 mlx5_0 port 1 to leaf-1-1-1 port 1 has errors; at leaf-1-1-1: PortRcvErrors 7
cn0002 mlx5_0 port 1 to leaf-1-1-1 port 2 went down, as it does in a restart; at leaf-1-1-1: LinkDownedCounter 2'
	same "$(graph-lint --drain graph)" 'cn[0001,0009]'
}

@test "port-errors counts only growth since the baseline" {
	shape tree | cabled >cabling
	counted before 'leaf-1-1-1 '{1,2,3}' symbol_error_counter=100' 'leaf-1-1-1 4 symbol_error_counter=65535'
	counted graph 'leaf-1-1-1 1 symbol_error_counter=100' 'leaf-1-1-1 2 symbol_error_counter=3' \
		'leaf-1-1-1 3 symbol_error_counter=130' 'leaf-1-1-1 4 symbol_error_counter=65535' 'leaf-1-2-1 1 port_rcv_errors=4'
	run -1 --separate-stderr graph-lint --baseline before graph
	same "$(messages <<<"$output" | sed 's/ .*://')" $'cn0003 SymbolErrorCounter +30\ncn0005 PortRcvErrors +4'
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
