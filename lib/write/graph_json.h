/* Parts of a graph as JSON values, for the commands that write JSON. */
#ifndef TOPOPIPE_GRAPH_JSON_H
#define TOPOPIPE_GRAPH_JSON_H

#include "graph/graph.h"

/* An array of strings. */
void json_add_strings(struct text *text, struct strings strings);

/* An object with a node's ID, name and tags. */
void json_add_node(struct text *text, const struct entity *node);

/* An object with a link's tags, and its ends "a" and "b", each with its device's name. */
void json_add_link(struct text *text, const struct graph *graph, const struct link *link);

#endif
