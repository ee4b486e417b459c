#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016
load helpers

LINE=$FIXTURES/routing/line.graph

# a_to_c SED-SCRIPT: sets `tags` to those of the path from a to c, in a changed line.graph.
a_to_c() {
	tr '\t' '|' <"$LINE" | sed "$1" | tabs >changed
	run --separate-stderr graph-path --from a --to c changed
	same "$status" 0
	tags=$(sed -n /^path/p <<<"$output" | cut -f 6- | tr '\t' ' ')
}

# Adds routes to the graph on standard input.
routed() { tee cables.graph && mkroutes cables.graph | ibroute2graph; }

# Each prints "ID:port routes" for the ports that routes leave by.
load_from_paths() {
	graph-path -q "$@" | awk '/status=ok/ { for (i = split(substr($NF, 5), via, ","); i; i--) n[via[i]]++ }
		END { for (end in n) print end, n[end] }' | sort
}
load_from_tags() {
	graph-path -q --load "$@" | awk -F '\t' '$1 == "link" { for (i = 6; i <= NF; i++) {
		if ($i ~ /^routes_ab=[1-9]/) print $2 ":" $3, substr($i, 11)
		if ($i ~ /^routes_ba=[1-9]/) print $4 ":" $5, substr($i, 11) } }' | sort
}

@test "graph-path: all ordered pairs of hosts get a path, whatever the order of the input" {
	expected=$(
		tabs <<'EOF'
begin|graph/1
path|a|b|00000000000000a1|2|hops=3|status=ok|via=H-a:1,S-1:8,S-2:1
path|a|c|00000000000000a1|3|hops=4|status=ok|via=H-a:1,S-1:8,S-2:8,S-3:1
path|b|a|00000000000000b1|1|hops=3|status=ok|via=H-b:1,S-2:7,S-1:1
path|b|c|00000000000000b1|3|hops=3|status=ok|via=H-b:1,S-2:8,S-3:1
path|c|a|00000000000000c1|1|hops=4|status=ok|via=H-c:1,S-3:7,S-2:7,S-1:1
path|c|b|00000000000000c1|2|hops=3|status=ok|via=H-c:1,S-3:7,S-2:1
end|graph/1
EOF
	)
	same "$(graph-path "$LINE" 2>&1)" "$expected"
	same "$(sort -r "$LINE" | graph-path)" "$expected"
}

@test "graph-path: --from and --to choose hosts, and refuse unknown ones" {
	echo c >list
	same "$(graph-path --from a,c --to @list "$LINE" | grep ^path | cut -f 2,3)" $'a\tc'
	same "$(graph-path --from a --from c --to a --to c "$LINE" | grep ^path | cut -f 2,3)" $'a\tc\nc\ta'
	refused '--to: the graph has no host x[1-2]' graph-path --to 'a,x[1-2]' "$LINE"
}

@test "graph-path: a loop is reported with its switch" {
	a_to_c 's/S-3|1|lids=3/S-3|1|lids=9/; s/S-3|7|lids=1-2/S-3|7|lids=1-3/'
	same "$tags" 'at=S-2 hops=4 status=loop via=H-a:1,S-1:8,S-2:8,S-3:7'
	holds "$stderr" 'switches where routes loop (1): middle S-2 (1 route, as to LID 3 by port 8)'
}

@test "graph-path: a missing entry or table is reported with its switch" {
	for loss in '/route|S-2|8/d' '/route|S-2/d'; do
		a_to_c "$loss"
		same "$tags" 'at=S-2 hops=2 status=missing via=H-a:1,S-1:8'
		holds "$stderr" 'switches with missing entries (1): middle S-2'
	done
	refused 'missing entries' graph-path --strict changed
}

@test "graph-path: a port with no cable, the switch's own, or another host's is dead" {
	for port in 5 0; do
		a_to_c "s/route|S-2|8/route|S-2|$port/"
		same "$tags" "at=S-2 hops=2 port=$port status=dead via=H-a:1,S-1:8"
		holds "$stderr" "dead or wrong port (1): middle S-2 (1 route, as to LID 3 by port $port)"
	done
	a_to_c '/route|S-2|8/d; s/S-2|1|lids=2/&-3/'
	same "$tags" 'at=S-2 hops=2 port=1 status=dead via=H-a:1,S-1:8'
}

@test "graph-path: the route to a host that has lost its cable is dead" {
	a_to_c '/link|H-c/d'
	same "$tags" 'at=S-3 hops=3 port=1 status=dead via=H-a:1,S-1:8,S-2:8'
	a_to_c '/link|H-c/d; s/^port|H-c.*/&|subnet=other/; s/^switch.*/&|subnet=this/'
	same "$tags" ''
}

@test "graph-path: hosts with no LID or no common subnet get a note and no path" {
	for change in 's/lid=3/lid=0/' '/link|S-2|8/d'; do
		a_to_c "$change"
		same "$tags" ''
		holds "$stderr" 'note: no paths for a,c:'
	done
}

@test "graph-path: every LID of a port has a path, even where the dump gives no LMC" {
	shape tree leaves=2 hosts=2 | mkdump | ib2graph |
		awk -v OFS='\t' '$1 == "port" { $5 = "lid=" 100 + 4 * n++; $6 = "lmc=2" } 1' | routed >lmc.graph
	graph-path --strict --from cn0001 --to cn0003 -o paths lmc.graph
	same "$(grep status=ok paths | cut -f 5 | xargs)" '108 109 110 111'
	same "$(grep ^path paths | cut -f 8 | sort -u | wc -l)" 2
	same "$(sed 's/\tlmc=.//' lmc.graph | graph-path)" "$(graph-path lmc.graph)"
}

@test "graph-path: rails in one subnet are joined each to each" {
	shape tree leaves=2 hosts=2 rails=3 | mkdump | ib2graph | routed >rails.graph
	same "$(graph-path --strict rails.graph | grep -c status=ok)" $((4 * 3 * 3 * 3))
}

@test "graph-path: subnets that share hosts and LIDs are kept apart" {
	sed 's/\([HS]\)-/\1-x/g; s/guid=0/guid=f/' "$LINE" >second
	graph-path --strict -o paths "$LINE" second
	same "$(grep -c status=ok paths)" 12
	same "$(grep -v -e -x paths)" "$(graph-path "$LINE")"
}

@test "graph-path: two adapters back to back need no tables" {
	{ grep '^adapter\|^port' "$LINE" && echo 'link|H-a|1|H-b|1' | tabs; } >pair
	same "$(graph-path -q pair | grep ^path | cut -f 2,3,6- | xargs)" \
		'a b hops=1 status=ok via=H-a:1 b a hops=1 status=ok via=H-b:1'
	same "$(load_from_tags --from a pair)" 'H-a:1 1'
}

@test "graph-path: --load tags each link both ways, names the hottest, and changes nothing else" {
	run --separate-stderr graph-path --load --to b,c "$LINE"
	same "$(grep ^link <<<"$output" | tr '\t' ' ')" 'link H-a 1 S-1 1 routes_ab=2 routes_ba=0
link H-b 1 S-2 1 routes_ab=1 routes_ba=2
link H-c 1 S-3 1 routes_ab=1 routes_ba=2
link S-1 8 S-2 7 routes_ab=2 routes_ba=0
link S-2 8 S-3 7 routes_ab=2 routes_ba=1'
	same "$stderr" 'graph-path: note: hottest link: 2 routes from a H-a port 1 to left S-1 port 1, level with 4 others'
	same "$(grep -v ^link <<<"$output")" "$(graph-merge "$LINE" | grep -v ^link)"
	same "$(graph-path --load <<<"$output")" "$(graph-path --load "$LINE")"
}

@test "graph-path: the hottest link is that with the most routes for its rate" {
	sed '/^link/s/$/\tgbps=200/; /^link\tH-c/s/=200/=50/' "$LINE" >slow.graph
	run --separate-stderr graph-path --load --from a,c --to a,b slow.graph
	same "$stderr" 'graph-path: note: hottest link: 2 routes from c H-c port 1 to right S-3 port 1 at 50 Gb/s'
	run --separate-stderr graph-path --load --from a --to b,c slow.graph
	same "$stderr" 'graph-path: note: hottest link: 1 route from right S-3 port 1 to c H-c port 1 at 50 Gb/s'
}

@test "graph-path: --load and the warnings agree with the paths, however the tables are broken" {
	shape tree pods=2 leaves=2 hosts=2 rails=2 | mkdump | ib2graph >cables.graph
	for seed in {1..12}; do
		mkroutes cables.graph | awk -v seed="$seed" 'BEGIN { srand(seed) }
			/^0x/ && rand() < 0.01 * seed { if (rand() < 0.3) next; $2 = "00" 1 + int(rand() * 6) } 1' |
			ibroute2graph -q | cat - cables.graph >broken
		choice=(--from "cn000[$((seed % 3 + 1))-7]" --to "cn000[2-$((8 - seed % 4))]" broken)
		same "$(load_from_tags "${choice[@]}")" "$(load_from_paths "${choice[@]}")"
		graph-path -o paths "${choice[@]}" 2>warnings
		for kind in missing dead; do
			same "$(sed -n "s/^[^(]*${kind}[^(]*(\([0-9]*\)).*/\1/p" warnings | grep . || echo 0)" \
				"$(grep "status=$kind" paths | cut -f 6 | sort -u | wc -l)"
		done
		cat paths >>all
	done
	same "$(grep -o 'status=[a-z]*' all | sort -u | xargs)" 'status=dead status=loop status=missing status=ok'
}

@test "graph-path: names stay text" {
	sed 's/host=a/host=a\\tb\\x1b/' "$LINE" | graph-path >paths
	same "$(sed -n 2p paths | cut -f 2)" 'a\tb\x1b'
}

@test "graph-path: a graph with no routes, no cables or bad routes is refused" {
	refused 'no routes; add the routes from ibroute2graph' graph-path <(grep -v ^route "$LINE")
	refused 'no cables; add the cables from ib2graph' graph-path <(grep -v ^link "$LINE")
	for lids in '' 3-2 '2,' 2-49152 x 2x; do
		refused 'S-1 port 8 needs LIDs' graph-path <(sed "s/lids=2-3/lids=$lids/" "$LINE")
	done
	refused 'S-1 sends LID 1 to both port 1 and port 8' graph-path <(sed 's/lids=2-3/lids=1-3/' "$LINE")
	refused 'H-a has a route record' graph-path "$LINE" <(echo 'route|H-a|1|lids=2' | tabs)
}

@test "graph-path: memory does not grow with the paths" {
	[[ -z ${SANITIZED:-} ]] || skip 'the sanitizer reserves more address space than that'
	shape tree leaves=32 hosts=32 | mkdump | ib2graph | routed >big.graph
	same "$(ulimit -v 32768 && graph-path big.graph | grep -c status=ok)" $((1024 * 1023))
}

@test "graph-path: OpenSM's routes with LMC are those that ibtracert finds" {
	need ibsim opensm ibtracert
	shape tree leaves=3 hosts=1 rails=2 | mkdump >fabric.txt
	cat >trace <<'EOF'
ibnetdiscover | ib2graph >cables.graph
dump_fts | ibroute2graph | graph-path --strict - cables.graph | grep ^path >paths
while read -r _ _ _ guid lid _; do
	source=$(sed -n "s/.*guid=$guid\tlid=\([0-9]*\).*/\1/p" cables.graph)
	ibtracert "$source" "$lid" | sed -n 's/^\[\([0-9]*\)\] ->.*/\1/p' | paste -sd ,
done <paths >traced
EOF
	OSM_ARGS='--lmc 1 --reassign_lids' with-fabric fabric.txt bash trace
	same "$(wc -l <paths)" $((3 * 2 * 2 * 2 * 2))
	same "$(sed 's/.*via=//; s/[HS]-[0-9a-f]*://g' paths)" "$(cat traced)"
}

@test "graph-path: the manual's examples work" {
	sample_files_with_routes
	run_examples man/graph-path.1
}

@test "graph-path points to graph-dist where no reader gives routes" {
	cables2graph -o graph "$FIXTURES/cables/plan.csv"
	refused 'no reader gives them for this kind of graph; graph-dist' graph-path graph
}
