/* Judging what Slurm is told: against the cables, and by what it does to jobs. */
#ifndef TOPOPIPE_SLURM_AUDIT_H
#define TOPOPIPE_SLURM_AUDIT_H

#include "graph/cabling.h"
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

/* Adds findings on how jobs are placed with a listed topology that has no fatal fault. */
void advise_on_placement(const struct topology *listed, const struct strings *configured,
			 struct findings *findings);

struct fit {
	double value; /* from -1 to 1 */
	int hosts;    /* those that count: they are in the tree, and cabled to a switch */
	bool sampled; /* only some of them were taken as points of view */
};

/* `linked` is a file's topology, and `hosts` has the file's name for each host of the cabling. */
struct fit topology_fit(const struct topology *linked, const struct cabling *cabling,
			struct strings hosts);

#endif
