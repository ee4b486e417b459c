#include "fold/step.h"

static int by_first_host(const void *groups, int a, int b)
{
	const struct fold_group *at = groups;

	return at[a].first_host - at[b].first_host;
}

static void find_tops(struct step *step)
{
	const struct fabric *fabric = step->fabric;
	const struct folding *folding = step->folding;

	for (int i = 0; i < fabric->leaves.count; i++)
		if (folding->groups[fabric->leaves.at[i]].origin != ORIGIN_ON_SPINE)
			ints_add(step->arena, &step->tops,
				 folding_root(folding, fabric->leaves.at[i]));
	ints_sort_unique(&step->tops);
	ints_sort(step->tops.at, step->tops.count, by_first_host, folding->groups);

	for (int top = 0; top < step->tops.count; top++)
		fabric->top_number[step->tops.at[top]] = top;
	step->top_of = ints_filled(step->arena, fabric->switches.count, NONE);
	for (int s = 0; s < fabric->switches.count; s++) {
		int root = folding_root(folding, *step_owner(step, s));

		if (root != NONE)
			step->top_of[s] = fabric->top_number[root];
	}
}

static struct ints peers_of(const struct step *step, int s)
{
	return lists_get(&step->folding->peers, step->fabric->switches.at[s]);
}

/*
 * Free switches that lead to one top alone are below or beside it: leaves whose hosts are off,
 * storage leaves, a dark pod. Left free, they would look like what it hangs from.
 */
static void absorb_dead_ends(struct step *step)
{
	const struct fabric *fabric = step->fabric;
	int count = fabric->switches.count;
	int *regions = ints_sequence(step->arena, count);
	int *entrance = ints_filled(step->arena, count, NONE); /* by region: a held switch */
	bool *leads_on = arena_alloc(step->arena, count, sizeof *leads_on);

	for (int pass = 0; pass < 2; pass++) {
		for (int s = 0; s < count; s++) {
			struct ints peers = peers_of(step, s);

			for (int i = 0; step->top_of[s] == NONE && i < peers.count; i++) {
				int peer = fabric->local[peers.at[i]],
				    region = sets_find(regions, s);

				if (step->top_of[peer] == NONE)
					sets_join(regions, s, peer);
				else if (pass == 1 && entrance[region] == NONE)
					entrance[region] = peer;
				else if (pass == 1)
					leads_on[region] |= step->top_of[entrance[region]] !=
							    step->top_of[peer];
			}
		}
	}
	for (int s = 0; s < count; s++) {
		int region = sets_find(regions, s);

		if (entrance[region] == NONE || leads_on[region])
			continue;
		step->top_of[s] = step->top_of[entrance[region]];
		*step_owner(step, s) = step->tops.at[step->top_of[s]];
		step->folding->dead_end[fabric->switches.at[s]] = fabric->leaf_on[s] == NONE;
	}
}

static void find_bundles(struct step *step)
{
	struct arena *arena = step->arena;
	int switch_count = step->fabric->switches.count;
	struct lists held = lists_group(arena, step->tops.count, step->top_of, NULL, switch_count);
	struct tally cables = tally_create(arena, switch_count);
	struct ints from = {0}, to = {0};

	step->cables = ints_filled(arena, step->tops.count, 0);
	for (int top = 0; top < step->tops.count; top++) {
		for (int i = held.start[top]; i < held.start[top + 1]; i++) {
			struct ints peers = peers_of(step, held.values[i]);

			for (int k = 0; k < peers.count; k++) {
				int peer = step->fabric->local[peers.at[k]];

				tally_add(&cables, step->top_of[peer] == top ? NONE : peer, 1);
			}
		}
		step->bundles =
			arena_grow(arena, step->bundles, (size_t)from.count + cables.ids.count,
				   sizeof *step->bundles);
		for (int i = 0; i < cables.ids.count; i++) {
			int s = cables.ids.at[i];

			step->bundles[from.count] = (struct bundle){top, s, cables.sum[s]};
			step->cables[top] += cables.sum[s];
			ints_add(arena, &from, top);
			ints_add(arena, &to, s);
		}
		tally_clear(&cables);
	}
	step->from_top = lists_group(arena, step->tops.count, from.at, NULL, from.count);
	step->to_switch = lists_group(arena, switch_count, to.at, NULL, to.count);
}

/* For each earlier top: the cables of `top`, and its own, that end in common or at each other. */
static void count_common(const struct step *step, int top, struct tally *ours, struct tally *theirs)
{
	struct ints bundles = lists_get(&step->from_top, top);

	tally_clear(ours);
	tally_clear(theirs);
	for (int i = 0; i < bundles.count; i++) {
		const struct bundle *own = &step->bundles[bundles.at[i]];
		struct ints others = lists_get(&step->to_switch, own->to);
		int holder = step->top_of[own->to];

		tally_add(ours, holder < top ? holder : NONE, own->cables);
		tally_add(theirs, holder < top ? holder : NONE, own->cables);
		for (int k = 0; step->bundles[others.at[k]].top < top; k++) {
			const struct bundle *other = &step->bundles[others.at[k]];

			tally_add(ours, other->top, own->cables);
			tally_add(theirs, other->top, other->cables);
		}
	}
}

/* A sibling shares most of `all` of a top's cables, or of `seen` if it has a silent switch. */
struct comparable {
	int all, seen;
	bool has_silent;
};

/*
 * A silent switch shows only its cables to switches that answered. It may also hide a top's whole
 * plane, so one plane's cables are enough; and between pods, any cable is.
 */
static void allow_for_silence(const struct step *step, int top, struct comparable *cables,
			      struct tally *planes)
{
	const struct folding *folding = step->folding;
	struct ints bundles = lists_get(&step->from_top, top);

	tally_clear(planes);
	for (int i = 0; i < bundles.count; i++) {
		const struct bundle *bundle = &step->bundles[bundles.at[i]];
		int s = step->fabric->switches.at[bundle->to];

		tally_add(planes, folding->cabling->subnet_of[s], 1);
		if (!folding->is_silent[s] && top_group(step, top)->height == 0)
			cables->seen += bundle->cables;
	}
	cables->all /= max_int(planes->ids.count, 1);
	cables->seen /= max_int(planes->ids.count, 1);
}

static struct comparable *count_comparable(const struct step *step)
{
	struct fabric *fabric = step->fabric;
	struct comparable *cables = arena_alloc(step->arena, step->tops.count, sizeof *cables);
	bool any_silent = false;

	for (int s = 0; s < fabric->switches.count; s++) {
		bool is_silent = step->folding->is_silent[fabric->switches.at[s]];

		any_silent |= is_silent;
		if (is_silent && step->top_of[s] != NONE)
			cables[step->top_of[s]].has_silent = true;
	}
	for (int top = 0; top < step->tops.count; top++) {
		cables[top].all = step->cables[top];
		if (any_silent)
			allow_for_silence(step, top, &cables[top], &fabric->by_subnet);
	}
	return cables;
}

static bool shares_most(int shared, struct comparable own, struct comparable other)
{
	return is_most(shared, other.has_silent ? own.seen : own.all);
}

static void find_siblings(struct step *step)
{
	struct arena *arena = step->arena;
	int count = step->tops.count, *sets = ints_sequence(arena, count);
	struct tally ours = tally_create(arena, count), theirs = tally_create(arena, count);
	const struct comparable *cables = count_comparable(step);

	for (int top = 0; top < count; top++) {
		count_common(step, top, &ours, &theirs);
		for (int i = 0; i < ours.ids.count; i++) {
			int other = ours.ids.at[i];

			if (top_group(step, top)->height == top_group(step, other)->height &&
			    shares_most(ours.sum[other], cables[top], cables[other]) &&
			    shares_most(theirs.sum[other], cables[other], cables[top]))
				sets_join(sets, top, other);
		}
	}
	step->set_of = sets;
	step->set_hosts = ints_filled(arena, count, 0);
	for (int top = 0; top < count; top++) {
		const struct fold_group *group = top_group(step, top);
		int set = sets[top] = sets_find(sets, top);

		step->set_hosts[set] += group->hosts;
	}
	step->sets = lists_group(arena, count, sets, NULL, count);
}

static void find_outward_bundles(struct step *step)
{
	int count = step->from_top.start[step->tops.count];
	int *set = ints_filled(step->arena, count, NONE);

	for (int i = 0; i < count; i++) {
		int own = step->set_of[step->bundles[i].top];
		int holder = step->top_of[step->bundles[i].to];

		if (holder == NONE || step->set_of[holder] != own)
			set[i] = own;
	}
	step->from_set = lists_group(step->arena, step->tops.count, set, NULL, count);
}

struct step step_create(struct arena *arena, struct fabric *fabric)
{
	struct step step = {.arena = arena, .fabric = fabric, .folding = fabric->folding};

	find_tops(&step);
	absorb_dead_ends(&step);
	find_bundles(&step);
	find_siblings(&step);
	find_outward_bundles(&step);
	return step;
}
