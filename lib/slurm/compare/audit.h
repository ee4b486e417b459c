/* Holding what Slurm is told against the tree that the cables make. */
#ifndef TOPOPIPE_SLURM_AUDIT_H
#define TOPOPIPE_SLURM_AUDIT_H

#include "slurm/findings.h"
#include "slurm/topology.h"

/*
 * Adds findings for hosts that are missing or under the wrong leaf and, in a tree, for levels that
 * are missing or invented. `linked` is the file's topology and `told` the same, normalized. Where
 * `configured` is not NULL, only those hosts can be missing. Names of switches play no part.
 */
void audit_topology(const struct topology *linked, const struct topology *told,
		    const struct topology *cabled, const struct strings *configured,
		    struct findings *findings);

#endif
