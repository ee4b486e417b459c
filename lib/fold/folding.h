/*
 * A fold in progress: groups of hosts, and the switches that each group stands for.
 *
 * Every decision rests on cables and on majorities, so that a few faults change nothing. No name
 * breaks a tie: what is tied is treated alike. leaves.c finds the leaves, and levels.c the rest.
 */
#ifndef TOPOPIPE_FOLDING_H
#define TOPOPIPE_FOLDING_H

#include "fold/fold.h"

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
	ORIGIN_UNSEEN,	  /* groups of an Ethernet whose uplinks nobody told of */
	ORIGIN_ASKED,	  /* --one-root */
};

struct fold_group {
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

	/* By switch: LLDP tells of its cables only if their other ends answered. */
	bool *is_silent;

	struct fold_group *groups; /* the leaves come first */
	int count, leaf_count;
	struct lists between;  /* by leaf: the leaves that one of ORIGIN_BETWEEN lies between */
	int *fabric_of;	       /* disjoint sets of subnets, each of which gets one root */
	int *leaf_of;	       /* by host, or NONE */
	int *owner;	       /* by switch: the group that stands for it, or NONE */
	int *tier;	       /* by switch, as in fold/fold.h */
	bool *dead_end;	       /* by switch: it leads to no host beyond its owner's */
	bool *on_storage_rail; /* by node: its device ignores the leaves on most hosts */
};

/*
 * Folds for finding faults. A host with equal cables to two leaves follows its first device, so
 * that its other cable shows as the wrong one; no leaf is of ORIGIN_BETWEEN, and a mesh has no
 * regions.
 */
struct folding *folding_create(struct arena *arena, const struct cabling *cabling);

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

/* A name for each group that is not dropped, safe in Slurm and unique. */
const char **folding_names(const struct folding *folding);

#endif
