/* netloc's nodes files: each gives a graph or a reason. */
#include "fuzz.h"

#include "edit/merge.h"
#include "fabric/netloc/netloc.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct netloc netloc = {.arena = arena};
	struct graph *graph = merge_start(arena);
	struct report *report = input->report;
	bool ok = netloc_read(&netloc, input);

	if (ok)
		netloc_add_fabric(&netloc, graph);
	ok = ok && merge_finish(graph, report) && netloc_add_paths(&netloc, graph, report);
	require(ok == !report->error);
}
