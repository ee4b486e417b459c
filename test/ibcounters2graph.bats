#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

COUNTERS=$FIXTURES/counters
ERRORS=$COUNTERS/ibqueryerrors.txt

@test "ibcounters2graph: the manual's examples work" {
	ib2graph -q -o fabric.graph "$COUNTERS/ibnetdiscover.txt"
	mock ibqueryerrors "cat '$ERRORS'; exit 1"
	run_examples man/ibcounters2graph.1
}

@test "ibcounters2graph: each counter is a tag of its port, and sums are left out" {
	tabs >expected <<-'END'
		begin|graph/1
		adapter|H-0000000000100005
		port|H-0000000000100005|1|count_link_error_recovery_counter=2|count_port_rcv_errors=1500|guid=0000000000100005
		port|S-0000000000200000|1|count_port_xmit_wait=123456789
		port|S-0000000000200000|2|count_port_xmit_discards=12
		port|S-0000000000200000|7|count_link_downed_counter=3|count_symbol_error_counter=65535
		switch|S-0000000000200000
		end|graph/1
	END
	ibcounters2graph --strict "$ERRORS" | diff expected -
	ibcounters2graph --strict "$COUNTERS/ibqueryerrors-report-port.txt" | diff expected -
	ibcounters2graph --strict "$COUNTERS/ibqueryerrors-data.txt" >graph
	grep -F $'count_port_xmit_data=19512\tcount_port_xmit_pkts=271' graph
	sed -E 's/\tcount_port_(xmit|rcv)_(data|pkts)=[0-9]+//g' graph | diff expected -
	ibcounters2graph --strict "$COUNTERS/ibqueryerrors-clean.txt" | diff <(sed '2,7d' expected) -
}

@test "ibcounters2graph: names are split at their words, and values have 64 bits" {
	sed 's/ 2: .*/ 2: [VL15Dropped == 1] [PortSwHOQLifetimeLimitDiscards == 18446744073709551615 (16.000E)]/' "$ERRORS" |
		ibcounters2graph >graph
	grep -F $'\t2\tcount_port_sw_hoq_lifetime_limit_discards=18446744073709551615\tcount_vl15_dropped=1' graph
}

@test "ibcounters2graph: merged in either order, every form adds only counters to the cabling" {
	ib2graph -q --host-regex '^cn(0.)' -o cabling "$COUNTERS/ibnetdiscover.txt"
	for file in "$COUNTERS"/ibqueryerrors{,-data,-counters}.txt; do
		ibcounters2graph -o counters "$file"
		graph-merge --strict cabling counters >merged
		graph-merge --strict counters cabling | diff merged -
		sed -E 's/\tcount_[^\t]*//g; /^port\tS-[^\t]*\t[0-9]+$/d' merged | diff cabling -
		grep $'^port\tH-0000000000100004\t1\tcount_' merged
	done
	same "$(grep -c count_port_xmit_data merged)" 33
}

@test "ibcounters2graph: a router's counters join the router" {
	printf 'Errors for "router1"\n GUID 0x2c90300003001 port 1: [PortRcvErrors == 4]\n## Summary:\n' >errors
	ib2graph -q "$FIXTURES/dump/ibnetdiscover.txt" | graph-merge - <(ibcounters2graph errors) >graph
	grep $'^port\tR-0002c90300003000\t1\tcount_port_rcv_errors=4\t' graph
}

@test "ibcounters2graph: a terminal capture gives the same graph as the clean file" {
	ibcounters2graph "$ERRORS" >expected
	for damage in 's/$/\r/' 's/^ *//' G 's/$/ /' '1s/^/\xef\xbb\xbf/' 's/.*/\x1b[32m&\x1b[0m/' \
		'1i [root@head ~]# ibqueryerrors\nibwarn: [7] sim_connect: attached as client 0'; do
		sed "$damage" "$ERRORS" | ibcounters2graph --strict | diff expected -
	done
}

@test "ibcounters2graph: a damaged row is refused, and a missing summary or a silent port gives a warning" {
	for damage in '2s/== 2/== two/' '2s/]$//' '2s/GUID/GUD/' '2s/port 1/port 256/' '2s/ \[.*//' '3s/"$//'; do
		sed "$damage" "$ERRORS" >errors
		refused "errors:${damage%%s*}: " ibcounters2graph errors
	done
	refused "no 'Errors for' line" ibcounters2graph <(sed 1d "$ERRORS")
	refused 'the last line is cut short' ibcounters2graph <(head -c 90 "$ERRORS")
	refused 'two values for count_port_rcv_errors' ibcounters2graph "$ERRORS" <(sed s/1500/1501/ "$ERRORS")
	refused 'limit of 100 counters' ibcounters2graph <(sed "2s/\$/$(printf ' [A%d == 1]' {1..99})/" "$ERRORS")
	refused 'end before their summary' ibcounters2graph --strict <(head -n 5 "$ERRORS")
	refused 'did not answer (1)' ibcounters2graph --strict <(sed '$i ##          2 PMA query failures' "$ERRORS")
}

@test "ibcounters2graph: other input is named" {
	refused 'empty input' ibcounters2graph /dev/null
	refused 'perfquery output, which has no GUIDs; in its place, run ibqueryerrors' ibcounters2graph "$COUNTERS/perfquery.txt"
	refused 'read it with ib2graph' ibcounters2graph "$COUNTERS/ibnetdiscover.txt"
}
