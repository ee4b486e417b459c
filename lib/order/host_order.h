/* An order of hosts that follows the fabric. */
#ifndef TOPOPIPE_HOST_ORDER_H
#define TOPOPIPE_HOST_ORDER_H

#include "graph/graph.h"

/*
 * All hosts of a normalized graph. Each virtual switch of its tree is one run, a mesh's regions
 * aside; a graph with no tree is folded for the purpose, and left as it was. Siblings whose leaves
 * are cabled to each other follow curve_positions(), and others come in order of their first host.
 * Hosts in no leaf come last, with a warning. Fails where a virtual switch is below itself.
 */
int *order_by_cabling(struct arena *arena, struct graph *graph, struct report *report);

#endif
