/* The first step of a fold: which leaf each host is on. */
#include "fold/private.h"

#include "base/parse.h"
#include "base/tally.h"

/* By host: the sets of rails that have most of its cables, ascending. */
static struct lists list_choices(struct arena *arena, const struct cabling *cabling,
				 const struct rails *rails)
{
	struct tally cables = tally_create(arena, cabling->switch_count);
	struct entries entries = {0};

	for (int host = 0; host < cabling->plugs.count; host++) {
		struct ints plugs = lists_get(&cabling->plugs, host);

		tally_clear(&cables);
		for (int i = 0; i < plugs.count; i++)
			tally_add(&cables, rails->set_of[plugs.at[i]], 1);
		for (int i = 0, most = tally_lead(&cables).sum; i < cables.ids.count; i++)
			if (cables.sum[cables.ids.at[i]] == most)
				entries_add(arena, &entries, host, cables.ids.at[i]);
	}

	struct lists choices = entries_group(arena, cabling->plugs.count, &entries);

	lists_sort_unique(&choices);
	return choices;
}

static int add_leaf(struct folding *folding, enum origin origin, int host, int set)
{
	int leaf = folding_add_group(folding, origin);

	folding->groups[leaf].first_host = host;
	folding->groups[leaf].first_switch = set;
	folding->leaf_count++;
	return leaf;
}

/* A host with several best sets counts for each, so that they are folded as leaves. */
static void add_leaves(struct folding *folding, const struct rails *rails, const struct lists *best)
{
	int *owner = folding->owner;

	for (int host = 0; host < best->count; host++) {
		for (int i = best->start[host]; i < best->start[host + 1]; i++) {
			int set = best->values[i];

			if (owner[set] == NONE)
				owner[set] = add_leaf(folding, ORIGIN_LEAF, host, set);
			folding->groups[owner[set]].hosts++;
			folding->leaf_of[host] = owner[set];
		}
	}
	for (int s = 0; s < folding->cabling->switch_count; s++)
		owner[s] = owner[rails->set_of[s]];
}

static int by_list(const void *lists, int a, int b)
{
	return ints_compare(lists_get(lists, a), lists_get(lists, b));
}

/* Hosts with the same several best sets get a leaf between those. */
static void add_leaves_between(struct folding *folding, const struct lists *best)
{
	struct ints tied = {0};
	struct entries sides = {0};
	int leaf = NONE;

	for (int host = 0; host < best->count; host++)
		if (lists_get(best, host).count > 1)
			ints_add(folding->arena, &tied, host);
	ints_sort(tied.at, tied.count, by_list, best);
	for (int i = 0; i < tied.count; i++) {
		struct ints sets = lists_get(best, tied.at[i]);

		if (i == 0 || by_list(best, tied.at[i - 1], tied.at[i]) != 0) {
			leaf = add_leaf(folding, ORIGIN_BETWEEN, tied.at[i], sets.at[0]);
			for (int k = 0; k < sets.count; k++)
				entries_add(folding->arena, &sides, leaf,
					    folding->owner[sets.at[k]]);
		}
		folding->leaf_of[tied.at[i]] = leaf;
		folding->groups[leaf].hosts++;
	}
	folding->between = entries_group(folding->arena, folding->leaf_count, &sides);
}

/*
 * A leaf's rails join their subnets. So does a host that could go to either of two planes, where
 * such hosts went to both: they can all reach each other.
 */
static void find_fabrics(struct arena *arena, struct folding *folding, const struct rails *rails,
			 const struct lists *choices, const struct lists *best)
{
	const int *subnet_of = folding->cabling->subnet_of;
	int count = folding->cabling->subnet_count;
	int *fabrics = folding->fabric_of = ints_sequence(folding->arena, count);
	int *last = ints_filled(arena, count, NONE); /* by plane: a position in `choices` */
	bool *chosen = arena_alloc(arena, count, sizeof *chosen);

	for (int s = 0; s < folding->cabling->switch_count; s++)
		if (folding->owner[s] != NONE)
			sets_join(fabrics, subnet_of[s], subnet_of[rails->set_of[s]]);
	for (int host = 0; host < best->count; host++)
		for (int i = best->start[host]; i < best->start[host + 1]; i++)
			chosen[sets_find(fabrics, subnet_of[best->values[i]])] |=
				lists_get(choices, host).count > 1;
	for (int subnet = 0; subnet < count; subnet++)
		chosen[subnet] = chosen[sets_find(fabrics, subnet)];
	for (int host = 0; host < choices->count; host++) {
		for (int i = choices->start[host]; i < choices->start[host + 1]; i++) {
			int subnet = subnet_of[choices->values[i]];
			int *other = &last[sets_find(rails->planes, subnet)];

			if (!chosen[subnet])
				continue;
			if (*other >= choices->start[host])
				sets_join(fabrics, subnet, subnet_of[choices->values[*other]]);
			*other = i;
		}
	}
}

/* The leaf that has the switch at the far end of an adapter's link, or NONE. */
static int leaf_at(const struct folding *folding, int adapter, int link)
{
	const struct cabling *cabling = folding->cabling;
	int far = cabling->switch_of[link_far(&cabling->graph->links.at[link], adapter).node];

	return far == NONE ? NONE : folding->owner[far];
}

static void follow_first_device(struct folding *folding, int host, struct ints sets)
{
	const struct cabling *cabling = folding->cabling;
	struct ints adapters = lists_get(&cabling->adapters, host);
	const char *first = NULL;

	for (int i = 0; i < adapters.count; i++) {
		struct ints links = lists_get(&cabling->links, adapters.at[i]);
		const char *device =
			tags_get_or(cabling->graph->nodes.at[adapters.at[i]].tags, "dev", "");

		for (int k = 0; k < links.count; k++) {
			int leaf = leaf_at(folding, adapters.at[i], links.at[k]);

			if (leaf != NONE &&
			    ints_find(sets, folding->groups[leaf].first_switch) != NONE &&
			    (!first || natural_compare(device, first) < 0)) {
				first = device;
				folding->leaf_of[host] = leaf;
			}
		}
	}
}

/* A device such as mlx5_9 that leaves its host's leaf on most hosts is a storage rail. */
static void find_storage_rails(struct arena *arena, struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	const struct entities *nodes = &cabling->graph->nodes;
	struct names devices = {.arena = arena};
	int *device_of = ints_filled(arena, nodes->count, NONE);
	int *staying = ints_filled(arena, nodes->count, 0); /* by device; less those that leave */

	for (int node = 0; node < nodes->count; node++) {
		int host = nodes->at[node].host;

		if (host == NONE || lists_get(&cabling->plugs, host).count < 2 ||
		    folding->groups[folding->leaf_of[host]].origin == ORIGIN_BETWEEN)
			continue;

		const char *device = tags_get(nodes->at[node].tags, "dev");
		struct ints links = lists_get(&cabling->links, node);

		if (!device)
			continue;
		device_of[node] = names_add(&devices, device);
		for (int i = 0; i < links.count; i++)
			staying[device_of[node]] +=
				leaf_at(folding, node, links.at[i]) == folding->leaf_of[host] ? 1
											      : -1;
	}
	folding->on_storage_rail = arena_alloc(folding->arena, nodes->count, sizeof(bool));
	for (int node = 0; node < nodes->count; node++)
		folding->on_storage_rail[node] =
			device_of[node] != NONE && staying[device_of[node]] < 0;
}

void folding_find_leaves(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	struct arena scratch = {0};
	struct rails rails = find_rails(&scratch, folding);
	struct lists choices = list_choices(&scratch, cabling, &rails);
	struct lists best = break_ties(&scratch, folding, &rails, &choices);

	folding->leaf_of = ints_filled(folding->arena, best.count, NONE);
	folding->owner = ints_filled(folding->arena, cabling->switch_count, NONE);
	add_leaves(folding, &rails, &best);
	if (!folding->ties_by_device)
		add_leaves_between(folding, &best);
	for (int host = 0; folding->ties_by_device && host < best.count; host++)
		if (lists_get(&best, host).count > 1)
			follow_first_device(folding, host, lists_get(&best, host));
	find_fabrics(&scratch, folding, &rails, &choices, &best);
	find_storage_rails(&scratch, folding);
	arena_free(&scratch);
}
