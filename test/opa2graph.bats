#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

OPA=$FIXTURES/opa

# Two edge switches under a director of two leaf chips and a spine chip.
fabric() {
	printf '%s\n' 'cn1:mlx5_0 edge1' 'cn2:mlx5_0 edge1 2x' 'cn3:mlx5_0 edge2' 'cn4:mlx5_0 edge2' \
		'edge1 a 2' 'edge2 b 2' 'a top 2' 'b top 2' 'a = core1 L101A' 'b = core1 L101B' 'top = core1 S201A'
}

# report OPTION...: what the real opareport prints for it.
report() {
	fabric | mksource -v format=snapshot >seed.xml
	opareport -q -X seed.xml "$@"
}

cables() { grep -E '^(link|host)' | cut -f 1-5; }

@test "every report of the real opareport gives the same cables and hosts" {
	need opareport
	fabric | mksource -v format=opa | opa2graph | cables >expected
	same "$(cut -f 1 expected | uniq -c | squeeze | paste -sd ' ')" '4 host 12 link'
	for form in 'links' 'links -x' 'links -d 5' 'topology' 'topology -d 3' 'snapshot' 'nodes -o links'; do
		# shellcheck disable=SC2086
		report -o $form | opa2graph --strict -o graph
		cables <graph | diff expected -
		same "$(grep -c gbps=100 graph) $(grep -c gbps=50 graph) $(grep -c fabric=omni-path graph)" '11 1 5'
	done
}

@test "a snapshot shows a lost lane, and lint finds it" {
	need opareport
	report -o snapshot | opa2graph -o graph
	same "$(grep gbps=50 graph | cut -f 6-)" "$(tabs <<<'could_width=4|gbps=50|speed=25G|width=2')"
	run graph-lint graph
	same "$status $(grep -c ^warning <<<"$output")" '1 1'
	holds "$output" 'cn2 hfi1_0'
}

@test "a lane that a running link has dropped is found in each report that has it" {
	need opareport
	fabric | sed 's/ 2x$//' | mksource -v format=snapshot | sed '0,/TxActive_Int>8/s//TxActive_Int>4/' >seed.xml
	for form in snapshot 'links -o nodes -x -d 3' 'links -o comps -x -d 4' 'links -o slowlinks -x' 'all -x -d 3'; do
		# shellcheck disable=SC2086
		opareport -q -X seed.xml -o $form | opa2graph -o graph 2>errors
		same "$(grep -c 'gbps=75.*width=3' graph) $(grep -c gbps=100 graph)$(<errors)" '1 11'
	done
	opareport -q -X seed.xml -o topology -d 3 | opa2graph --strict -o graph 2>errors
	holds "$(<errors)" "does not show a lane that a link has dropped since it came up; to see those, run 'opareport -o snapshot'"
}

@test "a report of only some links is refused" {
	need opareport
	for form in extlinks 'filinks -x'; do
		# shellcheck disable=SC2086
		report -o $form >some
		refused 'not the list of all' opa2graph some
	done
	report -o nodes -x >none
	refused 'lists no links' opa2graph none
}

@test "a director folds as on InfiniBand, and its chips have names" {
	fabric | sed 's/^\(edge.\) \(.\) 2/\1 \2 2\nx\2:mlx5_0 \2/; s/ 2x$//' >list
	mksource -v format=opa <list | opa2graph | topoconf-emit | grep -v '^#' >ours
	sed -E 's|core1 (.*)|MF0;core1:MCS8500/\1/U1|' list | cabled | topoconf-emit | grep -v '^#' | diff - ours
	grep -q 'SwitchName=core1-L101A ' ours
}

@test "reports as people save them give the same graph" {
	for file in links.txt topology.xml opaextractsellinks.csv; do
		opa2graph -q "$OPA/$file" >expected
		same "$(grep -c ^link expected)" 18
		for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/^/  /' '1i [root@fm ~]# opareport' "\$a [root@fm ~]# "; do
			sed "$damage" "$OPA/$file" | opa2graph -q | diff expected -
		done
		cat "$OPA/$file" "$OPA/$file" | opa2graph -q | diff expected -
	done
	sed 's/[^;]*/"&"/g; s/;/,/g' "$OPA/opaextractsellinks.csv" | opa2graph -q | diff expected -
}

@test "a report that is cut or damaged is refused with its line, unless --partial" {
	head -n 20 "$OPA/links.txt" >half
	refused 'half:20: incomplete dump: it has 8 of the 18 links' opa2graph half
	same "$(opa2graph -q --partial half | grep -c ^link)" 8
	head -n -30 "$OPA/topology.xml" >half
	refused 'the XML is cut short' opa2graph half
	sed '5s/FI/XX/' "$OPA/links.txt" >damaged
	refused 'damaged:5: damaged record' opa2graph damaged
	sed '0,/<PortNum>/s//&x/' "$OPA/topology.xml" >damaged
	refused 'is no PortNum' opa2graph damaged
}

@test "descriptions stay text, and XML opens no file" {
	opa2graph -q "$OPA/topology.xml" >graph
	grep -F $'desc=io&<1 hfi1_0\tdev=hfi1_0' graph
	lacks "$(<graph)" host=io
	sed '1a <!DOCTYPE Report [<!ENTITY x SYSTEM "graph">]>' "$OPA/topology.xml" >entity.xml
	refused 'this is not a list of links' opa2graph entity.xml
}

@test "the shared samples have exactly the cables that they were made from" {
	need_shared
	cd "$SHARED/samples/opa"
	expected=$(sed 's/0x//g' cables.txt | awk -F ';' '{ print $1, $2, $5, $6 }' | sort)
	for file in links* topology* opaextract*; do
		same "$(opa2graph -q "$file" | sed -n 's/[HS]-//g; s/^link\t//p' | cut -f 1-4 | tr '\t' ' ' | sort)" "$expected"
	done
	same "$(opa2graph "$SHARED"/corpus/opa-xml/* | grep -c ^link)" 2
}

@test "the manual's examples work" {
	need opareport
	fabric | mksource -v format=snapshot >seed.xml
	mock opareport "exec $(command -v opareport) -q -X seed.xml \"\$@\""
	run_examples man/opa2graph.1
}
