#include "edit/merge.h"

#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "graph/port_words.h"

/* How far an adapter's host name is trusted. */
enum claim_trust { NAMELESS, GUESSED, GIVEN, KNOWN };

/* The order in which records came. */
struct history {
	struct observer observer; /* first, so that the history can be found from it */
	struct graph *graph;
	struct strings adapter_ids, adapter_tags;	      /* of every adapter record */
	struct strings host_names;			      /* of every host and adapter record */
	struct ints route_starts, member_starts, name_starts; /* the first record of each graph */
};

struct merge {
	struct graph *graph;
	struct history *history;
	struct report *report;
	struct arena scratch;
	struct guid_map ports; /* from a port GUID to the first record that has it */
	int *survivor;	       /* by node: the one whose ID it takes */

	/* For each port with two cables: that port, where it leads, and where it led. */
	struct strings disputed_nodes;
	struct ints disputed_ports;
};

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
	for (int i = 0; i < graph->links.count; i++) {
		graph->links.at[i].a.node = survivor[graph->links.at[i].a.node];
		graph->links.at[i].b.node = survivor[graph->links.at[i].b.node];
	}
}

static enum claim_trust trust_in(const char *tags)
{
	const char *source = tags_get_or(tags, "host_from", "regex");

	if (!*tags_get_or(tags, "host", ""))
		return NAMELESS;
	if (strcmp(source, "desc") == 0)
		return GUESSED;
	return strcmp(source, "regex") == 0 ? GIVEN : KNOWN;
}

/* The later record wins, except that the names of host and device come from the more trusted. */
static const char *unite_adapter(struct arena *arena, const char *earlier, const char *later)
{
	static const char *const names[] = {"dev", "host", "host_from"};
	const char *trusted = trust_in(earlier) > trust_in(later) ? earlier : later;
	const char *tags = tags_unite(arena, earlier, later);

	for (int i = 0; *earlier && i < COUNT_OF(names); i++) {
		const char *value = tags_get(trusted, names[i]);

		if (value && !tags_have(tags, names[i], value))
			tags = tags_set(arena, tags, names[i], value);
	}
	if (trust_in(trusted) != trust_in(tags))
		tags = tags_set(arena, tags, "host_from", NULL);
	return tags;
}

static struct entity *adapter_of_record(const struct merge *merge, int record)
{
	struct entities *nodes = &merge->graph->nodes;
	int node = entities_find(nodes, merge->history->adapter_ids.at[record]);

	return &nodes->at[merge->survivor[node]];
}

static void unite_adapters(struct merge *merge)
{
	struct strings records = merge->history->adapter_tags;

	for (int i = 0; i < records.count; i++)
		adapter_of_record(merge, i)->tags = NO_TAGS;
	for (int i = 0; i < records.count; i++) {
		struct entity *adapter = adapter_of_record(merge, i);

		adapter->tags = unite_adapter(merge->graph->arena, adapter->tags, records.at[i]);
	}
}

/* Reports the names that lost. Returns, by host, the name that replaced it or NULL. */
static const char **find_new_names(struct merge *merge)
{
	struct strings records = merge->history->adapter_tags, guesses = {0};
	struct entities *hosts = &merge->graph->hosts;
	const char **new_names = arena_alloc(&merge->scratch, hosts->count, sizeof *new_names);

	for (int i = 0; i < records.count; i++) {
		const struct entity *adapter = adapter_of_record(merge, i);
		const char *lost = tags_get_or(records.at[i], "host", "");
		const char *won = tags_get_or(adapter->tags, "host", "");

		if (!*lost || strcmp(lost, won) == 0)
			continue;
		if (tags_get(records.at[i], "host_from") &&
		    trust_in(records.at[i]) < trust_in(adapter->tags))
			strings_add(&merge->scratch, &guesses, lost);
		else
			report_warn(merge->report, "adapters on two hosts", NULL,
				    "%.80s stays on %.80s and not on %.80s", adapter->name, won,
				    lost);
		if (entities_find(hosts, lost) != NONE)
			new_names[entities_find(hosts, lost)] = won;
	}
	strings_sort_unique(&guesses);
	if (guesses.count > 0)
		report_note(merge->report, "names from descriptions gave way to better ones: %s",
			    hostlist_brief(&merge->scratch, guesses));
	return new_names;
}

/* Whether a host's tags say more than what follows from its name and its cables. */
static bool is_described(const char *tags)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag))
		if (tag_compare(tag, "netloc_partitions") != 0 && tag_compare(tag, "rank") != 0)
			return true;
	return false;
}

/* Each host that is removed leaves its place in the tree to the one of its new name. */
static void hand_over_places(struct merge *merge, const char **new_names)
{
	struct graph *graph = merge->graph;
	bool *placed = arena_alloc(&merge->scratch, graph->hosts.count + graph->members.count, 1);

	for (int i = 0; i < graph->members.count; i++)
		if (graph->members.at[i].kind == KIND_HOST)
			placed[graph->members.at[i].child] = true;
	for (int i = 0; i < graph->members.count; i++) {
		struct member *member = &graph->members.at[i];

		if (member->kind != KIND_HOST || !graph->hosts.at[member->child].removed)
			continue;

		int host = entities_refer(&graph->hosts, new_names[member->child]);

		if (!placed[host])
			member->child = host;
		placed[host] = true;
	}
}

/* A host that was only a name on adapters goes with the last of them. */
static void drop_replaced_hosts(struct merge *merge)
{
	struct graph *graph = merge->graph;
	const char **new_names = find_new_names(merge);

	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].removed =
			new_names[host] && !is_described(graph->hosts.at[host].tags);
	for (int node = 0; node < graph->nodes.count; node++) {
		const struct entity *adapter = &graph->nodes.at[node];
		int host = entities_find(&graph->hosts, tags_get_or(adapter->tags, "host", ""));

		if (host != NONE && !adapter->removed)
			graph->hosts.at[host].removed = false;
	}
	hand_over_places(merge, new_names);
}

/* The hosts that are left of those which one of the graphs named. */
static struct strings hosts_of_input(struct merge *merge, int input)
{
	const struct history *history = merge->history;
	struct ints starts = history->name_starts;
	int end = input + 1 < starts.count ? starts.at[input + 1] : history->host_names.count;
	struct names names = {.arena = &merge->scratch};

	for (int i = starts.at[input]; i < end; i++)
		if (entities_find(&merge->graph->hosts, history->host_names.at[i]) != NONE)
			names_add(&names, history->host_names.at[i]);
	return (struct strings){names.at, names.count};
}

/*
 * By host: the name of the one that it is, or NULL. Cables are evidence that a host exists, so a
 * host with cables keeps its name, and two such hosts stay two.
 */
static const char **join_spellings(struct merge *merge, struct strings *joined)
{
	struct graph *graph = merge->graph;
	const struct lists *plugs = &cabling_create(&merge->scratch, graph)->plugs;
	const char **new_names = arena_alloc(&merge->scratch, graph->hosts.count, sizeof(char *));
	struct names earlier = {.arena = &merge->scratch};

	for (int input = 0; input < merge->history->name_starts.count; input++) {
		struct strings names = hosts_of_input(merge, input);
		struct strings spelled = respell_hosts(&merge->scratch, names, &earlier);

		for (int i = 0; i < names.count; i++) {
			int old = entities_find(&graph->hosts, spelled.at[i]);
			int new = entities_find(&graph->hosts, names.at[i]);

			while (new_names[old])
				old = entities_find(&graph->hosts, new_names[old]);

			int kept = lists_get(plugs, new).count > 0 ? new : old;
			int lost = kept == new ? old : new;

			if (old == new || new_names[new] || lists_get(plugs, lost).count > 0) {
				names_add(&earlier, names.at[i]);
				continue;
			}
			graph->hosts.at[kept].tags = tags_unite(
				graph->arena, graph->hosts.at[old].tags, graph->hosts.at[new].tags);
			graph->hosts.at[lost].removed = true;
			new_names[lost] = graph->hosts.at[kept].name;
			strings_add(&merge->scratch, joined, graph->hosts.at[lost].name);
		}
	}
	return new_names;
}

/* Makes one host of those that two graphs spell differently. The graph is normalized. */
static bool join_hosts(struct merge *merge)
{
	struct graph *graph = merge->graph;
	struct strings joined = {0};
	const char **new_names = join_spellings(merge, &joined);

	if (joined.count == 0)
		return true;
	for (int host = 0; host < graph->hosts.count; host++)
		while (new_names[host] && new_names[entities_find(&graph->hosts, new_names[host])])
			new_names[host] = new_names[entities_find(&graph->hosts, new_names[host])];
	for (int i = 0; i < graph->nodes.count; i++) {
		struct entity *node = &graph->nodes.at[i];

		if (node->host != NONE && new_names[node->host])
			node->tags =
				tags_set(graph->arena, node->tags, "host", new_names[node->host]);
	}
	hand_over_places(merge, new_names);
	report_note(
		merge->report,
		"hosts that another graph spells differently (%d): %s; for example, %s is now %s",
		joined.count, hostlist_brief(&merge->scratch, joined), joined.at[0],
		new_names[entities_find(&graph->hosts, joined.at[0])]);
	return graph_normalize(graph, merge->report);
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
	unite_adapters(&merge);
	drop_replaced_hosts(&merge);
	drop_replaced_cables(&merge);
	drop_replaced_routes(&merge);
	drop_replaced_members(&merge);

	bool ok = graph_normalize(graph, report) && join_hosts(&merge);

	if (ok)
		warn_of_disputed_ports(&merge);
	arena_free(&merge.scratch);
	graph->observer = NULL;
	graph->later_wins = false;
	return ok;
}

bool merge_host_tags(struct graph *graph, const struct graph *tags, const struct renames *renames,
		     struct report *report)
{
	struct arena scratch = {0};
	struct strings own = renamed_hosts(&scratch, graph, renames);
	struct names theirs = names_of(&scratch, renamed_hosts(&scratch, tags, renames));
	const int *match = match_hosts(&scratch, own, &theirs);
	int *host_of = ints_filled(&scratch, theirs.count, NONE);
	bool ok = true;

	for (int host = 0; host < own.count; host++)
		if (match[host] != NONE)
			host_of[match[host]] = host;
	for (int i = 0; ok && i < tags->hosts.count; i++) {
		const struct entity *given = &tags->hosts.at[i];
		int host = entities_find(&graph->hosts, given->name);

		if (host == NONE)
			host = host_of[names_find(&theirs, renamed(renames, given->name))];

		const struct entity *known = host == NONE ? given : &graph->hosts.at[host];
		const char *clash = tags_clash(known->tags, given->tags);

		if (clash)
			ok = report_clash(report, arena_printf(&scratch, "host %.80s", known->name),
					  known->tags, clash);
		else
			graph_add(graph, KIND_HOST, known->name, given->tags);
	}
	arena_free(&scratch);
	return ok && graph_normalize(graph, report);
}
