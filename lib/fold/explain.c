/* folding_explain() */
#include "base/hostlist.h"
#include "fold/private.h"
#include "graph/port_words.h"

struct explainer {
	const struct folding *folding;
	const struct graph *graph;
	const char **names;
	struct strings *lines;
	struct lists hosts, children, switches; /* by group */
};

static void say(struct explainer *explainer, const char *format, ...) PRINTF_LIKE(2);

static void say(struct explainer *explainer, const char *format, ...)
{
	struct text line = {.arena = explainer->graph->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&line, format, arguments);
	va_end(arguments);
	strings_add(line.arena, explainer->lines, text_string(&line));
}

static const char *brief(struct explainer *explainer, struct strings names)
{
	strings_sort_unique(&names);
	return hostlist_brief(explainer->folding->arena, names);
}

static const char *label(struct explainer *explainer, int node)
{
	return node_label(explainer->folding->arena, &explainer->graph->nodes.at[node]);
}

/* "3 switches (spine[1-3])" */
static const char *some_switches(struct explainer *explainer, struct ints switches)
{
	struct arena *arena = explainer->folding->arena;
	struct strings labels = {0};

	for (int i = 0; i < switches.count; i++)
		strings_add(arena, &labels,
			    label(explainer, explainer->folding->cabling->node_of[switches.at[i]]));
	return arena_printf(arena, "%d switch%s (%s)", switches.count,
			    switches.count == 1 ? "" : "es", brief(explainer, labels));
}

static void explain_leaf(struct explainer *explainer, int g)
{
	const struct folding *folding = explainer->folding;
	const struct fold_group *group = &folding->groups[g];
	struct ints switches = lists_get(&explainer->switches, g);
	const char *name = explainer->names[g];
	const char *hosts =
		brief(explainer, entities_names(folding->arena, &explainer->graph->hosts,
						lists_get(&explainer->hosts, g)));

	if (group->origin == ORIGIN_ON_SPINE)
		say(explainer, "%s: a leaf of its own for %s, on the upper switch %s", name, hosts,
		    label(explainer, folding->cabling->node_of[group->first_switch]));
	else if (group->origin == ORIGIN_BETWEEN)
		say(explainer, "%s: a leaf of its own for %s, with equal cables to %d leaves", name,
		    hosts, lists_get(&folding->between, g).count);
	else if (group->origin != ORIGIN_LEAF)
		say(explainer, "%s: one leaf for %s, as --levels asks", name, hosts);
	else if (switches.count > 1)
		say(explainer,
		    "%s: one leaf for %s, merged from %s that serve mostly the same hosts", name,
		    hosts, some_switches(explainer, switches));
	else
		say(explainer, "%s: a leaf for %s, on %s", name, hosts,
		    some_switches(explainer, switches));
}

static void explain_parent(struct explainer *explainer, int g)
{
	struct arena *arena = explainer->folding->arena;
	struct ints children = lists_get(&explainer->children, g);
	struct ints switches = lists_get(&explainer->switches, g);
	enum origin origin = explainer->folding->groups[g].origin;
	struct strings names = {0};
	const char *why = "are cabled mostly to each other";

	for (int i = 0; i < children.count; i++)
		strings_add(arena, &names, explainer->names[children.at[i]]);
	if (origin == ORIGIN_ASKED)
		why = "--one-root joins";
	else if (origin == ORIGIN_UNSEEN)
		why = "are taken to be joined by switches that did not answer";
	else if (origin == ORIGIN_NEAR)
		why = "share switches with each other more than with their other siblings";
	else if (origin == ORIGIN_REGION)
		why = "are a compact region of the mesh";
	else if (origin == ORIGIN_CHAIN)
		why = "are a leaf and the leaves chained to it";
	else if (origin == ORIGIN_CONNECTED)
		why = "are connected, but have no neighbours in common";
	else if (switches.count > 0)
		why = arena_printf(arena, "hang from the same %s, merged into it",
				   some_switches(explainer, switches));
	say(explainer, "%s: the parent of %d groups (%s), which %s", explainer->names[g],
	    children.count, brief(explainer, names), why);
}

static void explain_host_cables(struct explainer *explainer)
{
	const struct folding *folding = explainer->folding;
	const struct graph *graph = explainer->graph;
	struct strings storage = {0};

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];
		struct end near = graph->nodes.at[link->a.node].host != NONE ? link->a : link->b;
		struct end far = link_far(link, near.node);
		const struct entity *adapter = &graph->nodes.at[near.node];
		int s = folding->cabling->switch_of[far.node];
		int leaf =
			adapter->host == NONE || s == NONE ? NONE : folding->leaf_of[adapter->host];

		if (leaf == NONE || folding->owner[s] == leaf ||
		    folding->groups[leaf].origin == ORIGIN_ON_SPINE ||
		    folding->groups[leaf].origin == ORIGIN_BETWEEN)
			continue;
		if (folding->on_storage_rail[near.node])
			strings_add(folding->arena, &storage, tags_get(adapter->tags, "dev"));
		else
			say(explainer,
			    "%s stays in %s with most of its cables, though %s goes to %s %s",
			    graph->hosts.at[adapter->host].name, explainer->names[leaf],
			    tags_get_or(adapter->tags, "dev", adapter->name),
			    label(explainer, far.node), port_words(folding->arena, graph, far));
	}
	if (storage.count > 0)
		say(explainer,
		    "%s ignores the leaves on most hosts, as a storage rail does, and places none",
		    brief(explainer, storage));
}

static void explain_switches(struct explainer *explainer, const bool *strays)
{
	const struct folding *folding = explainer->folding;
	struct ints idle = {0};

	for (int i = 0; i < explainer->graph->links.count; i++) {
		const struct link *link = &explainer->graph->links.at[i];

		if (strays[i])
			say(explainer,
			    "the cable from %s %s to %s %s goes against the majority, "
			    "and joins nothing",
			    label(explainer, link->a.node),
			    port_words(folding->arena, explainer->graph, link->a),
			    label(explainer, link->b.node),
			    port_words(folding->arena, explainer->graph, link->b));
	}
	for (int s = 0; s < folding->cabling->switch_count; s++)
		if (folding_holder(folding, s) == NONE)
			ints_add(folding->arena, &idle, s);
	if (idle.count > 0)
		say(explainer, "left out, as no group needs them: %s",
		    some_switches(explainer, idle));
}

void folding_explain(const struct folding *folding, const char **names, const bool *strays,
		     struct strings *lines)
{
	struct arena *arena = folding->arena;
	int *parents = ints_filled(arena, folding->count, NONE);

	for (int g = 0; g < folding->count; g++)
		parents[g] = folding->groups[g].dropped ? NONE : folding->groups[g].parent;

	struct explainer explainer = {
		folding,
		folding->cabling->graph,
		names,
		lines,
		folding_hosts(folding),
		lists_group(arena, folding->count, parents, NULL, folding->count),
		folding_switches(folding),
	};

	for (int g = 0; g < folding->count; g++)
		if (!folding->groups[g].dropped)
			(folding->groups[g].level == 0 ? explain_leaf : explain_parent)(&explainer,
											g);
	explain_host_cables(&explainer);
	explain_switches(&explainer, strays);
}
