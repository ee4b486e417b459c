/* Ranks for the hosts of a normalized graph, such that those close in rank are close in the fabric.
 */
#ifndef TOPOPIPE_RANK_H
#define TOPOPIPE_RANK_H

#include "graph/graph.h"

/* Start one with its arena, its graph and the hosts to rank. */
struct ranking {
	struct arena *arena;
	struct graph *graph;
	struct ints hosts; /* ascending; afterwards in order of rank, those with none last */
	int ranked;	   /* how many of `hosts` have a rank */
	uint64_t *rank;	   /* by host */
};

/* Slurm's ranks, from the last three characters of each name. Fails on a name that has no point. */
bool rank_by_names(struct ranking *ranking, struct report *report);

/*
 * Hilbert numbers where a host of the graph has coords=, with a warning for hosts that lack it;
 * fails on a bad one. Otherwise positions in order_by_cabling(). A rank does not depend on which
 * hosts are asked for.
 */
bool rank_by_fabric(struct ranking *ranking, struct report *report);

/* Puts rank= on the hosts that have one, and takes it off all others. */
void ranking_set_tags(const struct ranking *ranking);

#endif
