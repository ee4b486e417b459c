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
