/* Parts of a graph as JSON values, so that every command spells them alike. */
#ifndef TOPOPIPE_GRAPH_JSON_H
#define TOPOPIPE_GRAPH_JSON_H

#include "base/json.h"
#include "graph/graph.h"

/* Adds tags as members, and closes. One whose key a record has itself gets "tag:" before it. */
void json_close_with_tags(struct json *json, const char *tags);

/* Opens an object with a device's ID, kind and name. */
void json_open_node(struct json *json, const char *key, const struct entity *node);

/* The same with the port, and its label where it has one. */
void json_open_end(struct json *json, const char *key, const struct graph *graph, struct end end);

/* An element with a node's ID, kind, name and tags. */
void json_node(struct json *json, const struct entity *node);

/* An element with a link's tags, and its ends "a" and "b", each with its device's name. */
void json_link(struct json *json, const struct graph *graph, const struct link *link);

#endif
