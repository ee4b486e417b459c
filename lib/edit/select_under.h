/* Keeping some branches of a graph's tree. */
#ifndef TOPOPIPE_SELECT_UNDER_H
#define TOPOPIPE_SELECT_UNDER_H

#include "graph/cabling.h"
#include "graph/tree.h"

/*
 * Marks as removed the hosts, switches and virtual switches that are below none of `names`. A
 * physical switch's name means the virtual switch that stands for it. Fails on any other name.
 */
bool select_under(struct graph *graph, const struct cabling *cabling, const struct tree *tree,
		  struct strings names, struct report *report);

#endif
