/*
 * How well a tree agrees with the hop counts of a fabric.
 *
 * Seen from one host, all hosts are ordered twice: by fewest hops between their switches, and by
 * the size of the smallest group of the tree that they share with it. The fit is Kendall's tau-b of
 * the two orders, pooled over all hosts. It is 1 where the tree tells apart exactly what the hops
 * do, and drops for a missing level, an invented level and a misplaced host alike.
 */
#ifndef TOPOPIPE_SLURM_FIT_H
#define TOPOPIPE_SLURM_FIT_H

#include "graph/cabling.h"
#include "slurm/topology.h"

struct fit {
	double value; /* from -1 to 1 */
	int hosts;    /* those that count: they are in the tree, and cabled to a switch */
	bool sampled; /* only some of them were taken as points of view */
};

/* `linked` is a file's topology, and `hosts` has the file's name for each host of the cabling. */
struct fit topology_fit(const struct topology *linked, const struct cabling *cabling,
			struct strings hosts);

#endif
