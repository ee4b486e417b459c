/* Tables of cables: each gives a graph or a reason. */
#include "fuzz.h"

#include "fabric/cables/cables.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct cable_table table = cable_table_create(graph, input->report);
	bool ok = cable_table_read(&table, input) &&
		  cable_table_finish(&table, &(struct wiring_options){0});

	require(ok == !input->report->error);
}
