#!/usr/bin/env bats
load helpers

@test "ib2graph: the manual's examples work" {
	sample_files
	run_examples man/ib2graph.1
}
