/* scan_to_graph(): names the hosts of a scan, and turns it into records. */
#include "fabric/scan/scan.h"
#include "graph/cabling.h"
#include "graph/port_words.h"

struct builder {
	struct scan *scan;
	struct graph *graph;
	struct text block;
	int *node_of;		/* by device */
	struct lists sightings; /* by device, in order of port */
	struct lists ports;	/* likewise */
	struct link_tags link_tags;
	int mapped; /* how many devices the name map knew */
};

/* The devices as their IDs will sort, which spares the graph that work. */
static int *devices_in_order(const struct scan *scan)
{
	uint64_t *guids = arena_alloc(scan->arena, scan->device_count, sizeof *guids);
	int *kinds = ints_filled(scan->arena, scan->device_count, 0);

	for (int i = 0; i < scan->device_count; i++) {
		guids[i] = scan->devices[i].guid;
		kinds[i] = scan->devices[i].kind;
	}

	struct lists order =
		lists_group(scan->arena, KIND_SWITCH + 1, kinds, NULL, scan->device_count);

	for (int kind = 0; kind < order.count; kind++)
		ints_sort_by_keys(lists_get(&order, kind).at, lists_get(&order, kind).count, guids);
	return order.values;
}

static int by_port(const void *ports, int a, int b)
{
	const struct scanned_port *at = ports;

	return at[a].end.port - at[b].end.port;
}

static struct lists ports_by_device(const struct scan *scan)
{
	int *devices = ints_filled(scan->arena, scan->port_count, 0);

	for (int i = 0; i < scan->port_count; i++)
		devices[i] = scan->ports[i].end.node;

	struct lists ports =
		lists_group(scan->arena, scan->device_count, devices, NULL, scan->port_count);

	for (int device = 0; device < scan->device_count; device++)
		ints_sort(lists_get(&ports, device).at, lists_get(&ports, device).count, by_port,
			  scan->ports);
	return ports;
}

/* The map may know an adapter by a port's GUID, as --ports and iblinkinfo do. */
static const char *mapped_description(struct builder *builder, int index)
{
	const struct scan *scan = builder->scan;
	const char *mapped = naming_mapped(&scan->naming, scan->devices[index].guid);
	struct ints ports = lists_get(&builder->ports, index);

	for (int i = 0; !mapped && i < ports.count; i++)
		if (scan->ports[ports.at[i]].guid != 0)
			mapped = naming_mapped(&scan->naming, scan->ports[ports.at[i]].guid);
	builder->mapped += mapped != NULL;
	return mapped;
}

static void add_ports(struct builder *builder, int device)
{
	const struct scan *scan = builder->scan;
	struct ints list = lists_get(&builder->ports, device);
	struct text *block = &builder->block;

	for (int i = 0; i < list.count;) {
		struct scanned_port port = scan->ports[list.at[i]];

		for (; i < list.count && scan->ports[list.at[i]].end.port == port.end.port; i++) {
			const struct scanned_port *more = &scan->ports[list.at[i]];

			port.guid = more->guid > port.guid ? more->guid : port.guid;
			port.lid = max_int(port.lid, more->lid);
			port.lmc = max_int(port.lmc, more->lmc);
			port.label = max_int(port.label, more->label);
		}
		tags_append_int(block, "ext", port.label);
		tags_append_guid(block, "guid", port.guid);
		tags_append_int(block, "lid", port.lid);
		tags_append_int(block, "lmc", port.lmc);
		if (scan->devices[device].kind != KIND_SWITCH)
			tags_append(block, "subnet", scan->subnet);
		graph_add_port(builder->graph,
			       (struct end){builder->node_of[device], port.end.port},
			       tags_take(builder->graph->arena, block));
	}
}

static const char *name_source(const struct naming *naming, const char *mapped)
{
	if (mapped)
		return "map";
	return naming->regex ? "regex" : "desc";
}

static void add_device(struct builder *builder, int index)
{
	const struct scan *scan = builder->scan;
	const struct scanned_device *device = &scan->devices[index];
	const char *mapped = mapped_description(builder, index);
	const char *description = mapped ? mapped : device->description;
	struct text *block = &builder->block;
	struct identity identity;
	char id[NODE_ID_SIZE];

	naming_identify(&scan->naming,
			description && device->kind == KIND_ADAPTER ? description : "", &identity);
	tags_append(block, "desc", description);
	tags_append(block, "dev", *identity.device ? identity.device : NULL);
	tags_append(block, "fabric", device->kind == KIND_SWITCH ? scan->fabric : NULL);
	tags_append_guid(block, "guid", device->port_guid != device->guid ? device->port_guid : 0);
	if (*identity.host && device->kind == KIND_ADAPTER) {
		tags_append(block, "host", identity.host);
		tags_append(block, "host_from", name_source(&scan->naming, mapped));
	}
	tags_append_int(block, "lid", device->lid);
	tags_append_int(block, "lmc", device->lmc);
	if (device->has_no_guid)
		tags_append(block, "name", *identity.host ? identity.host : "unnamed");
	tags_append_int(block, "ports", device->port_count);
	tags_append(block, "role", identity.is_aggregation_node ? "aggregation" : NULL);
	tags_append(block, "subnet", device->kind == KIND_SWITCH ? scan->subnet : NULL);
	tags_append_guid(block, "sysimgguid", device->system_guid);
	builder->node_of[index] =
		graph_add(builder->graph, device->kind, node_id(id, device->kind, device->guid),
			  tags_take(builder->graph->arena, block));
	add_ports(builder, index);
}

static void add_links(struct builder *builder, int device)
{
	struct ints list = lists_get(&builder->sightings, device);

	for (int i = 0; i < list.count; i++) {
		const struct scanned_cable *cable = &builder->scan->sightings[list.at[i]];

		if (cable->dropped)
			continue;
		graph_add_link(builder->graph,
			       (struct end){builder->node_of[device], cable->near.port},
			       (struct end){builder->node_of[cable->far.node], cable->far.port},
			       link_status_tags(&builder->link_tags, builder->graph->arena,
						cable->status));
	}
}

static void report_duplicates(const struct graph *graph, struct scan *scan)
{
	struct names roles = {.arena = scan->arena};
	int *adapters = ints_filled(scan->arena, graph->hosts.count, 0);
	int *holder = ints_filled(scan->arena, graph->ports.count, NONE); /* by role */
	struct text role = {.arena = scan->arena};

	for (int node = 0; node < graph->nodes.count; node++)
		if (graph->nodes.at[node].host != NONE)
			adapters[graph->nodes.at[node].host]++;
	for (int i = 0; i < graph->ports.count; i++) {
		struct end end = graph->ports.at[i].end;
		const struct entity *node = &graph->nodes.at[end.node];
		const char *device = node->host != NONE && adapters[node->host] > 1
					     ? tags_get(node->tags, "dev")
					     : NULL;

		if (!device)
			continue;
		role.length = 0;
		text_printf(&role, "%s %s port %d", graph->hosts.at[node->host].name, device,
			    end.port);

		int *first = &holder[names_add(&roles, text_string(&role))];

		if (*first == NONE)
			*first = end.node;
		else
			report_warn(scan->report,
				    "adapters that have the same host name, device and port as "
				    "another adapter",
				    "they count as one host, so name them with --node-name-map",
				    "%s on %s and %s", text_string(&role),
				    graph->nodes.at[*first].name, node->name);
	}
}

static void report_nameless(const struct graph *graph, struct scan *scan)
{
	for (int i = 0, last = NONE; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];
		const struct entity *node = &graph->nodes.at[link->a.node];
		const struct entity *peer = &graph->nodes.at[link->b.node];

		if (link->a.node == last || !is_nameless_adapter(node))
			continue;
		last = link->a.node;

		const char *name =
			peer->kind == KIND_SWITCH ? switch_name(scan->arena, peer) : NULL;

		report_warn(scan->report, "adapters with no host name",
			    "name them with --node-name-map, or run rdma-ndd on their hosts",
			    "%s on %s%s%s %s", node->name, name ? name : "", name ? " " : "",
			    peer->name, port_words(scan->arena, graph, link->b));
	}
}

/*
 * Devices lie in the order of the dump and are visited in that of their IDs, so each would wait for
 * memory three times over. This asks for the three steps of devices that come soon. Unless inlined,
 * GCC drops the call as having no effect.
 */
__attribute__((always_inline)) static inline void prefetch(const struct builder *builder,
							   const struct lists *lists,
							   const void *items, size_t size,
							   const int *order, int i)
{
	enum { STRIDE = 4 };

	if (i + 3 * STRIDE >= builder->scan->device_count)
		return;

	struct ints next = lists_get(lists, order[i + STRIDE]);

	__builtin_prefetch(&builder->scan->devices[order[i + 3 * STRIDE]]);
	__builtin_prefetch(&lists->start[order[i + 3 * STRIDE]]);
	__builtin_prefetch(&lists->values[lists->start[order[i + 2 * STRIDE]]]);
	__builtin_prefetch(builder->scan->devices[order[i + STRIDE]].description);
	for (int k = 0; k < next.count; k++)
		__builtin_prefetch((const char *)items + next.at[k] * size);
}

bool scan_to_graph(struct scan *scan, struct graph *graph)
{
	struct builder builder = {.scan = scan, .graph = graph, .block.arena = scan->arena};

	if (!scan_pair_cables(scan, &builder.sightings))
		return false;

	int *order = devices_in_order(scan);

	builder.ports = ports_by_device(scan);
	builder.node_of = ints_filled(scan->arena, scan->device_count, NONE);
	for (int i = 0; i < scan->device_count; i++) {
		prefetch(&builder, &builder.ports, scan->ports, sizeof *scan->ports, order, i);
		add_device(&builder, order[i]);
	}
	for (int i = 0; i < scan->device_count; i++) {
		prefetch(&builder, &builder.sightings, scan->sightings, sizeof *scan->sightings,
			 order, i);
		add_links(&builder, order[i]);
	}
	if (!graph_normalize(graph, scan->report))
		return false;
	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].implied = false; /* so that grep finds them */
	if (scan->naming.mapped.count > 0 && builder.mapped == 0)
		report_warn(scan->report, "node name maps that match no device",
			    "--ports and iblinkinfo show adapters by port GUID, not node GUID",
			    "the one that names '%s'", scan->naming.mapped.at[0]);
	report_duplicates(graph, scan);
	report_nameless(graph, scan);
	return true;
}
