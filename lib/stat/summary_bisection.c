/*
 * To find the narrowest of all ways to halve a fabric is NP-hard, so it is bounded from both sides.
 * From above: the cut between the first and the second half of the hosts, in the tree's order. From
 * below: a rate at which any half can send to the other. The figure is exact where the two meet.
 */
#include "stat/private.h"

#include <math.h>

/* Sums of the same numbers in another order differ by far less than this share. */
static const double ROUNDING = 1e-11;

/* A cable that leads up, from a host or from a switch. */
struct uplink {
	int from, to; /* vertices: the network's switches, then its hosts */
	int tier;     /* of `from`; a host's is NONE, below all others */
	double bandwidth;
};

struct bisector {
	const struct summary *summary;
	const struct tree *tree;
	const int *tier;
	const int *place; /* by virtual switch: its position in the tree's order */
	struct network_figures *network;
	struct arena scratch;
};

/* The vertex of a switch or of a host's adapter, or NONE. */
static int vertex_of(const struct bisector *bisector, struct end end)
{
	const struct network_figures *network = bisector->network;
	int host = bisector->summary->graph->nodes.at[end.node].host;

	return host == NONE ? ints_find(network->switches, end.node)
			    : network->switches.count + ints_find(network->hosts, host);
}

static int by_place(const void *context, int a, int b)
{
	const struct bisector *bisector = context;
	int x = bisector->tree->leaf_of[bisector->network->hosts.at[a]];
	int y = bisector->tree->leaf_of[bisector->network->hosts.at[b]];

	return (x == NONE ? NONE : bisector->place[x]) - (y == NONE ? NONE : bisector->place[y]);
}

/* The hosts of each half are one vertex. Of an odd number, the first half is the smaller. */
static void cut_between_halves(struct bisector *bisector)
{
	struct network_figures *network = bisector->network;
	const struct graph *graph = bisector->summary->graph;
	int switches = network->switches.count, hosts = network->hosts.count, count = 0;
	int *order = ints_sequence(&bisector->scratch, hosts);
	int *merged = ints_sequence(&bisector->scratch, switches + hosts);
	struct flow_edge *edges =
		arena_alloc(&bisector->scratch, network->by_switch.count, sizeof *edges);
	double own[2] = {0};

	ints_sort(order, hosts, by_place, bisector);
	for (int i = 0; i < hosts; i++)
		merged[switches + order[i]] = switches + (i >= hosts / 2);
	for (int i = 0; i < network->by_switch.count; i++) {
		int crossing = network->by_switch.at[i];
		int near = vertex_of(bisector, crossing_start(graph, crossing));
		int far = vertex_of(bisector, crossing_finish(graph, crossing));
		double bandwidth = cable_bandwidth(graph, network, crossing);

		if (far > near)
			edges[count++] = (struct flow_edge){near, merged[far], bandwidth};
		if (far >= switches)
			own[merged[far] - switches] += bandwidth;
	}
	network->bisection = max_flow(edges, count, switches + 2, switches, switches + 1);
	if (network->bisection > 0)
		network->bisection_ratio = fmin(own[0], own[1]) / network->bisection;
}

static int tier_at(const struct bisector *bisector, struct end end)
{
	int number = bisector->summary->cabling->switch_of[end.node];

	return number == NONE ? NONE : bisector->tier[number];
}

static int by_tier(const void *uplinks, int a, int b)
{
	return ((const struct uplink *)uplinks)[a].tier - ((const struct uplink *)uplinks)[b].tier;
}

/* Fills `uplinks`, and returns their positions, lowest tier first. */
static struct ints list_uplinks(struct bisector *bisector, struct uplink *uplinks)
{
	const struct network_figures *network = bisector->network;
	const struct graph *graph = bisector->summary->graph;
	struct ints order = {ints_sequence(&bisector->scratch, network->by_switch.count), 0};

	for (int i = 0; i < network->by_switch.count; i++) {
		int crossing = network->by_switch.at[i];
		struct end upper = crossing_start(graph, crossing);
		struct end lower = crossing_finish(graph, crossing);
		struct uplink uplink = {vertex_of(bisector, lower), vertex_of(bisector, upper),
					tier_at(bisector, lower),
					cable_bandwidth(graph, network, crossing)};

		if (uplink.from != NONE && uplink.tier < tier_at(bisector, upper))
			uplinks[order.count++] = uplink;
	}
	ints_sort(order.at, order.count, by_tier, uplinks);
	return order;
}

/*
 * Whether the traffic of every host, spread over the uplinks by their bandwidth, reaches the top
 * switches in the same shares. Each top switch stands for a number, and each vertex below for the
 * mean of those above it: other shares give another mean.
 */
static bool spreads_alike(struct bisector *bisector, const struct uplink *uplinks,
			  struct ints order, const double *up)
{
	int first_host = bisector->network->switches.count;
	int count = first_host + bisector->network->hosts.count;
	double *mean = arena_alloc(&bisector->scratch, count, sizeof *mean);

	for (int vertex = 0; vertex < count; vertex++)
		if (up[vertex] == 0)
			mean[vertex] = 2 + sin(vertex);
	for (int i = order.count - 1; i >= 0; i--) {
		struct uplink uplink = uplinks[order.at[i]];

		mean[uplink.from] += mean[uplink.to] * uplink.bandwidth / up[uplink.from];
	}
	for (int host = first_host; host < count; host++)
		if (fabs(mean[host] - mean[first_host]) > ROUNDING)
			return false;
	return true;
}

/*
 * Where all hosts spread alike, any half can send up and the other receive the same way down, at
 * the rate at which all could send up at once. Otherwise this gives 0.
 */
static double assured_rate(struct bisector *bisector)
{
	const struct network_figures *network = bisector->network;
	int count = network->switches.count + network->hosts.count;
	struct uplink *uplinks =
		arena_alloc(&bisector->scratch, network->by_switch.count, sizeof *uplinks);
	struct ints order = list_uplinks(bisector, uplinks);
	double *up = arena_alloc(&bisector->scratch, count, sizeof *up);
	double *senders = arena_alloc(&bisector->scratch, count, sizeof *senders);
	double rate = INFINITY;

	for (int i = 0; i < order.count; i++)
		up[uplinks[order.at[i]].from] += uplinks[order.at[i]].bandwidth;
	for (int host = network->switches.count; host < count; host++)
		senders[host] = 1;
	for (int i = 0; i < order.count; i++) {
		struct uplink uplink = uplinks[order.at[i]];

		if (senders[uplink.from] == 0)
			continue;
		senders[uplink.to] += senders[uplink.from] * uplink.bandwidth / up[uplink.from];
		rate = fmin(rate, up[uplink.from] / senders[uplink.from]);
	}
	return spreads_alike(bisector, uplinks, order, up) ? rate : 0;
}

void summarise_bisections(struct summary *summary, const struct tree *tree, const int *tier)
{
	struct arena scratch = {0};
	int *place = ints_filled(&scratch, tree->order.count, 0);

	for (int i = 0; i < tree->order.count; i++)
		place[tree->order.at[i]] = i;
	for (int n = 0; n < summary->network_count; n++) {
		struct network_figures *network = &summary->networks[n];
		struct bisector bisector = {summary, tree, tier, place, network};
		int half = network->hosts.count / 2;

		if (half == 0 || network->by_switch.count == 0)
			continue;
		cut_between_halves(&bisector);
		network->bisection_is_exact =
			half * assured_rate(&bisector) >= network->bisection * (1 - ROUNDING);
		arena_free(&bisector.scratch);
	}
	arena_free(&scratch);
}
