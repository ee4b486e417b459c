/* LLDP output, in any framing: each gives a graph with one cable at most to a port, or a reason. */
#include "fuzz.h"

#include "base/guid_map.h"
#include "fabric/lldp/lldp.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct lldp_reader *reader = lldp_create(graph, input->report);
	struct guid_map ports = {.arena = arena};
	bool ok = lldp_read(reader, input) && lldp_finish(reader, &(struct wiring_options){0});

	require(ok == !input->report->error);
	for (int i = 0; ok && i < 2 * graph->links.count; i++) {
		struct end end = i % 2 ? graph->links.at[i / 2].a : graph->links.at[i / 2].b;

		require(guid_map_add(&ports, (uint64_t)end.node << 16 | end.port, i) == i);
	}
}
