#!/usr/bin/env bats
# Every kind of fabric goes through the same filters.

load helpers

# The hosts below each switch of the tree.
groups() {
	graph-virtualize -q >folded
	awk -F '\t' '$1 == "virtual" { print $2 }' folded | while read -r name; do
		graph-select --under "$name" --list folded
	done | sort
}

@test "three levels with rails give the same groups as a dump, as LLDP, as Omni-Path and as a table" {
	shape tree pods=2 leaves=3 rails=2 >cables
	cabled cables | groups >wanted
	same "$(wc -l <wanted)" 9
	for row in lldp:lldp2graph json0:lldp2graph opa:opa2graph table:cables2graph subnet:ib2graph; do
		mksource -v format="${row%:*}" cables | "${row#*:}" -o graph
		same "$row $(groups <graph)" "$row $(<wanted)"
		run -0 graph-lint graph
		same "$row $output" "$row "
	done
}

@test "each reader that is given another's format names the command that reads it" {
	shape tree | tee cables | mkdump >dump
	for row in smi:nvlink2hosts lldp:lldp2graph opa:opa2graph table:cables2graph subnet:ib2graph counters:ibcounters2graph; do
		mksource -v format="${row%:*}" cables >input
		for reader in nvlink2hosts lldp2graph opa2graph cables2graph ib2graph ibcounters2graph; do
			[[ $reader == "${row#*:}" ]] || refused "${row#*:}" $reader input
			[[ $reader == ib2graph ]] || refused ib2graph $reader dump
		done
	done
}
