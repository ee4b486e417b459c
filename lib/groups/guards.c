#include "groups/guards.h"

#include "base/hostlist.h"
#include "groups/match.h"

/* Sorts the nodes that have a place in both by whether they keep most of their leaf-mates. */
static void sort_by_mates(const struct topology *old, const struct topology *new,
			  struct strings *steady, struct strings *disturbed)
{
	const struct match *match = match_topologies(new->arena, old, new);

	for (int n = 0; n < new->node_count; n++) {
		int was = match->was[n], now = new->nodes[n].leaf;

		if (topology_is_place(old, was) && topology_is_place(new, now))
			strings_add(new->arena,
				    match_became(match, was, now) && match_is_close(match, was)
					    ? steady
					    : disturbed,
				    new->nodes[n].name);
	}
}

/* Such as " (such as cn02 from leaf1 to leaf2)"; or "" where no leaf's name tells the move. */
static const char *example_move(const struct topology *old, const struct topology *new,
				struct strings nodes)
{
	for (int i = 0; i < nodes.count; i++) {
		const char *node = nodes.at[i];
		const char *from = old->groups[old->nodes[topology_find_node(old, node)].leaf].name;
		const char *to = new->groups[new->nodes[topology_find_node(new, node)].leaf].name;

		if (from && to && strcmp(from, to) != 0)
			return arena_printf(new->arena, " (such as %.80s from %.80s to %.80s)",
					    node, from, to);
	}
	return "";
}

static bool are_few(const struct topology *old, const struct topology *new,
		    struct strings disturbed, int total, int percent, struct report *report)
{
	return 100L * disturbed.count <= (long)percent * total ||
	       report_error(
		       report,
		       "%d of %d nodes would move%s, more than the %d%% of --max-change: %.200s",
		       disturbed.count, total, example_move(old, new, disturbed), percent,
		       hostlist_brief(report->arena, disturbed));
}

bool guard_leaves(const struct topology *old, const struct topology *new, int percent,
		  struct report *report)
{
	struct strings steady = {0}, disturbed = {0};

	sort_by_mates(old, new, &steady, &disturbed);
	return are_few(old, new, disturbed, steady.count + disturbed.count, percent, report);
}

/* Blocks that trade nodes form a set. New blocks are numbered first, and then the old ones. */
bool guard_domains(const struct topology *old, const struct topology *new, int percent,
		   struct report *report)
{
	struct arena *arena = new->arena;
	int count = new->group_count + old->group_count;
	int *sets = ints_sequence(arena, count), *sizes = ints_filled(arena, count, 0);
	int full = old->block_sizes.count > 0 ? old->block_sizes.at[0] : 0;
	struct strings steady = {0}, disturbed = {0}, strayed = {0};

	for (int n = 0; n < new->node_count; n++) {
		int was = topology_find_node(old, new->nodes[n].name);

		if (was != NONE && old->nodes[was].leaf != NONE && new->nodes[n].leaf != NONE)
			sets_join(sets, new->nodes[n].leaf,
				  new->group_count + old->nodes[was].leaf);
	}
	for (int g = 0; g < old->group_count; g++) {
		full = max_int(full, lists_get(&old->members, g).count);
		sizes[sets_find(sets, new->group_count + g)] += lists_get(&old->members, g).count;
	}
	sort_by_mates(old, new, &steady, &disturbed);
	for (int i = 0; i < disturbed.count; i++) {
		int leaf = new->nodes[topology_find_node(new, disturbed.at[i])].leaf;

		if (sizes[sets_find(sets, leaf)] > full)
			strings_add(arena, &strayed, disturbed.at[i]);
	}
	return are_few(old, new, strayed, steady.count + disturbed.count, percent, report);
}

static int *depths(const struct topology *topology)
{
	int *depth = ints_filled(topology->arena, topology->group_count, 0);

	for (int g = topology->group_count - 1; g >= 0; g--)
		if (topology->groups[g].parent != NONE)
			depth[g] = depth[topology->groups[g].parent] + 1;
	return depth;
}

bool guard_shape(struct topology *old, struct topology *new, struct report *report)
{
	struct strings steady = {0}, disturbed = {0};

	sort_by_mates(old, new, &steady, &disturbed);
	topology_keep_nodes(old, steady);
	topology_keep_nodes(new, steady);

	const struct match *match = match_topologies(new->arena, old, new);
	const int *old_depth = depths(old), *new_depth = depths(new);

	for (int g = old->group_count - 1; g >= 0; g--) {
		const struct group *group = &old->groups[g];

		if (group->parent == NONE && match->overlap[g] < match->old.shared[g])
			return report_error(
				report,
				"the tree would be split: no switch would join all that "
				"is under %.80s",
				group->name);
		if (!match_is_close(match, g))
			return report_error(report,
					    "the tree would be flattened or regrouped: no switch "
					    "would be like %.80s",
					    group->name);
		if (group->level == 0 && new_depth[match->old.partner[g]] < old_depth[g])
			return report_error(report,
					    "the tree would be flattened: %.80s would lose a level "
					    "above it",
					    group->name);
	}
	return true;
}

/* The first group with shared nodes that the other side lacks, or NULL. */
static const char *first_unmatched(const struct match_side *side)
{
	for (int g = 0; g < side->topology->group_count; g++)
		if (side->shared[g] > 0 && side->same[g] == NONE)
			return side->topology->groups[g].name;
	return NULL;
}

bool guard_groups(const struct topology *old, const struct topology *new, struct report *report)
{
	const struct match *match = match_topologies(new->arena, old, new);
	const char *lost = first_unmatched(&match->old), *gained = first_unmatched(&match->new);

	if (lost)
		return report_error(report, "the nodes under %.80s would be regrouped", lost);
	return !gained || report_error(report, "nodes would be regrouped under %.80s", gained);
}

static int root_of(const struct topology *topology, int group)
{
	while (topology->groups[group].parent != NONE)
		group = topology->groups[group].parent;
	return group;
}

bool guard_islands(const struct topology *old, const struct topology *new, struct report *report)
{
	const struct match *match = match_topologies(new->arena, old, new);
	struct strings *islands = arena_alloc(new->arena, new->group_count, sizeof *islands);

	for (int g = 0;
	     g < old->group_count && old->kind == TOPOLOGY_TREE && new->kind == TOPOLOGY_TREE; g++)
		if (old->groups[g].parent == NONE && match->closest[g] != NONE)
			strings_add(new->arena, &islands[root_of(new, match->closest[g])],
				    old->groups[g].name);
	for (int g = 0; g < new->group_count; g++)
		if (islands[g].count > 1)
			return report_error(report,
					    "joined the islands %.200s under %.80s, so one job may "
					    "now span them",
					    hostlist_brief(report->arena, islands[g]),
					    new->groups[g].name);
	return true;
}
