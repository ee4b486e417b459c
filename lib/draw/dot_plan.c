/*
 * How to lay a picture out so that it stays legible: what gets a label, and what goes in a table.
 */

#include <math.h>

#include "draw/dot_private.h"

enum {
	ROW_LIMIT = 12,	  /* leaves that fit across a slide; more go in tables */
	TABLE_LIMIT = 40, /* leaves that fit down a slide in a table */
	TIER_LIMIT = 6,	  /* tables that fit across a slide */
	BOX_MARGIN = 4,	  /* characters */
	TURN_LIMIT = 400, /* characters across a screen; past that, boxes go down it */
	LABEL_CROWD = 12, /* labels that fit between two rows */
	EDGE_CROWD = 300, /* edges that dot lays out in seconds */
};

static int by_place(const void *context, int a, int b)
{
	const struct box *boxes = context;

	return boxes[a].place - boxes[b].place;
}

static void find_rows(struct dot_plan *plan)
{
	const struct picture *picture = plan->picture;
	int *rows = ints_filled(plan->arena, picture->box_count, 0);

	for (int b = 0; b < picture->box_count; b++)
		rows[b] = picture->boxes[b].row;
	plan->rows = lists_group(plan->arena, picture->row_count, rows, NULL, picture->box_count);
	for (int row = 0; row < picture->row_count; row++)
		ints_sort(lists_get(&plan->rows, row).at, lists_get(&plan->rows, row).count,
			  by_place, picture->boxes);
	for (int e = 0; e < picture->edge_count; e++) {
		const struct edge *edge = &picture->edges[e];

		plan->most_load = max_int(plan->most_load, edge->load);
		if (picture->boxes[edge->lower].parent != edge->upper)
			continue;
		plan->edge_up[edge->lower] = e;
		if (rows[edge->lower] == 0)
			plan->hosts_of[edge->upper] = edge->lower;
	}
}

/* Shares each parent's leaves out among tables of about equal length. */
static void fill_tables(struct dot_plan *plan)
{
	const struct picture *picture = plan->picture;
	int count = picture->box_count;
	int *family_of = ints_filled(plan->arena, count, NONE);
	bool needed = lists_get(&plan->rows, 0).count > ROW_LIMIT;

	for (int b = 0; needed && b < count; b++)
		if (picture->boxes[b].row == 1 && plan->hosts_of[b] != NONE)
			family_of[b] = picture->boxes[b].parent + 1;

	struct lists families = lists_group(plan->arena, count + 1, family_of, NULL, count);

	for (int f = 0; f < families.count; f++) {
		struct ints leaves = lists_get(&families, f);
		int tables = (leaves.count + TABLE_LIMIT - 1) / TABLE_LIMIT;

		for (int i = 0; i < leaves.count; i++)
			plan->table_of[leaves.at[i]] =
				leaves.at[i - i % ((leaves.count + tables - 1) / tables)];
	}
	plan->tables = lists_group(plan->arena, count, plan->table_of, NULL, count);
	for (int b = 0; b < count; b++)
		if (family_of[b] != NONE)
			plan->table_of[plan->hosts_of[b]] = plan->table_of[b];
}

static int by_length(const void *tables, int a, int b)
{
	return lists_get(tables, a).count - lists_get(tables, b).count;
}

/* The longest tables sink lowest, so that edges pass only short ones. */
static void sink_tables(struct dot_plan *plan)
{
	struct ints tables = {0};

	for (int b = 0; b < plan->tables.count; b++)
		if (plan->table_of[b] == b)
			ints_add(plan->arena, &tables, b);
	ints_sort(tables.at, tables.count, by_length, &plan->tables);

	double tiers = ceil(sqrt((double)tables.count / TIER_LIMIT));

	for (int i = 0; i < tables.count; i++)
		plan->tier[tables.at[i]] = (int)(i * tiers / tables.count);
	plan->tier_size = tiers > 1 ? (int)ceil(tables.count / tiers) : 0;
}

/* Where many edges lead up from a row, moves their usual labels to the caption. */
static void thin_labels(struct dot_plan *plan, int row, struct ints edges)
{
	struct names labels = {.arena = plan->arena};
	int *counts = ints_filled(plan->arena, edges.count, 0), usual = 0;
	const char *joint = plan->caption.length > 0 ? "; " : "\\nUnless labelled: ";

	for (int i = 0; i < edges.count; i++)
		usual = max_int(usual, ++counts[names_add(&labels, plan->labels[edges.at[i]])]);
	if (plan->shape != SHAPE_TABLES) /* whose cells have room */
		usual = min_int(usual, LABEL_CROWD);
	for (int i = 0; i < edges.count; i++)
		if (counts[names_find(&labels, plan->labels[edges.at[i]])] >= usual)
			plan->labels[edges.at[i]] = "";
	for (int id = 0; id < labels.count; id++) {
		if (counts[id] < usual)
			continue;
		text_printf(&plan->caption, "%s%s", joint, labels.at[id]);
		joint = " or ";
	}
	if (row > 1)
		text_printf(&plan->caption, " from level %d", row - 1);
	else
		text_add(&plan->caption, row == 1 ? " from leaves" : " from hosts");
}

/* Edge e has the ends 2e and 2e + 1. */
static void find_asides(struct dot_plan *plan)
{
	const struct picture *picture = plan->picture;
	int count = 2 * picture->edge_count;
	int *cells = ints_filled(plan->arena, count, NONE),
	    *edges = ints_filled(plan->arena, count, 0);

	for (int i = 0; i < count; i++) {
		const struct edge *edge = &picture->edges[i / 2];
		int box = i % 2 ? edge->upper : edge->lower;

		edges[i] = i / 2;
		if (plan->table_of[box] != NONE && plan->edge_up[edge->lower] != i / 2)
			cells[i] = box;
	}
	plan->cross_edges = lists_group(plan->arena, picture->box_count, cells, edges, count);
}

static void label_edges(struct dot_plan *plan)
{
	const struct picture *picture = plan->picture;
	int *rows = ints_filled(plan->arena, picture->edge_count, NONE), drawn = 0;

	for (int e = 0; e < picture->edge_count; e++) {
		const struct edge *edge = &picture->edges[e];
		int row = picture->boxes[edge->lower].row;
		bool is_drawn =
			plan->table_of[edge->lower] == NONE && plan->table_of[edge->upper] == NONE;

		plan->labels[e] = "";
		if (is_drawn || (plan->edge_up[edge->lower] == e && row > 0))
			plan->labels[e] = cables_label(plan->arena, picture->graph, edge->links);
		rows[e] = *plan->labels[e] ? row : NONE;
		drawn += is_drawn;
	}
	plan->is_crowded = drawn > EDGE_CROWD;

	struct lists layers =
		lists_group(plan->arena, picture->row_count, rows, NULL, picture->edge_count);

	for (int row = 0; row < picture->row_count; row++)
		if (lists_get(&layers, row).count > LABEL_CROWD)
			thin_labels(plan, row, lists_get(&layers, row));
}

static enum dot_shape choose_shape(const struct dot_plan *plan)
{
	const struct picture *picture = plan->picture;
	int *widths = ints_filled(plan->arena, picture->row_count, 0);

	if (plan->tables.start[plan->tables.count] > 0)
		return SHAPE_TABLES;
	if (picture->is_mesh)
		return SHAPE_MESH;
	for (int b = 0; b < picture->box_count; b++) {
		const struct box *box = &picture->boxes[b];

		widths[box->row] += BOX_MARGIN + (int)strlen(box_title(plan->arena, picture, box));
		if (widths[box->row] > TURN_LIMIT &&
		    lists_get(&plan->rows, box->row).count > ROW_LIMIT)
			return SHAPE_TURNED;
	}
	/* A tree has about one edge a box. */
	return 2 * picture->edge_count > 3 * picture->box_count ? SHAPE_DENSE : SHAPE_TREE;
}

struct dot_plan dot_plan(struct arena *arena, const struct picture *picture)
{
	struct dot_plan plan = {
		.arena = arena,
		.picture = picture,
		.edge_up = ints_filled(arena, picture->box_count, NONE),
		.hosts_of = ints_filled(arena, picture->box_count, NONE),
		.table_of = ints_filled(arena, picture->box_count, NONE),
		.tier = ints_filled(arena, picture->box_count, 0),
		.labels = arena_alloc(arena, picture->edge_count, sizeof(char *)),
		.caption.arena = arena,
	};

	find_rows(&plan);
	fill_tables(&plan);
	sink_tables(&plan);
	find_asides(&plan);
	plan.shape = choose_shape(&plan);
	label_edges(&plan);
	if (plan.most_load > 0)
		text_printf(&plan.caption,
			    "\\nThickness shows the busiest cable, with up to %d routes",
			    plan.most_load);
	if (picture->unshown.severity > 0)
		text_printf(&plan.caption, "\\nOutside this picture: %s",
			    mark_label(arena, &picture->unshown));
	return plan;
}
