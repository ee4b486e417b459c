/* find_leaf_points(): the two longest axes of a grid span a plane, and the others number the
 * planes. */
#include "export/html.h"
#include "fold/mesh_grid.h"

static int longest_first(const void *context, int a, int b)
{
	const struct mesh_grid *grid = context;

	return grid->axes[b].size - grid->axes[a].size;
}

/* The leaf of which this switch is the first, if that is in a mesh; else NONE. */
static int mesh_leaf_of(const struct tree *tree, int node)
{
	int leaf = tree->owner_of[node];

	if (leaf == NONE || tree->level[leaf] > 0 || lists_get(&tree->switches, leaf).at[0] != node)
		return NONE;
	for (int v = leaf; v != NONE; v = tree->parent[v])
		if (tags_have(tree->graph->virtuals.at[v].tags, "shape", "mesh"))
			return leaf;
	return NONE;
}

static void add_subnet(struct arena *arena, struct entries *points, const struct tree *tree,
		       const struct cabling *cabling, struct ints switches)
{
	int *leaves = ints_filled(arena, switches.count, NONE), leaf_count = 0;

	for (int i = 0; i < switches.count; i++) {
		leaves[i] = mesh_leaf_of(tree, cabling->node_of[switches.at[i]]);
		leaf_count += leaves[i] != NONE;
	}
	if (leaf_count == 0)
		return;

	struct lists cables = cables_among(arena, cabling, switches);
	const struct mesh_grid *grid = mesh_grid_find(arena, &cables);

	if (!grid)
		return;

	int *axes = ints_sequence(arena, grid->axis_count);

	ints_sort(axes, grid->axis_count, longest_first, grid);
	for (int i = 0; i < switches.count; i++) {
		int plane = 0;

		if (leaves[i] == NONE)
			continue;
		for (int k = 2; k < grid->axis_count; k++)
			plane = plane * grid->axes[axes[k]].size + grid->axes[axes[k]].at[i];
		entries_add(arena, points, leaves[i], plane);
		entries_add(arena, points, leaves[i], grid->axes[axes[0]].at[i]);
		entries_add(arena, points, leaves[i], grid->axes[axes[1]].at[i]);
	}
}

struct lists find_leaf_points(struct arena *arena, const struct tree *tree,
			      const struct cabling *cabling)
{
	struct lists subnets = lists_group(arena, cabling->subnet_count, cabling->subnet_of, NULL,
					   cabling->switch_count);
	struct entries points = {0};

	for (int i = 0; i < subnets.count; i++)
		add_subnet(arena, &points, tree, cabling, lists_get(&subnets, i));
	return entries_group(arena, tree->graph->virtuals.count, &points);
}
