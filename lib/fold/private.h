/* What the files of this folder share. */
#ifndef TOPOPIPE_FOLD_PRIVATE_H
#define TOPOPIPE_FOLD_PRIVATE_H

#include "fold/folding.h"

/* Folds by the cabling alone. No group has just one child, or no host, unless it is dropped. */
struct folding *folding_for_tree(struct arena *arena, const struct cabling *cabling);

/* Its steps. The last changes no group. */
void folding_find_leaves(struct folding *folding);
void folding_add_levels(struct folding *folding);
void folding_find_tiers(struct folding *folding);

/* Returns the new group's index. This may move `groups`. */
int folding_add_group(struct folding *folding, enum origin origin);

void folding_adopt(struct folding *folding, int parent, int child);

/* Takes the groups marked dropped out of the tree, and renews the levels. */
void folding_close_gaps(struct folding *folding);

/* Leaves only the groups that the cabling has. */
void folding_drop_regions(struct folding *folding);

struct rails {
	int *planes; /* disjoint sets of subnets that serve the same hosts */
	int *set_of; /* by switch: the switches that serve the same hosts, known by the first */
	bool *minor; /* by switch: it serves only a few hosts of a wider switch */
};

struct rails find_rails(struct arena *arena, const struct folding *folding);

/*
 * `choices` has, by host, the sets of rails that have most of its cables. Returns the best of each
 * host's choices: several only where the cabling gives no reason to prefer one.
 */
struct lists break_ties(struct arena *arena, const struct folding *folding,
			const struct rails *rails, const struct lists *choices);

/* Adds what was decided, and why, in plain words, in the graph's arena. `names` is by group. */
void folding_explain(const struct folding *folding, const char **names, const bool *strays,
		     struct strings *lines);

/* Like folding_names(), but keeps those of `names` that are not NULL. Returns `names`. */
const char **folding_fill_names(const struct folding *folding, const char **names);

/* By group: a safe name that its switches' descriptions give it and no other group, or NULL. */
const char **folding_described_names(const struct folding *folding);

/* Such as "leaf-0002c90300000a00", or the prefix alone where the ID would make it unsafe. */
const char *name_from_id(struct arena *arena, const char *prefix, const struct entity *node);

/* Takes `wanted`, with a number added if it is taken already. */
const char *unique_name(struct names *taken, const char *wanted);

/* Drops all virtual, member and trunk records. The graph stays normalized. */
void remove_virtuals(struct graph *graph);

/*
 * Makes each switch a member of virtual_of[switch], unless that is NONE, and adds a trunk for the
 * cables between each two virtual switches.
 */
void add_switch_members(struct graph *graph, const struct cabling *cabling, const int *virtual_of);

#endif
