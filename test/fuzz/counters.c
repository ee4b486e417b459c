/* ibqueryerrors' output: a refusal has a reason, and every port that is read has a counter. */
#include "fuzz.h"

#include "fabric/counters/ibqueryerrors.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);

	if (!ibqueryerrors_read(graph, input) || !graph_normalize(graph, input->report)) {
		require(input->report->error);
		return;
	}
	for (int i = 0; i < graph->ports.count; i++)
		require(strncmp(graph->ports.at[i].tags, "count_", strlen("count_")) == 0);
}
