/* A picture in Graphviz's language. */
#include "draw/picture.h"

#include "base/output.h"
#include "draw/dot_private.h"

#define GREY "#57606a"

/* dot makes no room for a floating label, so it hides the edges below it. */
#define BACKING "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" bgcolor=\"white\"><tr><td>"

enum { TABLE_WIDTH = 6 }; /* inches, with room for edges to pass */

static const double thinnest = 0.5, thickest = 5.5; /* points: edges with no load, and with most */

struct colours {
	const char *fill, *line;
};

static const struct colours host_colours = {"#f6f8fa", "#8c959f"};
static const struct colours leaf_colours = {"#dcebfa", "#4f86c0"};
static const struct colours upper_colours = {"#b5d2f0", "#2c5d91"};
static const struct colours mark_colours[] = {
	{NULL, "#8c9bab"}, {"#eee4fb", "#8250df"}, {"#ffe2b8", "#c85a00"}, {"#ffd0d0", "#cf222e"}};

static const char *const shape_attributes[] = {
	[SHAPE_TREE] = "",
	[SHAPE_TABLES] = "",
	[SHAPE_DENSE] =
		"\tgraph [splines=polyline, ranksep=1.4];\n\tedge [tailport=s, headport=n];\n",
	[SHAPE_TURNED] = ("\tgraph [splines=polyline, ranksep=3, rankdir=LR, nodesep=0.05];\n"
			  "\tedge [tailport=e, headport=w];\n"),
	[SHAPE_MESH] = "\tgraph [layout=neato, overlap=false];\n",
};

struct drawing {
	struct arena *arena;
	const struct picture *picture;
	struct dot_plan plan;
	struct text text;
};

static struct colours box_colours(const struct box *box)
{
	if (box->mark.severity > 0)
		return mark_colours[box->mark.severity];
	return box->kind == BOX_HOSTS ? host_colours : box->row == 1 ? leaf_colours : upper_colours;
}

static void add_small(struct drawing *drawing, const char *joint, const char *words,
		      const char *colour)
{
	if (*words)
		text_printf(&drawing->text, "%s<font point-size=\"10\" color=\"%s\">%s</font>",
			    joint, colour, words);
}

static void add_mark(struct drawing *drawing, const char *joint, const struct mark *mark)
{
	add_small(drawing, joint, mark_label(drawing->arena, mark),
		  mark_colours[mark->severity].line);
}

static void add_words(struct drawing *drawing, const struct box *box, const char *joint)
{
	const char *title = box_title(drawing->arena, drawing->picture, box);

	text_add(&drawing->text, title);
	add_small(drawing, *title ? joint : "", box_detail(drawing->arena, drawing->picture, box),
		  GREY);
	add_mark(drawing, joint, &box->mark);
}

static void add_box(struct drawing *drawing, int b)
{
	const struct box *box = &drawing->picture->boxes[b];

	text_printf(&drawing->text, "\t\tb%d [label=<", b);
	add_words(drawing, box, drawing->plan.shape == SHAPE_TURNED ? " " : "<br/>");
	text_printf(&drawing->text, ">, fillcolor=\"%s\", color=\"%s\", %stooltip=\"%s\"];\n",
		    box_colours(box).fill, box_colours(box).line,
		    box->kind == BOX_HOSTS ? "style=filled, " : "",
		    box_tooltip(drawing->arena, drawing->picture, box));
}

/* All of these edges as one, with the ends of the last and the worst mark. */
static struct edge sum_edges(struct drawing *drawing, struct ints edges)
{
	struct edge sum = {0};

	for (int i = 0; i < edges.count; i++) {
		const struct edge *edge = &drawing->picture->edges[edges.at[i]];

		for (int k = 0; k < edge->links.count; k++)
			ints_add(drawing->arena, &sum.links, edge->links.at[k]);
		sum.upper = edge->upper;
		sum.lower = edge->lower;
		sum.load = max_int(sum.load, edge->load);
		sum.mark = edge->mark.severity > sum.mark.severity ? edge->mark : sum.mark;
	}
	return sum;
}

/* An edge to a cell would be hidden behind its table, so the cell tells of it in words. */
static void add_cross_edges(struct drawing *drawing, int b, struct ints edges)
{
	const struct picture *picture = drawing->picture;
	struct arena *arena = drawing->arena;
	struct edge sum = sum_edges(drawing, edges);
	const char *far = edges.count > 1 ? arena_printf(arena, "%d others", edges.count)
					  : box_title(arena, picture,
						      &picture->boxes[sum.upper + sum.lower - b]);
	const char *cables = cables_label(arena, picture->graph, sum.links);

	add_small(drawing, "<br/>", arena_printf(arena, "%s to %s", *cables ? cables : "also", far),
		  GREY);
	add_mark(drawing, " ", &sum.mark);
}

/* A cell also tells of the edge above its box. */
static void add_cell(struct drawing *drawing, int b)
{
	int e = drawing->plan.edge_up[b];
	struct box box = drawing->picture->boxes[b];
	struct mark above = e == NONE ? (struct mark){0} : drawing->picture->edges[e].mark;

	text_printf(&drawing->text, "<td align=\"left\" balign=\"left\" bgcolor=\"%s\">",
		    above.severity > box.mark.severity ? mark_colours[above.severity].fill
						       : box_colours(&box).fill);
	add_words(drawing, &box, " ");
	add_small(drawing, " ↑ ", e == NONE ? "" : drawing->plan.labels[e], GREY);
	add_mark(drawing, " ", &above);
	if (lists_get(&drawing->plan.cross_edges, b).count > 0)
		add_cross_edges(drawing, b, lists_get(&drawing->plan.cross_edges, b));
	text_add(&drawing->text, "</td>");
}

static void add_table(struct drawing *drawing, struct ints leaves)
{
	text_printf(&drawing->text,
		    "\tb%d [shape=plain, style=\"\", tooltip=\" \", label=<<table border=\"0\" "
		    "cellborder=\"1\" cellspacing=\"0\" cellpadding=\"3\" color=\"%s\">\n",
		    leaves.at[0], leaf_colours.line);
	for (int i = 0; i < leaves.count; i++) {
		text_add(&drawing->text, "\t\t<tr>");
		add_cell(drawing, leaves.at[i]);
		add_cell(drawing, drawing->plan.hosts_of[leaves.at[i]]);
		text_add(&drawing->text, "</tr>\n");
	}
	text_add(&drawing->text, "\t</table>>];\n");
}

static void add_edge(struct drawing *drawing, const struct edge *edge, const char *label)
{
	const struct dot_plan *plan = &drawing->plan;
	struct text *text = &drawing->text;
	const struct box *boxes = drawing->picture->boxes;
	int span = boxes[edge->upper].row - boxes[edge->lower].row + plan->tier[edge->lower];
	bool label_floats = plan->shape == SHAPE_DENSE || plan->shape == SHAPE_TURNED;

	text_printf(text, "\tb%d -- b%d%s [tooltip=\"%s\"", edge->upper, edge->lower,
		    plan->table_of[edge->lower] != NONE ? ":n" : "",
		    edge_tooltip(drawing->arena, drawing->picture, edge));
	if (*label || edge->mark.severity > 0) {
		text_printf(text, ", %s %s ", label_floats ? "xlabel=<" BACKING : "label=<", label);
		add_mark(drawing, *label ? "<br/> " : "", &edge->mark);
		text_add(text, label_floats ? "</td></tr></table>>" : ">");
	}
	if (edge->mark.severity > 0)
		text_printf(text, ", color=\"%s\"", mark_colours[edge->mark.severity].line);
	if (plan->most_load > 0)
		text_printf(text, ", penwidth=%.1f",
			    thinnest + (thickest - thinnest) * edge->load / plan->most_load);
	else if (edge->mark.severity > 0)
		text_add(text, ", penwidth=2.5");
	if (edge->links.count == 0 && drawing->picture->graph->links.count > 0)
		text_add(text, ", style=dotted");
	if (span > 1)
		text_printf(text, ", minlen=%d", span);
	text_add(text, span > 0 ? "];\n" : ", constraint=false, tailport=_, headport=_];\n");
}

/* One edge for all that join a table's leaves to their parent. */
static void add_table_edge(struct drawing *drawing, struct ints leaves)
{
	struct ints edges = {0};

	for (int i = 0; i < leaves.count; i++)
		ints_add(drawing->arena, &edges, drawing->plan.edge_up[leaves.at[i]]);

	struct edge sum = sum_edges(drawing, edges);

	sum.lower = leaves.at[0];
	add_edge(drawing, &sum, cables_label(drawing->arena, drawing->picture->graph, sum.links));
}

static void write_edges(struct drawing *drawing, FILE *file)
{
	const struct dot_plan *plan = &drawing->plan;

	for (int e = 0; e < drawing->picture->edge_count; e++) {
		const struct edge *edge = &drawing->picture->edges[e];

		if (plan->table_of[edge->upper] == NONE && plan->table_of[edge->lower] == NONE)
			add_edge(drawing, edge, plan->labels[e]);
		else if (plan->table_of[edge->lower] == edge->lower &&
			 plan->edge_up[edge->lower] == e)
			add_table_edge(drawing, lists_get(&plan->tables, edge->lower));
		output_text_if_full(file, &drawing->text);
	}
}

static void add_head(struct drawing *drawing)
{
	struct text *text = &drawing->text;

	text_printf(text,
		    "graph fabric {\n"
		    "\tgraph [fontname=Helvetica, fontsize=13, fontcolor=\"" GREY
		    "\", pad=0.2, nodesep=0.15,\n"
		    "\t\toutputorder=edgesfirst, tooltip=\" \"];\n"
		    "\tnode [fontname=Helvetica, fontsize=13, shape=box, style=\"filled,rounded\", "
		    "height=0.3];\n"
		    "\tedge [fontname=Helvetica, fontsize=10, fontcolor=\"" GREY
		    "\", color=\"%s\"];\n",
		    mark_colours[0].line);
	if (drawing->plan.caption.length > 0)
		text_printf(text, "\tlabel=\"%s\";\n", text_string(&drawing->plan.caption));
	text_add(text, shape_attributes[drawing->plan.shape]);
	if (drawing->plan.tier_size > 0)
		text_printf(text, "\tgraph [ratio=compress, size=\"%d,1000\"];\n",
			    TABLE_WIDTH * drawing->plan.tier_size);
	if (drawing->plan.is_crowded)
		text_add(text, "\tgraph [nslimit=2, mclimit=0.3];\n");
}

static void add_row(struct drawing *drawing, struct ints boxes)
{
	text_add(&drawing->text, "\t{\n\t\trank=same;\n");
	for (int i = 0; i < boxes.count; i++)
		if (drawing->plan.table_of[boxes.at[i]] == NONE)
			add_box(drawing, boxes.at[i]);
	for (int i = 1;
	     i < boxes.count && drawing->plan.shape == SHAPE_DENSE && !drawing->plan.is_crowded;
	     i++)
		text_printf(&drawing->text, "\t\tb%d:_ -- b%d:_ [style=invis];\n", boxes.at[i - 1],
			    boxes.at[i]);
	text_add(&drawing->text, "\t}\n");
}

void dot_write(const struct picture *picture, FILE *file)
{
	struct arena scratch = {0};
	struct drawing drawing = {&scratch, picture, dot_plan(&scratch, picture), {&scratch}};

	add_head(&drawing);
	for (int row = picture->row_count - 1; row >= 0; row--)
		add_row(&drawing, lists_get(&drawing.plan.rows, row));
	for (int b = 0; b < picture->box_count; b++)
		if (drawing.plan.table_of[b] == b)
			add_table(&drawing, lists_get(&drawing.plan.tables, b));
	write_edges(&drawing, file);
	text_add(&drawing.text, "}\n");
	output_text(file, &drawing.text);
	arena_free(&scratch);
}
