/* export_csv() */
#include "base/output.h"
#include "base/parse.h"
#include "export/export.h"
#include "graph/cabling.h"

#define END_COLUMNS(end)                                                                           \
	end "_name," end "_dev," end "_port," end "_panel_port," end "_kind," end "_id," end       \
	    "_desc,"

static const char *const link_columns[] = {"width", "speed", "gbps", "routes_ab", "routes_ba"};

struct writer {
	const struct graph *graph;
	const char **labels; /* by node */
	struct text text;
};

static void add_cell(struct writer *writer, const char *value, char separator)
{
	text_add_csv(&writer->text, value ? value : "");
	text_add_char(&writer->text, separator);
}

static void add_end(struct writer *writer, struct end end)
{
	const struct entity *node = &writer->graph->nodes.at[end.node];
	const struct port *port = ports_find(&writer->graph->ports, end);
	const char *tags = port ? port->tags : NO_TAGS;

	add_cell(writer, writer->labels[end.node], ',');
	add_cell(writer, tags_get(node->tags, "dev"), ',');
	text_printf(&writer->text, "%d,", end.port);
	add_cell(writer, tags_get_or(tags, "label", tags_get(tags, "ext")), ',');
	add_cell(writer, kind_name(node->kind), ',');
	add_cell(writer, node->name, ',');
	add_cell(writer, tags_get(node->tags, "desc"), ',');
}

/* Hosts' cables come first. */
static int by_first_end(const void *context, int a, int b)
{
	const struct writer *writer = context;
	int x = writer->graph->links.at[a].a.node, y = writer->graph->links.at[b].a.node;
	const struct entity *nodes = writer->graph->nodes.at;
	int order = (nodes[x].host == NONE) - (nodes[y].host == NONE);

	order = order ? order : natural_compare(writer->labels[x], writer->labels[y]);
	return order ? order
		     : natural_compare(tags_get_or(nodes[x].tags, "dev", ""),
				       tags_get_or(nodes[y].tags, "dev", ""));
}

void export_csv(const struct graph *graph, FILE *file)
{
	struct arena scratch = {0};
	const char **labels = arena_alloc(&scratch, graph->nodes.count, sizeof *labels);
	struct writer writer = {graph, labels, {.arena = &scratch}};
	int *order = ints_sequence(&scratch, graph->links.count);
	int last = COUNT_OF(link_columns) - 1;

	for (int node = 0; node < graph->nodes.count; node++)
		labels[node] = node_label(&scratch, &graph->nodes.at[node]);
	ints_sort(order, graph->links.count, by_first_end, &writer);
	text_add(&writer.text, END_COLUMNS("a") END_COLUMNS("b"));
	for (int k = 0; k <= last; k++)
		add_cell(&writer, link_columns[k], k < last ? ',' : '\n');
	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[order[i]];

		add_end(&writer, link->a);
		add_end(&writer, link->b);
		for (int k = 0; k <= last; k++)
			add_cell(&writer, tags_get(link->tags, link_columns[k]),
				 k < last ? ',' : '\n');
		output_text_if_full(file, &writer.text);
	}
	output_text(file, &writer.text);
	arena_free(&scratch);
}
