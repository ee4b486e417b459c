/* Looking past the regions of a folded graph. */
#include "fold/mesh.h"

bool is_mesh_region(const struct tree *tree, int virtual)
{
	return virtual != NONE && tree->parent[virtual] != NONE && tree->level[virtual] > 0 &&
	       tags_have(tree->graph->virtuals.at[virtual].tags, "shape", "region");
}

int *parents_above_regions(struct arena *arena, const struct tree *tree)
{
	int *above = ints_filled(arena, tree->order.count, NONE);

	for (int i = tree->order.count - 1; i >= 0; i--) {
		int v = tree->order.at[i], parent = tree->parent[v];

		above[v] = is_mesh_region(tree, parent) ? above[parent] : parent;
	}
	return above;
}
