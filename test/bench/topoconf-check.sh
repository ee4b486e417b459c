#!/usr/bin/env bash
# Times topoconf-check on a file of 4,000 switches. With SLURMCTLD=1, also times a real controller
# as it loads that file, which takes minutes.
set -eu -o pipefail
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
TIMEFORMAT='%3R s, of which %3U + %3S s of CPU'

# 3,900 leaves of two nodes under 99 switches, and their root.
awk 'BEGIN {
	for (i = 0; i < 3900; i++) printf "SwitchName=leaf%d Nodes=n[%d-%d]\n", i, 2 * i, 2 * i + 1
	for (i = 0; i < 99; i++) printf "SwitchName=pod%d Switches=leaf[%d-%d]\n", i, i * 3900 / 99, (i + 1) * 3900 / 99 - 1
	print "SwitchName=root Switches=pod[0-98]"
}' >topology.conf

printf 'topoconf-check, 4000 switches: '
{ time topoconf-check --nodes 'n[0-7799]' topology.conf; } 2>&1
if [[ ${SLURMCTLD:-} ]]; then
	printf 'slurmctld, the same file: '
	{ time SLURM_START_LIMIT=900 with-slurm topology.conf 'n[0-7799]' true; } 2>&1
fi
