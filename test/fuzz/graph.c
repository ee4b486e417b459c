/* The graph reader, with the fold and the linter behind it: any graph folds into a true tree. */
#include "fuzz.h"

#include "fold/fold.h"
#include "graph/cabling.h"
#include "graph/format.h"
#include "graph/tree.h"
#include "lint/lint.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct strings explanation = {0};

	if (!graph_read(graph, input) || !graph_normalize(graph, input->report))
		return;
	graph_lint(arena, graph);
	require(graph_fold_exact(graph, &explanation, input->report));
	require(graph_fold(graph, &(struct fold_options){.explanation = &explanation},
			   input->report));

	const struct tree *tree = tree_create(arena, graph, input->report);
	const struct cabling *cabling = cabling_create(arena, graph);

	require(tree);
	for (int host = 0; host < graph->hosts.count; host++)
		require((tree->leaf_of[host] != NONE) ==
			(lists_get(&cabling->plugs, host).count > 0));
}
