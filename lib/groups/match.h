/*
 * Which groups of one topology are those of another: an old one and a new, or a file and a fabric.
 * From that follow names that hold still, for any scheduler.
 *
 * Only shared nodes count, those that have a place in both. So a rack that is off, or one that is
 * new, makes no group a different one.
 */
#ifndef TOPOPIPE_GROUPS_MATCH_H
#define TOPOPIPE_GROUPS_MATCH_H

#include "groups/topology.h"
#include "same/hosts.h"

/*
 * Groups above this level, roots aside, match only by the same nodes or the same name. That bounds
 * the work for each node, and no file that we write has so many levels.
 */
enum { MATCH_LEVEL_LIMIT = 32 };

/* Each array is by group, and names groups of the other side or NONE. */
struct match_side {
	const struct topology *topology;
	int *shared;  /* how many shared nodes are below it */
	int *same;    /* the lowest group with exactly those */
	int *partner; /* the group that is mostly the same, else its namesake; one to one */
};

struct match {
	struct match_side old, new;
	int *was;     /* by new node: its old leaf, or NONE */
	int *closest; /* by old group: the new one most like it; NONE where it shares no node */
	int *overlap; /* by old group: how many of its shared nodes are below that */
	bool *joined; /* by old root: whether some new group has all its shared nodes */
};

/* Both are normalized. A leaf's partner and closest are leaves; an upper group's partner is not. */
struct match *match_topologies(struct arena *arena, const struct topology *old,
			       const struct topology *new);

/* Whether an old group and its partner each have over half of their shared nodes in the other. */
bool match_is_close(const struct match *match, int old_group);

/* Whether a group has shared nodes, and not just those of one child. */
bool match_adds_level(const struct match_side *side, int group);

/* Whether an old group, or NONE, has become a new one. */
static inline bool match_became(const struct match *match, int old_group, int new_group)
{
	return old_group == NONE ? new_group == NONE
				 : new_group != NONE && match->old.partner[old_group] == new_group;
}

/*
 * Names each group of a normalized topology after the previous one that is mostly the same, and
 * gives each node that has no leaf its previous one. Groups that the fabric lacks today come back
 * where they were, with any switch that is needed to hold them. Groups called by one of `foreign`
 * are passed over. The topology is normalized again.
 */
void keep_previous(struct topology *topology, const struct topology *previous,
		   const struct names *foreign, struct report *report);

/* The UUID that the value of a tag starts with, or NULL. */
const char *uuid_of_value(struct arena *arena, const char *value);

/* For the hosts that have one value of a tag: that value or, for a UUID, "TAG-FIRST_HOST". */
const char *group_name_of_value(struct arena *arena, const char *tag, const char *value,
				const char *first_host);

/* Gives each group the name that `renames`, which may be NULL, has for it; but only once. */
void groups_rename(struct topology *topology, const struct renames *renames);

/* The names that a scheduler takes. */
struct name_rules {
	bool (*is_valid)(const char *name);
	const char *(*mend)(struct arena *arena, const char *name); /* leaves room for a number */
	const char *warning; /* about those that are mended */
};

/* Mends the names that are not valid, numbers those that are `taken`, and takes them all. */
void groups_name(struct topology *topology, const struct name_rules *rules, struct names *taken,
		 struct report *report);

/* Takes `stem`, or else the first free one of stem-2, stem-3... */
const char *name_claim(struct names *taken, const char *stem);

#endif
