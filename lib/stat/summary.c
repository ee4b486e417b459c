#include "stat/summary.h"

#include <limits.h>
#include <math.h>

#include "fold/fold.h"
#include "stat/private.h"

static const struct entity *start_node(const struct graph *graph, int crossing)
{
	return &graph->nodes.at[crossing_start(graph, crossing).node];
}

/* An aggregation node is part of its switch, so its link is no cable. */
static bool is_counted(const struct summary *summary, int index)
{
	const struct entity *node = &summary->graph->nodes.at[index];

	if (summary->chosen && node->kind != KIND_SWITCH)
		return node->host != NONE && summary->chosen[node->host];
	return !is_aggregation_node(node);
}

/* The crossings of each subnet. Two adapters back to back are a subnet of their own. */
static struct lists group_crossings(struct arena *arena, const struct summary *summary)
{
	const struct cabling *cabling = summary->cabling;
	const struct graph *graph = cabling->graph;
	int count = 2 * graph->links.count, subnet_count = cabling->subnet_count;
	int *subnets = ints_filled(arena, count, NONE);

	for (int i = 0; i < graph->links.count; i++) {
		int a = graph->links.at[i].a.node, b = graph->links.at[i].b.node;
		int at = max_int(cabling->switch_of[a], cabling->switch_of[b]);

		if (is_counted(summary, a) && is_counted(summary, b))
			subnets[2 * i] = subnets[2 * i + 1] =
				at == NONE ? subnet_count++ : cabling->subnet_of[at];
	}
	return lists_group(arena, subnet_count, subnets, NULL, count);
}

static int by_start(const void *graph, int a, int b)
{
	return end_compare(crossing_start(graph, a), crossing_start(graph, b));
}

static int by_host(const void *graph, int a, int b)
{
	return start_node(graph, a)->host - start_node(graph, b)->host;
}

static void add_node(struct arena *arena, struct network_figures *network,
		     const struct graph *graph, int index)
{
	const struct entity *node = &graph->nodes.at[index];

	if (node->kind == KIND_SWITCH)
		ints_add(arena, &network->switches, index);
	network->routers += node->kind == KIND_ROUTER;
	network->adapters += node->kind == KIND_ADAPTER;
	network->nameless += node->kind == KIND_ADAPTER && node->host == NONE;
}

/* A switch's label goes before a port's, which may come from an older hwloc file. */
static const char *find_label(const struct graph *graph, const struct network_figures *network)
{
	const char *label = NULL;

	for (int i = 0; !label && i < network->switches.count; i++)
		label = tags_get(graph->nodes.at[network->switches.at[i]].tags, "subnet");
	for (int i = 0; !label && i < network->by_host.count; i++) {
		const struct port *port =
			ports_find(&graph->ports, crossing_start(graph, network->by_host.at[i]));

		label = port ? tags_get(port->tags, "subnet") : NULL;
	}
	return label;
}

/* A device with a GUID is InfiniBand unless it says otherwise. */
static const char *find_type(const struct entity *node)
{
	static const char *const types[][2] = {{"ethernet", "Ethernet"},
					       {"omni-path", "Omni-Path"}};

	for (int i = 0; i < COUNT_OF(types); i++)
		if (tags_have(node->tags, "fabric", types[i][0]))
			return types[i][1];
	return node_has_guid(node) && !tags_get(node->tags, "fabric") ? "InfiniBand" : NULL;
}

static void list_members(struct arena *arena, struct network_figures *network,
			 const struct graph *graph, struct ints crossings)
{
	ints_sort(crossings.at, crossings.count, by_start, graph);
	for (int i = 0; i < crossings.count; i++) {
		const struct entity *node = start_node(graph, crossings.at[i]);

		if (i == 0 || node != start_node(graph, crossings.at[i - 1]))
			add_node(arena, network, graph, node - graph->nodes.at);
		if (node->kind == KIND_SWITCH)
			ints_add(arena, &network->by_switch, crossings.at[i]);
		else if (node->host != NONE)
			ints_add(arena, &network->by_host, crossings.at[i]);
	}
	ints_sort(network->by_host.at, network->by_host.count, by_host, graph);
	network->cables = crossings.count / 2;
	network->subnet = find_label(graph, network);
	/* Switches sort last. */
	network->type = find_type(start_node(graph, crossings.at[crossings.count - 1]));
}

static void count_rails(struct arena *arena, struct network_figures *network,
			const struct graph *graph)
{
	struct ints rails = {0};

	for (int i = 0; i < network->by_host.count; i++) {
		int host = start_node(graph, network->by_host.at[i])->host;

		if (i == 0 || host != network->hosts.at[rails.count - 1]) {
			ints_add(arena, &network->hosts, host);
			ints_add(arena, &rails, 0);
		}
		rails.at[rails.count - 1]++;
	}
	ints_sort(rails.at, rails.count, NULL, NULL);
	network->rails = arena_alloc(arena, rails.count, sizeof *network->rails);
	for (int i = rails.count - 1; i >= 0; i--) {
		if (i == rails.count - 1 || rails.at[i] != rails.at[i + 1])
			network->rails[network->rail_count++].rails = rails.at[i];
		network->rails[network->rail_count - 1].hosts++;
	}
}

static int fastest_first(const void *rates, int a, int b)
{
	const char *x = ((const struct rate_figures *)rates)[a].tags;
	const char *y = ((const struct rate_figures *)rates)[b].tags;

	return (tags_real(x, "gbps") < tags_real(y, "gbps")) -
	       (tags_real(x, "gbps") > tags_real(y, "gbps"));
}

static void count_rates(struct arena *arena, struct network_figures *network,
			const struct graph *graph, struct ints crossings)
{
	static const char *const keys[] = {"gbps", "speed", "width"};
	struct arena scratch = {0};
	struct names seen = {.arena = &scratch};
	struct text rate = {.arena = &scratch};
	struct rate_figures *rates = arena_alloc(&scratch, network->cables, sizeof *rates);

	for (int i = 0; i < crossings.count; i++) {
		const char *tags = graph->links.at[crossings.at[i] / 2].tags;

		if (crossings.at[i] % 2)
			continue;
		network->counts_cables |= tags_real(tags, "gbps") == 0;
		rate.length = 0;
		for (int k = 0; k < COUNT_OF(keys); k++) {
			text_add(&rate, tags_get_or(tags, keys[k], ""));
			text_add_char(&rate, '\n');
		}

		struct rate_figures *figures = &rates[names_add(&seen, text_string(&rate))];

		*figures = (struct rate_figures){tags, figures->cables + 1};
	}

	int *order = ints_sequence(&scratch, seen.count);

	ints_sort(order, seen.count, fastest_first, rates);
	network->rates = arena_alloc(arena, seen.count, sizeof *rates);
	for (int i = 0; i < seen.count; i++)
		network->rates[network->rate_count++] = rates[order[i]];
	arena_free(&scratch);
}

static int count_free_ports(const struct cabling *cabling, struct ints switches)
{
	int64_t total = NONE;

	for (int i = 0; i < switches.count; i++) {
		int node = switches.at[i];
		int ports = tags_int(cabling->graph->nodes.at[node].tags, "ports", NONE);
		struct ints links = lists_get(&cabling->links, node);

		if (ports == NONE)
			continue;
		for (int k = 0; k < links.count; k++) {
			const struct link *link = &cabling->graph->links.at[links.at[k]];

			ports -= link->a.node == link->b.node ? 2 : 1;
		}
		total = (total == NONE ? 0 : total) + max_int(ports, 0);
	}
	return total < INT_MAX ? (int)total : INT_MAX;
}

/* Numbers the network's switches afresh, so that the search costs no more than they do. */
static int find_diameter(const struct cabling *cabling, struct ints switches)
{
	struct arena scratch = {0};
	struct entries cables = {0};

	for (int i = 0; i < switches.count; i++) {
		struct ints next =
			lists_get(&cabling->neighbours, cabling->switch_of[switches.at[i]]);

		for (int k = 0; k < next.count; k++)
			entries_add(&scratch, &cables, i,
				    ints_find(switches, cabling->node_of[next.at[k]]));
	}

	struct lists neighbours = entries_group(&scratch, switches.count, &cables);
	int diameter = switches.count > 0 ? exact_diameter(&neighbours) : NONE;

	arena_free(&scratch);
	return diameter;
}

static int by_label(const void *networks, int a, int b)
{
	const char *x = ((const struct network_figures *)networks)[a].subnet;
	const char *y = ((const struct network_figures *)networks)[b].subnet;

	return x && y ? strcmp(x, y) : !x - !y;
}

static void find_networks(struct arena *arena, struct summary *summary)
{
	const struct cabling *cabling = summary->cabling;
	struct lists subnets = group_crossings(arena, summary);
	struct network_figures *found = arena_alloc(arena, subnets.count, sizeof *found);
	int *order = ints_sequence(arena, subnets.count), count = 0;

	for (int subnet = 0; subnet < subnets.count; subnet++) {
		struct ints crossings = lists_get(&subnets, subnet);
		struct network_figures *network = &found[count];

		if (crossings.count == 0)
			continue;
		list_members(arena, network, summary->graph, crossings);
		if (summary->chosen && network->by_host.count == 0) {
			*network = (struct network_figures){0};
			continue;
		}
		count_rails(arena, network, summary->graph);
		count_rates(arena, network, summary->graph, crossings);
		network->free_ports = count_free_ports(cabling, network->switches);
		network->diameter = find_diameter(cabling, network->switches);
		count++;
	}
	ints_sort(order, count, by_label, found);
	summary->networks = arena_alloc(arena, count + 1, sizeof *found);
	for (int i = 0; i < count; i++)
		summary->networks[summary->network_count++] = found[order[i]];
}

/* The names of the entities of one kind that no network lists. */
static struct strings list_uncabled(struct arena *arena, const struct summary *summary,
				    const struct entities *entities, enum kind kind)
{
	bool *is_cabled = arena_alloc(arena, entities->count, sizeof *is_cabled);
	struct strings names = {0};

	for (int n = 0; n < summary->network_count; n++) {
		const struct network_figures *network = &summary->networks[n];
		struct ints members = kind == KIND_HOST ? network->hosts : network->switches;

		for (int i = 0; i < members.count; i++)
			is_cabled[members.at[i]] = true;
	}
	for (int i = 0; i < entities->count; i++)
		if (entities->at[i].kind == kind && !is_cabled[i] &&
		    (!summary->chosen || (kind == KIND_HOST && summary->chosen[i])))
			strings_add(arena, &names, entities->at[i].name);
	return names;
}

static struct network_figures whole_graph(struct arena *arena, const struct summary *summary)
{
	const struct graph *graph = summary->graph;
	struct network_figures network = {.free_ports = NONE, .diameter = NONE};

	for (int host = 0; host < graph->hosts.count; host++)
		if (!summary->chosen || summary->chosen[host])
			ints_add(arena, &network.hosts, host);
	for (int node = 0; node < graph->nodes.count; node++)
		add_node(arena, &network, graph, node);
	return network;
}

double worst_oversubscription(const struct network_figures *network)
{
	return fmax(network->bisection_ratio,
		    network->cuts.count > 0 ? network->cuts.at[0].oversubscription : 1);
}

struct summary *summary_create(struct arena *arena, const struct graph *graph, const bool *chosen,
			       struct report *report)
{
	struct summary *summary = arena_alloc(arena, 1, sizeof *summary);
	const struct tree *tree = tree_create(arena, graph, report);

	if (!tree)
		return NULL;
	*summary = (struct summary){graph, cabling_create(arena, graph), chosen};
	find_networks(arena, summary);
	if (summary->network_count == 0)
		summary->networks[summary->network_count++] = whole_graph(arena, summary);
	summary->uncabled_hosts = list_uncabled(arena, summary, &graph->hosts, KIND_HOST);
	summary->uncabled_switches = list_uncabled(arena, summary, &graph->nodes, KIND_SWITCH);

	const int *tier = switch_tiers(arena, summary->cabling);

	summarise_levels(arena, summary, tree, tier);
	summarise_bisections(summary, tree, tier);
	return summary;
}
