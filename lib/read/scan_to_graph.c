/* scan_to_graph(): checks a scan, and turns it into records. */
#include "graph/cabling.h"
#include "read/scan.h"

struct builder {
	struct scan *scan;
	struct graph *graph;
	struct text block;
	int *node_of;		/* by device */
	struct lists sightings; /* by device, in order of port */
	struct lists ports;	/* likewise */
	const char *rate_tags[WIDTH_LIMIT + 1][SPEED_COUNT];
	struct names roles;	 /* "host device port" of each named port so far */
	struct ints role_holder; /* the device that had each first */
	struct text role;
	int mapped; /* how many devices the name map knew */
};

static int by_id(const void *devices, int a, int b)
{
	const struct device *x = (const struct device *)devices + a;
	const struct device *y = (const struct device *)devices + b;

	return x->kind != y->kind ? (int)x->kind - (int)y->kind
				  : (x->guid > y->guid) - (x->guid < y->guid);
}

static int by_near_port(const void *sightings, int a, int b)
{
	const struct sighting *at = sightings;

	return at[a].near.port - at[b].near.port;
}

static int by_port(const void *ports, int a, int b)
{
	const struct scanned_port *at = ports;

	return at[a].end.port - at[b].end.port;
}

static void group_by_device(struct builder *builder)
{
	struct scan *scan = builder->scan;
	int *keys = ints_filled(scan->arena, max_int(scan->sighting_count, scan->port_count), 0);

	for (int i = 0; i < scan->sighting_count; i++)
		keys[i] = scan->sightings[i].near.node;
	builder->sightings =
		lists_group(scan->arena, scan->device_count, keys, NULL, scan->sighting_count);
	for (int i = 0; i < scan->port_count; i++)
		keys[i] = scan->ports[i].end.node;
	builder->ports = lists_group(scan->arena, scan->device_count, keys, NULL, scan->port_count);
	for (int device = 0; device < scan->device_count; device++) {
		struct ints sightings = lists_get(&builder->sightings, device);
		struct ints ports = lists_get(&builder->ports, device);

		ints_sort(sightings.at, sightings.count, by_near_port, scan->sightings);
		ints_sort(ports.at, ports.count, by_port, scan->ports);
	}
}

/* The first sighting from this port, or NULL. */
static struct sighting *seen_from(const struct builder *builder, struct end end)
{
	struct sighting *sightings = builder->scan->sightings;
	struct ints list = lists_get(&builder->sightings, end.node);
	int low = 0, high = list.count;

	while (low < high) {
		int middle = (low + high) / 2;

		if (sightings[list.at[middle]].near.port < end.port)
			low = middle + 1;
		else
			high = middle;
	}
	return low < list.count && sightings[list.at[low]].near.port == end.port
		       ? &sightings[list.at[low]]
		       : NULL;
}

static struct place place_of(const struct scan *scan, const struct sighting *sighting)
{
	return (struct place){scan->files.at[sighting->file], sighting->line};
}

/* `other` is a sighting from a port at one end of `cable`, and has another far end. */
static bool two_cables(struct scan *scan, struct sighting *cable, const struct sighting *other)
{
	struct place here = place_of(scan, cable), there = place_of(scan, other);

	cable->far.node = NONE;
	if (!scan->partial)
		return report_error(scan->report,
				    "%s:%d: port %d of %s has another cable at %s:%d; if these are "
				    "different scans of one fabric, read each alone and join them "
				    "with graph-merge",
				    here.file, here.line, other->near.port,
				    scan_id(scan, other->near.node), there.file, there.line);
	report_warn(scan->report, "second cables on one port, skipped", NULL, "%s:%d", here.file,
		    here.line);
	return true;
}

/* The first sighting from a port stands for its repeats. A skipped one has a far end of NONE. */
static bool check_sighting(struct builder *builder, struct sighting *cable)
{
	struct scan *scan = builder->scan;
	struct sighting *first = seen_from(builder, cable->near);
	struct sighting *back = seen_from(builder, cable->far);
	const struct device *peer = &scan->devices[cable->far.node];

	if (first != cable && end_compare(first->far, cable->far) != 0)
		return two_cables(scan, cable, first);
	if (back && back->far.node != NONE && end_compare(back->far, cable->near) != 0)
		return two_cables(scan, cable, back);
	first->rate = rate_agree(first->rate, cable->rate);
	if (back || first != cable || !peer->has_record)
		return true;
	return scan_incomplete(scan, place_of(scan, cable),
			       arena_printf(scan->arena,
					    "the cable to port %d of %s is missing from that end",
					    cable->far.port, scan_id(scan, cable->far.node)));
}

static bool check_device(struct builder *builder, int index)
{
	struct scan *scan = builder->scan;
	const struct device *device = &scan->devices[index];
	const char *fault = NULL;

	if (!device->has_record && !(scan->grouped && device->kind == KIND_ROUTER))
		fault = "is cabled but has no record";
	else if (device->has_record && lists_get(&builder->sightings, index).count == 0)
		fault = "has no cable at all";
	return !fault ||
	       scan_incomplete(scan, device->place,
			       arena_printf(scan->arena, "%s %s", scan_id(scan, index), fault));
}

static bool check_scan(struct builder *builder)
{
	struct scan *scan = builder->scan;

	for (int i = 0; i < scan->device_count; i++)
		if (!check_device(builder, i))
			return false;
	for (int i = 0; i < scan->sighting_count; i++)
		if (!check_sighting(builder, &scan->sightings[i]))
			return false;
	return true;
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

static void check_role(struct builder *builder, const struct identity *identity, int device,
		       int port)
{
	struct scan *scan = builder->scan;
	struct text *role = &builder->role;

	role->length = 0;
	text_add(role, identity->host);
	text_add_char(role, ' ');
	text_add(role, identity->device);
	text_add(role, " port ");
	text_add_number(role, port);

	int id = names_add(&builder->roles, text_string(role));

	if (id == builder->role_holder.count)
		ints_add(scan->arena, &builder->role_holder, device);
	else
		report_warn(scan->report, "adapters with another's host name, device and port",
			    "they count as one host, so name them with --node-name-map",
			    "%s on %s and %s", text_string(role),
			    scan_id(scan, builder->role_holder.at[id]), scan_id(scan, device));
}

static void add_ports(struct builder *builder, int device, const struct identity *identity)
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
		if (*identity->host && *identity->device)
			check_role(builder, identity, device, port.end.port);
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
	const struct device *device = &scan->devices[index];
	const char *mapped = mapped_description(builder, index);
	const char *description = mapped ? mapped : device->description;
	struct text *block = &builder->block;
	struct identity identity;
	char id[NODE_ID_SIZE];

	naming_identify(&scan->naming,
			description && device->kind == KIND_ADAPTER ? description : "", &identity);
	tags_append(block, "desc", description);
	tags_append(block, "dev", *identity.device ? identity.device : NULL);
	tags_append_guid(block, "guid", device->port_guid != device->guid ? device->port_guid : 0);
	if (*identity.host && device->kind == KIND_ADAPTER) {
		tags_append(block, "host", identity.host);
		tags_append(block, "host_from", name_source(&scan->naming, mapped));
		graph_add(builder->graph, KIND_HOST, identity.host, NO_TAGS);
	}
	tags_append_int(block, "lid", device->lid);
	tags_append_int(block, "lmc", device->lmc);
	tags_append_int(block, "ports", device->port_count);
	tags_append(block, "role", identity.is_aggregation_node ? "aggregation" : NULL);
	tags_append(block, "subnet", device->kind == KIND_SWITCH ? scan->subnet : NULL);
	tags_append_guid(block, "sysimgguid", device->system_guid);
	builder->node_of[index] =
		graph_add(builder->graph, device->kind, node_id(id, device->kind, device->guid),
			  tags_take(builder->graph->arena, block));
	add_ports(builder, index, &identity);
}

static void add_links(struct builder *builder, int device)
{
	struct ints list = lists_get(&builder->sightings, device);

	for (int i = 0, last_port = NONE; i < list.count; i++) {
		const struct sighting *cable = &builder->scan->sightings[list.at[i]];
		bool repeats = cable->near.port == last_port;

		last_port = cable->near.port;
		if (repeats || cable->far.node == NONE)
			continue;

		const struct sighting *back = seen_from(builder, cable->far);
		bool two_ended = back && back->far.node != NONE;
		struct end near = {builder->node_of[device], cable->near.port};
		struct end far = {builder->node_of[cable->far.node], cable->far.port};

		if (two_ended && end_compare(near, far) > 0)
			continue;

		struct rate rate = two_ended ? rate_agree(cable->rate, back->rate) : cable->rate;
		const char **tags = &builder->rate_tags[rate.width][rate.speed];

		if (!*tags)
			*tags = rate_tags(builder->graph->arena, rate);
		graph_add_link(builder->graph, near, far, *tags);
	}
}

static void report_nameless(const struct graph *graph, struct scan *scan)
{
	for (int i = 0, last = NONE; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];
		const struct entity *node = &graph->nodes.at[link->a.node];
		const struct entity *peer = &graph->nodes.at[link->b.node];

		if (node->kind != KIND_ADAPTER || node->host != NONE || link->a.node == last ||
		    is_aggregation_node(node))
			continue;
		last = link->a.node;

		const char *name =
			peer->kind == KIND_SWITCH ? switch_name(scan->arena, peer) : NULL;

		report_warn(scan->report, "adapters with no host name",
			    "name them with --node-name-map, or run rdma-ndd on their hosts",
			    "%s on %s%s%s port %d", node->name, name ? name : "", name ? " " : "",
			    peer->name, link->b.port);
	}
}

bool scan_to_graph(struct scan *scan, struct graph *graph)
{
	struct arena *arena = scan->arena;
	struct builder builder = {.scan = scan,
				  .graph = graph,
				  .block.arena = arena,
				  .roles.arena = arena,
				  .role.arena = arena};
	int *order = ints_sequence(arena, scan->device_count);

	group_by_device(&builder);
	if (!check_scan(&builder))
		return false;
	ints_sort(order, scan->device_count, by_id, scan->devices);
	builder.node_of = ints_filled(arena, scan->device_count, NONE);
	for (int i = 0; i < scan->device_count; i++)
		add_device(&builder, order[i]);
	for (int i = 0; i < scan->device_count; i++)
		add_links(&builder, order[i]);
	if (!graph_settle(graph, scan->report))
		return false;
	if (scan->naming.mapped.count > 0 && builder.mapped == 0)
		report_warn(scan->report, "node name maps that match no device",
			    "--ports and iblinkinfo show adapters by port GUID, not node GUID",
			    "the one that names '%s'", scan->naming.mapped.at[0]);
	report_nameless(graph, scan);
	return true;
}
