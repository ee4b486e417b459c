/* What changes for Slurm between two topology files: records first, and words for them last. */
#ifndef TOPOPIPE_SLURM_CHANGES_H
#define TOPOPIPE_SLURM_CHANGES_H

#include "slurm/read/topologies.h"

enum topology_change_kind {
	/* Of a whole topology. */
	CHANGE_NEW_TOPOLOGY,
	CHANGE_REMOVED_TOPOLOGY,
	CHANGE_DEFAULT_TOPOLOGY,
	CHANGE_TOPOLOGY_NAME,
	CHANGE_TOPOLOGY_KIND,
	CHANGE_BLOCK_SIZES,
	CHANGE_REPEATS,
	CHANGE_LEAF_ORDER,
	/* Of a node. `from` and `to` are leaves. */
	CHANGE_ADDED_NODE,
	CHANGE_MOVED_NODE,
	CHANGE_REMOVED_NODE,
	/* Of a switch, block, ring or torus. `from` and `to` are parents, or for a renaming, names.
	 */
	CHANGE_NEW_ROOT,
	CHANGE_NEW_CHILD,
	CHANGE_RENAMED_GROUP,
	CHANGE_MOVED_GROUP,
	CHANGE_REORDERED_GROUP, /* a block among the blocks, or the nodes of a ring or torus */
	CHANGE_REMOVED_GROUP,
};

/* Its strings hold the files' text, unescaped. Those that a kind has no use for are NULL. */
struct topology_change {
	enum topology_change_kind kind;
	const char *name, *from, *to;
	const struct topology *topology; /* the new one that it is in; NULL for a whole one */
};

/* Start one as `struct changes changes = {arena}`. */
struct changes {
	struct arena *arena;
	struct topology_change *at;
	int count;
};

void changes_add(struct changes *changes, struct topology_change change);

/* Which parts of two files are compared. All zeros is everything but the order of leaves. */
struct change_scope {
	const struct strings *nodes; /* only the places of these; or NULL */
	const char *only;	     /* only this entry of topology.yaml; or NULL */
	bool leaf_order;	     /* another order of a tree's leaves is a change */
};

/*
 * Adds the changes between two files. Topologies are compared by name, and failing that the two
 * defaults with each other. Against what scontrol shows, empty leaves and sizes that can have no
 * effect do not count. Fails where a group has no name.
 */
bool topologies_diff(struct changes *changes, struct topologies old, struct topologies new,
		     struct change_scope scope, struct report *report);

/* The same for the nodes and groups of two normalized topologies. */
void topology_diff(struct changes *changes, const struct topology *old, const struct topology *new);

/*
 * Applies guard_leaves() to each pair of topologies. With `keep_shape` it also applies
 * guard_shape(), and fails where a topology would be lost.
 */
bool topologies_guard(struct topologies old, struct topologies new, struct change_scope scope,
		      int max_change, bool keep_shape, struct report *report);

/*
 * The changes in words, escaped for a terminal. Those that differ only in `name` share a line.
 * With `headings`, a line says which topology follows, unless the default one comes first.
 */
struct strings changes_lines(struct changes changes, bool headings);

#endif
