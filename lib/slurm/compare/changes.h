/* What changes for Slurm between two topology files. */
#ifndef TOPOPIPE_SLURM_CHANGES_H
#define TOPOPIPE_SLURM_CHANGES_H

#include "slurm/read/topologies.h"

struct change_options {
	const struct strings *nodes; /* compare only the places of these; or NULL */
	const char *only;	     /* compare only this entry of topology.yaml; or NULL */
	int max_change;		     /* as for guard_leaves(); 100 lets all pass */
	bool leaf_order;	     /* another order of a tree's leaves is a change */
	bool keep_shape;	     /* apply guard_shape(), and let no topology be lost */
};

/*
 * Adds a line for each change, escaped for a terminal. The default topologies are compared with
 * each other, and the rest by name. Fails where a guard of groups/guards.h objects.
 */
bool topologies_diff(struct text *text, struct topologies old, struct topologies new,
		     const struct change_options *options, struct report *report);

/*
 * The lines for two normalized topologies: nodes added, removed and moved, and groups added,
 * removed, renamed and moved. The order of blocks counts, and that of a ring's or torus's nodes.
 */
void topology_diff(struct text *text, const struct topology *old, const struct topology *new);

#endif
