#!/usr/bin/env bats
load helpers

# fabric CABLE...: writes g, with one argument for each line of mkdump.
fabric() { printf '%s\n' "$@" | mkdump | ib2graph -q -o g; }

# The answers of graph-dist on g, as "A B HOPS" with semicolons between.
answers() { graph-dist "$@" g | awk -F'\t' '$1 == "dist" { print $3, $4, substr($5, 6) }' | paste -sd';'; }

summary() { graph-dist --summary "$@" g | tr '\t' ' ' | paste -sd';'; }

chain() { fabric 'a1:d a' 'a2:d a' 'b1:d b' 'c1:d c' 'a b 2' 'b c'; }

@test "graph-dist: the manual's examples work" {
	sample_files
	run_examples man/graph-dist.1
}

@test "graph-dist: it writes each pair of switches once, as a graph" {
	chain
	same "$(graph-dist g | cut -f1,2,5)" "$(tabs <<-EOF
		begin|graph/1
		dist|switch|hops=1
		dist|switch|hops=2
		dist|switch|hops=1
		end|graph/1
	EOF
	)"
	same "$(graph-dist g | cat g - | graph-dist --strict)" "$(graph-dist g)"
}

@test "graph-dist: hosts count their own cables" {
	chain
	same "$(answers --hosts)" 'a1 a2 2;a1 b1 3;a1 c1 4;a2 b1 3;a2 c1 4;b1 c1 3'
}

@test "graph-dist: a host is as near as its nearest adapter, and no path passes through it" {
	fabric 'left:d a' 'both:d0 a' 'both:d1 b' 'right:d b'
	same "$(answers --hosts)" 'both left 2;both right 2;left right inf'
	same "$(summary --hosts)" 'hops pairs;2 2;inf 1;total 3;mean 2.000;diameter 2'
	same "$(summary)" 'hops pairs;inf 1;total 1;mean inf;diameter inf'
}

@test "graph-dist: hosts cabled back to back are one hop apart" {
	tabs >g <<-EOF
		adapter|H-0000000000000001|host=x
		adapter|H-0000000000000002|host=y
		host|z
		link|H-0000000000000001|1|H-0000000000000002|1
	EOF
	same "$(answers --hosts)" 'x y 1;x z inf;y z inf'
}

@test "graph-dist: lists that overlap give each pair once, the end in --from first" {
	chain
	same "$(answers --from c1)" 'c1 a1 4;c1 a2 4;c1 b1 3'
	same "$(answers --to a1)" 'a2 a1 2;b1 a1 3;c1 a1 4'
	same "$(answers --from a1,b1,c1 --to a1,b1)" 'a1 b1 3;c1 a1 4;c1 b1 3'
	same "$(summary --from a1,b1,c1 --to a1,b1)" 'hops pairs;3 2;4 1;total 3;mean 3.333;diameter 4'
}

@test "graph-dist: a job of one node has no pair" {
	chain
	same "$(summary --from a1 --to a1)" 'hops pairs;total 0;mean 0.000;diameter 0'
}

@test "graph-dist: a switch is known by its name or ID, and among hosts stands for its own" {
	chain
	id=$(awk '$1 == "switch" && $3 == "desc=c" { print $2 }' g)
	holds "$(answers --from a --to c)" " $id 2"
	same "$(answers --from a --to "$id")" "$(answers --from a --to c)"
	same "$(answers --from c1 --to a)" 'c1 a1 4;c1 a2 4'
	same "$(answers --hosts --from b --to c)" 'b1 c1 3'
}

@test "graph-dist: --tree follows the fold, where a ring is a star" {
	shape torus sizes=8 hosts=1 | mkdump | ib2graph -o g
	same "$(answers --from cn0001 --to cn0002,cn0005)" 'cn0001 cn0002 3;cn0001 cn0005 6'
	same "$(answers --tree --from cn0001 --to cn0002,cn0005)" 'cn0001 cn0002 4;cn0001 cn0005 4'
	same "$(answers --tree --from sw-0 --to sw-1)" 'sw-0 sw-1 2'
}

@test "graph-dist: a graph with no cables is measured by its virtual switches" {
	tabs >g <<-EOF
		host|x
		host|y
		virtual|top|level=1
		virtual|l1|level=0
		virtual|l2|level=0
		member|top|virtual|l1
		member|top|virtual|l2
		member|l1|host|x
		member|l2|host|y
	EOF
	same "$(answers)" 'l1 l2 2;l1 top 1;l2 top 1'
	holds "$(graph-dist g)" $'dist\tvirtual\t'
	same "$(answers --hosts)" 'x y 4'
	tabs >>g <<<'member|l1|virtual|top'
	refused 'is below itself' graph-dist g
}

@test "graph-dist: the matrix is labelled, and its labels stay text" {
	tabs >g <<-'EOF'
		host|=cmd("x")
		host|-a-b\tc
	EOF
	same "$(graph-dist --matrix --hosts g)" "$(tabs <<-'EOF'
		host|\x2da-b\tc|\x3dcmd(\x22x\x22)
		\x2da-b\tc|0|inf
		\x3dcmd(\x22x\x22)|inf|0
	EOF
	)"
}

@test "graph-dist: records, matrix and summary agree on more than 64 switches" {
	shape torus sizes=9x5x3 hosts=2 | mkdump -v seed=3 | ib2graph -o g
	count() { sort -n | uniq -c | awk '{ print $2 "\t" $1 }'; }
	expected=$(graph-dist --hosts --summary g | grep '^[0-9]')
	holds "$(summary --hosts)" 'total 36315;'
	holds "$(summary)" 'diameter 7'
	same "$(graph-dist --hosts g | sed -n 's/.*hops=//p' | count)" "$expected"
	same "$(graph-dist --hosts --matrix g | awk 'NR > 1 { for (i = 2; i < NR; i++) print $i }' | count)" "$expected"
}

@test "graph-dist: a name that stands for nothing is refused, with the reason" {
	shape tree | mkdump | ib2graph | graph-virtualize -o g
	refused 'nope is not a host or a switch' graph-dist --from nope g
	refused 'spine-1-1 is a switch with no host' graph-dist --from cn0001 --to spine-1-1 g
	refused 'add --tree' graph-dist --from "$(awk '/^virtual.*level=1/ { print $2 }' g)" g
	refused '--to names nothing' graph-dist --to '' g
	refused 'not both' graph-dist --matrix --summary g
}

@test "graph-dist names switches that have no GUID" {
	cables2graph -o graph "$FIXTURES/cables/plan.csv"
	same "$(graph-dist graph | sed -n 2p | cut -f 5-)" $'hops=2\tname_a=leaf1\tname_b=leaf2'
	same "$(graph-dist --matrix graph | head -n 2 | xargs)" 'switch leaf1 leaf2 spine1 spine2 leaf1 0 2 1 1'
}
