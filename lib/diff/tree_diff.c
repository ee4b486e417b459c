#include "diff/tree_diff.h"

#include "base/guid_map.h"
#include "base/hostlist.h"

/*
 * A tree as sets of hosts. A set is known by the sum of its hosts' hashes, so the empty one by 0.
 */
struct groups {
	const struct tree *tree;
	uint64_t *set;		/* by virtual switch */
	struct guid_map lowest; /* by set: the lowest virtual switch that holds just that */
};

/* Returns the hosts of `tree` that `other` lacks, and adds the rest to `common`. */
static struct strings lone_hosts(const struct tree *tree, const struct tree *other,
				 struct names *common)
{
	struct strings lone = {0};

	for (int host = 0; host < tree->graph->hosts.count; host++) {
		const char *name = tree->graph->hosts.at[host].name;
		int twin = entities_find(&other->graph->hosts, name);

		if (tree->leaf_of[host] == NONE)
			continue;
		if (twin == NONE || other->leaf_of[twin] == NONE)
			strings_add(common->arena, &lone, name);
		else
			names_add(common, name);
	}
	return lone;
}

static struct groups find_groups(struct arena *arena, const struct tree *tree,
				 const struct names *common)
{
	struct groups groups = {
		tree, arena_alloc(arena, tree->order.count, sizeof(uint64_t)), {arena}};

	for (int i = 0; i < tree->order.count; i++) {
		int v = tree->order.at[i];
		struct ints hosts = lists_get(&tree->hosts, v),
			    children = lists_get(&tree->children, v);

		for (int k = 0; k < hosts.count; k++) {
			int id = names_find(common, tree->graph->hosts.at[hosts.at[k]].name);

			groups.set[v] += id == NONE ? 0 : hash_number(id);
		}
		for (int k = 0; k < children.count; k++)
			groups.set[v] += groups.set[children.at[k]];
		guid_map_add(&groups.lowest, groups.set[v], v);
	}
	return groups;
}

/*
 * Notes the switches that `other` lacks. One with no hosts, or with those of its child, may only be
 * there for the hosts that came or went, and counts where none did.
 */
static void compare(struct arena *arena, struct tree_diff *diff, const struct groups *groups,
		    const struct groups *other, bool is_old)
{
	for (int v = 0; v < groups->tree->order.count; v++) {
		const char *name = groups->tree->graph->virtuals.at[v].name;
		int namesake = entities_find(&other->tree->graph->virtuals, name);
		uint64_t set = groups->set[v];
		bool is_hollow = set == 0 || guid_map_find(&groups->lowest, set) != v;

		if (namesake != NONE && other->set[namesake] == set)
			continue;
		if (is_hollow ? diff->lost.count + diff->gained.count == 0
			      : guid_map_find(&other->lowest, set) == NONE)
			strings_add(arena, &diff->regrouped, name);
		else if (!is_hollow && is_old)
			strings_add(arena, &diff->renamed, name);
	}
}

static void add_part(struct text *message, const char *verb, struct strings names)
{
	if (names.count > 0)
		text_printf(message, "%s %s %s",
			    message->length > 0 ? ";" : "Slurm's tree changes: it", verb,
			    hostlist_brief(message->arena, names));
}

struct tree_diff tree_diff(struct arena *arena, const struct tree *old, const struct tree *new)
{
	struct names common = {.arena = arena};
	struct tree_diff diff = {lone_hosts(old, new, &common), lone_hosts(new, old, &common)};
	struct groups before = find_groups(arena, old, &common),
		      after = find_groups(arena, new, &common);
	struct text message = {.arena = arena};

	compare(arena, &diff, &before, &after, true);
	compare(arena, &diff, &after, &before, false);
	strings_sort_unique(&diff.regrouped);
	add_part(&message, "loses", diff.lost);
	add_part(&message, "gains", diff.gained);
	add_part(&message, "regroups", diff.regrouped);
	add_part(&message, "renames", diff.renamed);
	diff.changes = message.length > 0;
	diff.message = diff.changes ? text_string(&message) : "Slurm's tree does not change";
	return diff;
}
