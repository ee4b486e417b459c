/* Carrying names and places over from the file that is in use. */
#ifndef TOPOPIPE_SLURM_PREVIOUS_H
#define TOPOPIPE_SLURM_PREVIOUS_H

#include "slurm/topology.h"

/*
 * Names each group of a normalized topology after the previous one that is mostly the same, and
 * gives each node that has no leaf its previous one. Groups that the fabric lacks today come back
 * where they were, with any switch that is needed to hold them. Groups called by one of `foreign`
 * are passed over. The topology is normalized again.
 */
void keep_previous(struct topology *topology, const struct topology *previous,
		   const struct names *foreign, struct report *report);

#endif
