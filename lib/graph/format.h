/* The graph as text: graph/1, whose grammar is in schemas/. */
#ifndef TOPOPIPE_FORMAT_H
#define TOPOPIPE_FORMAT_H

#include "base/input.h"
#include "graph/graph.h"

#define GRAPH_BEGIN "begin\tgraph/1\n"
#define GRAPH_END "end\tgraph/1\n"

/* Room for ten full subnets with their routes. */
enum { GRAPH_RECORD_LIMIT = 50000000 };

/*
 * Adds all records of `input` to `graph`; call graph_normalize() after the last input. Refuses
 * empty or cut input, malformed records, and two values for one tag of a node, host or virtual
 * switch.
 */
bool graph_read(struct graph *graph, struct input *input);

/* Writes a normalized graph between its markers. The caller checks the stream. */
void graph_write(const struct graph *graph, FILE *file);

#endif
