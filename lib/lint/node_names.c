/* Calling hosts what the scheduler calls them. */
#include "lint/checks.h"

static struct strings node_names(struct arena *arena, const struct graph *graph,
				 const struct lint_options *options)
{
	struct strings names = renamed_hosts(arena, graph, options->renames);

	return options->nodes ? respell_hosts(arena, names, options->nodes) : names;
}

static struct entity *copy_entities(struct arena *arena, const struct entities *entities)
{
	struct entity *copy = arena_alloc(arena, entities->count, sizeof *copy);

	for (int i = 0; i < entities->count; i++)
		copy[i] = entities->at[i];
	return copy;
}

const struct graph *with_node_names(struct arena *arena, const struct graph *graph,
				    const struct lint_options *options)
{
	if (!options->nodes && !options->renames)
		return graph;

	struct strings names = node_names(arena, graph, options);
	struct graph *copy = arena_alloc(arena, 1, sizeof *copy);

	*copy = *graph;
	copy->hosts.at = copy_entities(arena, &graph->hosts);
	copy->nodes.at = copy_entities(arena, &graph->nodes);
	for (int host = 0; host < names.count; host++)
		copy->hosts.at[host].name = names.at[host];
	for (int i = 0; i < copy->nodes.count; i++) {
		struct entity *node = &copy->nodes.at[i];

		if (node->host != NONE && !tags_have(node->tags, "host", names.at[node->host]))
			node->tags = tags_set(arena, node->tags, "host", names.at[node->host]);
	}
	return copy;
}

void rename_absent_hosts(struct linter *linter)
{
	const struct graph *plan = linter->options.plan;
	struct strings names = node_names(linter->arena, plan, &linter->options);

	for (int i = 0; i < linter->findings.count; i++) {
		struct strings absent = linter->findings.at[i].absent;

		for (int k = 0; k < absent.count; k++) {
			int host = entities_find(&plan->hosts, absent.at[k]);

			if (host != NONE)
				absent.at[k] = names.at[host];
		}
	}
}
