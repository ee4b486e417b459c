#!/usr/bin/env bats
# Root on any node can set its description. Whatever it says stays text.
load helpers

# The sample fabric, where cn013, which lacks a rail, is described as $1.
described() { sed "s/\"cn013 /\"$1 /" "$ROOT/pipelines/examples/fabric.txt"; }

@test "a description does not become a word that Slurm reads as every node" {
	for word in ALL all Default; do
		described "$word" | ib2graph -q -o dump.graph
		ib2graph -q "$ROOT/pipelines/examples/fabric.txt" | sed "s/cn013/$word/" >edited.graph
		for graph in dump.graph edited.graph; do
			for command in 'graph-lint --list' 'graph-select --list' 'hilbert-rank --list' \
				'topoconf-emit --no-comments' 'topoconf-emit --format scontrol --topology ib'; do
				read -ra words <<<"$command"
				"${words[@]}" -q "$graph" >out || (($? == 1))
				[[ $command == graph-lint* ]] || grep -q 'cn[[0]' out
				run ! grep -w "$word" out
			done
		done
	done
}

@test "Unicode's direction controls are escaped, and survive a graph" {
	controls=$'\xe2\x80\xae\xe2\x81\xa6\xe2\x80\x8f\xd8\x9c'
	escaped='\xe2\x80\xae\xe2\x81\xa6\xe2\x80\x8f\xd8\x9c'
	described "é$controls" | ib2graph -q -o graph
	holds "$(<graph)" "é$escaped"
	refused "é$escaped" graph-stat "é$controls"
	graph-merge graph | cmp - graph
	graph-export --format json graph | jq -r '.adapters[].desc' | grep -F "é$controls"
	for format in json csv dot graphml; do
		graph-export --format "$format" -o out graph
		run ! grep -P '\xe2\x80[\x8f\xae]|\xe2\x81\xa6|\xd8\x9c' out
	done
}
