#include "lint/rail_patterns.h"

#include "base/guid_map.h"
#include "base/tally.h"

static void add_plugs(struct linter *linter, struct pattern *pattern, int *count, int adapter)
{
	const struct entity *node = &linter->graph->nodes.at[adapter];
	struct ints links = lists_get(&linter->cabling->links, adapter);
	const char *device = tags_get(node->tags, "dev");

	for (int i = 0; i < links.count; i++) {
		const struct link *link = &linter->graph->links.at[links.at[i]];
		int s = linter->cabling->switch_of[link_far(link, adapter).node];
		int port = link_near(link, adapter).port, rail = ints_find(pattern->switches, s);
		const char *role = device && port != 1
					   ? arena_printf(linter->arena, "%s port %d", device, port)
					   : device;

		if (s == NONE)
			continue;
		pattern->plugs = arena_grow(linter->arena, pattern->plugs, ++*count,
					    sizeof(struct rail_plug));
		pattern->plugs[*count - 1] =
			(struct rail_plug){node->host,
					   links.at[i],
					   adapter,
					   role ? names_add(&pattern->roles, role) : NONE,
					   rail == NONE || linter->folding->on_storage_rail[adapter]
						   ? pattern->switches.count
						   : rail,
					   NONE};
	}
}

/* Counts one more host with this key, and tells whether that has just made them most. */
static bool becomes_majority(const struct pattern *pattern, struct guid_map *ids, int *counts,
			     int high, int low)
{
	int id = guid_map_add(ids, (uint64_t)high << 32 | (uint64_t)low, (int)ids->count);

	return ++counts[id] == pattern->hosts.count / 2 + 1;
}

static void find_majorities(struct arena *arena, struct pattern *pattern)
{
	struct arena scratch = {0};
	int rails = pattern->switches.count + 1, count = pattern->first_plug[pattern->hosts.count];
	struct guid_map nth_cables = {.arena = &scratch}, placings = {.arena = &scratch};
	int *with_nth = ints_filled(&scratch, count, 0),
	    *with_placing = ints_filled(&scratch, count, 0);
	struct tally own = tally_create(&scratch, rails);

	pattern->cables = ints_filled(arena, rails, 0);
	pattern->rail_of_role = ints_filled(arena, pattern->roles.count, NONE);
	for (int h = 0; h < pattern->hosts.count; h++) {
		tally_clear(&own);
		for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
			const struct rail_plug *plug = &pattern->plugs[i];

			tally_add(&own, plug->rail, 1);
			if (becomes_majority(pattern, &nth_cables, with_nth, plug->rail,
					     own.sum[plug->rail])) {
				pattern->cables[plug->rail]++;
				pattern->total++;
			}
			if (plug->role != NONE && becomes_majority(pattern, &placings, with_placing,
								   plug->rail, plug->role))
				pattern->rail_of_role[plug->role] = plug->rail;
		}
	}
	arena_free(&scratch);
}

static void find_pattern(struct linter *linter, struct pattern *pattern)
{
	int count = 0;

	pattern->roles.arena = linter->arena;
	pattern->plugs = arena_grow(linter->arena, NULL, 0, sizeof(struct rail_plug));
	pattern->first_plug = ints_filled(linter->arena, pattern->hosts.count + 1, 0);
	for (int h = 0; h < pattern->hosts.count; h++) {
		struct ints adapters = lists_get(&linter->cabling->adapters, pattern->hosts.at[h]);

		for (int i = 0; i < adapters.count; i++)
			add_plugs(linter, pattern, &count, adapters.at[i]);
		pattern->first_plug[h + 1] = count;
	}
	find_majorities(linter->arena, pattern);
}

/* A service host among GPU hosts: it has at most half their adapters, and none of their devices. */
static bool is_another_kind(const struct pattern *pattern, int h)
{
	int count = pattern->first_plug[h + 1] - pattern->first_plug[h];

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
		if (pattern->plugs[i].role == NONE ||
		    pattern->rail_of_role[pattern->plugs[i].role] != NONE)
			return false;
	return pattern->total > 2 && 2 * count <= pattern->total;
}

bool follows_pattern(const struct pattern *pattern, int h)
{
	return pattern->first_plug[h + 1] - pattern->first_plug[h] <= MOST_RAILS &&
	       !is_another_kind(pattern, h);
}

/* The rail that a cable belongs on instead, or NONE. `own` counts its host's cables by rail. */
static int proper_rail(const struct pattern *pattern, const struct rail_plug *plug, const int *own)
{
	int outside = pattern->switches.count;
	int usual = plug->role == NONE ? NONE : pattern->rail_of_role[plug->role];

	if (usual == plug->rail || usual == outside)
		return NONE;
	if (usual != NONE)
		return plug->rail != outside || own[usual] < pattern->cables[usual] ? usual : NONE;
	/* With no device to go by: a cable too many in one place, and one too few in another. */
	for (int rail = 0; own[plug->rail] > pattern->cables[plug->rail] && rail < outside; rail++)
		if (own[rail] < pattern->cables[rail])
			return rail;
	return NONE;
}

static void find_misplaced(const struct linter *linter, struct pattern *pattern, int h)
{
	int own[MOST_RAILS + 1] = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
		own[pattern->plugs[i].rail]++;
	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
		struct rail_plug *plug = &pattern->plugs[i];

		if (!linter->folding->on_storage_rail[plug->adapter])
			plug->proper = proper_rail(pattern, plug, own);
		if (plug->proper == NONE)
			continue;
		own[plug->rail]--;
		own[plug->proper]++;
	}
}

struct pattern *find_patterns(struct linter *linter)
{
	const struct folding *folding = linter->folding;
	struct lists switches = folding_switches(folding), hosts = folding_hosts(folding);
	struct pattern *patterns =
		arena_alloc(linter->arena, folding->leaf_count, sizeof *patterns);

	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		struct pattern *pattern = &patterns[leaf];

		if (folding->groups[leaf].origin == ORIGIN_ON_SPINE ||
		    lists_get(&switches, leaf).count > MOST_RAILS)
			continue;
		*pattern = (struct pattern){lists_get(&hosts, leaf), lists_get(&switches, leaf)};
		find_pattern(linter, pattern);
		for (int h = 0; h < pattern->hosts.count; h++)
			if (follows_pattern(pattern, h))
				find_misplaced(linter, pattern, h);
	}
	return patterns;
}

struct strings usual_devices(struct arena *arena, const struct pattern *pattern, int rail, int h)
{
	bool *has = arena_alloc(arena, pattern->roles.count, sizeof *has);
	struct strings devices = {0};

	for (int i = h == NONE ? 0 : pattern->first_plug[h];
	     h != NONE && i < pattern->first_plug[h + 1]; i++)
		if (pattern->plugs[i].role != NONE)
			has[pattern->plugs[i].role] = true;
	for (int role = 0; role < pattern->roles.count; role++)
		if (!has[role] && pattern->rail_of_role[role] != NONE &&
		    (rail == NONE || pattern->rail_of_role[role] == rail))
			strings_add(arena, &devices, pattern->roles.at[role]);
	strings_sort_unique(&devices);
	return devices;
}
