/* graph-export: write a graph for Graphviz, graph tools, jq or a spreadsheet. */
#include "cli/cli.h"
#include "draw/dot.h"
#include "export/export.h"

enum format { DOT, GRAPHML, JSON, CSV };

static const char *const formats[] = {"dot", "graphml", "json", "csv", NULL};
static const char *format_name = "dot";
static bool lint;

static const struct cli_option options[] = {
	{"format", "FORMAT", "dot (the default), graphml, json or csv", .value = &format_name},
	{"lint", NULL, "in a picture, colour what graph-lint finds", .flag = &lint},
	{0},
};

static const struct command command = {
	.name = "graph-export",
	.operands = "[GRAPH...]",
	.summary = "Write a graph as a Graphviz picture, GraphML, JSON or a cable list in CSV.",
	.options = options,
	.example = "graph-virtualize fabric.graph | graph-export --format dot | dot -Tsvg -o "
		   "fabric.svg",
};

static void draw(struct cli *cli, struct graph *graph)
{
	struct picture *picture = picture_create(graph, cli->report);

	cli_check(cli, picture);
	if (lint)
		picture_mark(picture, graph_lint(cli->arena, graph));
	dot_write(picture, cli_output(cli));
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	enum format format = cli_choice(cli, "--format", format_name, formats);

	if (lint && format != DOT)
		cli_usage_error(cli, "--lint needs --format dot; for JSON, use graph-lint --json");

	struct graph *graph = cli_read_graph(cli);

	if (format == DOT)
		draw(cli, graph);
	else if (format == GRAPHML)
		cli_check(cli, export_graphml(graph, cli_output(cli), cli->report));
	else
		(format == JSON ? export_json : export_csv)(graph, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
