#include "fabric/scan/forwarding.h"

/* An entry is LID * PORTS + port, so that entries sort by LID. */
enum { PORTS = 256 };

void forwarding_add(struct forwarding *forwarding, int node, int lid, int port)
{
	while (forwarding->node_count <= node) {
		forwarding->entries = arena_grow(forwarding->arena, forwarding->entries,
						 forwarding->node_count + 1, sizeof(struct ints));
		forwarding->entries[forwarding->node_count++] = (struct ints){0};
	}
	ints_add(forwarding->arena, &forwarding->entries[node], lid * PORTS + port);
}

/* Spells the LIDs of one port's entries as "3-9,12". */
static void add_lids(struct text *text, struct ints entries)
{
	for (int first = 0, last = 0; first < entries.count; first = ++last) {
		while (last + 1 < entries.count && entries.at[last + 1] == entries.at[last] + PORTS)
			last++;
		if (first > 0)
			text_add_char(text, ',');
		text_add_number(text, entries.at[first] / PORTS);
		if (last > first) {
			text_add_char(text, '-');
			text_add_number(text, entries.at[last] / PORTS);
		}
	}
}

static void add_routes(struct graph *graph, int node, struct ints entries)
{
	struct arena scratch = {0};
	struct text lids = {.arena = &scratch};
	int *ports = ints_filled(&scratch, entries.count, 0);

	for (int i = 0; i < entries.count; i++)
		ports[i] = entries.at[i] % PORTS;

	struct lists by_port = lists_group(&scratch, PORTS, ports, entries.at, entries.count);

	for (int port = 0; port < PORTS; port++) {
		lids.length = 0;
		add_lids(&lids, lists_get(&by_port, port));
		if (lids.length > 0)
			graph_add_route(
				graph, (struct end){node, port},
				tags_set(graph->arena, NO_TAGS, "lids", text_string(&lids)));
	}
	arena_free(&scratch);
}

bool forwarding_to_graph(struct forwarding *forwarding, struct graph *graph, struct report *report)
{
	for (int node = 0; node < forwarding->node_count; node++) {
		struct ints *entries = &forwarding->entries[node];

		ints_sort_unique(entries);
		for (int i = 1; i < entries->count; i++)
			if (entries->at[i] / PORTS == entries->at[i - 1] / PORTS)
				return report_error(
					report,
					"%s sends LID %d to both port %d and port %d; if the "
					"routes are from different times, read only the latest",
					graph->nodes.at[node].name, entries->at[i] / PORTS,
					entries->at[i - 1] % PORTS, entries->at[i] % PORTS);
		if (entries->count > 0)
			add_routes(graph, node, *entries);
	}
	return graph_normalize(graph, report);
}
