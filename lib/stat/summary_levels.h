/* The part of a summary that comes from the tree. */
#ifndef TOPOPIPE_SUMMARY_LEVELS_H
#define TOPOPIPE_SUMMARY_LEVELS_H

#include "graph/tree.h"
#include "stat/summary.h"

/* Sets the levels of every network, whose hosts, crossings and rates are known. */
void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree);

#endif
