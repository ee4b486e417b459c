/* The second step of a fold: from the leaves up, until each fabric has one root. */
#include <stdint.h>

#include "fold/survey.h"

/* Real fabrics need under ten. The bound keeps a long chain of switches from taking long. */
enum { MOST_STEPS = 18 };

/* The lowest group of at least this height that a switch is in, or NONE. */
static int holder_at(const struct survey *survey, int s, int height)
{
	int group = *survey_owner(survey, s);

	while (group != NONE && survey->folding->groups[group].height < height)
		group = survey->folding->groups[group].parent;
	return group;
}

/* The lowest group higher than the family that clearly holds what it hangs from, or NONE. */
static int find_higher(const struct survey *survey, int family, struct tally *cables)
{
	struct ints reaches = lists_get(&survey->from_family, family);

	for (int height = survey_group(survey, family)->height + 1;; height++) {
		int all = 0;

		tally_clear(cables);
		for (int i = 0; i < reaches.count; i++) {
			const struct reach *reach = &survey->reaches[reaches.at[i]];

			all += reach->cables;
			tally_add(cables, holder_at(survey, reach->to, height), reach->cables);
		}

		struct lead lead = tally_lead(cables);

		if (lead.id == NONE || is_decisive(lead, all))
			return lead.id;
	}
}

/* Groups that come late to switches which a higher group has taken become its children. */
static bool join_higher_groups(const struct survey *survey)
{
	int *higher = ints_filled(survey->arena, survey->tops.count, NONE);
	bool joined = false;

	for (int family = 0; family < survey->tops.count; family++)
		higher[family] = find_higher(survey, family, &survey->fabric->by_group);
	for (int top = 0; top < survey->tops.count; top++) {
		int parent = higher[survey->family_of[top]];

		if (parent != NONE)
			folding_adopt(survey->folding, parent, survey->tops.at[top]);
		joined |= parent != NONE;
	}
	return joined;
}

/* Most tops, with most hosts, have no sibling and are cabled to each other: a ring or a torus. */
static bool is_mesh(const struct survey *survey)
{
	int tops = 0, hosts = 0; /* those that are, less those that are not */

	for (int top = 0; top < survey->tops.count; top++) {
		struct ints reaches = lists_get(&survey->from_top, top);
		int sideways = 0;

		for (int i = 0; i < reaches.count; i++)
			if (survey->top_of[survey->reaches[reaches.at[i]].to] != NONE)
				sideways += survey->reaches[reaches.at[i]].cables;

		bool alone = lists_get(&survey->families, survey->family_of[top]).count == 1;
		int sign = alone && 2 * sideways > survey->cables[top] ? 1 : -1;

		tops += sign;
		hosts += sign * survey_group(survey, top)->hosts;
	}
	return tops > 0 && hosts > 0;
}

/*
 * Whether a leaf's switch is really a spine: most of a family with far more hosts hangs from it,
 * and it has fewer hosts than cables to them, or under a third of what they have each.
 */
static bool is_upper_switch(const struct survey *survey, int s, struct tally *tops)
{
	struct ints reaches = lists_get(&survey->to_switch, s);
	int leaf = survey->top_of[s], own_hosts = survey_group(survey, leaf)->hosts;

	tally_clear(tops);
	for (int i = 0; i < reaches.count; i++)
		tally_add(tops, survey->family_of[survey->reaches[reaches.at[i]].top], 1);
	for (int k = 0; k < tops->ids.count; k++) {
		int family = tops->ids.at[k], hosts = survey->family_hosts[family], cables = 0;
		int members = lists_get(&survey->families, family).count;

		if (members < 2 || 2 * tops->sum[family] <= members ||
		    hosts < 2 * survey->family_hosts[survey->family_of[leaf]])
			continue;
		for (int i = 0; i < reaches.count; i++)
			if (survey->family_of[survey->reaches[reaches.at[i]].top] == family)
				cables += survey->reaches[reaches.at[i]].cables;
		if (own_hosts < cables || 3 * own_hosts <= hosts / members)
			return true;
	}
	return false;
}

/* Frees such switches. Their hosts ride along with whichever group takes them. */
static bool free_upper_switches(const struct survey *survey)
{
	struct fabric *fabric = survey->fabric;
	struct tally tops = tally_create(survey->arena, survey->tops.count);
	bool found = false;

	for (int s = 0; s < fabric->switches.count; s++) {
		int top = survey->top_of[s];

		if (top != NONE && survey_group(survey, top)->origin == ORIGIN_LEAF &&
		    is_upper_switch(survey, s, &tops)) {
			survey_group(survey, top)->origin = ORIGIN_ON_SPINE;
			found = true;
		}
	}
	for (int s = 0; s < fabric->switches.count; s++) {
		bool *dead_end = &survey->folding->dead_end[fabric->switches.at[s]];

		if (survey->top_of[s] == NONE ||
		    survey_group(survey, survey->top_of[s])->origin != ORIGIN_ON_SPINE)
			continue;
		fabric->rider[s] = *dead_end ? NONE : *survey_owner(survey, s);
		*survey_owner(survey, s) = NONE;
		*dead_end = false;
	}
	return found;
}

/* The one leaf that all of a family of leaves hangs from, or NONE. */
static int find_anchor(const struct survey *survey, int family)
{
	struct ints reaches = lists_get(&survey->from_family, family);
	int anchor = reaches.count > 0 ? survey->top_of[survey->reaches[reaches.at[0]].to] : NONE;

	for (int i = 0; i < reaches.count; i++)
		if (survey->top_of[survey->reaches[reaches.at[i]].to] != anchor)
			return NONE;
	if (anchor == NONE || survey_group(survey, family)->height > 0 ||
	    survey_group(survey, anchor)->height > 0)
		return NONE;
	return anchor;
}

/* Leaves chained off a leaf are nearer to it than to anything else. Together they act as a leaf. */
static bool join_chains(const struct survey *survey)
{
	struct folding *folding = survey->folding;
	int before = folding->count;

	for (int family = 0; family < survey->tops.count; family++) {
		struct ints members = lists_get(&survey->families, family);
		int anchor = find_anchor(survey, family);
		bool taken = false;

		for (int i = 0; i < members.count; i++)
			taken |= survey_group(survey, members.at[i])->parent != NONE;
		if (anchor == NONE || taken)
			continue;
		if (survey_group(survey, anchor)->parent == NONE)
			folding_adopt(folding, folding_add_group(folding, ORIGIN_CHAIN),
				      survey->tops.at[anchor]);
		for (int i = 0; i < members.count; i++)
			folding_adopt(folding, survey_group(survey, anchor)->parent,
				      survey->tops.at[members.at[i]]);
	}
	return folding->count > before;
}

/* Puts the remaining tops under one root for each set that cables connect. */
static void join_the_rest(const struct survey *survey)
{
	struct folding *folding = survey->folding;
	const struct fabric *fabric = survey->fabric;
	int count = survey->tops.count,
	    *sets = ints_sequence(survey->arena, count + fabric->switches.count);
	int *root_of = ints_filled(survey->arena, count, NONE);

	for (int s = 0; s < fabric->switches.count; s++) {
		struct ints peers = lists_get(&folding->peers, fabric->switches.at[s]);

		if (survey->top_of[s] != NONE)
			sets_join(sets, survey->top_of[s], count + s);
		for (int i = 0; i < peers.count; i++)
			sets_join(sets, count + s, count + fabric->local[peers.at[i]]);
	}
	for (int top = 0; top < count; top++) {
		int first = sets_find(sets, top);

		if (first == top)
			root_of[top] = folding_add_group(folding, ORIGIN_CONNECTED);
		folding_adopt(folding, root_of[first], survey->tops.at[top]);
	}
	for (int s = 0; s < fabric->switches.count; s++)
		if (survey->top_of[s] == NONE && sets_find(sets, count + s) < count)
			*survey_owner(survey, s) = root_of[sets_find(sets, count + s)];
}

/* Hosts on upper switches go under the lowest group that has all those switches. */
static void seat_riders(const struct fabric *fabric)
{
	struct folding *folding = fabric->folding;

	for (int s = 0; s < fabric->switches.count; s++) {
		int owner = folding->owner[fabric->switches.at[s]];

		if (fabric->rider[s] == NONE || owner == NONE)
			continue;

		int *parent = &folding->groups[fabric->rider[s]].parent;
		int meeting = folding_meet(folding, *parent, owner);

		if (*parent == NONE)
			*parent =
				owner < folding->leaf_count ? folding->groups[owner].parent : owner;
		else if (meeting != NONE)
			*parent = meeting;
	}
	for (int i = 0; i < fabric->leaves.count; i++)
		if (folding->groups[fabric->leaves.at[i]].origin == ORIGIN_ON_SPINE)
			folding_adopt(folding, folding->groups[fabric->leaves.at[i]].parent,
				      fabric->leaves.at[i]);
}

static bool take_step(const struct survey *survey)
{
	if (survey->tops.count < 2)
		return false;
	if (join_higher_groups(survey))
		return true;
	if (is_mesh(survey))
		return false;
	return free_upper_switches(survey) || join_chains(survey) || climb_one_level(survey);
}

static void climb_fabric(struct fabric *fabric)
{
	int64_t hosts = 0, squares = 0;

	for (int i = 0; i < fabric->leaves.count; i++) {
		int64_t size = fabric->folding->groups[fabric->leaves.at[i]].hosts;

		hosts += size;
		squares += size * size;
	}
	if (hosts == 0)
		return;
	fabric->typical_leaf = (int)(squares / hosts);
	for (int step = 0, going = true; going; step++) {
		struct arena scratch = {0};
		struct survey survey = survey_create(&scratch, fabric);

		going = step < MOST_STEPS && take_step(&survey);
		if (!going)
			join_the_rest(&survey);
		arena_free(&scratch);
	}
	seat_riders(fabric);
}

/* By switch: its fabric, known by a subnet. A leaf's rails join their subnets. */
static int *find_fabrics(struct arena *arena, const struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	int *sets = ints_sequence(arena, cabling->subnet_count);
	int *fabric_of = ints_filled(arena, cabling->switch_count, 0);

	for (int s = 0; s < cabling->switch_count; s++)
		if (folding->owner[s] != NONE)
			sets_join(sets, cabling->subnet_of[s],
				  cabling->subnet_of[folding->groups[folding->owner[s]]
							     .first_switch]);
	for (int s = 0; s < cabling->switch_count; s++)
		fabric_of[s] = sets_find(sets, cabling->subnet_of[s]);
	return fabric_of;
}

void folding_climb(struct folding *folding)
{
	struct arena scratch = {0};
	int switch_count = folding->cabling->switch_count, count = folding->cabling->subnet_count;
	int *fabric_of = find_fabrics(&scratch, folding),
	    *local = ints_filled(&scratch, switch_count, 0);
	int *fabric_of_leaf = ints_filled(&scratch, folding->leaf_count, 0);

	for (int leaf = 0; leaf < folding->leaf_count; leaf++)
		fabric_of_leaf[leaf] = fabric_of[folding->groups[leaf].first_switch];

	struct lists switches = lists_group(&scratch, count, fabric_of, NULL, switch_count);
	struct lists leaves =
		lists_group(&scratch, count, fabric_of_leaf, NULL, folding->leaf_count);
	/* A step adds at most one group a leaf. */
	int most_groups = (MOST_STEPS + 2) * folding->leaf_count;
	struct fabric fabric = {.folding = folding,
				.local = local,
				.top_number = ints_filled(&scratch, most_groups, 0),
				.by_group = tally_create(&scratch, most_groups)};

	for (int f = 0; f < count; f++) {
		fabric.switches = lists_get(&switches, f);
		fabric.leaves = lists_get(&leaves, f);
		fabric.rider = ints_filled(&scratch, fabric.switches.count, NONE);
		for (int s = 0; s < fabric.switches.count; s++)
			local[fabric.switches.at[s]] = s;
		climb_fabric(&fabric);
	}
	arena_free(&scratch);
}
