#!/usr/bin/env bash
# ib2topoconf: the main job in one command.
bin=$(dirname "$(readlink -f "$0")")

usage() {
	cat <<'END'
Usage: ib2topoconf [OPTION...] [DUMP...]
Turn ibnetdiscover's output into Slurm's topology.conf. With no DUMP and no piped
input, run ibnetdiscover.

Options:
      --node-name-map FILE   replace descriptions by those that FILE gives for GUIDs
      --host-regex RE        take the host's name from the first group of RE
      --keep-domain          keep the domain in host names
      --partial              accept an incomplete or damaged dump
      --levels N             keep the N-1 lowest levels and the root
      --cut LEVEL            drop everything above LEVEL; leaves are 0
      --one-root             join unconnected fabrics under one root
      --explain              say on standard error what was merged, and why
      --nodes LIST           Slurm's nodes: leave out other hosts, and list
                             missing nodes as unplaced
      --no-unplaced          leave out nodes whose place is unknown
      --rename FILE          take Slurm's names for hosts from FILE
      --extra FILE           append the hand-written switches of FILE
      --previous FILE        keep the names and last known places in FILE
      --drop-unknown         drop nodes of --previous that --nodes lacks
      --format FORMAT        tree, block, yaml or scontrol
      --link-speed           add LinkSpeed, in Gb/s
      --no-comments          do not say what each switch stands for
  -o, --output FILE          replace FILE, atomically and only on success
  -q, --quiet                print no warnings or notes
      --strict               treat warnings as errors
  -h, --help                 print this help
  -V, --version              print the version

Example:
  ib2topoconf --nodes "$(sinfo -a -h -o %N)" -o topology.conf

See ib2topoconf(1).
END
}

reading=() folding=() writing=()
option() {
	case $1 in
	--node-name-map | --host-regex | --keep-domain | --partial) reading+=("$@") ;;
	--levels | --cut | --one-root | --explain) folding+=("$@") ;;
	*) writing+=("$@") ;;
	esac
}

# shellcheck source=lib/common.sh
source "$bin/../share/topopipe/common.sh"
parse_options "$@"

# Scans to a file first, so that a scan which fails late cannot replace the output. Its complaints
# go along, for ib2graph to warn of. Under cron, standard input is /dev/null.
scan() {
	command -v ibnetdiscover >/dev/null ||
		die 'no input, and no ibnetdiscover to run; name a dump, or install infiniband-diags'
	make_scratch
	ibnetdiscover >"$scratch/dump" 2>"$scratch/errors" ||
		die "ibnetdiscover failed; it needs root and an active port: $(tail -n 1 "$scratch/errors")"
	cat "$scratch/errors" >&2
	cat "$scratch/errors" >>"$scratch/dump" || exit 2
	exec <"$scratch/dump"
}

# topoconf-emit folds with the defaults by itself.
fold_and_write() {
	if ((${#folding[@]} == 0)); then
		topoconf-emit $quiet $strict "${writing[@]}" -o "$output"
	else
		graph-virtualize $quiet $strict "${folding[@]}" |
			topoconf-emit $quiet $strict "${writing[@]}" -o "$output"
	fi
}

if ((${#operands[@]} == 0)) && [[ -c /dev/stdin ]]; then
	scan
fi

# A stage that fails has said why; those after it need not add that their input is empty.
{
	{ ib2graph $quiet $strict "${reading[@]}" -- "${operands[@]}" | fold_and_write; } 2>&1 >&3 |
		sed '/: standard input: empty input, where a graph/d' >&2
} 3>&1 || exit 2
