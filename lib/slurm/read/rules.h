/* What slurmctld makes of a topology once it has parsed it. topoconf-check(1) lists the rules. */
#ifndef TOPOPIPE_SLURM_RULES_H
#define TOPOPIPE_SLURM_RULES_H

#include "slurm/findings.h"
#include "slurm/topology.h"

/*
 * Adds a finding for each breach, by the releases of `findings`. `configured` is the nodes of
 * slurm.conf, or NULL where they are not known.
 */
void slurm_check(const struct topology *conf, const struct strings *configured,
		 struct findings *findings);

#endif
