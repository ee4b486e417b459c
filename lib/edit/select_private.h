/* The parts of graph_select() that have files of their own. */
#ifndef TOPOPIPE_EDIT_SELECT_PRIVATE_H
#define TOPOPIPE_EDIT_SELECT_PRIVATE_H

#include "graph/cabling.h"
#include "graph/tree.h"

/*
 * Marks as removed the hosts, switches and virtual switches that are below none of `names`. A
 * physical switch's name means the virtual switch that stands for it. Fails on any other name.
 */
bool select_under(struct graph *graph, const struct cabling *cabling, const struct tree *tree,
		  struct strings names, struct report *report);

/*
 * Sets `removed` on each switch that lies on no shortest path between two hosts, counting as gone
 * the nodes that have it set already. A host that reaches no other keeps the switches that it is
 * cabled to. The caller normalizes.
 */
void prune_switches(struct graph *graph, const struct cabling *cabling);

#endif
