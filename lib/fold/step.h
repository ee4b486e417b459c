/*
 * What one step of folding_add_levels() knows of a fabric: the groups that have no parent yet (the
 * tops), the switches that each is cabled to, and which of them are siblings.
 *
 * Switches and tops have local numbers here, so that a step costs no more than its fabric's size.
 */
#ifndef TOPOPIPE_FOLD_STEP_H
#define TOPOPIPE_FOLD_STEP_H

#include "base/tally.h"
#include "fold/private.h"

/* Switches that cables or shared hosts connect. */
struct fabric {
	struct folding *folding;
	struct folding *spare; /* a copy with only leaves, for a trial */
	struct ints switches;  /* by local number: the switch */
	const int *local;      /* by switch: its local number */
	struct ints leaves;
	int *leaf_on; /* by local switch: the leaf of an upper switch's hosts, or NONE */

	/* Working room. */
	int *top_number;
	struct tally by_group, by_subnet;
};

/* All cables from one top to one switch outside it. */
struct bundle {
	int top, to, cables;
};

struct step {
	struct arena *arena;
	struct fabric *fabric;
	struct folding *folding;

	struct ints tops; /* groups, in order of their first host */
	int *top_of;	  /* by local switch: the top that holds it, or NONE where it is free */
	struct bundle *bundles;
	struct lists from_top, to_switch; /* bundles */
	int *cables;			  /* by top: the sum of its bundles */

	/* Siblings: tops of one height whose cables mostly end at the same switches, or at each
	 * other. */
	int *set_of;	       /* by top: its set of siblings, known by its first top */
	struct lists sets;     /* by that top: the members; empty for the others */
	struct lists from_set; /* the members' bundles that end outside the set */
	int *set_hosts;
};

/* Gives dead ends to the one top that they hang from, then describes the tops. */
struct step step_create(struct arena *arena, struct fabric *fabric);

static inline struct fold_group *top_group(const struct step *step, int top)
{
	return &step->folding->groups[step->tops.at[top]];
}

static inline int *step_owner(const struct step *step, int local_switch)
{
	return &step->folding->owner[step->fabric->switches.at[local_switch]];
}

/* A third of some cables is more than strays add up to, and a spine with hosts sends that many
 * down. */
static inline bool is_substantial(int cables, int all)
{
	return cables > 0 && 3 * cables >= all;
}

/* So far ahead that no single fault could turn the order round. */
enum { CLEAR_FACTOR = 2 };

/* Whether the lead of a tally of `cables` cables says where they belong. */
static inline bool is_decisive(struct lead lead, int cables)
{
	return lead.id != NONE && is_substantial(lead.sum, cables) &&
	       lead.sum > CLEAR_FACTOR * lead.second_sum;
}

/* Frees the switches of leaves from which siblings with far more hosts hang. */
bool free_upper_switches(const struct step *step);

/*
 * No siblings hang from a core yet in the first step, and as a leaf it would take the switches of
 * other groups. So the fabric is first folded on trial, without the hosts of its small leaves.
 *
 * start_trial() sets up `trial` and marks the small tops; it returns NULL where there are none.
 * Once `trial` is folded, finish_trial() frees those of their switches that were above groups
 * there.
 */
bool *start_trial(const struct step *step, struct fabric *trial);
bool finish_trial(const struct step *step, const bool *small);

/* Divides siblings, given ascending, into parts that are nearer within; nearly always one each. */
struct lists split_irregular(const struct step *step, struct ints tops);

/* Gives the lowest sets that can have one a parent, which takes the switches they hang from. */
bool add_parents(const struct step *step);

#endif
