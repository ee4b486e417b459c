/*
 * Which things of two graphs are the same thing, though replaced, renamed or plugged in elsewhere.
 *
 * Adapters are compared port by port, since some dumps show each port as an adapter of its own. A
 * port counts where it has a cable, and is known by its plug: link i has plugs 2i and 2i + 1.
 */
#ifndef TOPOPIPE_MATCHING_H
#define TOPOPIPE_MATCHING_H

#include "graph/cabling.h"

enum age { OLD, NEW };
enum thing { THING_NODE, THING_HOST, THING_PLUG, THING_LINK, THING_COUNT };

/* One of the two graphs. */
struct side {
	enum age age;
	const struct graph *graph;
	const struct cabling *cabling;
	const struct side *other;
	int *match[THING_COUNT]; /* by index: that of the same thing on the other side, or NONE */
	bool *keeps_devices; /* by host: its adapters have the same device names on both sides */
};

/* Returns the two sides, indexed by age. */
struct side *match_graphs(struct arena *arena, const struct graph *old, const struct graph *new);

/* Whether the node is a switch that the other side lacks. */
bool is_unmatched_switch(const struct side *side, int node);

static inline struct end plug_end(const struct side *side, int plug)
{
	const struct link *link = &side->graph->links.at[plug / 2];

	return plug % 2 ? link->b : link->a;
}

static inline const struct entity *plug_node(const struct side *side, int plug)
{
	return &side->graph->nodes.at[plug_end(side, plug).node];
}

/* The plug at the other end of the cable. */
static inline int far_plug(int plug)
{
	return plug ^ 1;
}

/* The GUID of the port, or NULL. */
const char *plug_guid(const struct side *side, int plug);

#endif
