#include "routes/routing.h"

#include "base/parse.h"

enum { LID_COUNT = UNICAST_LID_LIMIT + 1, LIDS_PER_PORT_LIMIT = 1 << LMC_LIMIT };

/* A table stays a list of ranges, so that it takes no more room than its records do. */
struct lid_range {
	uint16_t first, last;
	int route;
};

struct lid_table {
	struct lid_range *ranges; /* ascending */
	int count;
};

/* Working memory for the tables; each array is by LID. */
struct table_builder {
	struct routing *routing;
	struct report *report;
	int *route_of;	    /* on the current switch, else NONE */
	int least, most;    /* the LIDs that it has */
	int *dead_end;	    /* a switch that sends the LID to a port with no cable, or NONE */
	bool *is_ambiguous; /* switches of several subnets do */
};

static bool take_lid_range(const char **at, int *first, int *last)
{
	if (!take_number(at, UNICAST_LID_LIMIT, first))
		return false;
	*last = *first;
	return !take(at, "-") || (take_number(at, UNICAST_LID_LIMIT, last) && *last >= *first);
}

static void note_dead_end(struct table_builder *builder, int at, int lid)
{
	const int *subnet_of = builder->routing->cabling->subnet_of;
	int *dead_end = &builder->dead_end[lid];

	builder->is_ambiguous[lid] |= *dead_end != NONE && subnet_of[*dead_end] != subnet_of[at];
	*dead_end = at;
}

static bool enter_route(struct table_builder *builder, int at, int index)
{
	const struct routing *routing = builder->routing;
	const struct port *routes = routing->graph->routes.at, *route = &routes[index];
	const char *name = routing->graph->nodes.at[route->end.node].name;
	const char *lids = tags_get_or(route->tags, "lids", "");
	bool is_dead = routing->crossing_of[index] == NONE && route->end.port != 0;
	bool ok;

	do {
		int first = 0, last = 0;

		ok = take_lid_range(&lids, &first, &last);
		builder->least = min_int(builder->least, first);
		builder->most = max_int(builder->most, last);
		for (int lid = first; ok && lid <= last; lid++) {
			if (builder->route_of[lid] != NONE)
				return report_error(
					builder->report,
					"%.80s sends LID %d to both port %d and port %d; keep the "
					"route records of one dump only",
					name, lid, routes[builder->route_of[lid]].end.port,
					route->end.port);
			builder->route_of[lid] = index;
			if (is_dead)
				note_dead_end(builder, at, lid);
		}
	} while (ok && take(&lids, ","));
	return (ok && !*lids) ||
	       report_error(builder->report,
			    "the route record of %.80s port %d needs LIDs up to %d, as in "
			    "lids=3-9,12",
			    name, route->end.port, UNICAST_LID_LIMIT);
}

/* Moves the current switch's entries out of the builder. */
static struct lid_table take_table(struct arena *arena, struct table_builder *builder)
{
	struct lid_table table = {0};
	int *route_of = builder->route_of, count = 0;

	for (int lid = builder->least; lid <= builder->most; lid++)
		count += route_of[lid] != NONE && route_of[lid] != route_of[lid + 1];
	table.ranges = arena_alloc(arena, count, sizeof *table.ranges);
	for (int lid = builder->least, first = lid; lid <= builder->most; lid++) {
		if (route_of[lid] != route_of[lid + 1]) {
			if (route_of[lid] != NONE)
				table.ranges[table.count++] =
					(struct lid_range){first, lid, route_of[lid]};
			first = lid + 1;
		}
		route_of[lid] = NONE;
	}
	return table;
}

static bool build_tables(struct arena *arena, struct table_builder *builder)
{
	struct routing *routing = builder->routing;
	const struct ports *routes = &routing->graph->routes;

	routing->tables =
		arena_alloc(arena, routing->cabling->switch_count, sizeof *routing->tables);
	for (int i = 0; i < routes->count;) {
		int node = routes->at[i].end.node, at = routing->cabling->switch_of[node];

		if (at == NONE)
			return report_error(builder->report,
					    "%.80s has a route record, but is no switch",
					    routing->graph->nodes.at[node].name);
		builder->least = LID_COUNT;
		builder->most = 0;
		for (; i < routes->count && routes->at[i].end.node == node; i++)
			if (!enter_route(builder, at, i))
				return false;
		routing->tables[at] = take_table(arena, builder);
	}
	return true;
}

/* For each of the graph's ports or routes, the crossing out of it or NONE. */
static int *find_crossings(struct arena *arena, const struct graph *graph,
			   const struct ports *ports)
{
	int *crossings = ints_filled(arena, ports->count, NONE);

	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		const struct port *port = ports_find(ports, crossing_start(graph, crossing));

		if (port)
			crossings[port - ports->at] = crossing;
	}
	return crossings;
}

static int find_route(const struct lid_table *table, int lid)
{
	int low = 0, high = table->count;

	while (low < high) {
		int middle = (low + high) / 2;

		if (table->ranges[middle].last < lid)
			low = middle + 1;
		else
			high = middle;
	}
	return low < table->count && table->ranges[low].first <= lid ? table->ranges[low].route
								     : NONE;
}

struct hop routing_hop(const struct routing *routing, int at, const struct endpoint *target,
		       int lid)
{
	int route = find_route(&routing->tables[at], lid);

	if (route == NONE)
		return (struct hop){ROUTE_MISSING, NONE, NONE, NONE};

	struct hop hop = {ROUTE_DEAD, routing->graph->routes.at[route].end.port,
			  routing->crossing_of[route], NONE};

	if (hop.crossing != NONE) {
		struct end far = crossing_finish(routing->graph, hop.crossing);

		hop.next = routing->cabling->switch_of[far.node];
		if (hop.next != NONE || end_compare(far, target->end) == 0)
			hop.status = ROUTE_OK;
	}
	return hop;
}

static bool is_delivered(const struct routing *routing, const struct endpoint *port, int lid)
{
	struct hop hop = routing_hop(routing, port->first_switch, port, lid);

	return hop.status == ROUTE_OK && hop.next == NONE;
}

/* Where the dump gave no LMC, as with --ports, the port has the LIDs that its switch sends it. */
static int count_lids(const struct routing *routing, const struct endpoint *port, int lmc)
{
	int count = 1;

	if (lmc >= 0 && lmc <= LMC_LIMIT)
		return min_int(1 << lmc, LID_COUNT - port->lid);
	while (port->first_switch != NONE && count < LIDS_PER_PORT_LIMIT &&
	       port->lid % (2 * count) == 0 &&
	       is_delivered(routing, port, port->lid + 2 * count - 1))
		count *= 2;
	return count;
}

static void add_endpoint(struct routing *routing, const struct port *port, int crossing)
{
	const struct graph *graph = routing->graph;
	const struct cabling *cabling = routing->cabling;
	const struct entity *adapter = &graph->nodes.at[port->end.node];
	struct endpoint endpoint = {.host = adapter->host,
				    .end = port->end,
				    .guid = tags_get_or(port->tags, "guid", ""),
				    .lid = tags_int(port->tags, "lid", 0),
				    .crossing = crossing,
				    .first_switch = NONE,
				    .subnet = NONE};

	if (endpoint.lid < 1 || endpoint.lid > UNICAST_LID_LIMIT)
		return;
	if (!*endpoint.guid)
		endpoint.guid = adapter->name;
	if (crossing != NONE) {
		endpoint.first_switch = cabling->switch_of[crossing_finish(graph, crossing).node];
		endpoint.subnet = endpoint.first_switch == NONE
					  ? cabling->subnet_count + crossing / 2
					  : cabling->subnet_of[endpoint.first_switch];
	}
	endpoint.lid_count = count_lids(routing, &endpoint, tags_int(port->tags, "lmc", NONE));
	routing->endpoints[routing->endpoint_count++] = endpoint;
}

static void list_endpoints(struct arena *arena, struct routing *routing)
{
	const struct graph *graph = routing->graph;
	const struct ports *ports = &graph->ports;
	struct arena scratch = {0};
	int *crossings = find_crossings(&scratch, graph, ports);
	int *hosts = ints_filled(&scratch, ports->count, 0);

	for (int i = 0; i < ports->count; i++)
		hosts[i] = graph->nodes.at[ports->at[i].end.node].host;

	struct lists by_host = lists_group(&scratch, graph->hosts.count, hosts, NULL, ports->count);

	routing->endpoints = arena_alloc(arena, ports->count, sizeof *routing->endpoints);
	for (int i = 0; i < by_host.start[by_host.count]; i++)
		add_endpoint(routing, &ports->at[by_host.values[i]], crossings[by_host.values[i]]);
	arena_free(&scratch);
}

static bool may_share_subnet(const char *tags, const char *other_tags)
{
	const char *label = tags_get(tags, "subnet"), *other = tags_get(other_tags, "subnet");

	return !label || !other || strcmp(label, other) == 0;
}

/*
 * A port that has lost its cable is still a target in the subnet that sends its LID to a dead port,
 * unless a cabled port there has that LID now.
 */
static void place_unplugged(struct table_builder *builder)
{
	const struct routing *routing = builder->routing;
	const struct cabling *cabling = routing->cabling;
	const struct graph *graph = routing->graph;

	for (int i = 0; i < routing->endpoint_count; i++) {
		const struct endpoint *port = &routing->endpoints[i];
		int at = builder->dead_end[port->lid];

		builder->is_ambiguous[port->lid] |=
			at != NONE && cabling->subnet_of[at] == port->subnet;
	}
	for (int i = 0; i < routing->endpoint_count; i++) {
		struct endpoint *port = &routing->endpoints[i];
		int at = builder->dead_end[port->lid];

		if (port->crossing == NONE && at != NONE && !builder->is_ambiguous[port->lid] &&
		    may_share_subnet(ports_find(&graph->ports, port->end)->tags,
				     graph->nodes.at[cabling->node_of[at]].tags))
			port->subnet = cabling->subnet_of[at];
	}
}

static struct lists group_by_subnet(struct arena *arena, const struct routing *routing,
				    const bool *hosts, bool needs_cable)
{
	int *subnets = ints_filled(arena, routing->endpoint_count, NONE);

	for (int i = 0; i < routing->endpoint_count; i++) {
		const struct endpoint *port = &routing->endpoints[i];

		if (hosts[port->host] && !(needs_cable && port->crossing == NONE))
			subnets[i] = port->subnet;
	}
	return lists_group(arena, routing->cabling->subnet_count + routing->graph->links.count,
			   subnets, NULL, routing->endpoint_count);
}

static bool has_tables_and_cables(const struct routing *routing, struct report *report)
{
	const struct graph *graph = routing->graph;

	if (graph->routes.count == 0 && routing->cabling->switch_count > 0) {
		const struct entity *first = &graph->nodes.at[routing->cabling->node_of[0]];

		return report_error(report, "the graph has no routes%s",
				    node_has_guid(first) && !tags_get(first->tags, "fabric")
					    ? "; add the routes from ibroute2graph, as in "
					      "'graph-path fabric.graph routes.graph'"
					    : ", and no reader gives them for this kind of graph; "
					      "graph-dist counts the hops of the shortest ways");
	}
	if (graph->links.count == 0 && graph->hosts.count + graph->routes.count > 0)
		return report_error(report,
				    "the graph has no cables; add the cables from ib2graph, as in "
				    "'graph-path fabric.graph routes.graph'");
	return true;
}

struct routing *routing_create(struct arena *arena, const struct graph *graph, const bool *from,
			       const bool *to, struct report *report)
{
	struct routing *routing = arena_alloc(arena, 1, sizeof *routing);
	struct table_builder builder = {
		.routing = routing,
		.report = report,
		.route_of = ints_filled(arena, LID_COUNT + 1, NONE),
		.dead_end = ints_filled(arena, LID_COUNT, NONE),
		.is_ambiguous = arena_alloc(arena, LID_COUNT, sizeof(bool)),
	};

	*routing = (struct routing){.graph = graph,
				    .cabling = cabling_create(arena, graph),
				    .from = from,
				    .to = to,
				    .crossing_of = find_crossings(arena, graph, &graph->routes)};
	if (!has_tables_and_cables(routing, report) || !build_tables(arena, &builder))
		return NULL;
	list_endpoints(arena, routing);
	place_unplugged(&builder);
	routing->sources = group_by_subnet(arena, routing, from, true);
	routing->targets = group_by_subnet(arena, routing, to, false);
	return routing;
}
