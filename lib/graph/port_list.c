#include "graph/port_list.h"

#include "graph/cabling.h"

/* An adapter with no GUID is one port, which its device name names. */
static const char *device_as_port(const struct entity *node)
{
	return node->kind == KIND_ADAPTER && !node_has_guid(node) ? tags_get(node->tags, "dev")
								  : NULL;
}

const char *port_own_name(const struct graph *graph, struct end end)
{
	const struct port *port = ports_find(&graph->ports, end);

	return tags_get_or(port ? port->tags : NO_TAGS, "label",
			   device_as_port(&graph->nodes.at[end.node]));
}

const char *port_name(struct arena *arena, const struct graph *graph, struct end end)
{
	const char *label = port_own_name(graph, end);

	return label ? label : arena_printf(arena, "%d", end.port);
}

void port_list_add(struct text *text, struct ints ports)
{
	ints_sort_unique(&ports);
	text_add(text, ports.count > 1 ? " ports " : " port ");
	for (int i = 0; i < ports.count; i++) {
		int first = i;

		while (i + 1 < ports.count && ports.at[i + 1] == ports.at[i] + 1)
			i++;
		text_printf(text, "%s%d", first > 0 ? "," : "", ports.at[first]);
		if (i > first)
			text_printf(text, "-%d", ports.at[i]);
	}
}

void port_names_add(struct text *text, const struct graph *graph, int node, struct ints ports)
{
	struct strings names = {0};

	if (device_as_port(&graph->nodes.at[node]))
		return;
	if (!port_own_name(graph, (struct end){node, ports.at[0]})) {
		port_list_add(text, ports);
		return;
	}
	for (int i = 0; i < ports.count; i++)
		strings_add(text->arena, &names,
			    port_name(text->arena, graph, (struct end){node, ports.at[i]}));
	strings_sort_unique(&names);
	text_add(text, names.count > 1 ? " ports " : " port ");
	for (int i = 0; i < names.count; i++)
		text_printf(text, "%s%s", i > 0 ? "," : "", names.at[i]);
}
