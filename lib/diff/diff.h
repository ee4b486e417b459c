/* What changed between two graphs of one fabric, with one change for each cause. */
#ifndef TOPOPIPE_DIFF_H
#define TOPOPIPE_DIFF_H

#include "graph/tree.h"
#include "same/cables.h"

/* In the order in which they are told. Each _ADDED is its _GONE + NEW. */
enum change_type {
	SWITCH_GONE,
	SWITCH_ADDED,
	SWITCH_REPLACED,
	SWITCH_RENAMED,
	SWITCH_MOVED,
	HOST_GONE,
	HOST_ADDED,
	HOST_RENAMED,
	HOST_MOVED,
	ADAPTER_REPLACED,
	ADAPTER_RENAMED,
	CABLE_GONE,
	CABLE_ADDED,
	CABLE_MOVED,
	CABLE_SLOWED,
	CABLE_FASTER,
	LID_CHANGED,
};

/* What a change concerns on one side. */
struct concerned {
	struct ints switches, hosts;
	struct ints plugs; /* one for each cable: that on the device which the change is about */
};

struct change {
	enum change_type type;
	struct concerned of[2]; /* by age */
	const char *message;	/* may hold any bytes */
};

struct diff {
	struct side *sides;
	struct change **changes; /* by type, then by message */
	int count;
};

/* Compares two normalized graphs, and their LIDs only where asked. */
struct diff *graph_diff(struct arena *arena, const struct graph *old, const struct graph *new,
			bool lids);

/*
 * For a graph with cables and one without: the hosts that are on another leaf. `trees` is by age.
 * The one without cables is replaced by a copy that spells its hosts as the other does.
 */
struct diff *diff_trees(struct arena *arena, const struct tree *trees[2]);

/* "switch-gone" and so on. */
const char *change_code(enum change_type type);

/* Puts a change into words. */
const char *change_message(struct arena *arena, const struct side *sides,
			   const struct change *change);

/* The LID of a switch, or else of the port of the first plug; NULL where unknown. */
const char *concerned_lid(const struct side *side, const struct concerned *concerned);

#endif
