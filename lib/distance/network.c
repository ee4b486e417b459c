#include "distance/network.h"

#include "base/parse.h"
#include "graph/cabling.h"
#include "graph/tree.h"

static void join(struct arena *arena, struct entries *joins, int a, int b)
{
	entries_add(arena, joins, a, b);
	entries_add(arena, joins, b, a);
}

static int by_title(const void *titles, int a, int b)
{
	const char *x = ((const char *const *)titles)[a], *y = ((const char *const *)titles)[b];

	return x && y ? natural_compare(x, y) : !y - !x;
}

/* Switches with GUIDs keep their order. Those without follow, in the order of their names. */
static void number_switches(struct arena *arena, struct network *network,
			    const struct cabling *cabling)
{
	int count = cabling->switch_count, *order = ints_sequence(arena, count);
	int *number = ints_filled(arena, count, 0);
	const char **titles = arena_alloc(arena, count, sizeof *titles);
	struct entries neighbours = {0}, hosts = {0};

	for (int s = 0; s < count; s++)
		titles[s] = tags_get(cabling->graph->nodes.at[cabling->node_of[s]].tags, "name");
	ints_sort(order, count, by_title, titles);
	for (int i = 0; i < count; i++) {
		number[order[i]] = i;
		strings_add(arena, &network->names,
			    cabling->graph->nodes.at[cabling->node_of[order[i]]].name);
		strings_add(arena, &network->titles,
			    titles[order[i]] ? titles[order[i]] : network->names.at[i]);
	}
	for (int s = 0; s < count; s++) {
		for (int i = cabling->neighbours.start[s]; i < cabling->neighbours.start[s + 1];
		     i++)
			entries_add(arena, &neighbours, number[s],
				    number[cabling->neighbours.values[i]]);
		for (int i = cabling->hosts.start[s]; i < cabling->hosts.start[s + 1]; i++)
			entries_add(arena, &hosts, number[s], cabling->hosts.values[i]);
	}
	network->neighbours = entries_group(arena, count, &neighbours);
	network->hosts = entries_group(arena, count, &hosts);
}

static void follow_cables(struct arena *arena, struct network *network, struct entries *labels)
{
	const struct graph *graph = network->graph;
	struct entries peers = {0};

	network->kind = KIND_SWITCH;
	number_switches(arena, network, cabling_create(arena, graph));
	for (int i = 0; i < graph->links.count; i++) {
		int a = graph->nodes.at[graph->links.at[i].a.node].host;
		int b = graph->nodes.at[graph->links.at[i].b.node].host;

		if (a != NONE && b != NONE)
			join(arena, &peers, a, b);
	}
	network->peers = entries_group(arena, graph->hosts.count, &peers);
	for (int s = 0; s < network->names.count; s++) {
		const struct entity *node =
			&graph->nodes.at[entities_find(&graph->nodes, network->names.at[s])];
		const char *name = node_label(arena, node);

		if (name != node->name)
			entries_add(arena, labels, names_add(&network->labels, name), s);
	}
}

static void follow_tree(struct arena *arena, struct network *network, const struct tree *tree)
{
	const struct graph *graph = network->graph;
	struct entries joins = {0};

	network->kind = KIND_VIRTUAL;
	network->names = (struct strings){graph->virtuals.index.at, graph->virtuals.count};
	network->titles = network->names;
	network->hosts = tree->hosts;
	network->peers = entries_group(arena, graph->hosts.count, &joins);
	for (int i = 0; i < graph->members.count; i++)
		if (graph->members.at[i].kind == KIND_VIRTUAL)
			join(arena, &joins, graph->members.at[i].parent,
			     graph->members.at[i].child);
	network->neighbours = entries_group(arena, graph->virtuals.count, &joins);
}

struct network *network_create(struct arena *arena, const struct graph *graph, bool tree,
			       struct report *report)
{
	struct network *network = arena_alloc(arena, 1, sizeof *network);
	struct entries labels = {0};

	network->graph = graph;
	network->labels.arena = arena;
	if (tree || (graph->links.count == 0 && graph->virtuals.count > 0)) {
		const struct tree *virtuals = tree_create(arena, graph, report);

		if (!virtuals)
			return NULL;
		follow_tree(arena, network, virtuals);
	} else {
		follow_cables(arena, network, &labels);
	}
	network->plugs = lists_invert(arena, &network->hosts, graph->hosts.count);
	for (int s = 0; s < network->names.count; s++)
		entries_add(arena, &labels, names_add(&network->labels, network->names.at[s]), s);
	network->labelled = entries_group(arena, network->labels.count, &labels);
	return network;
}

bool network_has_host(const struct network *network, struct strings names)
{
	for (int i = 0; i < names.count; i++)
		if (entities_find(&network->graph->hosts, names.at[i]) != NONE)
			return true;
	return false;
}

static const char *why_not_found(const struct network *network, const char *name)
{
	if (names_find(&network->labels, name) != NONE)
		return "is a switch with no host on it; give hosts, or switches that have hosts";
	if (network->kind == KIND_VIRTUAL)
		return "is not a host or a virtual switch of the graph; check the name";
	if (entities_find(&network->graph->virtuals, name) != NONE)
		return "is a virtual switch; add --tree";
	return "is not a host or a switch of the graph; check the name";
}

bool network_find(struct arena *arena, const struct network *network, struct strings names,
		  bool hosts, struct ints *found, struct report *report)
{
	int count = hosts ? network->graph->hosts.count : network->names.count;

	*found = names.count > 0 ? (struct ints){0}
				 : (struct ints){ints_sequence(arena, count), count};
	for (int i = 0; i < names.count; i++) {
		int host = hosts ? entities_find(&network->graph->hosts, names.at[i]) : NONE;
		int label = names_find(&network->labels, names.at[i]), before = found->count;
		struct ints switches = {0};

		if (host != NONE)
			ints_add(arena, found, host);
		else if (label != NONE)
			switches = lists_get(&network->labelled, label);
		for (int s = 0; s < switches.count; s++) {
			struct ints meant = hosts ? lists_get(&network->hosts, switches.at[s])
						  : (struct ints){&switches.at[s], 1};

			for (int k = 0; k < meant.count; k++)
				ints_add(arena, found, meant.at[k]);
		}
		if (found->count == before)
			return report_error(report, "%.80s %s", names.at[i],
					    why_not_found(network, names.at[i]));
	}
	ints_sort_unique(found);
	return true;
}
