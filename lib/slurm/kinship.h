/*
 * Which groups of a new layout are those of an old one.
 *
 * Only shared nodes count, those that have a place in both. So a rack that is off, or one that is
 * new, makes no group a different one.
 */
#ifndef TOPOPIPE_KINSHIP_H
#define TOPOPIPE_KINSHIP_H

#include "slurm/layout.h"

struct kinship {
	const struct layout *old, *new;
	int *was; /* by new seat: the node's old leaf, or NONE */

	/* By old group. */
	int *old_shared; /* how many shared nodes are below it */
	int *image;	 /* the new group most like it; NONE where it has no shared node */
	int *overlap;	 /* how many of them are below that */
	int *heir;	 /* the new group that is mostly the same, else its namesake, else NONE */

	/* By new group. */
	int *new_shared;
	int *forebear; /* the one old group whose heir it is, or NONE */
};

/* Both layouts are normalized. A leaf's heir is a leaf, and an upper group's is not. */
struct kinship *kinship_find(struct arena *arena, const struct layout *old,
			     const struct layout *new);

/* Whether an old group and its heir each have more than half of their shared nodes in the other. */
bool kinship_is_close(const struct kinship *kinship, int old_group);

#endif
