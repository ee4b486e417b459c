/* add_parents(): sets take the switches that they hang from, and get a parent. */
#include <limits.h>

#include "fold/step.h"

/* The round of a set that waits for all others. */
enum { LAST_ROUND = INT_MAX - 1 };

struct round {
	const struct step *step;
	const int *round_of; /* by set */
	int number;
	int *taker; /* by local switch: the set that takes it, or NONE */
	int *pods;  /* disjoint sets of tops: those that will share a parent */
};

/* Where a pod's cables end. */
struct spread {
	int all, kept, lost; /* `kept` end in the pod; `lost` at free switches that others took */
	bool takes;
	struct lead lead; /* among the other pods */
};

static bool takes_part(const struct round *round, int top)
{
	return round->round_of[round->step->set_of[top]] <= round->number;
}

/* Hosts that are too few to tell a leaf from an upper switch that has some. */
static bool has_few_hosts(const struct step *step, int set)
{
	return top_group(step, set)->height == 0 &&
	       2 * step->set_hosts[set] <= step->fabric->typical_leaf;
}

/*
 * The lowest go first, so that none takes a switch that is another's way up. Leaves with few hosts
 * wait while others have yet to meet, since they may number out to be what those hang from.
 */
static int *plan_rounds(const struct step *step)
{
	int *round_of = ints_filled(step->arena, step->tops.count, 0), large = 0;

	for (int top = 0; top < step->tops.count; top++)
		large += !has_few_hosts(step, step->set_of[top]);
	for (int top = 0; top < step->tops.count; top++) {
		int set = step->set_of[top];

		round_of[top] = large > 1 && has_few_hosts(step, set)
					? LAST_ROUND
					: top_group(step, set)->height;
	}
	return round_of;
}

/* The set with most hosts below a free switch. One cable of a large set is a stray. */
static int choose_taker(const struct round *round, int s, struct tally *hosts, struct tally *tops)
{
	const struct step *step = round->step;
	struct ints bundles = lists_get(&step->to_switch, s);
	int taker = NONE;

	tally_clear(hosts);
	tally_clear(tops);
	for (int i = 0; i < bundles.count; i++) {
		int top = step->bundles[bundles.at[i]].top;
		int set = takes_part(round, top) ? step->set_of[top] : NONE;

		tally_add(hosts, set, top_group(step, top)->hosts);
		tally_add(tops, set, 1);
	}
	for (int i = 0; i < hosts->ids.count; i++) {
		int set = hosts->ids.at[i];

		if (tops->sum[set] == 1 && lists_get(&step->sets, set).count > 2)
			continue;
		if (taker == NONE || hosts->sum[set] > hosts->sum[taker])
			taker = set;
	}
	return taker;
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
			bool is_free = step->top_of[bundle->to] == NONE;
			int taker = is_free ? round->taker[bundle->to] : step->top_of[bundle->to];

			spread.all += bundle->cables;
			if (taker == NONE)
				continue;
			taker = sets_find(round->pods, taker);
			if (taker == pod.at[0]) {
				spread.kept += bundle->cables;
				spread.takes |= is_free;
			} else {
				spread.lost += is_free ? bundle->cables : 0;
				tally_add(others, taker, bundle->cables);
			}
		}
	}
	spread.lead = tally_lead(others);
	return spread;
}

static struct lists list_pods(const struct round *round)
{
	int count = round->step->tops.count;

	for (int top = 0; top < count; top++)
		round->pods[top] = sets_find(round->pods, top);
	return lists_group(round->step->arena, count, round->pods, NULL, count);
}

/* It has lost a third of its cables to others, or a tenth that is too many for strays. */
static bool overlaps_others(struct spread spread)
{
	enum { MOST_STRAYS = 7 };

	return spread.takes && (spread.lost > MOST_STRAYS ? 10 : 3) * spread.lost >= spread.all;
}

/*
 * A pod joins the one that clearly holds what it hangs from. So does one whose switches
 * overlap with others', as on a director with irregular uplinks: a border there would be invented.
 * One that takes nothing and favours none is above them all, and stays out.
 */
static bool join_pods(const struct round *round, struct tally *others)
{
	struct lists pods = list_pods(round);
	int *partner = ints_filled(round->step->arena, pods.count, NONE);
	bool joined = false;

	for (int pod = 0; pod < pods.count; pod++) {
		struct spread spread = measure(round, lists_get(&pods, pod), others);

		if (is_decisive(spread.lead, spread.all) || overlaps_others(spread))
			partner[pod] = spread.lead.id;
	}
	for (int pod = 0; pod < pods.count; pod++)
		joined |= partner[pod] != NONE && sets_join(round->pods, pod, partner[pod]);
	return joined;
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

static bool make_parents(const struct round *round, struct tally *others)
{
	const struct step *step = round->step;
	struct folding *folding = step->folding;
	struct lists pods = list_pods(round);
	int *parent_of = ints_filled(step->arena, pods.count, NONE), before = folding->count;

	for (int pod = 0; pod < pods.count; pod++) {
		struct ints members = lists_get(&pods, pod);
		struct spread spread = measure(round, members, others);

		if (spread.takes || (spread.kept > 0 && 3 * spread.kept >= spread.all))
			parent_of[pod] = make_parent(step, members);
	}
	for (int s = 0; s < step->fabric->switches.count; s++)
		if (round->taker[s] != NONE)
			*step_owner(step, s) = parent_of[round->pods[round->taker[s]]];
	return folding->count > before;
}

static bool try_round(struct round *round)
{
	const struct step *step = round->step;
	int count = step->tops.count;
	struct tally one = tally_create(step->arena, count),
		     other = tally_create(step->arena, count);

	for (int top = 0; top < count; top++)
		round->pods[top] = step->set_of[top];
	for (int s = 0; s < step->fabric->switches.count; s++)
		round->taker[s] =
			step->top_of[s] == NONE ? choose_taker(round, s, &one, &other) : NONE;
	while (join_pods(round, &one))
		continue;
	return make_parents(round, &one);
}

bool add_parents(const struct step *step)
{
	struct round round = {step, plan_rounds(step), NONE,
			      ints_filled(step->arena, step->fabric->switches.count, NONE),
			      ints_filled(step->arena, step->tops.count, 0)};

	for (;;) {
		int next = INT_MAX;

		for (int top = 0; top < step->tops.count; top++)
			if (round.round_of[top] > round.number)
				next = min_int(next, round.round_of[top]);
		if (next == INT_MAX)
			return false;
		round.number = next;
		if (try_round(&round))
			return true;
	}
}
