/* Which of the switches that have hosts are no leaves, but spines or cores with a few servers. */
#include "fold/step.h"

/* A leaf that is half empty is common. A switch with a third of its neighbours' hosts is above. */
enum { LEAF_TO_SPINE_HOSTS = 3 };

/* A leaf is small with up to this many of every 10 hosts that the average host's leaf has. */
enum { SMALL_LEAF_TENTHS = 8 };

/* Too few for a leaf: fewer than its cables to other switches, or a third of what those below have.
 */
static bool has_few_hosts(int own_hosts, int cables, int hosts_of_each)
{
	return own_hosts < cables || LEAF_TO_SPINE_HOSTS * own_hosts <= hosts_of_each;
}

/*
 * Whether a leaf's switch is really a spine: most of a set of siblings with far more hosts hangs
 * from it, and it has few hosts itself.
 */
static bool is_upper_switch(const struct step *step, int s, struct tally *tops)
{
	struct ints bundles = lists_get(&step->to_switch, s);
	int leaf = step->top_of[s], own_hosts = top_group(step, leaf)->hosts;

	tally_clear(tops);
	for (int i = 0; i < bundles.count; i++)
		tally_add(tops, step->set_of[step->bundles[bundles.at[i]].top], 1);
	for (int k = 0; k < tops->ids.count; k++) {
		int set = tops->ids.at[k], hosts = step->set_hosts[set], cables = 0;
		int members = lists_get(&step->sets, set).count;

		if (members < 2 || !is_most(tops->sum[set], members) ||
		    hosts < CLEAR_FACTOR * step->set_hosts[step->set_of[leaf]])
			continue;
		for (int i = 0; i < bundles.count; i++)
			if (step->set_of[step->bundles[bundles.at[i]].top] == set)
				cables += step->bundles[bundles.at[i]].cables;
		if (has_few_hosts(own_hosts, cables, hosts / members))
			return true;
	}
	return false;
}

/* Frees the switches of the tops that are marked. Their hosts go to the group that takes them. */
static bool free_switches(const struct step *step, struct fabric *fabric, const bool *marked)
{
	struct folding *folding = fabric->folding;
	bool any = false;

	for (int s = 0; s < fabric->switches.count; s++) {
		int top = step->top_of[s], at = fabric->switches.at[s];

		if (top == NONE || !marked[top])
			continue;
		folding->groups[step->tops.at[top]].origin = ORIGIN_ON_SPINE;
		fabric->leaf_on[s] = folding->dead_end[at] ? NONE : folding->owner[at];
		folding->owner[at] = NONE;
		folding->dead_end[at] = false;
		any = true;
	}
	return any;
}

bool free_upper_switches(const struct step *step)
{
	struct tally tops = tally_create(step->arena, step->tops.count);
	bool *upper = arena_alloc(step->arena, step->tops.count, sizeof *upper);

	for (int s = 0; s < step->fabric->switches.count; s++) {
		int top = step->top_of[s];

		if (top != NONE && top_group(step, top)->origin == ORIGIN_LEAF)
			upper[top] |= is_upper_switch(step, s, &tops);
	}
	return free_switches(step, step->fabric, upper);
}

bool *start_trial(const struct step *step, struct fabric *trial)
{
	int64_t hosts = 0, squares = 0;
	int *largest = ints_filled(step->arena, step->tops.count, 0); /* by set */
	bool *small = arena_alloc(step->arena, step->tops.count, sizeof *small);

	for (int top = 0; top < step->tops.count; top++) {
		int size = top_group(step, top)->hosts;

		hosts += size;
		squares += (int64_t)size * size;
		largest[step->set_of[top]] = max_int(largest[step->set_of[top]], size);
	}
	for (int top = 0; top < step->tops.count; top++)
		small[top] = 10 * hosts * largest[step->set_of[top]] <= SMALL_LEAF_TENTHS * squares;

	*trial = *step->fabric;
	trial->folding = step->fabric->spare;
	trial->leaf_on = ints_filled(step->arena, trial->switches.count, NONE);
	if (!free_switches(step, trial, small))
		return NULL;
	trial->leaf_on = ints_filled(step->arena, trial->switches.count, NONE);
	return small;
}

/* The child of `parent` that has `group` in it, or NONE. */
static int branch_of(const struct folding *folding, int group, int parent)
{
	while (group != NONE && folding->groups[group].parent != parent)
		group = folding->groups[group].parent;
	return group;
}

/*
 * Whether a switch is cabled to several children of its group, with three quarters of its hosts. A
 * leaf that others are chained to lies between hosts too, but serves only a part of its group, or
 * has too many hosts of its own.
 */
static bool serves_its_group(const struct folding *folding, int s, struct tally *children)
{
	struct ints peers = lists_get(&folding->peers, s);
	int own = folding_holder(folding, s), hosts = 0;

	tally_clear(children);
	for (int i = 0; own != NONE && i < peers.count; i++)
		tally_add(children, branch_of(folding, folding_holder(folding, peers.at[i]), own),
			  1);
	for (int i = 0; i < children->ids.count; i++)
		hosts += folding->groups[children->ids.at[i]].hosts;
	return children->ids.count > 1 && 4 * hosts >= 3 * folding->groups[own].hosts &&
	       has_few_hosts(lists_get(&folding->cabling->hosts, s).count, peers.count,
			     hosts / children->ids.count);
}

bool finish_trial(const struct step *step, const bool *small)
{
	struct fabric *fabric = step->fabric;
	bool *upper = arena_alloc(step->arena, step->tops.count, sizeof *upper);

	for (int s = 0; s < fabric->switches.count; s++) {
		int top = step->top_of[s], at = fabric->switches.at[s];

		if (top != NONE && small[top] && !step->folding->dead_end[at])
			upper[top] |= serves_its_group(fabric->spare, at, &fabric->by_group);
	}
	return free_switches(step, fabric, upper);
}
