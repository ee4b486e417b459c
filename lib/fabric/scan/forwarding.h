/* Entries of switches' forwarding tables, gathered in any order and turned into `route` records. */
#ifndef TOPOPIPE_FORWARDING_H
#define TOPOPIPE_FORWARDING_H

#include "graph/graph.h"

/* Start one as `struct forwarding forwarding = {.arena = arena}`. */
struct forwarding {
	struct arena *arena;
	struct ints *entries; /* by node */
	int node_count;
};

/* Notes that the switch `node` sends `lid` out of `port`, which is below 256. Repeats are fine. */
void forwarding_add(struct forwarding *forwarding, int node, int lid, int port);

/*
 * Adds the records and normalizes the graph, whose nodes must not have moved since the first entry.
 * Fails where a switch has two ports for one LID.
 */
bool forwarding_to_graph(struct forwarding *forwarding, struct graph *graph, struct report *report);

#endif
