#include "base/parse.h"
#include "edit/merge_private.h"
#include "graph/port_words.h"

static void note_entity(struct observer *observer, const struct entity *entity, const char *tags)
{
	struct history *history = (struct history *)observer;
	const char *host = entity->kind == KIND_HOST ? entity->name : tags_get(tags, "host");

	if (host)
		strings_add(history->graph->arena, &history->host_names, host);
	if (entity->kind != KIND_ADAPTER)
		return;
	strings_add(history->graph->arena, &history->adapter_ids, entity->name);
	strings_add(history->graph->arena, &history->adapter_tags, tags);
}

static void note_next_graph(struct observer *observer)
{
	struct history *history = (struct history *)observer;
	struct graph *graph = history->graph;

	ints_add(graph->arena, &history->route_starts, graph->routes.count);
	ints_add(graph->arena, &history->member_starts, graph->members.count);
	ints_add(graph->arena, &history->name_starts, history->host_names.count);
}

struct graph *merge_start(struct arena *arena)
{
	struct graph *graph = graph_create(arena);
	struct history *history = arena_alloc(arena, 1, sizeof *history);

	*history = (struct history){{note_entity, note_next_graph}, graph};
	graph->observer = &history->observer;
	graph->later_wins = true;
	return graph;
}

/* The port record that has the GUID in this node's ID, or NONE. */
static int port_in_id(const struct merge *merge, int node)
{
	const char *id = merge->graph->nodes.at[node].name;
	uint64_t guid;

	return id[1] == '-' && parse_guid(id + 2, &guid) ? guid_map_find(&merge->ports, guid)
							 : NONE;
}

static void join_if_alike(const struct graph *graph, int *sets, int a, int b)
{
	enum kind kind = graph->nodes.at[a].kind;

	if (kind == graph->nodes.at[b].kind && (kind == KIND_ADAPTER || kind == KIND_ROUTER))
		sets_join(sets, a, b);
}

/* Sets of nodes that are one device. One with no port GUID of its own may have one as its ID. */
static int *find_devices(struct merge *merge)
{
	const struct graph *graph = merge->graph;
	int *sets = ints_sequence(&merge->scratch, graph->nodes.count);
	bool *has_guid = arena_alloc(&merge->scratch, graph->nodes.count, sizeof *has_guid);
	int moved = 0;

	for (int i = 0; i < graph->ports.count; i++) {
		const struct port *port = &graph->ports.at[i];
		uint64_t guid;

		if (!parse_guid(tags_get_or(port->tags, "guid", ""), &guid) || guid == 0)
			continue;

		const struct port *first = &graph->ports.at[guid_map_add(&merge->ports, guid, i)];
		int lid = tags_int(port->tags, "lid", NONE);

		has_guid[port->end.node] = true;
		join_if_alike(graph, sets, first->end.node, port->end.node);
		moved += lid != NONE && lid != tags_int(first->tags, "lid", lid);
	}
	for (int node = 0; node < graph->nodes.count; node++) {
		int port = has_guid[node] ? NONE : port_in_id(merge, node);

		if (port != NONE)
			join_if_alike(graph, sets, node, graph->ports.at[port].end.node);
	}
	if (moved > 0)
		report_note(merge->report, "%d port%s changed LID between inputs; the later stands",
			    moved, plural(moved));
	return sets;
}

/* A node GUID makes a better ID than a port GUID that stood in for it; else the least does. */
static bool has_better_id(const struct merge *merge, int a, int b)
{
	bool a_stands_in = port_in_id(merge, a) != NONE, b_stands_in = port_in_id(merge, b) != NONE;
	const struct entity *nodes = merge->graph->nodes.at;

	return a_stands_in != b_stands_in ? b_stands_in : strcmp(nodes[a].name, nodes[b].name) < 0;
}

/* ibqueryerrors knows a switch by the GUID of its port 0, which a scan has as guid=. */
static void join_switches(struct merge *merge)
{
	const struct entities *nodes = &merge->graph->nodes;
	char id[NODE_ID_SIZE];
	uint64_t guid;

	for (int node = 0; node < nodes->count; node++) {
		if (nodes->at[node].kind != KIND_SWITCH ||
		    !parse_guid(tags_get_or(nodes->at[node].tags, "guid", ""), &guid))
			continue;

		int other = entities_find(nodes, node_id(id, KIND_SWITCH, guid));

		if (other != NONE && nodes->at[other].kind == KIND_SWITCH &&
		    !tags_get(nodes->at[other].tags, "guid"))
			merge->survivor[other] = node;
	}
}

static void join_devices(struct merge *merge)
{
	struct graph *graph = merge->graph;
	int *sets = find_devices(merge);
	int *survivor = merge->survivor = ints_sequence(&merge->scratch, graph->nodes.count);

	for (int node = 0; node < graph->nodes.count; node++) {
		int first = sets_find(sets, node);

		if (node != first && has_better_id(merge, node, survivor[first]))
			survivor[first] = node;
	}
	join_switches(merge);
	for (int node = 0; node < graph->nodes.count; node++) {
		survivor[node] = survivor[sets_find(sets, node)];
		if (survivor[node] == node)
			continue;

		struct entity *kept = &graph->nodes.at[survivor[node]];

		kept->tags = tags_unite(graph->arena, graph->nodes.at[node].tags, kept->tags);
		graph->nodes.at[node].removed = true;
	}
	for (int i = 0; i < graph->ports.count; i++)
		graph->ports.at[i].end.node = survivor[graph->ports.at[i].end.node];
	for (int i = 0; i < graph->routes.count; i++)
		graph->routes.at[i].end.node = survivor[graph->routes.at[i].end.node];
	for (int i = 0; i < graph->links.count; i++) {
		graph->links.at[i].a.node = survivor[graph->links.at[i].a.node];
		graph->links.at[i].b.node = survivor[graph->links.at[i].b.node];
	}
}

static uint64_t pair_key(int a, int b)
{
	return (uint64_t)a << 32 | (uint32_t)b;
}

/* Whether a later link has the port `near` and leads elsewhere than `far`. */
static bool is_taken(struct merge *merge, const struct guid_map *later, struct end near,
		     struct end far)
{
	const struct graph *graph = merge->graph;
	int index = guid_map_find(later, pair_key(near.node, near.port));

	if (index == NONE)
		return false;

	const struct link *link = &graph->links.at[index];
	struct end kept = end_compare(link->a, near) == 0 ? link->b : link->a;
	const struct end ends[] = {near, kept, far};

	if (end_compare(kept, far) == 0)
		return false;
	for (int i = 0; i < COUNT_OF(ends); i++) {
		strings_add(&merge->scratch, &merge->disputed_nodes,
			    graph->nodes.at[ends[i].node].name);
		ints_add(&merge->scratch, &merge->disputed_ports, ends[i].port);
	}
	return true;
}

static const char *disputed_end(struct merge *merge, int i)
{
	int node = entities_find(&merge->graph->nodes, merge->disputed_nodes.at[i]);

	if (node == NONE) /* it went with its host */
		return merge->disputed_nodes.at[i];
	return end_words(&merge->scratch, merge->graph,
			 (struct end){node, merge->disputed_ports.at[i]});
}

/* A port has its words only once the graph is normalized. */
static void warn_of_disputed_ports(struct merge *merge)
{
	for (int i = 0; i < merge->disputed_ports.count; i += 3)
		report_warn(merge->report, "ports with two cables", "the later one stands",
			    "%.160s leads to %.160s and not to %.160s", disputed_end(merge, i),
			    disputed_end(merge, i + 1), disputed_end(merge, i + 2));
}

static void drop_replaced_cables(struct merge *merge)
{
	struct graph *graph = merge->graph;
	struct guid_map later = {.arena = &merge->scratch};

	for (int i = graph->links.count - 1; i >= 0; i--) {
		struct link *link = &graph->links.at[i];

		if (graph->nodes.at[link->a.node].kind == KIND_ABSENT ||
		    graph->nodes.at[link->b.node].kind == KIND_ABSENT)
			continue;
		link->removed = is_taken(merge, &later, link->a, link->b) ||
				is_taken(merge, &later, link->b, link->a);
		if (link->removed)
			continue;
		guid_map_add(&later, pair_key(link->a.node, link->a.port), i);
		guid_map_add(&later, pair_key(link->b.node, link->b.port), i);
	}
}

/* For records visited last to first: whether a later graph than this record's had `key`. */
static bool is_replaced(struct guid_map *last_graph, struct ints *starts, int record, uint64_t key)
{
	while (starts->count > 0 && starts->at[starts->count - 1] > record)
		starts->count--;
	return guid_map_add(last_graph, key, starts->count) != starts->count;
}

/* A switch's table is replaced whole: parts of two would send one LID out of two ports. */
static void drop_replaced_routes(struct merge *merge)
{
	struct guid_map last_graph = {.arena = &merge->scratch};

	for (int i = merge->graph->routes.count - 1; i >= 0; i--) {
		struct port *route = &merge->graph->routes.at[i];

		route->removed =
			is_replaced(&last_graph, &merge->history->route_starts, i, route->end.node);
	}
}

/* The last graph that places a host or switch in a tree says where it is. */
static void drop_replaced_members(struct merge *merge)
{
	struct graph *graph = merge->graph;
	struct guid_map last_graph = {.arena = &merge->scratch};
	struct guid_map kept = {.arena = &merge->scratch};

	for (int i = graph->members.count - 1; i >= 0; i--) {
		struct member *member = &graph->members.at[i];
		int child = member->child * (KIND_VIRTUAL + 1) + (int)member->kind;
		uint64_t place = pair_key(member->parent, child);

		if (!is_replaced(&last_graph, &merge->history->member_starts, i, child))
			guid_map_add(&kept, place, i);
		member->removed = guid_map_find(&kept, place) == NONE;
		if (member->removed)
			report_warn(merge->report, "members that a later tree places elsewhere",
				    "run graph-virtualize for one tree", "%.80s of %.80s",
				    graph_entities(graph, member->kind)->at[member->child].name,
				    graph->virtuals.at[member->parent].name);
	}
}

bool merge_finish(struct graph *graph, struct report *report)
{
	struct merge merge = {
		.graph = graph, .history = (struct history *)graph->observer, .report = report};

	merge.ports.arena = &merge.scratch;
	join_devices(&merge);
	merge_name_adapters(&merge);
	drop_replaced_cables(&merge);
	drop_replaced_routes(&merge);
	drop_replaced_members(&merge);

	bool ok = graph_normalize(graph, report) && merge_join_hosts(&merge);

	if (ok)
		warn_of_disputed_ports(&merge);
	arena_free(&merge.scratch);
	graph->observer = NULL;
	graph->later_wins = false;
	return ok;
}
