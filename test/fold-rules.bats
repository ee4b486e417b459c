#!/usr/bin/env bats
# The smallest fabric that needs each special rule of the fold.

load helpers

# The hosts below each virtual switch in the file "folded" whose level matches.
folded_groups() {
	awk -F '\t' -v levels="=$1" '$1 == "virtual" && $3 ~ levels { print $2 }' folded | while read -r name; do
		graph-select --under "$name" --list folded
	done | sort | paste -sd ' '
}

# The same for cables with commas between them.
groups() {
	printf '%s\n' "${@:2}" | tr , '\n' | cabled | graph-virtualize -q >folded
	folded_groups "$1"
}

# uppers 'SWITCH=HOSTS...' CABLES: the groups above the leaves. The hosts on the switch a are a1, a2...
uppers() {
	groups '[1-9]' "$(tr ' =' '\n ' <<<"$1" | awk '{ for (h = 1; h <= $2; h++) print $1 h ":hca", $1 }')" "${@:2}"
}

# plug SWITCH RATE NUMBER...: a cable from each of those hosts.
plug() {
	local number
	for number in "${@:3}"; do echo "n$number:$1 $1 $2"; done
}

# Two leaves of four hosts under a spine.
compute() { plug a 4xHDR 1 2 3 4; plug b 4xHDR 5 6 7 8; echo 'a spine,b spine'; }
COMPUTE='n[1-4] n[5-8]'

@test "siblings whose uplinks overlap irregularly get a level where that fits the hops" {
	same "$(uppers 'a=1 b=1 c=1 d=1' 'a x,b x,b y,c y,c z,d z')" 'a1,b1 a1,b1,c1,d1 c1,d1'
}

@test "a pod that loses a third of its cables to another joins it" {
	same "$(uppers 'a=2 b=1 c=1 d=1' 'a x,b x,b y,c y,c z,d z')" 'a[1-2],b1 a[1-2],b1,c1,d1 c1,d1'
}

@test "so does one that loses a tenth, where those are too many for strays" {
	same "$(uppers 'a=1 b=1 c=1 d=1 e=2 f=2 g=2' {a..d}' '{v,w,x,y}' 2' {e,f,g}' '{v,z}' 2' 'e w 2')" \
		'a1,b1,c1,d1,e[1-2],f[1-2],g[1-2]'
}

@test "a pod that clearly hangs from another's switches joins it" {
	same "$(uppers 'a=1 b=1 s=2' 'a s,a t,b u,b v,s u,t v')" 'a1,b1,s[1-2]'
}

@test "a ring keeps its one root when a cable dies" {
	same "$(uppers 'a=1 b=1 c=1 d=1' 'a b,b c,c d')" 'a1,b1,c1,d1'
}

@test "a switch with fewer hosts than cables to siblings is their spine" {
	same "$(uppers 'a=4 b=4 c=4 s=2' {a,b,c}' '{s,t})" 'a[1-4],b[1-4],c[1-4],s[1-2]'
	same "$(graph-lint folded | grep -c host-on-spine)" 2
}

@test "so is one with a third of the hosts that each of them has" {
	same "$(uppers 'a=9 b=9 s=3' {a,b}' '{s,t})" 'a[1-9],b[1-9],s[1-3]'
	same "$(graph-lint folded | grep -c host-on-spine)" 3
}

@test "but not one of the siblings' own size" {
	same "$(uppers 'a=1 b=1 c=1 d=1' 'a b,b c 2,a c,b x,d x')" 'a1,b1,c1 a1,b1,c1,d1'
}

@test "a host on a third-level switch costs no hall its switch" {
	ib2graph -q "$FIXTURES/cases/host-on-core.topo" | graph-virtualize -q >folded
	same "$(folded_groups '[2-9]')" \
		'cn[0001-0005,0007-0015,0017-0026],oss01 cn[0001-0005,0007-0015,0017-0033,0035-0051],oss01 cn[0027-0033,0035-0051]'
}

@test "a small leaf between others is no spine if it serves only a part of them" {
	uppers 'a=9 b=9 c=9 d=9 e=9 f=9 m=5' {a..e}' '{s,t}' 2' 'm a,m b,f m' >/dev/null
	lacks "$(graph-lint folded || true)" host-on-spine
}

@test "nor is the smaller leaf in the middle of a chain" {
	uppers 'a=9 m=4 b=9' 'a m,m b' >/dev/null
	same "$(graph-lint folded)" ''
}

@test "a switch that leads to no host is not what its leaf hangs from" {
	same "$(uppers 'a=1 b=1 c=1 d=1' 'a b 2,b c,c d 2,a empty')" 'a1,b1 a1,b1,c1,d1 c1,d1'
}

@test "one cable of a large pod takes no switch from a small one" {
	same "$(uppers 'a=1 b=1 c=1 d=1' {a,b,c}' '{s,t} 'c u,d u')" 'a1,b1,c1 a1,b1,c1,d1'
}

@test "leaves that are cabled mostly to each other are a group, as in a dragonfly" {
	same "$(uppers 'a=1 b=1 c=1 d=1' 'a b,b c,c a,b x,d x')" 'a1,b1,c1 a1,b1,c1,d1'
}

@test "names that are on very many switches do not make rails of them" {
	local cables=('' {ubuntu,centos}:hca\ leaf{1..65} leaf{1..65}' spine')
	for leaf in {1..65}; do cables+=("n$leaf:hca leaf$leaf"); done
	groups 0 "$(printf '%s\n' "${cables[@]}" | awk 'sub(/^(ubuntu|centos):hca/, "&" NR) || NF')" >leaves
	holds "$(<leaves)" ' n10 n11 '
}

@test "in a tie, a host follows the switch that most of its hosts choose alone" {
	same "$(groups 0 "$(compute; plug a2 4xHDR 9; plug m 4xHDR 1 9; echo 'n9:more a2,m spine,a2 spine')")" 'n9 n[1-4] n[5-8]'
}

@test "then one that is no minor rail" {
	same "$(groups 0 "$(compute; plug m 4xHDR 1 2; echo 'm spine')")" "$COMPUTE"
}

# Four switches of two hosts, one from each leaf.
pairs() { for pair in 1 2 3 4; do plug "s$pair" "$1" $pair $((pair + 4)); done; }

@test "then one with uplinks" {
	same "$(groups 0 "$(compute; pairs 4xHDR)")" "$COMPUTE"
}

@test "then the faster" {
	same "$(groups 0 "$(compute; pairs 4xSDR)" s{1..4}' spine')" "$COMPUTE"
}

@test "then the narrower" {
	same "$(groups 0 "$(compute; plug wide 4xHDR 1 2 3 5 6 7)" 'wide spine')" "$COMPUTE"
}

@test "which is judged by the whole network, not by its last, half-empty switch" {
	same "$(groups 0 "$(compute; plug c 4xHDR {9..12}; plug s 4xHDR 1 2 3 5 6 7 9 11 12; plug t 4xHDR 4 8 10)" \
		'c spine,s top,t top')" "$COMPUTE n[9-12]"
}

@test "then that of the larger subnet" {
	same "$(groups 0 "$(compute; plug s 4xHDR 1 2 5 6; plug t 4xHDR 3 4 7 8)" 's top,t top,spine core')" "$COMPUTE"
}
