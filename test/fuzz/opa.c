/* opareport's text and XML, with --partial so that reading goes on past damage. */
#include "fuzz.h"

#include "fabric/opa/opareport.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct scan *scan = scan_create(arena, input->report);

	scan->partial = true;

	bool ok = opareport_read(scan, input) && scan_to_graph(scan, graph_create(arena));

	require(ok == !input->report->error);
}
