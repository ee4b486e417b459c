/* The part of a summary that comes from the tree. */
#ifndef TOPOPIPE_SUMMARY_LEVELS_H
#define TOPOPIPE_SUMMARY_LEVELS_H

#include "graph/tree.h"
#include "stat/summary.h"

/*
 * Sets the levels and oversubscription of every network, whose hosts, crossings and rates are
 * known. `tier` is from switch_tiers().
 */
void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree,
		      const int *tier);

#endif
