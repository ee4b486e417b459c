/* folding_find_strays() */
#include "fold/private.h"

/* The cables of a switch, or of a branch of the tree, that go up and that go across. */
struct cable_counts {
	int up, across;
};

struct counts {
	const struct folding *folding;
	struct cable_counts *of_switch, *of_branch;
};

/* A cable between two switches of one tree. */
struct span {
	int ends[2];	 /* switches */
	int branches[2]; /* the children of the group where the ends meet; NONE for that group */
};

static bool find_span(const struct folding *folding, const struct link *link, struct span *span)
{
	int a = folding->cabling->switch_of[link->a.node],
	    b = folding->cabling->switch_of[link->b.node];

	if (a == NONE || b == NONE || a == b)
		return false;

	int meeting = folding_meet(folding, folding->owner[a], folding->owner[b]);

	*span = (struct span){{a, b}, {NONE, NONE}};
	for (int k = 0; meeting != NONE && k < 2; k++)
		for (int g = folding->owner[span->ends[k]]; g != meeting;
		     g = folding->groups[g].parent)
			span->branches[k] = g;
	return meeting != NONE;
}

static bool crosses_branches(const struct span *span)
{
	return span->branches[0] != NONE && span->branches[1] != NONE;
}

/* Between leaves, whether of one group, of two, or with no hosts today. */
static bool joins_leaves(const struct folding *folding, const struct span *span)
{
	return folding->tier[span->ends[0]] == 0 && folding->tier[span->ends[1]] == 0;
}

static void count_span(struct counts *counts, const struct span *span)
{
	const int *tier = counts->folding->tier;
	bool across = crosses_branches(span) || joins_leaves(counts->folding, span);

	for (int k = 0; k < 2; k++) {
		struct cable_counts *own = &counts->of_switch[span->ends[k]];

		own->across += across;
		own->up += !across && tier[span->ends[!k]] > tier[span->ends[k]];
		if (span->branches[k] != NONE) {
			counts->of_branch[span->branches[k]].across += across;
			counts->of_branch[span->branches[k]].up += !across;
		}
	}
}

/* One cable beside several uplinks, or a quarter as many: more than that is a design. */
static bool are_few(struct cable_counts ways)
{
	enum { UPLINKS_PER_STRAY = 4 };

	return ways.across == 1 ? ways.up > 1 : UPLINKS_PER_STRAY * ways.across <= ways.up;
}

static bool is_stray(const struct counts *counts, const struct span *span)
{
	const int *tier = counts->folding->tier;
	int a = span->ends[0], b = span->ends[1];

	if (joins_leaves(counts->folding, span))
		return are_few(counts->of_switch[a]) && are_few(counts->of_switch[b]);
	if (!crosses_branches(span))
		return false;
	if (tier[a] == 0 || tier[b] == 0)
		return are_few(counts->of_switch[tier[a] == 0 ? a : b]);
	return are_few(counts->of_branch[span->branches[0]]) &&
	       are_few(counts->of_branch[span->branches[1]]);
}

/* Pairs of leaves that serve the same hosts are often joined on purpose: then most are. */
static void excuse_paired_leaves(const struct counts *counts, bool *strays)
{
	const struct folding *folding = counts->folding;
	const struct graph *graph = folding->cabling->graph;
	int *joined = ints_filled(folding->arena, folding->count, 0); /* by root; less those not */
	struct span span;

	for (int s = 0; s < folding->cabling->switch_count; s++)
		if (folding->tier[s] == 0 && folding->owner[s] != NONE)
			joined[folding_root(folding, folding->owner[s])] +=
				counts->of_switch[s].across > 0 ? 1 : -1;
	for (int i = 0; i < graph->links.count; i++)
		if (strays[i] && find_span(folding, &graph->links.at[i], &span) &&
		    folding->owner[span.ends[0]] == folding->owner[span.ends[1]])
			strays[i] =
				joined[folding_root(folding, folding->owner[span.ends[0]])] <= 0;
}

bool *folding_find_strays(const struct folding *folding)
{
	struct arena *arena = folding->arena;
	const struct graph *graph = folding->cabling->graph;
	bool *strays = arena_alloc(arena, graph->links.count, sizeof *strays);
	struct counts counts = {
		folding,
		arena_alloc(arena, folding->cabling->switch_count, sizeof(struct cable_counts)),
		arena_alloc(arena, folding->count, sizeof(struct cable_counts))};
	struct span span;

	for (int i = 0; i < graph->links.count; i++)
		if (find_span(folding, &graph->links.at[i], &span))
			count_span(&counts, &span);
	for (int i = 0; i < graph->links.count; i++)
		strays[i] =
			find_span(folding, &graph->links.at[i], &span) && is_stray(&counts, &span);
	excuse_paired_leaves(&counts, strays);
	return strays;
}
