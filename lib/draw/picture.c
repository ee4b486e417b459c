#include "draw/picture.h"

#include "base/guid_map.h"
#include "base/parse.h"
#include "fold/fold.h"
#include "graph/tree.h"

struct painter {
	struct arena *arena;
	struct picture *picture;
	const struct graph *graph;
	const struct cabling *cabling;
	const struct tree *tree;
	bool folded;	       /* the tree was given, so its switches are the first boxes */
	int *hosts_box;	       /* by virtual switch */
	struct guid_map edges; /* by pair of boxes */
};

static int add_box(struct painter *painter, enum box_kind kind, const char *name, int parent)
{
	struct picture *picture = painter->picture;

	picture->boxes = arena_grow(painter->arena, picture->boxes, picture->box_count + 1,
				    sizeof *picture->boxes);
	picture->boxes[picture->box_count] = (struct box){kind, .parent = parent, .name = name};
	return picture->box_count++;
}

static void put_node(struct painter *painter, int node, int box)
{
	painter->picture->box_of_node[node] = box;
	ints_add(painter->arena, &painter->picture->boxes[box].nodes, node);
}

static int by_label(const void *context, int a, int b)
{
	const char *const *labels = context;

	return natural_compare(labels[a], labels[b]);
}

/* Beside a tree, a switch that is not part of it is left out, as it is from topology.conf. */
static void box_switches(struct painter *painter)
{
	const struct graph *graph = painter->graph;
	const struct tree *given = painter->tree;
	const char **labels = arena_alloc(painter->arena, graph->nodes.count, sizeof *labels);
	struct ints single = {0};

	for (int v = 0; v < graph->virtuals.count; v++)
		add_box(painter, BOX_VIRTUAL, graph->virtuals.at[v].name, given->parent[v]);
	for (int node = 0; node < graph->nodes.count; node++) {
		if (given->owner_of[node] != NONE) {
			put_node(painter, node, given->owner_of[node]);
		} else if (graph->nodes.at[node].kind == KIND_SWITCH && !painter->folded) {
			labels[node] = node_label(painter->arena, &graph->nodes.at[node]);
			ints_add(painter->arena, &single, node);
		}
	}
	ints_sort(single.at, single.count, by_label, labels);
	for (int i = 0; i < single.count; i++)
		put_node(painter, single.at[i],
			 add_box(painter, BOX_SWITCH, labels[single.at[i]], NONE));
}

/* A virtual switch's row goes by its level, and a switch's by its tier. */
static void assign_rows(struct painter *painter)
{
	struct picture *picture = painter->picture;
	const int *tier = painter->folded ? NULL : switch_tiers(painter->arena, painter->cabling);

	picture->row_count = 1;
	for (int b = 0; b < picture->box_count; b++) {
		struct box *box = &picture->boxes[b];

		box->row = 1;
		if (painter->folded)
			box->row = painter->tree->level[b] + 1;
		else if (box->nodes.count > 0)
			box->row =
				max_int(0, tier[painter->cabling->switch_of[box->nodes.at[0]]]) + 1;
		picture->row_count = max_int(picture->row_count, box->row + 1);
	}
}

/* The box of hosts in `slot`, made where there is none yet. */
static int hosts_box(struct painter *painter, int *slot, int parent, int row)
{
	if (*slot == NONE) {
		*slot = add_box(painter, BOX_HOSTS, NULL, painter->folded ? parent : NONE);
		painter->picture->boxes[*slot].row = row;
	}
	return *slot;
}

/* Where every switch is shown, hosts that sit on an upper switch are in the row just below it. */
static int host_row(const struct painter *painter, int host)
{
	int leaf = painter->tree->leaf_of[host];

	if (painter->folded || leaf == NONE || lists_get(&painter->tree->switches, leaf).count > 0)
		return 0;

	int upper = painter->cabling->node_of[lists_get(&painter->cabling->plugs, host).at[0]];

	return painter->picture->boxes[painter->picture->box_of_node[upper]].row - 1;
}

static void box_hosts(struct painter *painter)
{
	struct picture *picture = painter->picture;
	int leafless = NONE;

	for (int host = 0; host < painter->graph->hosts.count; host++) {
		int leaf = painter->tree->leaf_of[host];
		int *slot = leaf == NONE ? &leafless : &painter->hosts_box[leaf];
		int box = hosts_box(painter, slot, leaf, host_row(painter, host));

		picture->box_of_host[host] = box;
		ints_add(painter->arena, &picture->boxes[box].hosts, host);
	}
}

/* A router or a nameless adapter joins the hosts of its switch. */
static void box_adapters(struct painter *painter)
{
	const struct graph *graph = painter->graph;
	struct picture *picture = painter->picture;
	int *below = ints_filled(painter->arena, picture->box_count, NONE); /* by box */

	for (int node = 0; node < graph->nodes.count; node++) {
		const struct entity *entity = &graph->nodes.at[node];
		struct ints links = lists_get(&painter->cabling->links, node);

		if (entity->host != NONE)
			picture->box_of_node[node] = picture->box_of_host[entity->host];
		if (entity->host != NONE || entity->kind == KIND_SWITCH || links.count == 0 ||
		    is_aggregation_node(entity))
			continue;

		int far = link_far(&graph->links.at[links.at[0]], node).node;
		int above = picture->box_of_node[far], owner = painter->tree->owner_of[far];

		if (above == NONE || graph->nodes.at[far].kind != KIND_SWITCH)
			continue;

		bool has_hosts = owner != NONE && painter->hosts_box[owner] != NONE;
		int *slot = has_hosts ? &painter->hosts_box[owner] : &below[above];

		put_node(painter, node,
			 hosts_box(painter, slot, above, picture->boxes[above].row - 1));
	}
}

/* A box takes the place of the virtual switch that holds its first host or switch. */
static void assign_places(struct painter *painter)
{
	const struct tree *tree = painter->tree;
	int *places = ints_filled(painter->arena, tree->order.count, 0);

	for (int i = 0; i < tree->order.count; i++)
		places[tree->order.at[i]] = i;
	for (int b = 0; b < painter->picture->box_count; b++) {
		struct box *box = &painter->picture->boxes[b];
		int holder = painter->folded && box->kind == BOX_VIRTUAL ? b : NONE;

		if (box->hosts.count > 0)
			holder = tree->leaf_of[box->hosts.at[0]];
		else if (box->nodes.count > 0)
			holder = tree->owner_of[box->nodes.at[0]];
		box->place = holder == NONE ? tree->order.count : places[holder];
	}
}

/* The edge between two boxes, made where there is none yet. */
static int edge_between(struct painter *painter, int a, int b)
{
	struct picture *picture = painter->picture;
	int lead = picture->boxes[a].row - picture->boxes[b].row;
	int upper = lead > 0 || (lead == 0 && a < b) ? a : b, lower = a + b - upper;
	int id = guid_map_add(&painter->edges, (uint64_t)upper << 32 | (unsigned)lower,
			      picture->edge_count);

	if (id == picture->edge_count) {
		picture->edges = arena_grow(painter->arena, picture->edges, ++picture->edge_count,
					    sizeof *picture->edges);
		picture->edges[id] = (struct edge){upper, lower};
	}
	return id;
}

static void join_boxes(struct painter *painter)
{
	const struct graph *graph = painter->graph;
	struct picture *picture = painter->picture;

	for (int i = 0; painter->folded && i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];

		if (member->kind != KIND_SWITCH)
			edge_between(painter, member->parent,
				     member->kind == KIND_HOST ? picture->box_of_host[member->child]
							       : member->child);
	}
	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];
		int a = picture->box_of_node[link->a.node], b = picture->box_of_node[link->b.node];

		if (a == NONE || b == NONE || (a == b && picture->boxes[a].kind != BOX_SWITCH))
			continue;
		picture->edge_of_link[i] = edge_between(painter, a, b);

		struct edge *edge = &picture->edges[picture->edge_of_link[i]];

		ints_add(painter->arena, &edge->links, i);
		edge->load = max_int(edge->load, max_int(tags_int(link->tags, "routes_ab", 0),
							 tags_int(link->tags, "routes_ba", 0)));
	}
}

struct picture *picture_create(struct graph *graph, struct report *report)
{
	struct arena *arena = graph->arena;
	struct picture *picture = arena_alloc(arena, 1, sizeof *picture);
	struct painter painter = {arena, picture, graph, .folded = graph_has_tree(graph),
				  .edges.arena = arena};
	struct report remarks = {.arena = arena}; /* on the shape, which the picture shows */

	picture->graph = graph;
	picture->box_of_node = ints_filled(arena, graph->nodes.count, NONE);
	picture->box_of_host = ints_filled(arena, graph->hosts.count, NONE);
	picture->edge_of_link = ints_filled(arena, graph->links.count, NONE);
	painter.tree = tree_create(arena, graph, report);
	if (!painter.tree)
		return NULL;
	box_switches(&painter);
	if (!graph_ensure_tree(graph, &remarks)) {
		report_error(report, "%s", remarks.error);
		return NULL;
	}
	painter.tree = tree_create(arena, graph, report);
	painter.cabling = cabling_create(arena, graph);
	painter.hosts_box = ints_filled(arena, graph->virtuals.count, NONE);
	for (int v = 0; v < graph->virtuals.count; v++)
		picture->is_mesh |= tags_have(graph->virtuals.at[v].tags, "shape", "mesh");
	assign_rows(&painter);
	box_hosts(&painter);
	box_adapters(&painter);
	assign_places(&painter);
	join_boxes(&painter);
	return picture;
}
