/*
 * One fabric between two steps of the climb: the groups that have no parent yet (the tops), the
 * switches that each is cabled to, and which of them are alike.
 *
 * Switches and tops have local numbers here, so that a step costs no more than its fabric's size.
 */
#ifndef TOPOPIPE_FOLD_SURVEY_H
#define TOPOPIPE_FOLD_SURVEY_H

#include "base/tally.h"
#include "fold/folding.h"

/* Switches that cables or shared hosts connect. */
struct fabric {
	struct folding *folding;
	struct ints switches; /* by local number: the switch */
	const int *local;     /* by switch: its local number */
	struct ints leaves;
	int *rider;	  /* by local switch: the leaf of the hosts that ride on it, or NONE */
	int typical_leaf; /* how many hosts the average host's leaf has */

	/* Working room by group. */
	int *top_number;
	struct tally by_group;
};

/* All cables from one top to one switch outside it. */
struct reach {
	int top, to, cables;
};

struct survey {
	struct arena *arena;
	struct fabric *fabric;
	struct folding *folding;

	struct ints tops; /* groups, in order of their first host */
	int *top_of;	  /* by local switch: the top that holds it, or NONE where it is free */
	struct reach *reaches;
	struct lists from_top, to_switch; /* reaches */
	int *cables;			  /* by top: the sum of its reaches */

	/* Siblings: tops of one height whose cables mostly end at the same switches, or at each
	 * other. */
	int *family_of;		  /* by top: its family, known by its first top */
	struct lists families;	  /* by that top: the members; empty for the others */
	struct lists from_family; /* the members' reaches that end outside the family */
	int *family_hosts;
};

/* Gives dead ends to the one top that they hang from, then surveys. */
struct survey survey_create(struct arena *arena, struct fabric *fabric);

static inline struct group *survey_group(const struct survey *survey, int top)
{
	return &survey->folding->groups[survey->tops.at[top]];
}

static inline int *survey_owner(const struct survey *survey, int local_switch)
{
	return &survey->folding->owner[survey->fabric->switches.at[local_switch]];
}

/* Whether the lead of a tally of `cables` cables says where they belong. */
static inline bool is_decisive(struct lead lead, int cables)
{
	/* A third is more than strays add up to, and a spine that has hosts sends that many down.
	 */
	return lead.id != NONE && 3 * lead.sum >= cables && lead.sum > 2 * lead.second_sum;
}

/* Divides siblings, given ascending, into parts that are nearer within; nearly always one each. */
struct lists split_irregular(const struct survey *survey, struct ints tops);

/* Gives the lowest families that can climb a parent, which takes the switches they hang from. */
bool climb_one_level(const struct survey *survey);

#endif
