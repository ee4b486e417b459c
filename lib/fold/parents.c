/* add_parents(): sets take the switches that they hang from, and get a parent. */
#include <limits.h>

#include "fold/step.h"

struct round {
	const struct step *step;
	int height; /* the tops up to this one take part */
	struct lists
		takers; /* by local switch: the pods with the best right to it, if it is free */
	int *pods;	/* by top: the first of the tops that will share its parent */
};

/* Where a pod's cables end. */
struct spread {
	int all, kept, lost; /* `kept` end in the pod; `lost` at free switches that others took */
	bool takes;
	struct lead lead; /* among the other pods */
};

static bool takes_part(const struct round *round, int top)
{
	return top_group(round->step, top)->height <= round->height;
}

/* The sets with most hosts below each free switch. One cable of a large set is a stray. */
static struct lists list_takers(const struct round *round)
{
	const struct step *step = round->step;
	struct tally hosts = tally_create(step->arena, step->tops.count);
	struct tally tops = tally_create(step->arena, step->tops.count);
	struct entries takers = {0};

	for (int s = 0; s < step->fabric->switches.count; s++) {
		struct ints bundles = lists_get(&step->to_switch, s);

		tally_clear(&hosts);
		tally_clear(&tops);
		for (int i = 0; step->top_of[s] == NONE && i < bundles.count; i++) {
			int top = step->bundles[bundles.at[i]].top;
			int set = takes_part(round, top) ? step->set_of[top] : NONE;

			tally_add(&hosts, set, top_group(step, top)->hosts);
			tally_add(&tops, set, 1);
		}
		for (int i = 0; i < hosts.ids.count; i++) {
			int set = hosts.ids.at[i];

			if (tops.sum[set] == 1 && lists_get(&step->sets, set).count > 2)
				hosts.sum[set] = 0;
		}
		for (int i = 0, most = tally_lead(&hosts).sum; most > 0 && i < hosts.ids.count; i++)
			if (hosts.sum[hosts.ids.at[i]] == most)
				entries_add(step->arena, &takers, s, hosts.ids.at[i]);
	}
	return entries_group(step->arena, step->fabric->switches.count, &takers);
}

static struct spread measure(const struct round *round, struct ints pod, struct tally *others)
{
	const struct step *step = round->step;
	struct spread spread = {0};

	tally_clear(others);
	for (int i = 0; i < pod.count; i++) {
		struct ints bundles = lists_get(&step->from_top, pod.at[i]);

		for (int k = 0; takes_part(round, pod.at[i]) && k < bundles.count; k++) {
			const struct bundle *bundle = &step->bundles[bundles.at[k]];
			int holder = step->top_of[bundle->to];
			struct ints ends = holder == NONE ? lists_get(&round->takers, bundle->to)
							  : (struct ints){&round->pods[holder], 1};
			bool is_own = ints_find(ends, pod.at[0]) != NONE;

			spread.all += bundle->cables;
			spread.takes |= is_own && holder == NONE;
			spread.kept += is_own && ends.count == 1 ? bundle->cables : 0;
			spread.lost += holder == NONE && ends.count > is_own ? bundle->cables : 0;
			for (int e = 0; e < ends.count; e++)
				if (ends.at[e] != pod.at[0])
					tally_add(others, ends.at[e], bundle->cables);
		}
	}
	spread.lead = tally_lead(others);
	return spread;
}

/* Makes each taker the pod that it is in by now. */
static struct lists list_pods(struct round *round)
{
	int count = round->step->tops.count;

	for (int i = 0; i < round->takers.start[round->takers.count]; i++)
		round->takers.values[i] = round->pods[round->takers.values[i]];
	lists_sort_unique(&round->takers);
	return lists_group(round->step->arena, count, round->pods, NULL, count);
}

/* It has lost a substantial part of its cables to others, or a tenth that is too many for strays.
 */
static bool overlaps_others(struct spread spread)
{
	enum { MOST_STRAYS = 7, CABLES_PER_STRAY = 10 };

	return spread.takes &&
	       (is_substantial(spread.lost, spread.all) ||
		(spread.lost > MOST_STRAYS && CABLES_PER_STRAY * spread.lost >= spread.all));
}

/*
 * A pod joins the one that clearly holds what it hangs from. So does one whose switches
 * overlap with others', as on a director with irregular uplinks: a border there would be invented.
 * One that takes nothing and favours none is above them all, and stays out.
 */
static bool join_pods(struct round *round, struct tally *others)
{
	struct lists pods = list_pods(round);
	int *joined = ints_sequence(round->step->arena, pods.count);
	bool any = false;

	for (int pod = 0; pod < pods.count; pod++) {
		struct spread spread = measure(round, lists_get(&pods, pod), others);

		if (!is_decisive(spread.lead, spread.all) && !overlaps_others(spread))
			continue;
		for (int i = 0; i < others->ids.count; i++)
			if (others->sum[others->ids.at[i]] == spread.lead.sum)
				any |= sets_join(joined, pod, others->ids.at[i]);
	}
	for (int top = 0; top < pods.count; top++)
		round->pods[top] = sets_find(joined, round->pods[top]);
	return any;
}

static int make_parent(const struct step *step, struct ints pod)
{
	struct folding *folding = step->folding;
	struct lists parts = split_irregular(step, pod);
	int parent = folding_add_group(folding, ORIGIN_SIBLINGS);

	for (int i = 0; i < pod.count; i++)
		folding->groups[parent].height = max_int(folding->groups[parent].height,
							 top_group(step, pod.at[i])->height + 1);
	for (int p = 0; p < parts.count; p++) {
		struct ints part = lists_get(&parts, p);
		int adopter = part.count > 1 ? folding_add_group(folding, ORIGIN_NEAR) : parent;

		for (int i = 0; i < part.count; i++)
			folding_adopt(folding, adopter, step->tops.at[part.at[i]]);
		if (adopter != parent)
			folding_adopt(folding, parent, adopter);
	}
	return parent;
}

static bool make_parents(struct round *round, struct tally *others)
{
	const struct step *step = round->step;
	struct folding *folding = step->folding;
	struct lists pods = list_pods(round);
	int *parent_of = ints_filled(step->arena, pods.count, NONE), before = folding->count;

	for (int pod = 0; pod < pods.count; pod++) {
		struct ints members = lists_get(&pods, pod);
		struct spread spread = measure(round, members, others);

		if (spread.takes || is_substantial(spread.kept, spread.all))
			parent_of[pod] = make_parent(step, members);
	}
	for (int s = 0; s < step->fabric->switches.count; s++)
		if (lists_get(&round->takers, s).count == 1)
			*step_owner(step, s) = parent_of[lists_get(&round->takers, s).at[0]];
	return folding->count > before;
}

static bool try_round(struct round *round)
{
	const struct step *step = round->step;
	int count = step->tops.count;
	struct tally others = tally_create(step->arena, count);

	memcpy(round->pods, step->set_of, count * sizeof *round->pods);
	round->takers = list_takers(round);
	while (join_pods(round, &others))
		continue;
	return make_parents(round, &others);
}

/* The lowest go first, so that none takes a switch that is another's way up. */
bool add_parents(const struct step *step)
{
	struct round round = {step, NONE, .pods = ints_filled(step->arena, step->tops.count, 0)};

	for (;;) {
		int next = INT_MAX;

		for (int top = 0; top < step->tops.count; top++)
			if (!takes_part(&round, top))
				next = min_int(next, top_group(step, top)->height);
		if (next == INT_MAX)
			return false;
		round.height = next;
		if (try_round(&round))
			return true;
	}
}
