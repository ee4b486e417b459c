/*
 * What is cabled to what: the links of a normalized graph, arranged for walking.
 *
 * Switches get numbers of their own, from 0 and in ID order. Lists of switches and hosts are
 * ascending. The view goes stale when the graph is normalized again.
 */
#ifndef TOPOPIPE_CABLING_H
#define TOPOPIPE_CABLING_H

#include "graph/graph.h"

struct cabling {
	const struct graph *graph;
	int switch_count;
	int *node_of;	/* by switch: its index in the graph's nodes */
	int *switch_of; /* by node: its switch number, or NONE */

	struct lists links;	 /* by node: its links, a link to itself once */
	struct lists neighbours; /* by switch: the other switches cabled to it, each once */
	struct lists hosts;	 /* by switch: the hosts cabled to it, each once */
	struct lists plugs;	 /* by host: the switch of each of its cables, so with repeats */
	struct lists adapters;	 /* by host: its adapter nodes */

	int subnet_count; /* sets of switches that cables connect; the scope of a LID */
	int *subnet_of;	  /* by switch, numbered in order of their first switch */
};

struct cabling *cabling_create(struct arena *arena, const struct graph *graph);

/* The link on this port, or NULL. */
struct link *cabling_link_at(const struct cabling *cabling, struct end end);

/* A crossing is a link in one direction: 2i leaves link i by its end `a`, and 2i + 1 by `b`. */
static inline struct end crossing_start(const struct graph *graph, int crossing)
{
	const struct link *link = &graph->links.at[crossing / 2];

	return crossing % 2 ? link->b : link->a;
}

static inline struct end crossing_finish(const struct graph *graph, int crossing)
{
	return crossing_start(graph, crossing ^ 1);
}

/*
 * The name in a switch's description: "rack7-leaf" for "MF0;rack7-leaf:MQM8700/U1",
 * "core-L01" for the chip "MF0;core:MCS8500/L01/U1", and "core-L113B" for Omni-Path's chip
 * "core L113B". NULL where the description is the factory's
 * or no safe name for Slurm. Several switches may yield one name.
 */
const char *switch_name(struct arena *arena, const struct entity *node);

/* What "MF0;core:MCS8500/L16/U2" says: "core", 'l', 16 and 2. */
struct chip {
	const char *chassis;
	char board; /* 'l' for a line board, 's' for a spine board */
	int slot, number;
};

/* False where the node's description is not that of a director's chip. */
bool read_chip(struct arena *arena, const struct entity *node, struct chip *chip);

/* What people call a node: an adapter's host, a switch's name, or else its ID. */
const char *node_label(struct arena *arena, const struct entity *node);

/* False for a node with a name= tag, whose ID was made from that name. */
bool node_has_guid(const struct entity *node);

/* The label with the ID after it, where that is not all, and is a GUID. */
const char *node_title(struct arena *arena, const struct entity *node);

/* Whether the node is a SHARP aggregation node: part of its switch, and neither host nor fault. */
bool is_aggregation_node(const struct entity *node);

/* Whether it is any other adapter that belongs to no host. */
bool is_nameless_adapter(const struct entity *node);

#endif
