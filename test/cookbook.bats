#!/usr/bin/env bats
load helpers

@test "topopipe(7): every recipe gives the answer shown" {
	need dot jq ibsim opensm dump_fts
	sample_files
	with-fabric fabric.txt dump_fts >tables.txt
	mock dump_fts "cat '$PWD/tables.txt'"
	graph-select --drop-hosts cn048 fabric.graph | sed 's/gbps=200/gbps=400/; s/width=2/width=4/' >yesterday.graph
	topoconf-emit fabric.graph | sed 's/001-008/001-009/; s/009-016/010-016/' >topology.conf
	run_examples man/topopipe.7
}

@test "topopipe(7): every command is listed" {
	same "$(sed -n 's/^\.It Xr \(.*\) 1$/\1/p' "$ROOT/man/topopipe.7" | sort)" \
		"$(basename -a "$ROOT"/filters/*.c "$ROOT"/pipelines/*.sh | cut -d. -f1 | sort)"
}
