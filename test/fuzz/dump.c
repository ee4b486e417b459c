/*
 * ib2graph's readers, with --partial so that they go on past damage: the graph always reads back.
 */
#include "fuzz.h"

#include "fabric/ib/ib.h"
#include "graph/format.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct scan *scan = scan_create(arena, input->report);
	struct graph *graph = graph_create(arena), *again = graph_create(arena);
	struct input written;
	char *bytes;
	size_t size;

	scan->partial = true;
	if (!dump_read(scan, input) || !scan_to_graph(scan, graph))
		return;

	FILE *file = open_memstream(&bytes, &size);

	graph_write(graph, file);
	fclose(file);
	open_bytes(&written, bytes, size, input->report);
	require(graph_read(again, &written) && graph_normalize(again, input->report));
	require(again->links.count == graph->links.count &&
		again->hosts.count == graph->hosts.count);
	input_close(&written);
	free(bytes);
}
