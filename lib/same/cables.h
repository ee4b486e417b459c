/*
 * The same cable: which devices, ports and cables of one graph are those of another.
 *
 * What has no match is gone, or new. Adapters are compared port by port, since some dumps show each
 * port as an adapter of its own. A port counts where it has a cable, and is known by its plug: link
 * i has plugs 2i and 2i + 1, which are also the crossings that start there.
 */
#ifndef TOPOPIPE_SAME_CABLES_H
#define TOPOPIPE_SAME_CABLES_H

#include "graph/cabling.h"
#include "same/hosts.h"

enum age { OLD, NEW, PLANNED = OLD, SCANNED = NEW };
enum thing { THING_NODE, THING_HOST, THING_PLUG, THING_LINK, THING_COUNT };

/* What makes two things the same. */
enum match_by {
	/*
	 * For two scans. A node has the same ID, a host the same name, a cable the same ports.
	 * Between nodes that have no GUIDs, the same two nodes are enough for a cable, though not
	 * for its plugs.
	 */
	MATCH_IDS,

	/* The same, and then also what was replaced, renamed or plugged in elsewhere. */
	MATCH_HARDWARE,
};

/* How match_plan() found a port's match. All but the first are guesses. */
enum pairing {
	PAIRED_BY_LABEL, /* or not at all */
	PAIRED_BY_CABLE, /* both lead to the same place */
	PAIRED_BY_ORDER, /* both are among several cables to the same device */
	PAIRED_AS_LEFT,	 /* neither had another match */
};

/* A port as match_plan() sees it. */
struct named_port {
	const struct port_spelling *spelling;

	/*
	 * Ports of one device that have the same scheme can be compared, and are the same port if
	 * they have the same value. The scheme is NONE where the label does not tell which port it
	 * is.
	 */
	int scheme, value;
	enum pairing paired;
};

/* One of the two graphs. */
struct side {
	enum age age;
	const struct graph *graph;
	const struct cabling *cabling;
	const struct side *other;
	int *match[THING_COUNT]; /* by index: that of the same thing on the other side, or NONE */

	/* By host, for MATCH_HARDWARE: its adapters have the same device names on both sides. */
	bool *keeps_devices;

	/*
	 * For match_plan(). A device is a host, a switch, or a whole director where the other graph
	 * has that as one switch. It is known by the first of its nodes.
	 */
	int *device;		     /* by node */
	struct lists plugs;	     /* by device */
	bool *is_director;	     /* by device */
	struct named_port *ports;    /* by plug */
	struct ints known_by_cables; /* the planned switches whose matches have other names */
};

/* Returns the two sides, indexed by age. Both graphs are normalized. */
struct side *match_graphs(struct arena *arena, const struct graph *old, const struct graph *new,
			  enum match_by by);

/*
 * The same for a plan and a scan. Devices go by name and ports by label, however each graph spells
 * them; a host may have its name from either side of `renames`, which may be NULL. Of nodes, only
 * those that stand for devices have a match, and hosts have none.
 */
struct side *match_plan(struct arena *arena, const struct graph *plan, const struct graph *scan,
			const struct renames *renames);

/* Whether the node is a switch that the other side lacks. */
static inline bool is_unmatched_switch(const struct side *side, int node)
{
	return side->graph->nodes.at[node].kind == KIND_SWITCH &&
	       side->match[THING_NODE][node] == NONE;
}

/* The other side's number for the switch that has this number in the side's cabling, or NONE. */
static inline int same_switch(const struct side *side, int number)
{
	int node = side->match[THING_NODE][side->cabling->node_of[number]];

	return node == NONE ? NONE : side->other->cabling->switch_of[node];
}

/* Whether it is a switch that lldp2graph has found. */
static inline bool is_from_lldp(const struct entity *node)
{
	return !node_has_guid(node) && tags_have(node->tags, "fabric", "ethernet");
}

static inline struct end plug_end(const struct side *side, int plug)
{
	return crossing_start(side->graph, plug);
}

static inline const struct entity *plug_node(const struct side *side, int plug)
{
	return &side->graph->nodes.at[plug_end(side, plug).node];
}

static inline int plug_device(const struct side *side, int plug)
{
	return side->device[plug_end(side, plug).node];
}

/* The plug at the other end of the cable. */
static inline int far_plug(int plug)
{
	return plug ^ 1;
}

/* The GUID of the port, or NULL. */
const char *plug_guid(const struct side *side, int plug);

/*
 * For match_plan(): where a planned plug belongs in the scan, also if that port is empty. The node
 * or the port is NONE where that is not known.
 */
struct end end_in_scan(const struct side *plan, int plug);

#endif
