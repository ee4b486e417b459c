/* How Slurm's tree differs between two graphs, in one sentence. */
#ifndef TOPOPIPE_SLURM_SUMMARY_H
#define TOPOPIPE_SLURM_SUMMARY_H

#include "graph/tree.h"

/* Lists are in natural order, and all are empty where the trees are the same. */
struct tree_diff {
	struct strings lost, gained; /* hosts */

	/* Virtual switches, judged by the hosts that both trees have. */
	struct strings regrouped; /* those of either tree with a set that the other lacks */
	struct strings renamed;	  /* the old names of those with the same set and a new name */

	bool changes;
	const char *message; /* a sentence that says all this; may hold any bytes */
};

struct tree_diff tree_diff(struct arena *arena, const struct tree *old, const struct tree *new);

#endif
