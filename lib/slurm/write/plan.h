/* From the fabric's topology to one that suits the site, and that Slurm loads. */
#ifndef TOPOPIPE_SLURM_PLAN_H
#define TOPOPIPE_SLURM_PLAN_H

#include "slurm/write/emit.h"

struct plan {
	const struct emit_options *options;
	const struct topology *previous; /* normalized, from the file in use; or NULL */
	bool is_second; /* another topology was planned for these nodes, with its warnings */
};

/*
 * The normalized topology of a graph's tree. It has the wanted nodes, and names that are safe and
 * distinct. Fails where the graph has no host, or no wanted node has a place in it.
 */
struct topology *plan_tree(const struct plan *plan, const struct graph *graph,
			   struct report *report);

/* The same as blocks with their sizes: one for each leaf, or else for each value of the block tag.
 */
struct topology *plan_blocks(const struct plan *plan, const struct graph *graph,
			     struct report *report);

#endif
