/*
 * A port in words: what is printed on the panel, with the number where that differs.
 *
 * Every message names a port through this header, so that one port reads alike in all commands.
 * The graphs are normalized, and the results hold their text unescaped.
 */
#ifndef TOPOPIPE_PORT_WORDS_H
#define TOPOPIPE_PORT_WORDS_H

#include "graph/graph.h"

/* A port's label=, or the device name of an adapter that has no GUID; else NULL. */
const char *port_own_name(const struct graph *graph, struct end end);

/* For a table or a drawing: its label=, else its number on the front panel, else its number. */
const char *port_label(struct arena *arena, const struct graph *graph, struct end end);

/* "port 5", "port swp5", "panel port 17 (port 2)", or "chip 2 port 5" on a director's board. */
const char *port_words(struct arena *arena, const struct graph *graph, struct end end);

/*
 * Adds a blank and the same for one or more ports of a node, such as " ports 1-4,7". It adds
 * nothing where the node's device name says it all. It sorts `ports`.
 */
void port_words_add(struct text *text, const struct graph *graph, int node, struct ints ports);

/* "cn01 mlx5_0 H-0002c90300000100", "cn01 ens1" or "rack7-leaf S-0002c90300000a00". */
const char *device_words(struct arena *arena, const struct entity *node);

/* The device and then its port: "rack7-leaf S-0002c90300000a00 port 5", or "cn01 ens1". */
const char *end_words(struct arena *arena, const struct graph *graph, struct end end);

#endif
