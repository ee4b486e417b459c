/* Routing tables: whatever is read gives route records that graph-path accepts. */
#include "fuzz.h"

#include "fabric/ib/ib.h"
#include "routes/routing.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct ibroute *reader = ibroute_create(arena, graph, input->report);

	if (!ibroute_read(reader, input) || !ibroute_finish(reader)) {
		require(input->report->error);
	} else if (graph->routes.count > 0) {
		graph_add_link(graph, (struct end){0, 1}, (struct end){0, 2}, NO_TAGS);
		require(routing_create(arena, graph, NULL, NULL, input->report));
	}
}
