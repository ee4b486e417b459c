/* Port counters, from what ibqueryerrors prints. */
#ifndef TOPOPIPE_IBQUERYERRORS_H
#define TOPOPIPE_IBQUERYERRORS_H

#include "base/input.h"
#include "graph/graph.h"

/*
 * Adds a port record with count_ tags for each row, and a bare record for its node. They carry no
 * names, so that merging them leaves those of the cabling alone. The graph is not normalized.
 */
bool ibqueryerrors_read(struct graph *graph, struct input *input);

#endif
