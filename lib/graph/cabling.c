#include "graph/cabling.h"

#include <fnmatch.h>

#include "base/hostlist.h"
#include "base/parse.h"

static void number_switches(struct arena *arena, struct cabling *cabling)
{
	const struct entities *nodes = &cabling->graph->nodes;

	cabling->switch_of = ints_filled(arena, nodes->count, NONE);
	cabling->node_of = ints_filled(arena, nodes->count, 0);
	for (int node = 0; node < nodes->count; node++) {
		if (nodes->at[node].kind != KIND_SWITCH)
			continue;
		cabling->switch_of[node] = cabling->switch_count;
		cabling->node_of[cabling->switch_count++] = node;
	}
}

/* Each list is a grouping of cable ends, of which link i has numbers 2i and 2i + 1. */
static void list_cables(struct arena *arena, struct cabling *cabling)
{
	const struct graph *graph = cabling->graph;
	struct arena scratch = {0};
	int count = 2 * graph->links.count;
	int *keys = ints_filled(&scratch, count, 0), *values = ints_filled(&scratch, count, 0);
	int *nodes = ints_filled(&scratch, count, 0);

	for (int i = 0; i < count; i++) {
		const struct link *link = &graph->links.at[i / 2];

		nodes[i] = i % 2 ? link->b.node : link->a.node;
		keys[i] = i % 2 && link->a.node == link->b.node ? NONE : nodes[i];
		values[i] = i / 2;
	}
	cabling->links = lists_group(arena, graph->nodes.count, keys, values, count);

	for (int i = 0; i < count; i++) {
		values[i] = cabling->switch_of[nodes[i ^ 1]];
		keys[i] = values[i] == NONE || nodes[i] == nodes[i ^ 1]
				  ? NONE
				  : cabling->switch_of[nodes[i]];
	}
	cabling->neighbours = lists_group(arena, cabling->switch_count, keys, values, count);
	lists_sort_unique(&cabling->neighbours);

	for (int i = 0; i < count; i++)
		keys[i] = values[i] == NONE ? NONE : graph->nodes.at[nodes[i]].host;

	struct lists plugs = lists_group(&scratch, graph->hosts.count, keys, values, count);

	cabling->hosts = lists_invert(arena, &plugs, cabling->switch_count);
	cabling->plugs = lists_invert(arena, &cabling->hosts, graph->hosts.count);
	lists_sort_unique(&cabling->hosts);
	arena_free(&scratch);
}

static void list_adapters(struct arena *arena, struct cabling *cabling)
{
	const struct graph *graph = cabling->graph;
	int *hosts = ints_filled(arena, graph->nodes.count, 0);

	for (int node = 0; node < graph->nodes.count; node++)
		hosts[node] = graph->nodes.at[node].host;
	cabling->adapters = lists_group(arena, graph->hosts.count, hosts, NULL, graph->nodes.count);
}

struct cabling *cabling_create(struct arena *arena, const struct graph *graph)
{
	struct cabling *cabling = arena_alloc(arena, 1, sizeof *cabling);

	cabling->graph = graph;
	number_switches(arena, cabling);
	list_cables(arena, cabling);
	list_adapters(arena, cabling);
	cabling->subnet_of = ints_filled(arena, cabling->switch_count, 0);
	cabling->subnet_count = lists_components(&cabling->neighbours, cabling->subnet_of);
	return cabling;
}

struct link *cabling_link_at(const struct cabling *cabling, struct end end)
{
	struct ints links = lists_get(&cabling->links, end.node);

	for (int i = 0; i < links.count; i++) {
		struct link *link = &cabling->graph->links.at[links.at[i]];

		if (end_compare(link->a, end) == 0 || end_compare(link->b, end) == 0)
			return link;
	}
	return NULL;
}

const char *switch_name(struct arena *arena, const struct entity *node)
{
	const char *desc = tags_get_or(node->tags, "desc", "");

	if (!take(&desc, "mf0;"))
		desc = skip_blanks(desc);

	size_t length = strcspn(desc, ":");
	char *name = trim(arena_copy(arena, desc, length));
	const char *slot = strchr(desc + length, '/');
	const char *slot_end = slot ? strchr(slot + 1, '/') : NULL;

	if (slot_end)
		name = arena_printf(arena, "%s-%.*s", name, (int)(slot_end - slot - 1), slot + 1);
	else if (fnmatch("* [LS][0-9][0-9][0-9][AB]", name, 0) == 0)
		*strrchr(name, ' ') = '-';
	return is_switch_name(name) ? name : NULL;
}

bool read_chip(struct arena *arena, const struct entity *node, struct chip *chip)
{
	const char *desc = tags_get_or(node->tags, "desc", "");

	take(&desc, "mf0;");

	size_t length = strcspn(desc, ":");
	const char *at = strchr(desc + length, '/');

	if (node->kind != KIND_SWITCH || !at || !is_letter(at[1]))
		return false;
	chip->board = to_lower(at[1]);
	at += 2;
	if (!take_number(&at, PORT_LIMIT, &chip->slot) || !take(&at, "/u") ||
	    !take_number(&at, PORT_LIMIT, &chip->number))
		return false;
	chip->chassis = trim(arena_copy(arena, desc, length));
	return true;
}

const char *node_label(struct arena *arena, const struct entity *node)
{
	const char *label = node->kind == KIND_ADAPTER ? tags_get(node->tags, "host")
						       : tags_get(node->tags, "name");

	if (!label && node->kind != KIND_ADAPTER)
		label = switch_name(arena, node);
	return label && *label ? label : node->name;
}

bool node_has_guid(const struct entity *node)
{
	return !tags_get(node->tags, "name");
}

const char *node_title(struct arena *arena, const struct entity *node)
{
	const char *label = node_label(arena, node);

	if (label == node->name || !node_has_guid(node))
		return label;
	return arena_printf(arena, "%s %s", label, node->name);
}

bool is_aggregation_node(const struct entity *node)
{
	return tags_have(node->tags, "role", "aggregation");
}

bool is_nameless_adapter(const struct entity *node)
{
	return node->kind == KIND_ADAPTER && node->host == NONE && !is_aggregation_node(node);
}
