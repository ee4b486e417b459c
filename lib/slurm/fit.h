/*
 * How well a tree agrees with the hop counts of a fabric.
 *
 * Seen from one host, all hosts are ordered twice: by fewest hops between their switches, and by
 * the size of the smallest group of the tree that they share with it. The fit is Kendall's tau-b of
 * the two orders, pooled over all hosts. It is 1 where the tree tells apart exactly what the hops
 * do, and drops for a missing level, an invented level and a misplaced host alike.
 */
#ifndef TOPOPIPE_FIT_H
#define TOPOPIPE_FIT_H

#include "graph/cabling.h"
#include "graph/tree.h"

struct fit {
	double value; /* from -1 to 1 */
	int hosts;    /* those that count: they are in the tree, and cabled to a switch */
};

/* The two may be of different graphs. Takes time in proportion to leaves times cables. */
struct fit tree_fit(const struct tree *tree, const struct cabling *cabling);

#endif
