#include "slurm/graph.h"

static const char *group_tags(struct arena *arena, const struct topology *listed, int index)
{
	const char *speed = listed->groups[index].link_speed;

	if (listed->kind != TOPOLOGY_TREE)
		return tags_set_int(arena,
				    tags_set(arena, NO_TAGS, "kind", topology_noun(listed->kind)),
				    "position", index);
	/* scontrol prints the default where the file gives none. */
	return speed && strcmp(speed, "1") != 0 ? tags_set(arena, NO_TAGS, "link_speed", speed)
						: NO_TAGS;
}

struct graph *topology_to_graph(struct arena *arena, const struct topology *listed,
				struct report *report)
{
	struct graph *graph = graph_create(arena);

	if (!topology_has_names(listed, report))
		return NULL;
	for (int i = 0; i < listed->group_count; i++) {
		const struct group *group = &listed->groups[i];
		int parent =
			graph_add(graph, KIND_VIRTUAL, group->name, group_tags(arena, listed, i));

		for (int k = 0; k < group->nodes.count; k++)
			graph_add_member(graph, parent, KIND_HOST,
					 graph_add(graph, KIND_HOST, group->nodes.at[k], NO_TAGS),
					 NO_TAGS);
		for (int k = 0; k < group->children.count; k++)
			graph_add_member(graph, parent, KIND_VIRTUAL,
					 entities_refer(&graph->virtuals, group->children.at[k]),
					 NO_TAGS);
	}

	struct tree *tree =
		graph_normalize(graph, report) ? tree_create(arena, graph, report) : NULL;

	for (int v = 0; tree && v < graph->virtuals.count; v++) {
		const char **tags = &graph->virtuals.at[v].tags;

		*tags = tags_set_int(arena, *tags, "level", tree->level[v]);
	}
	return tree ? graph : NULL;
}
