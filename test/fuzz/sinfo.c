/* sinfo's tables: whatever is read normalizes, and each node is counted once. */
#include "expansion.h"
#include "fuzz.h"

#include "slurm/nodes/node_counts.h"
#include "slurm/nodes/sinfo.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct topology none = {0};

	/* JSON is jq's to parse, and starting that would take all the time. */
	if (holds_byte(input, '{') || expands_too_far(input) || !sinfo_read(graph, input))
		return;
	require(graph_normalize(graph, input->report));

	struct node_counts *counts =
		count_nodes_by_leaf(arena, &none, graph, (struct strings){0}, input->report);

	require(counts->unplaced.nodes == graph->hosts.count);
}
