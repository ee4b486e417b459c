/* Keeping some branches of a graph's tree. */
#include "edit/select_private.h"

/* By ID, name or description; a director's name stands for all its chips. */
static bool is_called(struct arena *arena, const struct entity *node, const char *name)
{
	const char *label = node_label(arena, node), *desc = tags_get_or(node->tags, "desc", "");
	const char *chassis = strstr(desc, arena_printf(arena, "%s:", name));

	return strcmp(node->name, name) == 0 || strcmp(label, name) == 0 ||
	       (*desc && strcmp(desc, name) == 0) ||
	       (*name && chassis && (chassis == desc || chassis[-1] == ';'));
}

/* Marks the virtual switch of this name, or else those that stand for switches of this name. */
static bool mark_named(const struct cabling *cabling, const struct tree *tree, const char *name,
		       bool *wanted, struct report *report)
{
	const struct graph *graph = cabling->graph;
	struct arena scratch = {0};
	int top = entities_find(&graph->virtuals, name), switches = 0, owned = 0;

	if (top != NONE)
		return wanted[top] = true;
	for (int s = 0; s < cabling->switch_count; s++) {
		int node = cabling->node_of[s];

		if (!is_called(&scratch, &graph->nodes.at[node], name))
			continue;
		switches++;
		if (tree->owner_of[node] != NONE)
			owned += wanted[tree->owner_of[node]] = true;
	}
	arena_free(&scratch);
	if (switches == 0)
		return report_error(
			report,
			"the graph has no virtual switch '%.80s', and no switch of that "
			"name; topoconf-emit shows their names",
			name);
	return owned > 0 ||
	       report_error(report,
			    "the switch '%.80s' is not in the tree, since it is no host's leaf and "
			    "joins no leaves; graph-virtualize --explain says more",
			    name);
}

/* Hosts that sit on an upper switch have a leaf that stands for none, and keep the one they use. */
static void keep_some_switch(const struct cabling *cabling, int host, bool *kept)
{
	struct ints plugs = lists_get(&cabling->plugs, host);

	for (int i = 0; i < plugs.count; i++)
		if (kept[cabling->node_of[plugs.at[i]]])
			return;
	for (int i = 0; i < plugs.count; i++)
		kept[cabling->node_of[plugs.at[i]]] = true;
}

static void remove_others(struct arena *arena, struct graph *graph, const struct cabling *cabling,
			  const bool *wanted)
{
	bool *hosts = arena_alloc(arena, graph->hosts.count, sizeof *hosts);
	bool *nodes = arena_alloc(arena, graph->nodes.count, sizeof *nodes);

	for (int i = 0; i < graph->virtuals.count; i++)
		graph->virtuals.at[i].removed = !wanted[i];
	for (int i = 0; i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];

		if (wanted[member->parent] && member->kind != KIND_VIRTUAL)
			(member->kind == KIND_HOST ? hosts : nodes)[member->child] = true;
	}
	for (int host = 0; host < graph->hosts.count; host++) {
		graph->hosts.at[host].removed |= !hosts[host];
		if (hosts[host])
			keep_some_switch(cabling, host, nodes);
	}
	for (int node = 0; node < graph->nodes.count; node++)
		if (graph->nodes.at[node].kind == KIND_SWITCH)
			graph->nodes.at[node].removed |= !nodes[node];
}

bool select_under(struct graph *graph, const struct cabling *cabling, const struct tree *tree,
		  struct strings names, struct report *report)
{
	struct arena scratch = {0};
	bool *wanted = arena_alloc(&scratch, graph->virtuals.count, sizeof *wanted), ok = true;

	for (int i = 0; ok && i < names.count; i++)
		ok = mark_named(cabling, tree, names.at[i], wanted, report);
	for (int i = tree->order.count - 1; i >= 0; i--) {
		struct ints children = lists_get(&tree->children, tree->order.at[i]);

		for (int k = 0; k < children.count; k++)
			wanted[children.at[k]] |= wanted[tree->order.at[i]];
	}
	if (ok)
		remove_others(&scratch, graph, cabling, wanted);
	arena_free(&scratch);
	return ok;
}
