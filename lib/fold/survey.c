#include "fold/survey.h"

static int by_first_host(const void *groups, int a, int b)
{
	const struct group *at = groups;

	return at[a].first_host - at[b].first_host;
}

static void find_tops(struct survey *survey)
{
	const struct fabric *fabric = survey->fabric;
	const struct folding *folding = survey->folding;

	for (int i = 0; i < fabric->leaves.count; i++)
		if (folding->groups[fabric->leaves.at[i]].origin != ORIGIN_ON_SPINE)
			ints_add(survey->arena, &survey->tops,
				 folding_root(folding, fabric->leaves.at[i]));
	ints_sort_unique(&survey->tops);
	ints_sort(survey->tops.at, survey->tops.count, by_first_host, folding->groups);

	for (int top = 0; top < survey->tops.count; top++)
		fabric->top_number[survey->tops.at[top]] = top;
	survey->top_of = ints_filled(survey->arena, fabric->switches.count, NONE);
	for (int s = 0; s < fabric->switches.count; s++) {
		int root = folding_root(folding, *survey_owner(survey, s));

		if (root != NONE)
			survey->top_of[s] = fabric->top_number[root];
	}
}

static struct ints peers_of(const struct survey *survey, int s)
{
	return lists_get(&survey->folding->peers, survey->fabric->switches.at[s]);
}

/*
 * Free switches that lead to one top alone are below or beside it: leaves whose hosts are off,
 * storage leaves, a dark pod. Left free, they would look like what it hangs from.
 */
static void absorb_dead_ends(struct survey *survey)
{
	const struct fabric *fabric = survey->fabric;
	int count = fabric->switches.count;
	int *regions = ints_sequence(survey->arena, count);
	int *entrance = ints_filled(survey->arena, count, NONE); /* by region: a held switch */
	bool *leads_on = arena_alloc(survey->arena, count, sizeof *leads_on);

	for (int pass = 0; pass < 2; pass++) {
		for (int s = 0; s < count; s++) {
			struct ints peers = peers_of(survey, s);

			for (int i = 0; survey->top_of[s] == NONE && i < peers.count; i++) {
				int peer = fabric->local[peers.at[i]],
				    region = sets_find(regions, s);

				if (survey->top_of[peer] == NONE)
					sets_join(regions, s, peer);
				else if (pass == 1 && entrance[region] == NONE)
					entrance[region] = peer;
				else if (pass == 1)
					leads_on[region] |= survey->top_of[entrance[region]] !=
							    survey->top_of[peer];
			}
		}
	}
	for (int s = 0; s < count; s++) {
		int region = sets_find(regions, s);

		if (entrance[region] == NONE || leads_on[region])
			continue;
		survey->top_of[s] = survey->top_of[entrance[region]];
		*survey_owner(survey, s) = survey->tops.at[survey->top_of[s]];
		survey->folding->dead_end[fabric->switches.at[s]] = fabric->rider[s] == NONE;
	}
}

static void find_reaches(struct survey *survey)
{
	struct arena *arena = survey->arena;
	int switch_count = survey->fabric->switches.count;
	struct lists held =
		lists_group(arena, survey->tops.count, survey->top_of, NULL, switch_count);
	struct tally cables = tally_create(arena, switch_count);
	struct ints from = {0}, to = {0};

	survey->cables = ints_filled(arena, survey->tops.count, 0);
	for (int top = 0; top < survey->tops.count; top++) {
		for (int i = held.start[top]; i < held.start[top + 1]; i++) {
			struct ints peers = peers_of(survey, held.values[i]);

			for (int k = 0; k < peers.count; k++) {
				int peer = survey->fabric->local[peers.at[k]];

				tally_add(&cables, survey->top_of[peer] == top ? NONE : peer, 1);
			}
		}
		survey->reaches =
			arena_grow(arena, survey->reaches, (size_t)from.count + cables.ids.count,
				   sizeof *survey->reaches);
		for (int i = 0; i < cables.ids.count; i++) {
			int s = cables.ids.at[i];

			survey->reaches[from.count] = (struct reach){top, s, cables.sum[s]};
			survey->cables[top] += cables.sum[s];
			ints_add(arena, &from, top);
			ints_add(arena, &to, s);
		}
		tally_clear(&cables);
	}
	survey->from_top = lists_group(arena, survey->tops.count, from.at, NULL, from.count);
	survey->to_switch = lists_group(arena, switch_count, to.at, NULL, to.count);
}

/* For each earlier top: the cables of `top`, and its own, that end in common or at each other. */
static void count_common(const struct survey *survey, int top, struct tally *ours,
			 struct tally *theirs)
{
	struct ints reaches = lists_get(&survey->from_top, top);

	tally_clear(ours);
	tally_clear(theirs);
	for (int i = 0; i < reaches.count; i++) {
		const struct reach *own = &survey->reaches[reaches.at[i]];
		struct ints others = lists_get(&survey->to_switch, own->to);
		int holder = survey->top_of[own->to];

		tally_add(ours, holder < top ? holder : NONE, own->cables);
		tally_add(theirs, holder < top ? holder : NONE, own->cables);
		for (int k = 0; survey->reaches[others.at[k]].top < top; k++) {
			const struct reach *other = &survey->reaches[others.at[k]];

			tally_add(ours, other->top, own->cables);
			tally_add(theirs, other->top, other->cables);
		}
	}
}

static void find_families(struct survey *survey)
{
	struct arena *arena = survey->arena;
	int count = survey->tops.count, *sets = ints_sequence(arena, count);
	struct tally ours = tally_create(arena, count), theirs = tally_create(arena, count);

	for (int top = 0; top < count; top++) {
		count_common(survey, top, &ours, &theirs);
		for (int i = 0; i < ours.ids.count; i++) {
			int other = ours.ids.at[i];

			if (survey_group(survey, top)->height ==
				    survey_group(survey, other)->height &&
			    2 * ours.sum[other] > survey->cables[top] &&
			    2 * theirs.sum[other] > survey->cables[other])
				sets_join(sets, top, other);
		}
	}
	survey->family_of = sets;
	survey->family_hosts = ints_filled(arena, count, 0);
	for (int top = 0; top < count; top++) {
		const struct group *group = survey_group(survey, top);
		int family = sets[top] = sets_find(sets, top);

		survey->family_hosts[family] += group->hosts;
	}
	survey->families = lists_group(arena, count, sets, NULL, count);
}

static void find_outward_reaches(struct survey *survey)
{
	int count = survey->from_top.start[survey->tops.count];
	int *family = ints_filled(survey->arena, count, NONE);

	for (int i = 0; i < count; i++) {
		int own = survey->family_of[survey->reaches[i].top];
		int holder = survey->top_of[survey->reaches[i].to];

		if (holder == NONE || survey->family_of[holder] != own)
			family[i] = own;
	}
	survey->from_family = lists_group(survey->arena, survey->tops.count, family, NULL, count);
}

struct survey survey_create(struct arena *arena, struct fabric *fabric)
{
	struct survey survey = {.arena = arena, .fabric = fabric, .folding = fabric->folding};

	find_tops(&survey);
	absorb_dead_ends(&survey);
	find_reaches(&survey);
	find_families(&survey);
	find_outward_reaches(&survey);
	return survey;
}
