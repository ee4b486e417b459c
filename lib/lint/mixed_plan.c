/* Finds a plan that was given as a second graph. */
#include "graph/cabling.h"
#include "lint/lint.h"

/* "leaf1" for a switch, and "cn01 mlx5_0" for an adapter. False for what cannot be told by name. */
static bool add_name(struct text *key, struct arena *arena, const struct entity *node)
{
	const char *label = node_label(arena, node), *device = tags_get(node->tags, "dev");

	if (label == node->name || (node->kind == KIND_ADAPTER && !device))
		return false;
	text_add_name_key(key, arena_copy(arena, label, short_name_length(label)));
	if (node->kind == KIND_ADAPTER) {
		text_add_char(key, ' ');
		text_add_name_key(key, device);
	}
	return true;
}

const char *lint_find_mixed_plan(struct arena *arena, const struct graph *graph)
{
	struct arena scratch = {0};
	struct names seen[2] = {{&scratch}, {&scratch}}; /* without a GUID, and with one */
	struct text key = {.arena = &scratch};
	const char *twice = NULL;
	bool *is_cabled = arena_alloc(&scratch, graph->nodes.count, sizeof *is_cabled), any = false;

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		/* A host may well be on Ethernet too, which LLDP knows by name. */
		if (!tags_have(graph->nodes.at[link->b.node].tags, "fabric", "ethernet"))
			is_cabled[link->a.node] = is_cabled[link->b.node] = true;
	}
	for (int i = 0; i < graph->nodes.count; i++)
		any |= is_cabled[i] && !node_has_guid(&graph->nodes.at[i]);
	for (int i = 0; any && !twice && i < graph->nodes.count; i++) {
		const struct entity *node = &graph->nodes.at[i];

		key.length = 0;
		if (!is_cabled[i] || !add_name(&key, &scratch, node))
			continue;
		names_add(&seen[node_has_guid(node)], text_string(&key));
		if (names_find(&seen[!node_has_guid(node)], text_string(&key)) != NONE)
			twice = node_label(arena, node);
	}
	arena_free(&scratch);
	return twice;
}

static void note_switch(struct observer *observer, const struct entity *node, const char *tags)
{
	struct lint_sources *sources = (struct lint_sources *)observer;
	const char *name = node->kind == KIND_SWITCH ? tags_get(tags, "name") : NULL;

	if (!name || sources->twice)
		return;

	bool is_heard = tags_have(tags, "fabric", "ethernet");

	names_add(&sources->switches[is_heard], node->name);
	if (names_find(&sources->switches[!is_heard], node->name) != NONE)
		sources->twice = arena_strdup(sources->switches->arena, name);
}

static void ignore_next_graph(struct observer *observer)
{
	(void)observer;
}

struct lint_sources lint_sources_create(struct arena *arena)
{
	return (struct lint_sources){{note_switch, ignore_next_graph}, {{arena}, {arena}}};
}
