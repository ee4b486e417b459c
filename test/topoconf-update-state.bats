load helpers
load update

@test "a state folder of the first release carries on, with no reload and no repeated warning" {
	cp -r "$FIXTURES"/update-state/. .
	touch reloads
	export NODES='cn[0001-0011],vis1'
	unchanged --drop-hosts login1 --one-root
	same "$output" ''
	cmp t.conf.state/known.graph "$FIXTURES/update-state/t.conf.state/known.graph"
	same "$(ls t.conf.state/history)" "$(ls "$FIXTURES/update-state/t.conf.state/history")"
}

@test "no name of a file or a directory reaches a shell" {
	fabric
	odd="a|b \$(touch hit) '"
	mkdir "$odd"
	mv dump.txt "$odd/;touch hit"
	TMPDIR=$PWD/$odd topoconf-update --from "$odd/;touch hit" --scan 'cat whole.txt' --nodes 'cn[0001-0024]' \
		--no-reload "$odd/t.conf"
	holds "$(cat "$odd/t.conf")" 'Nodes=cn[0001-0004]'
	same "$(find . -name hit)" ''
}

second() {
	topoconf-update --nodes 'cn[0001-0012]' --slurm-version 26.05 --reload 'echo >>reloads' "$@"
}

@test "state folders of the second release carry on: entries, silent hosts and faults that were told" {
	cp -r "$FIXTURES"/update-state-2/. .
	run -0 second --from dump.txt --lint --topology ib t.yaml
	same "$output" ''
	run -0 second --scan 'nvlink2hosts smi.txt' --block-by nvlink --topology nvl --block-sizes 4 t.yaml
	same "$output" ''
	cmp t.yaml "$FIXTURES/update-state-2/t.yaml"
	[[ ! -e reloads ]]
	holds "$(<t.yaml.state/known.graph)" $'cn0012\tsilent=1'
}

@test "a whole file of the second release gets its blocks as the default, without --force" {
	cp -r "$FIXTURES"/update-state-2/. .
	run -0 second --from dump.txt --scan 'nvlink2hosts smi.txt' --block-by nvlink whole.yaml
	holds "$output" 'default topology from default to block'
	lacks "$output" ' moved'
	run -0 second --from dump.txt --tags <(nvlink2hosts smi.txt) --block-by nvlink whole.yaml
	same "$output" ''
}

@test "a reload that the second release left unfinished is finished, and undoes nobody's work" {
	cp -r "$FIXTURES"/update-state-2/. .
	echo replaced | tee t.yaml.state/pending >marker
	head -n 4 t.yaml >t.yaml.bak
	refused 'reload failed' topoconf-update --from dump.txt --nodes cn0001 --slurm-version 26.05 --reload false --topology ib t.yaml
	cmp t.yaml "$FIXTURES/update-state-2/t.yaml"
	cp marker t.yaml.state/pending
	run -0 second --from dump.txt --topology ib t.yaml
	holds "$output" 'finished the last run'
}
