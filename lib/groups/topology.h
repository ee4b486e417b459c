/*
 * What a scheduler is told about the network: groups that hold nodes or other groups.
 *
 * It is in one of three states, each of which fills in more of the fields:
 *
 * listed      What a file says. A name may be defined twice, and a child may be undefined or below
 *             itself. Whoever reads the file fills these fields in, and judges them.
 * linked      Names have become indexes. A node or a group may still be in several groups.
 * normalized  A sorted forest, with each node in at most one leaf. To change it, add groups and
 *             nodes or set their fields, then call topology_normalize().
 */
#ifndef TOPOPIPE_GROUPS_TOPOLOGY_H
#define TOPOPIPE_GROUPS_TOPOLOGY_H

#include "graph/tree.h"

/* The leaf, with no parent, for nodes whose place is unknown. */
#define UNPLACED "unplaced"

#define NO_RANK UINT64_MAX

enum topology_kind { TOPOLOGY_TREE, TOPOLOGY_BLOCK, TOPOLOGY_RING, TOPOLOGY_TORUS, TOPOLOGY_FLAT };

/* Where a group's name is from. The later wins a clash. */
enum name_origin { NAME_MADE, NAME_IN_USE, NAME_GIVEN };

/* A switch, block, ring or torus. */
struct group {
	const char *name;
	const char *link_speed; /* in decimal; or NULL */
	const char *about;	/* what it stands for, in any bytes; or NULL */
	const char *uuid;	/* of an NVLink domain, which a rack's cliques share; or NULL */

	/* Where a file lists it. */
	struct place place;
	struct strings nodes, children;	    /* expanded, in the order written, with any repeats */
	const char *node_list, *child_list; /* as written; NULL where the key is absent */
	bool has_features; /* it also holds the nodes of a feature, which the file does not name */
	struct ints cells; /* of a torus: x, y and z for each of `nodes` */

	/* Once normalized. */
	int parent;	/* or NONE */
	int level;	/* leaves are 0 */
	uint64_t rank;	/* the least below it */
	int position;	/* orders groups of one rank */
	bool spare;	/* a leaf that stays although it is empty */
	bool is_region; /* part of a mesh, whose border is our choice and not the cabling's */
	enum name_origin origin;
	bool skipped; /* its children are to go to its parent */
};

struct node {
	const char *name;
	int leaf; /* or NONE */
	uint64_t rank;
	bool is_kept; /* only the previous topology says that it is in that leaf */
};

struct topology {
	const char *name; /* for a scheduler that has several topologies */
	enum topology_kind kind;
	struct group *groups;
	int group_count;
	struct ints block_sizes;

	/* Where a file lists it. Nothing in this folder reads these. */
	struct place place;
	struct place sizes_place;  /* of BlockSizes; line 0 where absent */
	struct place levels_place; /* of BlockLevels, likewise */
	bool shown;		   /* printed by a controller, without the nodes of parents */
	bool from_yaml;		   /* an entry of a YAML file that has several */
	bool secondary;		   /* and not its default, so it need not hold every node */

	/* Once linked. */
	struct arena *arena;
	struct node *nodes; /* in natural order */
	int node_count;
	struct lists children, members; /* by group: its groups, and its own nodes */
};

/* An empty tree. */
struct topology *topology_create(struct arena *arena);

/* The linked topology of a graph's virtual switches. Groups and nodes have the graph's indexes. */
struct topology *topology_link_tree(struct arena *arena, const struct tree *tree,
				    struct report *report);

/*
 * The hosts of `tree`, which is the graph's own normalized topology, in one leaf for each value of
 * a tag. Above those leaves stands a group for each value of `pod_tag` or, where that is NULL, the
 * tree.
 */
struct topology *topology_from_tags(const struct topology *tree, const struct graph *graph,
				    const char *tag, const char *pod_tag, struct report *report);

/*
 * Normalizes a linked topology. A group or node that is in several groups keeps one, with a
 * warning. The nodes of UNPLACED get no leaf.
 */
void topology_resolve(struct topology *topology, struct report *report);

/* The groups in natural order of their names. */
struct ints topology_by_name(struct arena *arena, const struct topology *topology);

/* Returns the index of a new group. This may move `groups`. */
int topology_add_group(struct topology *topology, const char *name, int parent);

void topology_add_node(struct topology *topology, struct node node);

/*
 * Drops groups with nothing below them and those with one child, and sorts. Groups come level by
 * level from the leaves up, each level in order of rank and position, and otherwise in tree order,
 * where siblings go by their first node. Indexes change.
 */
void topology_normalize(struct topology *topology);

/* The rest need a normalized topology. */

/*
 * Keeps only the groups of `order`, in that order, which goes level by level from the leaves up. A
 * group whose parent is left out becomes a root, and a node whose leaf is left out has none.
 */
void topology_arrange(struct topology *topology, struct ints order);

/* How many groups are leaves. They come first. */
int topology_leaf_count(const struct topology *topology);

/* Takes out all other nodes, and every empty leaf. */
void topology_keep_nodes(struct topology *topology, struct strings nodes);

/* The index of a node, or NONE. */
int topology_find_node(const struct topology *topology, const char *name);

/* False for NONE, and for a file's UNPLACED, which is a group where a site gave it a parent. */
bool topology_is_place(const struct topology *topology, int leaf);

/* The nodes of a leaf, and the names of a group's children, both in natural order. */
struct strings topology_node_names(struct arena *arena, const struct topology *topology, int leaf);
struct strings topology_child_names(struct arena *arena, const struct topology *topology,
				    int group);

#endif
