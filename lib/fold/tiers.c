/* folding_find_tiers() */
#include "base/tally.h"
#include "fold/private.h"

/* With fewer cables into one pod, a switch that has one into another may well be a core. */
enum { LEAST_UPLINKS = 3 };

/* The pod that has all cables but one of a switch that was taken for a core, or NONE. */
static int find_pod(const struct folding *folding, int s, struct tally *cables)
{
	struct ints peers = lists_get(&folding->peers, s);

	tally_clear(cables);
	for (int i = 0; i < peers.count; i++)
		if (folding->tier[peers.at[i]] == 1)
			tally_add(cables, folding->owner[peers.at[i]], 1);

	struct lead lead = tally_lead(cables);
	bool fits = lead.sum >= LEAST_UPLINKS && lead.sum == peers.count - 1 &&
		    !folding->groups[lead.id].dropped &&
		    lists_get(&folding->cabling->hosts, s).count == 0;

	return fits ? lead.id : NONE;
}

/* An empty leaf with a stray uplink joins two pods, as a core does, but unlike most cores. */
static void demote_false_cores(struct folding *folding)
{
	int count = folding->cabling->switch_count;
	int *pod = ints_filled(folding->arena, count, NONE);
	int *sound = ints_filled(folding->arena, folding->count, 0); /* less those in doubt */
	struct tally cables = tally_create(folding->arena, folding->count);

	for (int s = 0; s < count; s++) {
		if (folding->tier[s] != 2 || folding->owner[s] == NONE)
			continue;
		pod[s] = find_pod(folding, s, &cables);
		sound[folding->owner[s]] += pod[s] == NONE ? 1 : -1;
	}
	for (int s = 0; s < count; s++) {
		if (pod[s] == NONE || sound[folding->owner[s]] <= 0)
			continue;
		folding->owner[s] = pod[s];
		folding->tier[s] = NONE;
		folding->dead_end[s] = true;
	}
}

/* Where all hosts are on the same rails, the spines lead to no other host, but join the rails. */
static bool joins_rails(const struct folding *folding, int s)
{
	struct ints neighbours = lists_get(&folding->cabling->neighbours, s);
	int rails = 0;

	for (int i = 0; i < neighbours.count; i++)
		rails += folding->tier[neighbours.at[i]] == 0;
	return rails > 1;
}

/*
 * Over two leaves or pods, an upper switch that loses one of them still has half the cables of the
 * others. Returns the tier of those, or NONE.
 */
static int tier_of_half(const struct folding *folding, int s)
{
	const struct cabling *cabling = folding->cabling;
	struct ints neighbours = lists_get(&cabling->neighbours, s);
	int cables = lists_get(&folding->peers, s).count;
	int adapters = lists_get(&cabling->links, cabling->node_of[s]).count - cables;

	/* One adapter may be its aggregation node. */
	if (neighbours.count != 1 || folding->tier[neighbours.at[0]] == NONE || adapters > 1)
		return NONE;

	struct ints others = lists_get(&cabling->neighbours, neighbours.at[0]);
	int above = folding->tier[neighbours.at[0]] + 1;

	for (int i = 0; i < others.count; i++)
		if (folding->tier[others.at[i]] == above &&
		    lists_get(&cabling->neighbours, others.at[i]).count == 2 &&
		    lists_get(&folding->peers, others.at[i]).count == 2 * cables)
			return above;
	return NONE;
}

/* Any other dead end is taken to lie below what it hangs from, as far down as the leaves. */
static void place_dead_ends(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	struct ints queue = {0};

	for (int s = 0; s < cabling->switch_count; s++)
		if (folding->dead_end[s] && joins_rails(folding, s))
			folding->tier[s] = 1;
	for (int s = 0; s < cabling->switch_count; s++) {
		if (folding->dead_end[s] && folding->tier[s] == NONE)
			folding->tier[s] = tier_of_half(folding, s);
		if (folding->tier[s] != NONE)
			ints_add(folding->arena, &queue, s);
	}
	for (int next = 0; next < queue.count; next++) {
		struct ints neighbours = lists_get(&cabling->neighbours, queue.at[next]);

		for (int i = 0; i < neighbours.count; i++) {
			int s = neighbours.at[i];

			if (!folding->dead_end[s] || folding->tier[s] != NONE)
				continue;
			folding->tier[s] = max_int(folding->tier[queue.at[next]] - 1, 0);
			ints_add(folding->arena, &queue, s);
		}
	}
}

static bool has_adapter(const struct cabling *cabling, int s)
{
	const struct graph *graph = cabling->graph;
	struct ints links = lists_get(&cabling->links, cabling->node_of[s]);

	for (int i = 0; i < links.count; i++)
		if (is_nameless_adapter(&graph->nodes.at[link_far(&graph->links.at[links.at[i]],
								  cabling->node_of[s])
								 .node]))
			return true;
	return false;
}

/* Where no adapter has a host's name, nothing was folded, so tiers count up from the adapters. */
static void place_unnamed_subnets(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	bool *named = arena_alloc(folding->arena, cabling->subnet_count, sizeof *named);
	struct ints queue = {0};

	for (int s = 0; s < cabling->switch_count; s++)
		named[cabling->subnet_of[s]] |= lists_get(&cabling->hosts, s).count > 0;
	for (int s = 0; s < cabling->switch_count; s++) {
		if (named[cabling->subnet_of[s]] || !has_adapter(cabling, s))
			continue;
		folding->tier[s] = 0;
		ints_add(folding->arena, &queue, s);
	}
	for (int next = 0; next < queue.count; next++) {
		struct ints neighbours = lists_get(&cabling->neighbours, queue.at[next]);

		for (int i = 0; i < neighbours.count; i++) {
			if (folding->tier[neighbours.at[i]] != NONE)
				continue;
			folding->tier[neighbours.at[i]] = folding->tier[queue.at[next]] + 1;
			ints_add(folding->arena, &queue, neighbours.at[i]);
		}
	}
}

/* A switch that leads to hosts is as high as the group that took it. */
void folding_find_tiers(struct folding *folding)
{
	folding->tier = ints_filled(folding->arena, folding->cabling->switch_count, NONE);
	for (int s = 0; s < folding->cabling->switch_count; s++) {
		int holder = folding_holder(folding, s);

		if (holder != NONE && folding->groups[holder].origin != ORIGIN_CONNECTED)
			folding->tier[s] = folding->groups[holder].height;
	}
	demote_false_cores(folding);
	place_dead_ends(folding);
	place_unnamed_subnets(folding);
}
