/*
 * Which tier each switch is on: 0 for a leaf, 1 for a spine, 2 for a core, and so on.
 *
 * Tiers describe the cabling, so they are the same whatever tree the graph holds: --levels, or a
 * virtual switch that stands for no hardware, changes levels and leaves tiers alone. A switch with
 * no hosts today has the tier that its cables suggest. The tier is NONE where they suggest nothing,
 * as in a fabric with no adapters.
 */
#ifndef TOPOPIPE_FOLD_TIERS_H
#define TOPOPIPE_FOLD_TIERS_H

#include "graph/cabling.h"

/* By switch. This costs one fold; a caller that has a `struct folding` reads its `tier`. */
const int *switch_tiers(struct arena *arena, const struct cabling *cabling);

/* Whether a cable from one switch to another leads up. Either may be NONE. */
static inline bool is_uplink(const int *tier, int from, int to)
{
	return from != NONE && to != NONE && tier[from] != NONE && tier[to] > tier[from];
}

#endif
