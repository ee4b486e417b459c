#!/usr/bin/env bats
# shellcheck disable=SC1003,SC2154
load helpers

# Two leaves of three hosts under two spines, with one slow uplink.
small() {
	mkdump <<-END | ib2graph
		leaf1 spine1 2
		leaf1 spine2 2
		leaf2 spine1 2
		leaf2 spine2
		leaf2 spine2 1xHDR
		$(printf 'cn%d:mlx5_0 leaf1\n' 1 2 3)
		$(printf 'cn%d:mlx5_0 leaf2\n' 4 5 10)
	END
}

# many LEAVES: that many leaves of two hosts under two spines.
many() {
	seq "$1" | awk '{ print "leaf" $1 " spine1\nleaf" $1 " spine2"
		print "a" $1 ":mlx5_0 leaf" $1 "\nb" $1 ":mlx5_0 leaf" $1 }' | mkdump | ib2graph
}

# As the graph spells it. It ends in a backslash, which would escape a closing quote.
NASTY='=1+1 "q" \\N <b>&amp;</b> ]]> \x1b[2J \xff\xc0 é\n;@x\\'

# A dump whose descriptions are hostile, then the same text in every other kind of name and tag.
hostile() {
	{
		printf 'leaf1 = =1+1 "q" \\ <&> \033[31m \377\376\n'
		printf 'leaf1 spine1\nleaf2 spine1\ncn1:mlx5_0 leaf1\ncn2:mlx5_0 leaf2\n'
		printf 'x:y = @SUM(A1) \\" <!-- \303\nx:y leaf2\n'
	} | mkdump | ib2graph -q | graph-virtualize -q
	tabs <<-END
		switch|S-$NASTY|desc=$NASTY|name=$NASTY
		adapter|H-1|host=$NASTY|dev=$NASTY
		link|H-1|1|S-$NASTY|1|gbps=$NASTY|a=1
		virtual|$NASTY|level=0
		member|$NASTY|host|$NASTY
		member|$NASTY|switch|S-$NASTY
		novel|$NASTY
	END
}

# The words in the rendered picture, one piece a line.
words() { dot -Tsvg | xmllint --nonet --noent - | sed -n 's/^<text[^>]*> *\(.*[^ ]\) *<.text>$/\1/p'; }

# The first line of each box's label, a row of the rendered picture a line, from the top.
rows() {
	dot -Tjson0 | jq -r '[.objects[] | select(.pos)] | group_by(.pos | split(",")[1] | -tonumber)[] |
		map(.label | sub("<.*"; "")) | sort | join(" ")'
}

# edges ATTRIBUTE: each visible edge as "upper lower value", without markup.
edges() {
	dot -Tjson0 | jq -r --arg key "$1" '[.objects[] | .label // "" | sub("<.*"; "")] as $names | .edges[] |
		select(.style != "invis") | "\($names[.tail]) \($names[.head]) \(.[$key] // "" | gsub("<[^>]*>"; " "))"' |
		squeeze | sort
}

@test "graph-export: an unfolded picture has every switch, in rows, and one box for a leaf's hosts" {
	need dot jq
	same "$(small | graph-export | rows)" 'spine1 spine2
leaf1 leaf2
cn[1-3] cn[4-5,10]'
}

@test "graph-export: parallel cables are one edge with their count and bandwidth" {
	need dot jq
	same "$(small | graph-export --format dot | edges label)" 'leaf1 cn[1-3] 3 × 200 Gb/s
leaf2 cn[4-5,10] 3 × 200 Gb/s
spine1 leaf1 2 × 200 Gb/s
spine1 leaf2 2 × 200 Gb/s
spine2 leaf1 2 × 200 Gb/s
spine2 leaf2 1 × 200 + 1 × 50 Gb/s'
}

@test "graph-export: a folded picture has virtual switches with their member counts" {
	need dot xmllint
	run -0 words < <(small | graph-virtualize | graph-export)
	holds "$output" '2 switches'
	holds "$output" '3 × 200 + 1 × 50 Gb/s'
	lacks "$output" spine1
}

@test "graph-export: netloc's virtual switches are drawn among the others" {
	need dot xmllint
	run -0 words < <(small | graph-virtualize --exact | graph-export)
	holds "$output" '2 switches'
	holds "$output" leaf2
	holds "$output" 'cn[1-3]'
}

@test "graph-export: a tree with no cables is drawn from its members" {
	need dot jq
	tabs >tree.graph <<<$'host|a\nvirtual|x|level=0\nvirtual|top|level=1\nmember|x|host|a\nmember|top|virtual|x'
	same "$(graph-export tree.graph | edges label)" $'top x\nx a'
}

@test "graph-export: a fabric with no host names still has rows" {
	need dot jq
	small | sed '/^host/d; s/\thost=[^\t]*//' | graph-export >nameless.dot
	same "$(rows <nameless.dot | head -n 2)" $'spine1 spine2\nleaf1 leaf2'
	holds "$(cat nameless.dot)" '3 nameless adapters'
}

@test "graph-export: among many edges only the unusual have labels" {
	need dot xmllint
	run -0 words < <(many 8 | sed '0,/^\(link\tS.*gbps=\)200/s//\150/' | graph-export)
	holds "$output" 'Unless labelled: 1 × 200 Gb/s from leaves'
	same "$(grep '^1 ×' <<<"$output")" '1 × 50 Gb/s'
}

@test "graph-export: a hundred leaves fit a slide, and none is left out" {
	need dot jq xmllint
	many 100 | graph-virtualize | graph-export >many.dot
	dot -Tjson0 many.dot | jq -e '.bb | split(",") | map(tonumber) | .[2] < 1500 and .[3] < 1100'
	same "$(words <many.dot | grep -cE '^(leaf[0-9]+|a[0-9]+,b[0-9]+)$')" 200
}

@test "graph-export: dot draws every shape of fabric without a complaint" {
	need dot
	need_shared
	for kind in single-switch chain empty-leaves stray-cables rails-storage islands dragonfly hypercube bad-day; do
		"$SHARED/tools/mkfabric" "$kind" | ib2graph -q -o fabric.graph
		graph-virtualize -q -o tree.graph fabric.graph
		for graph in fabric.graph tree.graph; do
			run -0 dot -Tsvg -o picture.svg <(graph-export --lint $graph)
			same "$kind $output" "$kind "
		done
	done
}

@test "graph-export: load shows as thickness" {
	need dot jq
	small | awk -F '\t' '/^link/ { $0 = $0 "\troutes_ab=0\troutes_ba=" (/gbps=50/ ? 90 : 9) } 1' >load.graph
	same "$(graph-export load.graph | edges penwidth | grep spine2)" $'spine2 leaf1 1.0\nspine2 leaf2 5.5'
}

@test "graph-export: --lint colours what graph-lint finds, and nothing else" {
	need dot jq
	same "$(small | graph-export --lint | edges label | grep slow-link)" \
		'spine2 leaf2 1 × 200 + 1 × 50 Gb/s slow-link'
	same "$(small | graph-export --lint | edges color | grep -v '#8c9bab')" 'spine2 leaf2 #c85a00'
	same "$(many 4 | graph-export --lint)" "$(many 4 | graph-export)"
	refused '--lint needs --format dot' graph-export --lint --format csv /dev/null
}

@test "graph-export: the options that choose findings work in a picture, and are refused where none show" {
	small >fabric.graph
	: >empty.txt
	holds "$(graph-export --lint fabric.graph)" slow-link
	lacks "$(graph-export --lint --ignore slow-link fabric.graph)" slow-link
	lacks "$(graph-export --lint --baseline fabric.graph fabric.graph)" slow-link
	holds "$(grep -v '^link.*gbps=50' fabric.graph | graph-export --lint --plan fabric.graph)" plan-missing
	for option in --plan=fabric.graph --baseline=fabric.graph --ignore=slow-link --{accept,thresholds}=empty.txt; do
		refused "${option%=*} needs --format html, or --lint" graph-export "$option" fabric.graph
		for format in graphml json csv; do
			refused "${option%=*} needs --format dot or html" graph-export --format $format "$option" fabric.graph
		done
	done
}

@test "graph-export: only the page has a title" {
	small >fabric.graph
	for format in dot graphml json csv; do
		refused '--title needs --format html' graph-export --format $format --title Hall fabric.graph
	done
	refused '--title is empty' graph-export --format html --title '' fabric.graph
}

@test "graph-export: JSON has numbers as numbers, and names at the ends of links" {
	need jq jsonschema
	small | graph-virtualize | graph-export --format json >fabric.json
	jsonschema -i fabric.json "$ROOT/schemas/graph-export.schema.json"
	same "$(jq -c '.links[] | select(.gbps < 200) | [.a.name, .a.port, .b.name, .b.port, .width, .speed]' fabric.json)" \
		'["spine2",4,"leaf2",4,1,"HDR"]'
	same "$(jq -c '[.hosts, .switches, .adapters, .ports, .links, .virtuals, .members, .trunks] | map(length)' fabric.json)" \
		'[6,4,6,6,14,3,12,2]'
	jq '.links[0].gbps |= tostring' fabric.json >wrong.json
	run -1 jsonschema -i wrong.json "$ROOT/schemas/graph-export.schema.json"
}

@test "graph-export: in JSON, a name, GUID or list made of digits stays a string" {
	need jq
	same "$(tabs <<<'adapter|H-1|desc=42|guid=1234567890123456|host=7|rack=007|temp=-1.5|x=1.|name=n' |
		graph-export --format json | jq -c '.adapters[]')" \
		'{"id":"H-1","kind":"adapter","name":"7","desc":"42","guid":"1234567890123456","host":"7","tag:name":"n","rack":"007","temp":-1.5,"x":"1."}'
}

@test "graph-export: GraphML has every node and edge, and declares each key with its type" {
	need xmllint
	small | graph-virtualize | graph-export --format graphml | sed 's/ xmlns="[^"]*"//' >fabric.xml
	same "$(xmllint --xpath 'concat(count(//node), " ", count(//edge), " ",
		count(//data[not(@key = //key/@id)]), " ",
		count(//edge[not(@source = //node/@id and @target = //node/@id)]), " ",
		//key[@attr.name = "gbps"]/@attr.type, " ", //key[@attr.name = "desc"]/@attr.type)' fabric.xml)" \
		'19 34 0 0 long string'
}

@test "graph-export: CSV lists cables by host, in natural order" {
	small | graph-export --format csv | cut -d, -f1-3,8,10,15-17 >cables.csv
	same "$(sed -n '1,2p;7p;$=' cables.csv)" 'a_name,a_dev,a_port,b_name,b_port,width,speed,gbps
cn1,mlx5_0,1,leaf1,5,4,HDR,200
cn10,mlx5_0,1,leaf2,7,4,HDR,200
15'
}

@test "graph-export: hostile text stays text in a picture" {
	need dot xmllint
	for graph in "$(hostile)" "$(hostile | grep -vE '^(virtual|member|trunk)')"; do
		run -0 --separate-stderr words < <(graph-export --lint <<<"$graph")
		same "$stderr" ''
		holds "$output" '=1+1 "q" \N &lt;b&gt;&amp;amp;&lt;/b&gt; ]]&gt; \x1b[2J \xff\xc0 é\n;@x'\\
	done
}

@test "graph-export: hostile text stays text in GraphML" {
	need xmllint
	hostile | graph-export --format graphml >hostile.xml
	same "$(xmllint --xpath 'string(//*[local-name() = "data"][starts-with(., "=1+1 ") and contains(., "]]>")])' hostile.xml)" \
		'=1+1 "q" \N <b>&amp;</b> ]]> \x1b[2J \xff\xc0 é\n;@x'\\
}

@test "graph-export: hostile text stays text in JSON" {
	need jq jsonschema
	hostile | graph-export --format json >hostile.json
	jsonschema -i hostile.json "$ROOT/schemas/graph-export.schema.json"
	jq -e '.others[0].fields == ["=1+1 \"q\" \\N <b>&amp;</b> ]]> \u001b[2J \ufffd\ufffd é\n;@x\\"]' hostile.json
}

@test "graph-export: no cell of CSV is a formula, whether commas or semicolons end cells" {
	hostile | graph-export --format csv >hostile.csv
	holds "$(cat hostile.csv)" ",\"'=1+1 \"\"q\"\" \\N <b>&amp;</b> ]]> \\x1b[2J \\xff\\xc0 é\\n;'@x\\\","
	same "$(grep -cE '(^|[,;])[" ]*[-=+@]' hostile.csv)" 0
	same "$(wc -l <hostile.csv)" 7
}

@test "graph-export: an empty graph is valid in every format" {
	need dot jsonschema xmllint
	printf 'begin\tgraph/1\nend\tgraph/1\n' >empty.graph
	graph-export empty.graph | dot -Tsvg >/dev/null
	graph-export --format graphml empty.graph | xmllint --noout -
	graph-export --format json empty.graph | jsonschema "$ROOT/schemas/graph-export.schema.json"
	same "$(graph-export --format csv empty.graph | wc -l)" 1
}

@test "graph-export: the order of the input changes no byte, and a full disk is one message" {
	small >fabric.graph
	for format in dot graphml json csv html; do
		cmp <(graph-export --format $format fabric.graph) <(sort -r fabric.graph | graph-export --format $format)
		refused 'No space left' graph-export --format $format -o /dev/full fabric.graph
		same "${#stderr_lines[@]}" 1
	done
	refused 'dot, graphml, json, csv' graph-export --format png fabric.graph
}

@test "graph-export: the manual's examples work" {
	need dot jq
	sample_files
	run_examples man/graph-export.1
}

@test "graph-export shows the names and labels of devices that have no GUID" {
	sed '2s/,1,/,swp9,/' "$FIXTURES/cables/plan.csv" | cables2graph -o graph
	graph-export --format json -o graph.json graph
	same "$(jq -r '.links[] | select(.a.name == "cn01") | "\(.a.label) \(.b.name) \(.b.label)"' graph.json)" 'mlx5_0 leaf1 swp9'
	graph-export --format graphml graph | grep -F '>swp9<'
	graph-export -o graph.dot graph
	lacks "$(<graph.dot)" S-03
}

@test "graph-export: the ending of -o chooses the format, unless --format does" {
	shape tree leaves=2 | cabled >g
	for format in dot graphml json csv html; do
		graph-export -o "out.$format" g
		graph-export --format "$format" g | cmp - "out.$format"
	done
	graph-export --format json -o out.csv g
	cmp out.json out.csv
	graph-export -o out.txt g
	cmp out.dot out.txt
}
