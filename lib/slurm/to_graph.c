#include "slurm/topology.h"

#include "slurm/block_sizes.h"

/* No tag is needed for the sizes that the blocks would get anyway. */
static const char *sizes_tag(struct arena *arena, const struct topology *listed)
{
	struct ints sizes = listed->block_sizes;
	bool is_plain =
		sizes.count > 0 &&
		ints_compare(sizes,
			     block_sizes_doubling(arena, sizes.at[0],
						  min_int(listed->group_count, SPAN_LIMIT))) == 0;

	for (int g = 0; g < listed->group_count && is_plain; g++)
		is_plain = listed->groups[g].nodes.count == sizes.at[0];
	return is_plain || sizes.count == 0
		       ? NO_TAGS
		       : tags_set(arena, NO_TAGS, "block_sizes", block_sizes_string(arena, sizes));
}

static const char *group_tags(struct arena *arena, const struct topology *listed, int index,
			      const char *tags)
{
	const char *speed = listed->groups[index].link_speed;

	if (listed->kind != TOPOLOGY_TREE)
		return tags_set_int(arena,
				    tags_set(arena, tags, "kind", topology_noun(listed->kind)),
				    "position", index);
	/* scontrol prints the default where the file gives none. */
	return speed && strcmp(speed, "1") != 0 ? tags_set(arena, NO_TAGS, "link_speed", speed)
						: NO_TAGS;
}

struct graph *topology_to_graph(struct arena *arena, const struct topology *listed,
				struct report *report)
{
	struct graph *graph = graph_create(arena);
	const char *sizes = sizes_tag(arena, listed);

	if (!topology_has_names(listed, report))
		return NULL;
	for (int i = 0; i < listed->group_count; i++) {
		const struct group *group = &listed->groups[i];
		int parent = graph_add(graph, KIND_VIRTUAL, group->name,
				       group_tags(arena, listed, i, sizes));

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
