/* From the fabric's layout to one that suits the site, and that every release of Slurm loads. */
#ifndef TOPOPIPE_PLAN_H
#define TOPOPIPE_PLAN_H

#include "analyse/layout.h"
#include "analyse/roster.h"

/* Slurm loads 21 levels above the leaves in any order of lines. */
enum { LAYOUT_LEVEL_LIMIT = 20 };

/* All zeros is the default: every host, as the fabric spells it. */
struct plan {
	const struct strings *nodes; /* Slurm's nodes */
	const struct renames *renames;
	const struct layout *previous; /* the file in use now */
	bool drop_unknown;	       /* its nodes stay only where wanted anyway */
	bool no_unplaced;
	struct strings extra_names, extra_nodes; /* taken by hand-written switches */
};

/* Fails, saying why, unless the graph has a host. */
bool plan_check_graph(const struct graph *graph, struct report *report);

/*
 * Changes a settled layout so that it seats exactly the wanted nodes, each in a leaf, under names
 * that are safe and distinct. Fails where no node that is wanted has a place.
 */
bool plan_apply(const struct plan *plan, struct layout *layout, struct report *report);

#endif
