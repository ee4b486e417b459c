/* What the parts of folding_find_leaves() share. */
#ifndef TOPOPIPE_FOLD_LEAVES_H
#define TOPOPIPE_FOLD_LEAVES_H

#include "fold/folding.h"

struct rails {
	int *planes; /* disjoint sets of subnets that serve the same hosts */
	int *set_of; /* by switch: the switches that serve the same hosts, known by the first */
	bool *minor; /* by switch: it serves only a few hosts of a wider switch */
};

struct rails find_rails(struct arena *arena, const struct cabling *cabling);

/*
 * `choices` has, by host, the sets of rails that have most of its cables. Returns the best of each
 * host's choices: several only where the cabling gives no reason to prefer one.
 */
struct lists break_ties(struct arena *arena, const struct folding *folding,
			const struct rails *rails, const struct lists *choices);

#endif
