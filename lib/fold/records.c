/* The records of a folded graph. */
#include "base/guid_map.h"
#include "fold/private.h"

struct trunk_sum {
	int cables;
	double gbps;
};

void remove_virtuals(struct graph *graph)
{
	graph->virtuals = (struct entities){.index.arena = graph->arena};
	graph->members.count = graph->trunks.count = 0;
}

static void add_trunks(struct graph *graph, const struct cabling *cabling, const int *virtual_of)
{
	struct arena scratch = {0};
	struct guid_map trunk_of = {.arena = &scratch};
	struct trunk_sum *sums = arena_alloc(&scratch, graph->links.count, sizeof *sums);

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];
		int a = cabling->switch_of[link->a.node], b = cabling->switch_of[link->b.node];

		if (a == NONE || b == NONE)
			continue;

		int low = min_int(virtual_of[a], virtual_of[b]),
		    high = max_int(virtual_of[a], virtual_of[b]);

		if (low == NONE || low == high)
			continue;

		int trunk = guid_map_add(&trunk_of, (uint64_t)low << 32 | (uint64_t)high,
					 graph->trunks.count);

		if (trunk == graph->trunks.count)
			graph_add_trunk(graph, low, high, NO_TAGS);
		sums[trunk].cables++;
		sums[trunk].gbps += tags_real(link->tags, "gbps");
	}
	for (int i = 0; i < graph->trunks.count; i++) {
		const char *tags = tags_set_int(graph->arena, NO_TAGS, "cables", sums[i].cables);

		if (sums[i].gbps > 0)
			tags = tags_set_real(graph->arena, tags, "gbps", sums[i].gbps);
		graph->trunks.at[i].tags = tags;
	}
	arena_free(&scratch);
}

void add_switch_members(struct graph *graph, const struct cabling *cabling, const int *virtual_of)
{
	for (int s = 0; s < cabling->switch_count; s++)
		if (virtual_of[s] != NONE)
			graph_add_member(graph, virtual_of[s], KIND_SWITCH, cabling->node_of[s],
					 NO_TAGS);
	add_trunks(graph, cabling, virtual_of);
}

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
