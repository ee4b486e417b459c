/* Calling hosts what the scheduler calls them. */
#include "lint/checks.h"

static struct strings node_names(struct arena *arena, const struct graph *graph,
				 const struct lint_options *options)
{
	struct strings names = renamed_hosts(arena, graph, options->renames);

	return options->nodes ? respell_hosts(arena, names, options->nodes) : names;
}

const struct graph *with_node_names(struct arena *arena, const struct graph *graph,
				    const struct lint_options *options)
{
	if (!options->nodes && !options->renames)
		return graph;
	return graph_with_host_names(arena, graph, node_names(arena, graph, options));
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
