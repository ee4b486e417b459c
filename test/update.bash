# shellcheck shell=bash disable=SC2154
# What the cron job's tests share.

# Makes cables, whole.txt and dump.txt: two pods of three leaves of four hosts.
fabric() {
	shape tree pods=2 leaves=3 >cables
	mkdump cables | tee whole.txt >dump.txt
}

# Runs without Slurm. Unless the options name another, each reload adds a line to `reloads`.
update() {
	local reload=(--reload 'echo >>reloads')
	[[ " $* " != *-reload\ * ]] || reload=()
	topoconf-update --from dump.txt --nodes "${NODES:-cn[0001-0024]}" "${reload[@]}" "$@" t.conf
}

installed() {
	fabric
	update "$@" >/dev/null
	cp t.conf old.conf
}

reloads() { wc -l <reloads; }

# Prints the dump with cn0001 on the second leaf.
moved() { { cat cables; echo 'cn0001:new leaf-1-2-1'; } | mkdump | silence -v 'devices=cn0001 mlx5_0'; }

# unchanged OPTION...: a run succeeds, and neither changes the file nor reloads.
unchanged() {
	local before
	before=$(cat t.conf reloads | cksum)
	run -0 update "$@"
	same "$(cat t.conf reloads | cksum)" "$before"
}
