/* Ports in messages. */
#ifndef TOPOPIPE_PORT_LIST_H
#define TOPOPIPE_PORT_LIST_H

#include "graph/graph.h"

/* A port's label=, or the device name of an adapter that has no GUID; else NULL. */
const char *port_own_name(const struct graph *graph, struct end end);

/* That, else the number that records and the InfiniBand tools know it by. */
const char *port_name(struct arena *arena, const struct graph *graph, struct end end);

/* Adds " port 5" or " ports 1-4,7". It sorts `ports`, of which there is at least one. */
void port_list_add(struct text *text, struct ints ports);

/*
 * The same for the ports of one node, by their labels where the first has one. It adds nothing
 * where the node's device name says it all.
 */
void port_names_add(struct text *text, const struct graph *graph, int node, struct ints ports);

#endif
