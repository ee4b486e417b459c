#!/usr/bin/env bats
# The order of a tree's leaves.
# shellcheck disable=SC2154

load helpers

# leaves SIZE...: a graph with leaves a, b, c... of so many hosts, in two pods.
leaves() {
	awk -v sizes="$*" 'BEGIN {
		for (l = 1; l <= (count = split(sizes, size)); l++)
			if (size[l] > 0) {
				printf "SwitchName=%c Nodes=%c[1-%d]\n", 96 + l, 96 + l, size[l]
				pod[l > 3] = pod[l > 3] sprintf("%c,", 96 + l)
			}
		printf "SwitchName=p Switches=%s\nSwitchName=q Switches=%s\nSwitchName=top Switches=p,q\n", pod[0], pod[1]
	}' | topoconf2graph
}

order_of() { sed -n 's/^SwitchName=\([^ ]*\) Nodes=.*/\1/p' "$@" | xargs; }
order() { topoconf-emit -q "$@" | order_of; }

@test "the smallest leaf comes first, equal ones in tree order, and the unplaced last" {
	leaves 4 2 4 3 2 1 >g
	same "$(order g)" 'f b e d a c'
	same "$(order --order size g)" 'f b e d a c'
	same "$(order --order tree g)" 'a b c d e f'
	same "$(order --nodes 'a[1-4],b[1-2],d[1-3],x1' g)" 'b d a unplaced'
	refused --order topoconf-emit --order name g
}

@test "ranks decide the order unless --order does, and blocks are in tree order" {
	leaves 4 2 4 3 >g
	printf 'host\t%s\trank=%s\n' c1 0 a1 1 d1 2 b1 3 >ranks
	same "$(order g ranks)" 'c a d b'
	same "$(order --order size g ranks)" 'b d a c'
	same "$(order --order tree g ranks)" 'a b c d'
	refused '--order size is for a tree' topoconf-emit --order size --format block g
	same "$(topoconf-emit -q --format block g | sed 's/^Block/Switch/' | order_of)" 'a b c d'
}

@test "a file in use keeps its order, and a new leaf is slotted in" {
	leaves 5 0 4 3 2 1 | topoconf-emit --order tree -o tree.conf
	leaves 5 0 4 3 2 1 | topoconf-emit -o size.conf
	same "$(leaves 5 0 4 3 2 9 | order --previous size.conf)" 'f e d c a'
	same "$(leaves 5 3 4 3 2 1 | order --previous size.conf)" 'f e b d c a'
	same "$(leaves 5 3 4 3 2 1 | order --previous tree.conf)" 'a b c d e f'
	same "$(leaves 1 0 4 0 2 1 | topoconf-emit -q --previous tree.conf)" "$(leaves 5 0 4 3 2 1 | topoconf-emit --order tree |
		sed '/=d /i # kept from the previous file')"
	same "$(leaves 5 0 4 3 2 1 | order --previous tree.conf --order size)" 'f e d c a'
}

@test "the cron job reorders only when told, and once" {
	leaves 6 5 4 3 2 1 >g
	topoconf-emit --order tree -o t.conf g
	update() { topoconf-update --from g --nodes "$(graph-select --list g)" --reload 'echo >>reloads' "$@" t.conf; }
	run -0 update
	same "$output" ''
	run -0 update --order size
	same "$output" $'updated t.conf:\n  reordered the leaves'
	update --order size
	update
	same "$(order_of t.conf) $(wc -l <reloads)" 'f e d c b a 1'
}

@test "topoconf-check notes an order that would help, and a Slurm that places jobs badly" {
	leaves 6 5 4 3 2 1 >g
	topoconf-emit --order tree -o tree.conf g
	topoconf-emit -o size.conf g
	run -0 topoconf-check --slurm-version 25.05 tree.conf
	holds "$output" 'note: 5 of 6 leaves are out of order by size'
	run -0 topoconf-check --slurm-version 24.05.3 size.conf
	same "$output" ''
	run -0 topoconf-check --slurm-version 24.05.2 size.conf
	holds "$output" 'note: before Slurm 24.05.3'
}
