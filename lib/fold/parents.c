/* climb_one_level(): families take the switches that they hang from, and get a parent. */
#include <limits.h>

#include "fold/survey.h"

/* The turn of a family that waits for all others. */
enum { LAST_TURN = INT_MAX - 1 };

struct round {
	const struct survey *survey;
	const int *turn_of; /* by family */
	int turn;
	int *winner; /* by local switch: the family that takes it, or NONE */
	int *clans;  /* disjoint sets of tops: families that will share a parent */
};

/* Where a clan's cables end. */
struct spread {
	int all, kept, lost; /* `kept` end in the clan; `lost` at free switches that others took */
	bool won;
	struct lead lead; /* among the other clans */
};

static bool acts(const struct round *round, int top)
{
	return round->turn_of[round->survey->family_of[top]] <= round->turn;
}

/* Hosts that are too few to tell a leaf from an upper switch that has some. */
static bool is_slight(const struct survey *survey, int family)
{
	return survey_group(survey, family)->height == 0 &&
	       2 * survey->family_hosts[family] <= survey->fabric->typical_leaf;
}

/*
 * The lowest go first, so that none climbs down into another's way up. The slight wait while
 * others have yet to meet, since they may turn out to be what those hang from.
 */
static int *plan_turns(const struct survey *survey)
{
	int *turn_of = ints_filled(survey->arena, survey->tops.count, 0), weighty = 0;

	for (int top = 0; top < survey->tops.count; top++)
		weighty += !is_slight(survey, survey->family_of[top]);
	for (int top = 0; top < survey->tops.count; top++) {
		int family = survey->family_of[top];

		turn_of[top] = weighty > 1 && is_slight(survey, family)
				       ? LAST_TURN
				       : survey_group(survey, family)->height;
	}
	return turn_of;
}

/* The family with most hosts below a free switch. One cable of a large family is a stray. */
static int choose_winner(const struct round *round, int s, struct tally *hosts, struct tally *tops)
{
	const struct survey *survey = round->survey;
	struct ints reaches = lists_get(&survey->to_switch, s);
	int winner = NONE;

	tally_clear(hosts);
	tally_clear(tops);
	for (int i = 0; i < reaches.count; i++) {
		int top = survey->reaches[reaches.at[i]].top;
		int family = acts(round, top) ? survey->family_of[top] : NONE;

		tally_add(hosts, family, survey_group(survey, top)->hosts);
		tally_add(tops, family, 1);
	}
	for (int i = 0; i < hosts->ids.count; i++) {
		int family = hosts->ids.at[i];

		if (tops->sum[family] == 1 && lists_get(&survey->families, family).count > 2)
			continue;
		if (winner == NONE || hosts->sum[family] > hosts->sum[winner])
			winner = family;
	}
	return winner;
}

static struct spread measure(const struct round *round, struct ints clan, struct tally *others)
{
	const struct survey *survey = round->survey;
	struct spread spread = {0};

	tally_clear(others);
	for (int i = 0; i < clan.count; i++) {
		struct ints reaches = lists_get(&survey->from_top, clan.at[i]);

		for (int k = 0; acts(round, clan.at[i]) && k < reaches.count; k++) {
			const struct reach *reach = &survey->reaches[reaches.at[k]];
			bool is_free = survey->top_of[reach->to] == NONE;
			int taker = is_free ? round->winner[reach->to] : survey->top_of[reach->to];

			spread.all += reach->cables;
			if (taker == NONE)
				continue;
			taker = sets_find(round->clans, taker);
			if (taker == clan.at[0]) {
				spread.kept += reach->cables;
				spread.won |= is_free;
			} else {
				spread.lost += is_free ? reach->cables : 0;
				tally_add(others, taker, reach->cables);
			}
		}
	}
	spread.lead = tally_lead(others);
	return spread;
}

static struct lists list_clans(const struct round *round)
{
	int count = round->survey->tops.count;

	for (int top = 0; top < count; top++)
		round->clans[top] = sets_find(round->clans, top);
	return lists_group(round->survey->arena, count, round->clans, NULL, count);
}

/* It has lost a third of its cables to others, or a tenth that is too many for strays. */
static bool is_tangled(struct spread spread)
{
	enum { MOST_STRAYS = 7 };

	return spread.won && (spread.lost > MOST_STRAYS ? 10 : 3) * spread.lost >= spread.all;
}

/*
 * A clan joins the one that clearly holds what it hangs from. So does one whose switches are
 * tangled with others', as on a director with irregular uplinks: a border there would be invented.
 * One that wins nothing and favours none is above them all, and stays out.
 */
static bool join_clans(const struct round *round, struct tally *others)
{
	struct lists clans = list_clans(round);
	int *partner = ints_filled(round->survey->arena, clans.count, NONE);
	bool joined = false;

	for (int clan = 0; clan < clans.count; clan++) {
		struct spread spread = measure(round, lists_get(&clans, clan), others);

		if (is_decisive(spread.lead, spread.all) || is_tangled(spread))
			partner[clan] = spread.lead.id;
	}
	for (int clan = 0; clan < clans.count; clan++)
		joined |= partner[clan] != NONE && sets_join(round->clans, clan, partner[clan]);
	return joined;
}

static int make_parent(const struct survey *survey, struct ints clan)
{
	struct folding *folding = survey->folding;
	struct lists parts = split_irregular(survey, clan);
	int parent = folding_add_group(folding, ORIGIN_SIBLINGS);

	for (int i = 0; i < clan.count; i++)
		folding->groups[parent].height =
			max_int(folding->groups[parent].height,
				survey_group(survey, clan.at[i])->height + 1);
	for (int p = 0; p < parts.count; p++) {
		struct ints part = lists_get(&parts, p);
		int adopter = part.count > 1 ? folding_add_group(folding, ORIGIN_NEAR) : parent;

		for (int i = 0; i < part.count; i++)
			folding_adopt(folding, adopter, survey->tops.at[part.at[i]]);
		if (adopter != parent)
			folding_adopt(folding, parent, adopter);
	}
	return parent;
}

static bool make_parents(const struct round *round, struct tally *others)
{
	const struct survey *survey = round->survey;
	struct folding *folding = survey->folding;
	struct lists clans = list_clans(round);
	int *parent_of = ints_filled(survey->arena, clans.count, NONE), before = folding->count;

	for (int clan = 0; clan < clans.count; clan++) {
		struct ints members = lists_get(&clans, clan);
		struct spread spread = measure(round, members, others);

		if (spread.won || (spread.kept > 0 && 3 * spread.kept >= spread.all))
			parent_of[clan] = make_parent(survey, members);
	}
	for (int s = 0; s < survey->fabric->switches.count; s++)
		if (round->winner[s] != NONE)
			*survey_owner(survey, s) = parent_of[round->clans[round->winner[s]]];
	return folding->count > before;
}

static bool play_turn(struct round *round)
{
	const struct survey *survey = round->survey;
	int count = survey->tops.count;
	struct tally one = tally_create(survey->arena, count),
		     other = tally_create(survey->arena, count);

	for (int top = 0; top < count; top++)
		round->clans[top] = survey->family_of[top];
	for (int s = 0; s < survey->fabric->switches.count; s++)
		round->winner[s] =
			survey->top_of[s] == NONE ? choose_winner(round, s, &one, &other) : NONE;
	while (join_clans(round, &one))
		continue;
	return make_parents(round, &one);
}

bool climb_one_level(const struct survey *survey)
{
	struct round round = {survey, plan_turns(survey), NONE,
			      ints_filled(survey->arena, survey->fabric->switches.count, NONE),
			      ints_filled(survey->arena, survey->tops.count, 0)};

	for (;;) {
		int next = INT_MAX;

		for (int top = 0; top < survey->tops.count; top++)
			if (round.turn_of[top] > round.turn)
				next = min_int(next, round.turn_of[top]);
		if (next == INT_MAX)
			return false;
		round.turn = next;
		if (play_turn(&round))
			return true;
	}
}
