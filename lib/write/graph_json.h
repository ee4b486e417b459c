/* Parts of a graph as JSON values, so that every command spells them alike. */
#ifndef TOPOPIPE_GRAPH_JSON_H
#define TOPOPIPE_GRAPH_JSON_H

#include "write/json.h"

/* Opens an object with a device's ID, kind and name, and the port. */
void json_open_end(struct json *json, const char *key, const struct graph *graph, struct end end);

/* An element with a node's ID, kind, name and tags. */
void json_node(struct json *json, const struct entity *node);

/* An element with a link's tags, and its ends "a" and "b", each with its device's name. */
void json_link(struct json *json, const struct graph *graph, const struct link *link);

#endif
