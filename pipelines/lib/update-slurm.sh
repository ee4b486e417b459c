# shellcheck shell=bash disable=SC2154,SC2015
# topoconf-update's dealings with Slurm.

# These would narrow or cut what Slurm's commands print.
unset "${!SINFO_@}" SLURM_CLUSTERS SLURM_TOPO_LEN

# Slurm's commands repeat their remarks on slurm.conf at every call, so those are held back too.
ask() { limited "$@" 2>>"$scratch/messages"; }

ask_for_nodes() {
	ask sinfo -a -h -N -o %N >"$scratch/nodes" && [[ -s $scratch/nodes ]] ||
		refuse "sinfo lists no nodes: is slurmctld up? Without it, give --nodes"
	nodes=@$scratch/nodes
}

ask_for_settings() {
	ask scontrol show config >"$scratch/settings" ||
		refuse 'scontrol show config failed: is slurmctld up? Without it, give --no-reload'
}

setting() { sed -n "s/^$1 *= *//p" "$scratch/settings"; }

check_slurm_reads_file() {
	local conf directory plugin wanted=topology.conf
	ask_for_settings
	conf=$(setting SLURM_CONF) plugin=$(setting TopologyPlugin)
	directory=$(dirname -- "${conf:-$file}")
	if [[ $format == yaml ]]; then
		wanted=topology.yaml
	elif [[ -e $directory/topology.yaml ]]; then
		refuse "Slurm would ignore it for $directory/topology.yaml: update that, or remove it"
	elif [[ $plugin && $plugin != *"$format" ]]; then
		refuse "Slurm would ignore it, since TopologyPlugin is $plugin: write it with --no-reload, then set TopologyPlugin=topology/$format"
	fi
	[[ $(readlink -m -- "$directory/$wanted") == "$(readlink -m -- "$file")" ]] ||
		refuse "Slurm would ignore it, since it reads $directory/$wanted: name that, or give --reload"
}

# A reconfigure would also load whatever somebody is in the middle of changing.
check_no_other_edits() {
	[[ -z $reload ]] || return 0
	ask_for_settings
	[[ $(setting HASH_VAL) != Different* ]] ||
		refuse 'slurm.conf has edits that slurmctld has not loaded, so the update waits until it has'
}

# Since 23.11 a new controller takes over, and may need a moment.
slurm_shows_file() {
	local pause
	for pause in 0 1 3; do
		sleep $pause
		limited scontrol show topology >"$scratch/shown" &&
			topoconf-diff -q --nodes "$nodes" -- "$file" "$scratch/shown" >"$scratch/unlike" && return
	done
	say "scontrol show topology does not show $file"
	[[ ! -e $scratch/unlike ]] || head "$scratch/unlike" >&2
	return 1
}

reload_slurm() {
	if [[ $reload ]]; then
		limited bash -o pipefail -c "$reload" >&2
	else
		limited scontrol reconfigure >&2 && slurm_shows_file
	fi
}
