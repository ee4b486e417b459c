/* Dropping the switches that a set of hosts does not need. */
#ifndef TOPOPIPE_PRUNE_H
#define TOPOPIPE_PRUNE_H

#include "graph/cabling.h"

/*
 * Sets `removed` on each switch that lies on no shortest path between two hosts, counting as gone
 * the nodes that have it set already. A host that reaches no other keeps the switches that it is
 * cabled to. The caller normalizes.
 */
void prune_switches(struct graph *graph, const struct cabling *cabling);

#endif
