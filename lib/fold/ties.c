/* break_ties(): where a host goes that has as many cables to one set of rails as to another. */
#include <limits.h>
#include <math.h>

#include "fold/private.h"

/* What speaks for a set of rails, the weightiest first. More is better. */
enum merit {
	MERIT_MAJORITY, /* 1 if most of its hosts choose it alone; -1 if most choose others alone */
	MERIT_MAJOR,	/* it is no minor rail */
	MERIT_UPLINKED,
	MERIT_GBPS,   /* of its fastest cable to a host, so that a slow cable changes nothing */
	MERIT_NARROW, /* it has fewer hosts and more uplinks than the sets that it competes with */
	MERIT_SUBNET, /* the switches in its subnet */
	MERIT_COUNT
};

/* Uplinks only decide between leaves of about one size: a narrower leaf tells Slurm more. */
enum { UPLINKS_PER_HOST = 4 };

/* Each round halves what sets one leaf apart from the rest of its network, if not at once. */
enum { SMOOTHING_ROUNDS = 16 };

struct ties {
	struct arena *arena;
	const struct folding *folding;
	const struct rails *rails;
	const struct lists *choices;
	int64_t *merits[MERIT_COUNT]; /* by set */
};

static void rate_by_hosts(struct ties *ties)
{
	const struct cabling *cabling = ties->folding->cabling;
	int count = cabling->switch_count;
	int *all = ints_filled(ties->arena, count, 0), *alone = ints_filled(ties->arena, count, 0);
	int *elsewhere = ints_filled(ties->arena, count, 0);

	for (int s = 0; s < count; s++) {
		struct ints hosts = lists_get(&cabling->hosts, s);
		int set = ties->rails->set_of[s];

		all[set] += hosts.count;
		for (int i = 0; i < hosts.count; i++) {
			struct ints choices = lists_get(ties->choices, hosts.at[i]);

			if (ints_find(choices, set) == NONE)
				elsewhere[set]++;
			else
				alone[set] += choices.count == 1;
		}
	}
	for (int set = 0; set < count; set++)
		ties->merits[MERIT_MAJORITY][set] =
			is_most(alone[set], all[set]) - is_most(elsewhere[set], all[set]);
}

static void raise_merit(struct ties *ties, enum merit merit, int s, int64_t value)
{
	int64_t *own = &ties->merits[merit][ties->rails->set_of[s]];

	*own = value > *own ? value : *own;
}

/* A set is as good as its best switch. */
static void rate_by_switches(struct ties *ties)
{
	const struct cabling *cabling = ties->folding->cabling;
	const struct graph *graph = cabling->graph;
	int *sizes = ints_filled(ties->arena, cabling->subnet_count, 0);

	for (int s = 0; s < cabling->switch_count; s++) {
		sizes[cabling->subnet_of[s]]++;
		ties->merits[MERIT_NARROW][s] = ties->rails->set_of[s] == s ? INT64_MIN : 0;
	}
	for (int s = 0; s < cabling->switch_count; s++) {
		struct ints links = lists_get(&cabling->links, cabling->node_of[s]);
		int uplinks = lists_get(&ties->folding->peers, s).count;
		int64_t hosts = lists_get(&cabling->hosts, s).count;

		raise_merit(ties, MERIT_MAJOR, s, !ties->rails->minor[s]);
		raise_merit(ties, MERIT_UPLINKED, s, uplinks > 0);
		raise_merit(ties, MERIT_NARROW, s,
			    (uplinks - UPLINKS_PER_HOST * hosts) * (1 << SMOOTHING_ROUNDS));
		raise_merit(ties, MERIT_SUBNET, s, sizes[cabling->subnet_of[s]]);
		for (int i = 0; i < links.count; i++) {
			const struct link *link = &graph->links.at[links.at[i]];

			if (graph->nodes.at[link_far(link, cabling->node_of[s]).node].host != NONE)
				raise_merit(ties, MERIT_GBPS, s,
					    (int64_t)fmin(tags_real(link->tags, "gbps"), INT_MAX));
		}
	}
}

/*
 * Where two networks divide the hosts differently, all must follow the same one, even those on the
 * last, half-empty switch of the other. Taking its competitors' mean from each set's merit, again
 * and again, leaves the difference between the networks. Whole numbers add up alike in any order.
 */
static void smooth(struct ties *ties, int64_t *merit)
{
	int count = ties->folding->cabling->switch_count;
	int64_t *sums = arena_alloc(ties->arena, count, sizeof *sums);
	int *terms = ints_filled(ties->arena, count, 0);

	for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
		for (int host = 0; host < ties->choices->count; host++) {
			struct ints sets = lists_get(ties->choices, host);
			int64_t all = 0;

			for (int i = 0; i < sets.count; i++)
				all += merit[sets.at[i]];
			for (int i = 0; sets.count > 1 && i < sets.count; i++) {
				sums[sets.at[i]] += (all - merit[sets.at[i]]) / (sets.count - 1);
				terms[sets.at[i]]++;
			}
		}
		for (int set = 0; set < count; set++) {
			if (terms[set] > 0)
				merit[set] = (merit[set] - sums[set] / terms[set]) / 2;
			sums[set] = terms[set] = 0;
		}
	}
}

/* Like strcmp. Between two leaves with hosts of their own, a cable is wrong, and devices tell
 * which. */
static int compare_sets(const struct ties *ties, int a, int b)
{
	for (enum merit merit = 0; merit < MERIT_COUNT; merit++) {
		if (merit == MERIT_NARROW && ties->folding->ties_by_device &&
		    ties->merits[MERIT_MAJORITY][a] > 0)
			break;
		if (ties->merits[merit][a] != ties->merits[merit][b])
			return ties->merits[merit][a] < ties->merits[merit][b] ? -1 : 1;
	}
	return 0;
}

struct lists break_ties(struct arena *arena, const struct folding *folding,
			const struct rails *rails, const struct lists *choices)
{
	struct ties ties = {arena, folding, rails, choices};
	struct entries kept = {0};
	bool any = false;

	for (int host = 0; host < choices->count; host++)
		any |= lists_get(choices, host).count > 1;
	if (!any)
		return *choices;
	for (enum merit merit = 0; merit < MERIT_COUNT; merit++)
		ties.merits[merit] =
			arena_alloc(arena, folding->cabling->switch_count, sizeof(int64_t));
	rate_by_hosts(&ties);
	rate_by_switches(&ties);
	smooth(&ties, ties.merits[MERIT_NARROW]);
	for (int host = 0; host < choices->count; host++) {
		struct ints sets = lists_get(choices, host);
		int best = 0;

		for (int i = 1; i < sets.count; i++)
			if (compare_sets(&ties, sets.at[i], sets.at[best]) > 0)
				best = i;
		for (int i = 0; i < sets.count; i++)
			if (compare_sets(&ties, sets.at[i], sets.at[best]) == 0)
				entries_add(arena, &kept, host, sets.at[i]);
	}
	return entries_group(arena, choices->count, &kept);
}
