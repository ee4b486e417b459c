#include "graph/port_words.h"

#include "base/parse.h"
#include "graph/cabling.h"

/* An adapter with no GUID is one port, which its device name names. */
static const char *device_as_port(const struct entity *node)
{
	return node->kind == KIND_ADAPTER && !node_has_guid(node) ? tags_get(node->tags, "dev")
								  : NULL;
}

static const char *port_tags(const struct graph *graph, struct end end)
{
	const struct port *port = ports_find(&graph->ports, end);

	return port ? port->tags : NO_TAGS;
}

const char *port_own_name(const struct graph *graph, struct end end)
{
	return tags_get_or(port_tags(graph, end), "label",
			   device_as_port(&graph->nodes.at[end.node]));
}

const char *port_label(struct arena *arena, const struct graph *graph, struct end end)
{
	const char *tags = port_tags(graph, end);
	const char *label = tags_get_or(tags, "label", tags_get(tags, "ext"));

	return label ? label : arena_printf(arena, "%d", end.port);
}

/* Adds "port 5" or "ports 1-4,7". */
static void add_numbers(struct text *text, struct ints ports)
{
	ints_sort_unique(&ports);
	text_add(text, ports.count > 1 ? "ports " : "port ");
	for (int i = 0; i < ports.count; i++) {
		int first = i;

		while (i + 1 < ports.count && ports.at[i + 1] == ports.at[i] + 1)
			i++;
		text_printf(text, "%s%d", first > 0 ? "," : "", ports.at[first]);
		if (i > first)
			text_printf(text, "-%d", ports.at[i]);
	}
}

static void add_labels(struct text *text, const struct graph *graph, int node, struct ints ports)
{
	struct strings names = {0};

	for (int i = 0; i < ports.count; i++) {
		struct end end = {node, ports.at[i]};
		const char *name = port_own_name(graph, end);

		strings_add(text->arena, &names, name ? name : port_label(text->arena, graph, end));
	}
	strings_sort_unique(&names);

	const char *first = names.at[0];

	if (!take(&first, "port") && !take(&first, "blade"))
		text_add(text, names.count > 1 ? "ports " : "port ");
	for (int i = 0; i < names.count; i++)
		text_printf(text, "%s%s", i > 0 ? "," : "", names.at[i]);
}

static void add_ports(struct text *text, const struct graph *graph, int node, struct ints ports)
{
	struct ints panel = {0};
	struct chip chip;

	if (port_own_name(graph, (struct end){node, ports.at[0]})) {
		add_labels(text, graph, node, ports);
		return;
	}
	ints_sort_unique(&ports);
	for (int i = 0; i < ports.count; i++)
		ints_add(text->arena, &panel,
			 tags_int(port_tags(graph, (struct end){node, ports.at[i]}), "ext",
				  ports.at[i]));
	if (ints_compare(panel, ports) != 0) {
		text_add(text, "panel ");
		add_numbers(text, panel);
		text_add(text, " (");
		add_numbers(text, ports);
		text_add_char(text, ')');
		return;
	}
	if (read_chip(text->arena, &graph->nodes.at[node], &chip) && chip.number > 1)
		text_printf(text, "chip %d ", chip.number);
	add_numbers(text, ports);
}

/* Lists grow in blocks of their own, which would add up over many messages. */
static const char *words_of_ports(struct arena *arena, const struct graph *graph, int node,
				  struct ints ports)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	add_ports(&text, graph, node, ports);

	const char *words = arena_strdup(arena, text_string(&text));

	arena_free(&scratch);
	return words;
}

const char *port_words(struct arena *arena, const struct graph *graph, struct end end)
{
	return words_of_ports(arena, graph, end.node, (struct ints){&end.port, 1});
}

void port_words_add(struct text *text, const struct graph *graph, int node, struct ints ports)
{
	if (!device_as_port(&graph->nodes.at[node]))
		text_printf(text, " %s", words_of_ports(text->arena, graph, node, ports));
}

const char *device_words(struct arena *arena, const struct entity *node)
{
	const char *device = tags_get(node->tags, "dev");

	if (node->host == NONE || !device)
		return node_title(arena, node);
	if (!node_has_guid(node))
		return arena_printf(arena, "%s %s", node_label(arena, node), device);
	return arena_printf(arena, "%s %s %s", node_label(arena, node), device, node->name);
}

const char *end_words(struct arena *arena, const struct graph *graph, struct end end)
{
	const struct entity *node = &graph->nodes.at[end.node];

	if (node->host != NONE && device_as_port(node))
		return device_words(arena, node);
	return arena_printf(arena, "%s %s", device_words(arena, node),
			    port_words(arena, graph, end));
}
