# shellcheck shell=bash
# For the tests of kube-emit and kube2graph.

# Without it, kubectl looks for a server on this machine. with-kube sets its own.
export KUBECONFIG=/dev/null

# hosts_of GRAPH: its hosts as Kubernetes would spell them.
hosts_of() { awk -F '\t' '$1 == "host" { print tolower($2) }' "$1"; }

# apply CLUSTER: does to that file what kubectl's server-side apply does with standard input.
apply() {
	jq --slurpfile cluster "$1" 'INDEX(.items[].metadata; .name) as $new | $cluster[0] |
		.items[].metadata |= ($new[.name] as $set | if $set.labels then
			.labels |= with_entries(select(.key | test("^topopipe/|topograph.run/") | not)) + $set.labels
		elif $set then .annotations += $set.annotations else . end)' >"$1.new"
	test -s "$1.new" && mv "$1.new" "$1"
}

# places [FILE]: a line "NODE VALUE..." for each node of a list, with our labels in order of their keys.
places() {
	jq -r '.items[].metadata | [.name, (.labels | to_entries | sort_by(.key)[] |
		select(.key | startswith("topopipe/")).value)] | join(" ")' "$@"
}

# groups [GRAPH]: a line for each switch of topoconf-emit's tree, with its hosts in lower case.
groups() {
	topoconf-emit -q "$@" | topoconf2graph -q | awk -F '\t' '
		$1 == "member" { parent[$3, $4] = $2; if ($3 == "host") hosts[$4] }
		END {
			for (host in hosts)
				for (at = parent["host", host]; at != ""; at = parent["virtual", at])
					print at, tolower(host)
		}' | sort | awk '{ set[$1] = set[$1] " " $2 } END { for (at in set) print set[at] }' | sort
}

# A graph with a leaf and an NVLink domain for each name that is awkward as the value of a label.
awkward_graph() {
	local name count=0
	printf 'virtual\ttop\tlevel=1\n'
	# shellcheck disable=SC2016,SC1003
	for name in 'a b' a_b 'a/b' -x- ... '\xc3\xa9' 01 no unplaced '"},"x":{"y' '$(id)' '\\' '\x1b[2J\n' \
		"$(printf 'n%070d' 1)" "$(printf 'n%070d' 2)"; do
		count=$((count + 1))
		printf 'host\tcn%d\tnvlink=%s\n' $count "$name"
		printf 'virtual\t%s\tlevel=0\nmember\t%s\thost\tcn%d\n' "$name" "$name" $count
		printf 'member\ttop\tvirtual\t%s\n' "$name"
	done
}
