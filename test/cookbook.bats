#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers

# Mocks the scans of Omni-Path, Ethernet and NVLink, for the fabric in the file `cables`.
other_fabrics() {
	mock opareport "mksource -v format=opa '$PWD/cables'"
	mock clush "mksource -v format=\$([[ \$2 == lldpcli ]] && echo lldp || echo smi) '$PWD/cables'"
}

@test "topopipe(7): every recipe gives the answer shown" {
	need dot jq ibsim opensm dump_fts
	sample_files
	with-fabric fabric.txt dump_fts >tables.txt
	mock dump_fts "cat '$PWD/tables.txt'"
	graph-select --drop-hosts cn048 fabric.graph | sed 's/gbps=200/gbps=400/; s/width=2/width=4/' >yesterday.graph
	topoconf-emit fabric.graph | sed 's/001-008/001-009/; s/009-016/010-016/' >ours.conf
	graph-export --format csv fabric.graph | sed '/mlx5_0/{s/^cn001,/cn002,/;t;s/^cn002,/cn001,/}' |
		awk -F , -v OFS=, '{ print $1, NR == 1 || $2 == "" ? $3 : $2, $8, $10 }' >plan.csv
	printf '%s\n' host,rack vm{1,2},east vm{3,4},west >racks.csv
	shape tree leaves=2 >cables
	mock kubectl '[[ $1 == get ]] && printf "cn%03d\n" {1..48} | mknodes || jq -e ".items[47]" "${@: -1}"'
	mock squeue 'echo "cn[021-028]"'
	mock ibqueryerrors "printf '%s\n' 'Errors for 0x2c90300000110 \"rack4-rail0\"' \
		'   GUID 0x2c90300000110 port 9: [SymbolErrorCounter == 900]' '## Summary: 85 nodes checked, 1 bad nodes found'; exit 1"
	other_fabrics
	run_examples man/topopipe.7
}

@test "topopipe(7): every command is listed" {
	same "$(sed -n 's/^\.It Xr \(.*\) 1$/\1/p' "$ROOT/man/topopipe.7" | sort)" \
		"$(basename -a "$ROOT"/filters/*.c "$ROOT"/pipelines/*.sh | cut -d. -f1 | grep -vx topopipe | sort)"
}

@test "topopipe(7): each line for cron writes its file, and is silent on the next night" {
	shape tree leaves=2 >cables
	other_fabrics
	mock ibnetdiscover "mkdump '$PWD/cables'"
	awk 'sub(/^17 3 \* \* \* root /, "") { job = $0; next }
		job && /^\.Ed/ { print job; job = "" }
		job { job = job $0 }' "$ROOT/man/topopipe.7" >nightly
	same "$(wc -l <nightly)" 4
	while read -r job; do
		rm -rf etc && mkdir etc
		job="${job//\/etc\/slurm/etc} --no-reload --slurm-version 25.05 --nodes 'cn[0001-0008]'"
		sh -c "$job" </dev/null
		grep -F 'cn[0005-0008]' etc/topology.????
		run -0 sh -c "$job" </dev/null
		same "$output" ''
	done <nightly
}
