/*
 * What goes into Slurm's topology file: a strict forest of groups, with each node in one leaf.
 *
 * A group is a switch of the tree format, or a block. To change a layout, add groups and seats or
 * set their fields, then call layout_normalize().
 */
#ifndef TOPOPIPE_LAYOUT_H
#define TOPOPIPE_LAYOUT_H

#include "slurm/topology.h"

/* The leaf, with no parent, for nodes whose place is unknown. */
#define UNPLACED "unplaced"

#define NO_RANK UINT64_MAX

struct group {
	const char *name;
	const char *about; /* what it stands for, in any bytes; or NULL */
	int parent;	   /* or NONE */
	int link_speed;	   /* or 0 */
	uint64_t rank;	   /* the least below it, once normalized */
	int lag;	   /* among groups of one rank, more lag comes later */
	bool spare;	   /* a leaf that stays although it is empty */
	bool says_empty;   /* and is written with Nodes="", which also loads before 25.05 */
	bool inherited;	   /* its name is in use now, and wins a clash */
	bool dissolved;	   /* its children are to go to its parent */
	int level;	   /* once normalized; leaves are 0 */
};

/* A node and its place. */
struct seat {
	const char *node;
	int leaf; /* or NONE */
	uint64_t rank;
};

struct layout {
	struct arena *arena;
	struct group *groups;
	struct seat *seats;
	int group_count, seat_count;
	struct lists children, members; /* by group, once normalized: groups, and seats */
};

struct layout *layout_create(struct arena *arena);

/* Returns the index of a new group. This may move `groups`. */
int layout_add_group(struct layout *layout, const char *name, int parent);

void layout_add_seat(struct layout *layout, struct seat seat);

/*
 * Drops groups with nothing below them and those with one child, and sorts. Seats come in natural
 * order. Groups come level by level from the leaves up, each level in order of rank, and otherwise
 * in tree order, where siblings go by their first node. Indexes change.
 */
void layout_normalize(struct layout *layout);

/* Leaves only the leaves of a normalized layout, ranked in their order. */
void layout_flatten(struct layout *layout);

/* The index of a node's seat in a normalized layout, or NONE. */
int layout_find_seat(const struct layout *layout, const char *node);

/* False for NONE, and for a file's UNPLACED, which is a group where a site gave it a parent. */
bool layout_is_place(const struct layout *layout, int leaf);

/* The nodes of a leaf, and the names of a group's children, both in natural order. */
struct strings layout_nodes(struct arena *arena, const struct layout *layout, int leaf);
struct strings layout_child_names(struct arena *arena, const struct layout *layout, int group);

/* The names from the root down to `leaf`, joined by colons. */
const char *layout_path(struct arena *arena, const struct layout *layout, int leaf);

/*
 * The normalized layout of a graph's virtual switches, with a seat for every host. Where a switch
 * or host has several parents it keeps one, with a warning. The hosts of UNPLACED get no leaf.
 * Empty leaves are dropped unless `keep_empty`. Fails where a switch is below itself.
 */
struct layout *layout_from_tree(struct arena *arena, const struct graph *graph, bool keep_empty,
				struct report *report);

/* The hosts of `tree`, which is the graph's own layout, in one leaf for each value of a tag. */
struct layout *layout_from_tag(const struct layout *tree, const struct graph *graph,
			       const char *tag, struct report *report);

/*
 * The same as layout_from_tree() for one of Slurm's files, in its order and with its empty leaves.
 */
struct layout *layout_from_file(struct arena *arena, const struct topoconf *conf,
				struct report *report);

#endif
