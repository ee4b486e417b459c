/* The bandwidth between two halves of a network's hosts. */
#ifndef TOPOPIPE_SUMMARY_BISECTION_H
#define TOPOPIPE_SUMMARY_BISECTION_H

#include "graph/tree.h"
#include "stat/summary.h"

/* Sets the bisection of every network. `tier` is from switch_tiers(). */
void summarise_bisections(struct summary *summary, const struct tree *tree, const int *tier);

#endif
