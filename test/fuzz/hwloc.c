/* lstopo's XML: a refusal has a reason, and what is read has a host. */
#include "fuzz.h"

#include "edit/merge.h"
#include "fabric/hwloc/hwloc_hosts.h"

static void fuzz(struct arena *arena, struct input *input)
{
	static struct hwloc_reader reader; /* one child for all runs */
	struct graph *graph = merge_start(arena);

	reader.graph = graph;
	reader.report = input->report;
	input->name = "test/fixtures/hwloc/fuzz.xml"; /* so that a diff finds its reference */
	if (hwloc_read(&reader, input))
		require(merge_finish(graph, input->report) && graph->hosts.count > 0);
	else
		require(input->report->error);
}
