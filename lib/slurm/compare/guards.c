#include "slurm/compare/guards.h"

#include "base/hostlist.h"
#include "slurm/match.h"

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

bool guard_leaves(const struct topology *old, const struct topology *new, int percent,
		  struct report *report)
{
	struct strings steady = {0}, disturbed = {0};

	sort_by_mates(old, new, &steady, &disturbed);

	int total = steady.count + disturbed.count;

	return 100 * disturbed.count <= percent * total ||
	       report_error(report,
			    "%d of %d nodes would get other leaf-mates, more than the %d%% of "
			    "--max-change: %.200s",
			    disturbed.count, total, percent,
			    hostlist_brief(report->arena, disturbed));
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
