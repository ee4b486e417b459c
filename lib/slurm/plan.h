/* From the fabric's layout to one that suits the site, and that every release of Slurm loads. */
#ifndef TOPOPIPE_PLAN_H
#define TOPOPIPE_PLAN_H

#include "slurm/layout.h"
#include "slurm/roster.h"

/* All zeros is the default: every host, as the fabric spells it. */
struct plan {
	const struct strings *nodes; /* Slurm's nodes */
	const struct renames *renames;
	const struct layout *previous; /* the file in use now */
	bool drop_unknown;	       /* its nodes stay only where wanted anyway */
	bool drop_empty;	       /* its empty leaves make no blocks */
	bool no_unplaced;
	struct strings extra_names, extra_nodes; /* taken by hand-written switches */
};

/*
 * The normalized layout of a graph's tree. It seats the wanted nodes, under names that are safe and
 * distinct. Fails where the graph has no host, or no wanted node has a place in it.
 */
struct layout *plan_tree(const struct plan *plan, const struct graph *graph, struct report *report);

/* The same with no upper levels: a block for each leaf, or else for each value of a host `tag`. */
struct layout *plan_blocks(const struct plan *plan, const struct graph *graph, const char *tag,
			   struct report *report);

#endif
