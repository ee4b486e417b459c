/* The part of a summary that comes from the tree. */
#ifndef TOPOPIPE_SUMMARY_LEVELS_H
#define TOPOPIPE_SUMMARY_LEVELS_H

#include "analyse/view/summary.h"
#include "graph/tree.h"

/* Sets the levels of every network, whose hosts, crossings and rates are known. */
void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree);

#endif
