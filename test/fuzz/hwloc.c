/* lstopo's XML: a refusal has a reason, and what is read has a host. */
#include "fuzz.h"

#include "edit/merge.h"
#include "fabric/hwloc/hwloc_hosts.h"

const char *__lsan_default_suppressions(void);

/* libhwloc does not free all of a topology that it refuses. */
const char *__lsan_default_suppressions(void)
{
	return "leak:libhwloc";
}

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = merge_start(arena);

	input->name = "test/fixtures/hwloc/fuzz.xml"; /* so that a diff finds its reference */
	if (hwloc_read(graph, input, &(struct hwloc_options){0}))
		require(merge_finish(graph, input->report) && graph->hosts.count > 0);
	else
		require(input->report->error);
}
