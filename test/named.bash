# shellcheck shell=bash
# For the tests of readers whose devices have names.

# The cables of the graph on standard input as sorted "device port device port", the lesser end first.
cables_of() {
	awk -F '\t' '
		function tag(key,    i) {
			for (i = 3; i <= NF; i++)
				if (index($i, key "=") == 1)
					return substr($i, length(key) + 2)
		}
		$1 == "adapter" { name[$2] = tag("name"); label[$2, 1] = tag("dev") }
		$1 == "switch" { name[$2] = tag("name") }
		$1 == "port" { label[$2, $3] = tag("label") }
		$1 == "link" { links[++count] = $0 }
		END {
			for (i = 1; i <= count; i++) {
				$0 = links[i]
				a = name[$2] " " label[$2, $3]
				b = name[$4] " " label[$4, $5]
				print a < b ? a " " b : b " " a
			}
		}' | sort
}

# The same for such lines.
in_order() { awk '!/^#/ && NF { a = $1 " " $2; b = $3 " " $4; print a < b ? a " " b : b " " a }' | sort; }

# The graph's hosts, as one hostlist.
hosts_of() { graph-select -q --list; }

# The hosts of each leaf of its tree.
leaves_of() { topoconf-emit -q | sed -n 's/.*Nodes=//p' | sort | paste -sd ' '; }

# with_ports [HOST [SWITCH]]: turns the cables of test/bin/shape into "device port device port".
# Ports are numbered, after these prefixes.
with_ports() {
	awk -v host="${1-rail}" -v switch="${2-swp}" '
		function end(name) {
			if (sub(/:.*/, "", name))
				return name " " host (++ports[name] - (host != ""))
			return name " " switch (++ports[name])
		}
		{ for (n = NF > 2 ? $3 : 1; n > 0; n--) print end($1), end($2) }'
}

# Turns such lines into a table.
as_table() { echo a_device,a_port,b_device,b_port; tr ' ' ,; }
