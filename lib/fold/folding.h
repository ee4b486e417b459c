/*
 * A fold in progress: groups of hosts, and the switches that each group stands for.
 *
 * Every decision rests on cables and on majorities, so that a few faults change nothing. No name
 * breaks a tie: what is tied is treated alike. graph-virtualize(1) describes the method.
 */
#ifndef TOPOPIPE_FOLDING_H
#define TOPOPIPE_FOLDING_H

#include "fold/tiers.h"

/* No host has this many rails: such a name is on many machines, and says nothing of any. */
enum { MOST_RAILS = 64 };

/* The test behind most decisions. */
static inline bool is_most(int part, int whole)
{
	return part > whole - part;
}

enum origin {
	ORIGIN_LEAF,	  /* hosts on the same switches */
	ORIGIN_ON_SPINE,  /* hosts on an upper switch, which their leaf does not stand for */
	ORIGIN_BETWEEN,	  /* hosts with equal cables to several leaves; it stands for no switch */
	ORIGIN_SIBLINGS,  /* groups with the same neighbours */
	ORIGIN_NEAR,	  /* siblings that share switches with each other more than with the rest */
	ORIGIN_CHAIN,	  /* a leaf, and the leaves that hang from it */
	ORIGIN_CONNECTED, /* groups with nothing alike but their fabric */
	ORIGIN_REGION,	  /* neighbouring leaves of a mesh */
	ORIGIN_ASKED,	  /* --one-root */
};

struct group {
	enum origin origin;
	int parent;	  /* or NONE */
	int height;	  /* the tier of its switches */
	int level;	  /* in the finished tree */
	int hosts;	  /* how many are below it */
	int first_host;	  /* the least of them */
	int first_switch; /* a leaf's least switch, which names it; else NONE */
	int position;	  /* in a mesh, its place in an order that keeps neighbours near; else 0 */
	bool mesh;	  /* its leaves are cabled to each other in loops */
	bool dropped;
};

struct folding {
	struct arena *arena;
	const struct cabling *cabling;
	bool ties_by_device; /* see folding_create() */
	struct lists peers;  /* by switch: the other switch of each cable, so with repeats */

	struct group *groups; /* the leaves come first */
	int count, leaf_count;
	struct lists between;  /* by leaf: the leaves that one of ORIGIN_BETWEEN lies between */
	int *fabric_of;	       /* disjoint sets of subnets, each of which gets one root */
	int *leaf_of;	       /* by host, or NONE */
	int *owner;	       /* by switch: the group that stands for it, or NONE */
	int *tier;	       /* by switch, as in fold/tiers.h */
	bool *dead_end;	       /* by switch: it leads to no host beyond its owner's */
	bool *on_storage_rail; /* by node: its device ignores the leaves on most hosts */
};

/* Folds by the cabling alone. No group has just one child, or no host, unless it is dropped. */
struct folding *folding_for_tree(struct arena *arena, const struct cabling *cabling);

/*
 * The same for finding faults. A host with equal cables to two leaves follows its first device, so
 * that its other cable shows as the wrong one; no leaf is of ORIGIN_BETWEEN, and a mesh has no
 * regions.
 */
struct folding *folding_create(struct arena *arena, const struct cabling *cabling);

/* Its steps. The last changes no group. */
void folding_find_leaves(struct folding *folding);
void folding_add_levels(struct folding *folding);
void folding_find_tiers(struct folding *folding);

/* Returns the new group's index. This may move `groups`. */
int folding_add_group(struct folding *folding, enum origin origin);

void folding_adopt(struct folding *folding, int parent, int child);

/* Takes the groups marked dropped out of the tree, and renews the levels. */
void folding_close_gaps(struct folding *folding);

/* The root above a group, or the group itself. NONE gives NONE. */
int folding_root(const struct folding *folding, int group);

/* The lowest group at or above both, or NONE. */
int folding_meet(const struct folding *folding, int a, int b);

/* The group that has a switch as a member, or NONE. */
static inline int folding_holder(const struct folding *folding, int switch_number)
{
	return folding->dead_end[switch_number] ? NONE : folding->owner[switch_number];
}

/* By group: the switches that are its members, and its own hosts. */
struct lists folding_switches(const struct folding *folding);
struct lists folding_hosts(const struct folding *folding);

/* By link: whether it is one of few that cross between branches, or within one tier of a group. */
bool *folding_find_strays(const struct folding *folding);

/* Adds what was decided, and why, in plain words, in the graph's arena. `names` is by group. */
void folding_explain(const struct folding *folding, const char **names, const bool *strays,
		     struct strings *lines);

/* A name for each group that is not dropped, safe in Slurm and unique. */
const char **folding_names(const struct folding *folding);

/* The same, but keeping those of `names` that are not NULL. Returns `names`. */
const char **folding_fill_names(const struct folding *folding, const char **names);

/* By group: a safe name that its switches' descriptions give it and no other group, or NULL. */
const char **folding_described_names(const struct folding *folding);

/* Such as "leaf-0002c90300000a00", or the prefix alone where the ID would make it unsafe. */
const char *name_from_id(struct arena *arena, const char *prefix, const struct entity *node);

/* Takes `wanted`, with a number added if it is taken already. */
const char *unique_name(struct names *taken, const char *wanted);

#endif
