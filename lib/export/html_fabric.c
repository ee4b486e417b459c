/* add_fabric_rows() */
#include "export/html.h"
#include "graph/port_words.h"

/* FLAGS in page/rows.js. */
enum { HAS_NO_GUID = 1, IS_AGGREGATION = 2, LOST_UNMARKED_CABLES = 4 };

/* Ports with no cable are drawn up to the most that InfiniBand numbers. */
enum { EMPTY_PORT_LIMIT = 254 };

static void add_groups(struct rows *rows, const struct tree *tree, const struct cabling *cabling)
{
	const struct entities *virtuals = &tree->graph->virtuals;
	struct lists points = find_leaf_points(rows->arena, tree, cabling);

	rows_open_member(rows, "groups");
	for (int v = 0; v < virtuals->count; v++) {
		rows_open(rows);
		rows_string(rows, virtuals->at[v].name);
		rows_int(rows, tree->parent[v]);
		rows_int(rows, tree->level[v]);
		rows_string(rows, tags_get(virtuals->at[v].tags, "shape"));
		if (lists_get(&points, v).count > 0)
			rows_ints(rows, lists_get(&points, v));
		rows_close(rows);
	}
	rows_close(rows);
}

static void add_hosts(struct rows *rows, const struct tree *tree)
{
	rows_open_member(rows, "hosts");
	for (int h = 0; h < tree->graph->hosts.count; h++) {
		rows_open(rows);
		rows_string(rows, tree->graph->hosts.at[h].name);
		rows_int(rows, tree->leaf_of[h]);
		rows_close(rows);
	}
	rows_close(rows);
}

/* By node: the numbers of its ports, with a cable or without. */
static struct lists port_numbers(struct arena *arena, const struct graph *graph)
{
	struct entries ports = {0};

	for (int n = 0; n < graph->nodes.count; n++) {
		int count =
			min_int(tags_int(graph->nodes.at[n].tags, "ports", 0), EMPTY_PORT_LIMIT);

		for (int port = 1; port <= count; port++)
			entries_add(arena, &ports, n, port);
	}
	for (int i = 0; i < 2 * graph->links.count; i++)
		entries_add(arena, &ports, crossing_start(graph, i).node,
			    crossing_start(graph, i).port);
	for (int i = 0; i < graph->ports.count; i++)
		entries_add(arena, &ports, graph->ports.at[i].end.node,
			    graph->ports.at[i].end.port);

	struct lists numbers = entries_group(arena, graph->nodes.count, &ports);

	lists_sort_unique(&numbers);
	return numbers;
}

/* A node's panel as a row, which is the same text for all nodes whose ports are called alike. */
static const char *panel_row(struct rows *row, const struct graph *graph, int node,
			     struct ints ports)
{
	struct arena scratch = {0};
	struct text words = {.arena = &scratch};

	row->text.length = 0;
	rows_open(row);
	for (int i = 0; i < ports.count; i++) {
		words.length = 0;
		port_words_add(&words, graph, node, (struct ints){&ports.at[i], 1});
		rows_open(row);
		rows_int(row, ports.at[i]);
		rows_string(row, port_label(&scratch, graph, (struct end){node, ports.at[i]}));
		rows_string(row, text_string(&words) + (words.length > 0 ? strlen(" ") : 0));
		rows_close(row);
	}
	rows_close(row);
	arena_free(&scratch);
	return text_string(&row->text);
}

/* Returns the index of each node's panel. */
static const int *add_panels(struct rows *rows, const struct graph *graph)
{
	struct names panels = {.arena = rows->arena};
	struct lists numbers = port_numbers(rows->arena, graph);
	struct rows row = rows_create(rows->arena, NULL);
	int *panel_of = ints_filled(rows->arena, graph->nodes.count, 0);

	for (int n = 0; n < graph->nodes.count; n++)
		panel_of[n] = names_add(&panels, panel_row(&row, graph, n, lists_get(&numbers, n)));
	rows_open_member(rows, "panels");
	for (int i = 0; i < panels.count; i++)
		text_add(&rows->text, panels.at[i]);
	rows_close(rows);
	return panel_of;
}

/* Most adapters' descriptions say no more than their host and device, and would add a megabyte. */
static const char *description(struct arena *arena, const struct entity *node)
{
	const char *desc = tags_get_or(node->tags, "desc", "");
	const char *plain = arena_printf(arena, "%s %s", tags_get_or(node->tags, "host", ""),
					 tags_get_or(node->tags, "dev", ""));

	return node->host != NONE && strcmp(desc, plain) == 0 ? "" : desc;
}

/* What follows the start that a GUID, which may be NULL, shares with the node's own. */
static const char *guid_ending(const struct entity *node, const char *guid)
{
	if (!guid || strlen(guid) + strlen("S-") != strlen(node->name))
		return "";
	for (const char *own = node->name + strlen("S-"); *guid && *guid == *own; own++)
		guid++;
	return guid;
}

static bool is_cut(const struct port *port)
{
	return tags_get(port->tags, "deselected") != NULL;
}

static void add_devices(struct rows *rows, const struct tree *tree, const int *panel_of)
{
	const struct graph *graph = tree->graph;
	bool *has_cut_port = arena_alloc(rows->arena, graph->nodes.count, sizeof *has_cut_port);

	for (int p = 0; p < graph->ports.count; p++)
		has_cut_port[graph->ports.at[p].end.node] |= is_cut(&graph->ports.at[p]);
	rows_open_member(rows, "devices");
	for (int n = 0; n < graph->nodes.count; n++) {
		const struct entity *node = &graph->nodes.at[n];
		int flags = node_has_guid(node) ? 0 : HAS_NO_GUID;

		if (is_aggregation_node(node))
			flags |= IS_AGGREGATION;
		/* A stored graph may say that graph-select took hosts, but not from which ports. */
		if (tags_get(node->tags, "deselected") && !has_cut_port[n])
			flags |= LOST_UNMARKED_CABLES;
		rows_open(rows);
		rows_string(rows, node->name);
		rows_string(rows, node->host == NONE ? node_label(rows->arena, node)
						     : tags_get(node->tags, "dev"));
		rows_int(rows, node->kind == KIND_SWITCH ? tree->owner_of[n] : node->host);
		rows_int(rows, panel_of[n]);
		rows_string(rows, guid_ending(node, tags_get(node->tags, "sysimgguid")));
		rows_string(rows, description(rows->arena, node));
		rows_int(rows, flags);
		rows_close_short(rows);
	}
	rows_close(rows);
}

static void add_port(struct rows *rows, const struct graph *graph, const struct port *port)
{
	int lid = tags_int(port->tags, "lid", 0);
	const char *ending =
		guid_ending(&graph->nodes.at[port->end.node], tags_get(port->tags, "guid"));

	if (lid > UNICAST_LID_LIMIT)
		lid = 0;
	if (lid == 0 && !*ending && !is_cut(port))
		return;
	rows_open(rows);
	rows_int(rows, port->end.node);
	rows_int(rows, port->end.port);
	rows_int(rows, lid);
	rows_string(rows, ending);
	rows_int(rows, min_int(tags_int(port->tags, "lmc", 0), LMC_LIMIT));
	rows_int(rows, is_cut(port));
	rows_close_short(rows);
}

static void add_ports(struct rows *rows, const struct graph *graph)
{
	rows_open_member(rows, "ports");
	for (int p = 0; p < graph->ports.count; p++)
		add_port(rows, graph, &graph->ports.at[p]);
	for (int n = 0; n < graph->nodes.count; n++) {
		const struct entity *node = &graph->nodes.at[n];
		struct port own = {tags_set(rows->arena, node->tags, "deselected", NULL), {n, 0}};

		if (node->kind == KIND_SWITCH)
			add_port(rows, graph, &own);
	}
	rows_close(rows);
}

/* The same text for all cables that run alike. */
static const char *rate_row(struct rows *row, const char *tags)
{
	const char *gbps = tags_get(tags, "gbps"), *width = tags_get(tags, "width"),
		   *speed = tags_get(tags, "speed");

	row->text.length = 0;
	rows_open(row);
	rows_string(row, gbps ? arena_printf(row->arena, "%s Gb/s", gbps) : "");
	rows_string(row, width && speed ? arena_printf(row->arena, "%sx%s", width, speed) : "");
	rows_string(row,
		    tags_get(tags, "silent") ? "not in the last scan" : tags_get(tags, "state"));
	rows_close(row);
	return text_string(&row->text);
}

static void add_cables(struct rows *rows, const struct graph *graph)
{
	struct names rates = {.arena = rows->arena};
	struct rows row = rows_create(rows->arena, NULL);

	rows_open_member(rows, "cables");
	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		rows_int(rows, link->a.node - (i > 0 ? link[-1].a.node : 0));
		rows_int(rows, link->a.port);
		rows_int(rows, link->b.node);
		rows_int(rows, link->b.port);
		rows_int(rows, names_add(&rates, rate_row(&row, link->tags)));
	}
	rows_close(rows);
	rows_open_member(rows, "rates");
	for (int i = 0; i < rates.count; i++)
		text_add(&rows->text, rates.at[i]);
	rows_close(rows);
}

void add_fabric_rows(struct rows *rows, const struct page_content *content)
{
	const struct tree *tree = content->tree;

	add_groups(rows, tree, content->summary->cabling);
	add_hosts(rows, tree);
	add_devices(rows, tree, add_panels(rows, tree->graph));
	add_ports(rows, tree->graph);
	add_cables(rows, tree->graph);
}
