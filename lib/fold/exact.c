/* graph_fold_exact() */
#include "fold/private.h"

/* By switch: its neighbours, a host counting as one whichever of its adapters is cabled. */
static struct lists list_neighbours(struct arena *arena, const struct cabling *cabling)
{
	const struct graph *graph = cabling->graph;
	struct ints switches = {0}, neighbours = {0};

	for (int s = 0; s < cabling->switch_count; s++) {
		struct ints links = lists_get(&cabling->links, cabling->node_of[s]);

		for (int i = 0; i < links.count; i++) {
			int far = link_far(&graph->links.at[links.at[i]], cabling->node_of[s]).node;
			int host = graph->nodes.at[far].host;

			if (far == cabling->node_of[s] ||
			    is_aggregation_node(&graph->nodes.at[far]))
				continue;
			ints_add(arena, &switches, s);
			ints_add(arena, &neighbours,
				 host == NONE ? far : graph->nodes.count + host);
		}
	}

	struct lists lists = lists_group(arena, cabling->switch_count, switches.at, neighbours.at,
					 switches.count);

	lists_sort_unique(&lists);
	return lists;
}

static int by_neighbours(const void *lists, int a, int b)
{
	struct ints x = lists_get(lists, a), y = lists_get(lists, b);

	return x.count != y.count ? x.count - y.count : ints_compare(x, y);
}

bool graph_fold_exact(struct graph *graph, struct strings *explanation, struct report *report)
{
	struct arena scratch = {0};
	const struct cabling *cabling = cabling_create(&scratch, graph);
	struct lists neighbours = list_neighbours(&scratch, cabling);
	int count = cabling->switch_count, *order = ints_sequence(&scratch, count);
	int *virtual_of = ints_filled(&scratch, count, NONE);
	struct names taken = {.arena = &scratch};

	remove_virtuals(graph);
	ints_sort(order, count, by_neighbours, &neighbours);
	for (int first = 0, end = 0; first < count; first = end) {
		int shared = lists_get(&neighbours, order[first]).count;

		while (end < count && by_neighbours(&neighbours, order[first], order[end]) == 0)
			end++;
		if (end - first < 2 || shared == 0)
			continue;

		const struct entity *node = &graph->nodes.at[cabling->node_of[order[first]]];
		const char *name = unique_name(&taken, name_from_id(&scratch, "virtual", node));
		int virtual = graph_add(graph, KIND_VIRTUAL, name, NO_TAGS);

		for (int i = first; i < end; i++)
			virtual_of[order[i]] = virtual;
		if (explanation)
			strings_add(
				graph->arena, explanation,
				arena_printf(
					graph->arena,
					"%s: merged from %d switches with the same %d neighbour%s",
					name, end - first, shared, plural(shared)));
	}
	add_switch_members(graph, cabling, virtual_of);
	arena_free(&scratch);
	return graph_normalize_tree(graph, report);
}
