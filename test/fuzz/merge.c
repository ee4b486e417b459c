/* Merging and selecting: any graphs that can be read give a normalized graph or a reason. */
#include "fuzz.h"

#include "edit/merge.h"
#include "edit/select.h"
#include "graph/format.h"

static void fuzz(struct arena *arena, struct input *input)
{
	static const char *subnet = "1", *leaf = "leaf";
	struct graph *graph = merge_start(arena);

	if (!graph_read(graph, input) || !merge_finish(graph, input->report))
		return;

	struct selection selection = {
		.subnets = {&subnet, input->line % 2},
		.under = {&leaf, input->line / 2 % 2},
		.prune = true,
	};

	require(graph_select(graph, &selection, input->report) || input->report->error);
}
