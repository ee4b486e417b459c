#include "lint/siblings.h"

#include "base/guid_map.h"
#include "fold/fold.h"

static void list_uplinks(struct uplinks *uplinks)
{
	struct linter *linter = uplinks->linter;
	const struct cabling *cabling = linter->cabling;
	const int *tier = linter->folding->tier;
	int count = linter->graph->links.count;
	int *lower = ints_filled(linter->arena, count, NONE),
	    *upper = ints_filled(linter->arena, count, NONE);

	for (int i = 0; i < count; i++) {
		int a = cabling->switch_of[linter->graph->links.at[i].a.node];
		int b = cabling->switch_of[linter->graph->links.at[i].b.node];

		if (linter->strays[i] || !(is_uplink(tier, a, b) || is_uplink(tier, b, a)))
			continue;
		lower[i] = tier[a] < tier[b] ? a : b;
		upper[i] = a + b - lower[i];
	}
	uplinks->lower = lower;
	uplinks->links = lists_group(linter->arena, cabling->switch_count, lower, NULL, count);

	struct lists peers = lists_group(linter->arena, cabling->switch_count, lower, upper, count);

	uplinks->below = lists_invert(linter->arena, &peers, cabling->switch_count);
	uplinks->peers = lists_invert(linter->arena, &uplinks->below, cabling->switch_count);
}

int find_pod(const struct uplinks *uplinks, int s)
{
	const struct folding *folding = uplinks->linter->folding;
	int group = folding->tier[s] == NONE ? NONE : folding_holder(folding, s);

	if (group == NONE || folding->tier[s] > 0)
		return group;
	if (count_uplinks(uplinks, s) == 0) /* chained off another leaf */
		return NONE;
	while (folding->groups[group].parent != NONE &&
	       (group < folding->leaf_count || folding->groups[group].origin == ORIGIN_CHAIN))
		group = folding->groups[group].parent;
	return group;
}

struct similar find_similar(struct uplinks *uplinks, int s)
{
	struct ints peers = lists_get(&uplinks->peers, s);
	struct similar similar = {0};

	tally_clear(&uplinks->own);
	tally_clear(&uplinks->shared);
	tally_clear(&uplinks->wanted);
	for (int i = 0; i < peers.count; i++)
		tally_add(&uplinks->own, peers.at[i], 1);
	for (int i = 0; i < uplinks->own.ids.count; i++) {
		struct ints below = lists_get(&uplinks->below, uplinks->own.ids.at[i]);

		for (int k = 0; k < below.count; k++)
			if (k == 0 || below.at[k] != below.at[k - 1])
				tally_add(&uplinks->shared, below.at[k], 1);
	}
	for (int i = 0; i < uplinks->shared.ids.count; i++) {
		int other = uplinks->shared.ids.at[i];
		struct ints theirs = lists_get(&uplinks->peers, other);

		if (ints_compare(theirs, peers) == 0)
			ints_add(uplinks->linter->arena, &similar.identical, other);
		if (2 * uplinks->shared.sum[other] <= uplinks->own.ids.count ||
		    theirs.count <= peers.count)
			continue;
		similar.better++;
		for (int k = 0; k < theirs.count; k++)
			tally_add(&uplinks->wanted, theirs.at[k], 1);
	}
	return similar;
}

/*
 * The sibling with most uplinks. But where most have none, or three are cabled exactly alike for
 * each that has more, they show the design, and the others are exceptions, such as a storage leaf.
 */
static int find_best(struct uplinks *uplinks, struct ints siblings)
{
	int best = siblings.at[0], usual = siblings.at[0], lead = 0, more = 0;

	for (int i = 0; i < siblings.count; i++) {
		int count = count_uplinks(uplinks, siblings.at[i]);

		best = count > count_uplinks(uplinks, best) ? siblings.at[i] : best;
		usual = lead == 0 ? siblings.at[i] : usual; /* Boyer and Moore's majority vote */
		lead += count == count_uplinks(uplinks, usual) ? 1 : -1;
	}
	for (int i = 0; i < siblings.count; i++)
		more += count_uplinks(uplinks, siblings.at[i]) > count_uplinks(uplinks, usual);
	if (more == 0 || (count_uplinks(uplinks, usual) == 0 && 2 * more < siblings.count))
		return usual;

	struct similar similar = find_similar(uplinks, usual);

	return similar.better >= more && similar.identical.count >= 3 * similar.better ? usual
										       : best;
}

static void group_siblings(struct uplinks *uplinks)
{
	const struct linter *linter = uplinks->linter;
	int count = linter->cabling->switch_count, *first = ints_sequence(linter->arena, count);
	struct guid_map firsts = {.arena = linter->arena};

	for (int s = 0; s < count; s++) {
		int pod = find_pod(uplinks, s);

		if (pod != NONE)
			first[s] = guid_map_add(&firsts,
						(uint64_t)pod << 37 |
							(uint64_t)linter->folding->tier[s] << 32 |
							(uint64_t)linter->cabling->subnet_of[s],
						s);
	}
	uplinks->siblings = lists_group(linter->arena, count, first, NULL, count);
	uplinks->best = ints_filled(linter->arena, count, NONE);
	for (int s = 0; s < count; s++)
		uplinks->best[s] = first[s] < s
					   ? uplinks->best[first[s]]
					   : find_best(uplinks, lists_get(&uplinks->siblings, s));
}

struct uplinks *find_siblings(struct linter *linter)
{
	struct arena *arena = linter->arena;
	int count = linter->cabling->switch_count;
	struct uplinks *uplinks = arena_alloc(arena, 1, sizeof *uplinks);

	uplinks->linter = linter;
	uplinks->shared = tally_create(arena, count);
	uplinks->wanted = tally_create(arena, count);
	uplinks->own = tally_create(arena, count);
	uplinks->hosts_below = arena_alloc(arena, count, sizeof *uplinks->hosts_below);
	list_uplinks(uplinks);
	group_siblings(uplinks);
	return uplinks;
}

void add_hosts_on(struct uplinks *uplinks, struct ints switches, struct ints *hosts)
{
	for (int i = 0; i < switches.count; i++) {
		struct ints own = lists_get(&uplinks->linter->cabling->hosts, switches.at[i]);

		for (int k = 0; k < own.count; k++)
			ints_add(uplinks->linter->arena, hosts, own.at[k]);
	}
	ints_sort_unique(hosts);
}

struct ints find_hosts_below(struct uplinks *uplinks, struct ints switches)
{
	struct tally *reached = &uplinks->shared;
	struct ints hosts = {0};

	if (switches.count == 1 && uplinks->hosts_below[switches.at[0]].at)
		return uplinks->hosts_below[switches.at[0]];
	tally_clear(reached);
	for (int i = 0; i < switches.count; i++)
		tally_add(reached, switches.at[i], 1);
	for (int i = 0; i < reached->ids.count; i++) {
		struct ints below = lists_get(&uplinks->below, reached->ids.at[i]);

		for (int k = 0; k < below.count; k++)
			tally_add(reached, below.at[k], 1);
	}
	add_hosts_on(uplinks, reached->ids, &hosts);
	if (switches.count == 1)
		uplinks->hosts_below[switches.at[0]] = hosts;
	return hosts;
}

void add_remaining(const struct uplinks *uplinks, struct ints switches, struct ints *links)
{
	for (int i = 0; i < switches.count; i++) {
		struct ints own = lists_get(&uplinks->links, switches.at[i]);

		for (int k = 0; k < own.count; k++)
			ints_add(uplinks->linter->arena, links, own.at[k]);
	}
}
