/* graph-export: write a graph for Graphviz, a browser, graph tools, jq or a spreadsheet. */
#include <strings.h>

#include "cli/cli.h"
#include "draw/picture.h"
#include "export/export.h"
#include "fold/fold.h"
#include "stages/linting.h"

static const char *format_name, *title;
static bool lint;
static struct lint_options lint_options;

static void write_dot(struct cli *cli, struct graph *graph)
{
	struct picture *picture = picture_create(graph, cli->report);

	cli_check(cli, picture);
	if (lint)
		picture_mark(picture, linting_find(cli, graph, lint_options));
	dot_write(picture, cli_output(cli));
}

static void write_graphml(struct cli *cli, struct graph *graph)
{
	cli_check(cli, export_graphml(graph, cli_output(cli), cli->report));
}

static void write_json(struct cli *cli, struct graph *graph)
{
	export_json(graph, cli_output(cli));
}

static void write_csv(struct cli *cli, struct graph *graph)
{
	export_csv(graph, cli_output(cli));
}

static void write_html(struct cli *cli, struct graph *graph)
{
	cli_check(cli, graph_ensure_tree(graph, cli->report));

	const struct tree *tree = tree_create(cli->arena, graph, cli->report);
	const struct summary *summary =
		tree ? summary_create(cli->arena, graph, NULL, cli->report) : NULL;

	cli_check(cli, summary);

	struct page_content content = {title, tree, summary, lint_options,
				       linting_find(cli, graph, lint_options)};

	export_html(&content, cli_output(cli));
}

/* The first is the default. */
static const struct format {
	const char *name, *purpose;
	void (*write)(struct cli *cli, struct graph *graph);
	enum { NEVER, ON_REQUEST, ALWAYS } shows_findings;
	bool has_title;
} formats[] = {
	{"dot", "a Graphviz picture", write_dot, ON_REQUEST},
	{"graphml", "for Gephi, Cytoscape, igraph and NetworkX", write_graphml},
	{"json", "every record, for jq", write_json},
	{"csv", "a list of cables, for a spreadsheet", write_csv},
	{"html", "one page to explore the fabric and its faults", write_html, ALWAYS,
	 .has_title = true},
};

static void list_formats(FILE *file)
{
	fputs("\nFormats:\n", file);
	for (int i = 0; i < COUNT_OF(formats); i++)
		fprintf(file, "  %-9s%s%s\n", formats[i].name, formats[i].purpose,
			i == 0 ? " (the default)" : "");
}

static const struct cli_option options[] = {
	{"format", "FORMAT", "one of the formats below; the ending of -o may name it",
	 .value = &format_name},
	{"title", "TEXT", "the page's heading", .value = &title},
	{"lint", NULL, "in a picture, colour what graph-lint finds", .flag = &lint},
	{0},
};

static const struct command command = {
	.name = "graph-export",
	.operands = "[GRAPH...]",
	.summary = "Write a graph as a picture, as a page, or in another program's format.",
	.stages = {linting_options},
	.options = options,
	.add_help = list_formats,
	.example = "ibnetdiscover | ib2graph -q | graph-export --format html -o fabric.html",
};

static const struct format *choose_format(struct cli *cli)
{
	const char *names[COUNT_OF(formats) + 1] = {0};
	const char *ending = cli_output_path ? strrchr(cli_output_path, '.') : NULL;
	int chosen = 0;

	for (int i = 0; i < COUNT_OF(formats); i++) {
		names[i] = formats[i].name;
		if (ending && strcasecmp(ending + 1, names[i]) == 0)
			chosen = i;
	}
	return &formats[format_name ? cli_choice(cli, "--format", format_name, names) : chosen];
}

static void check_options(struct cli *cli, const struct format *format)
{
	const char *of_findings = lint ? "lint" : cli_first_given(linting_options);

	if (of_findings && format->shows_findings == NEVER)
		cli_usage_error(cli,
				"--%s needs --format dot or html; for findings as JSON or CSV, use "
				"graph-lint",
				of_findings);
	if (of_findings && format->shows_findings == ON_REQUEST && !lint)
		cli_usage_error(cli, "--%s needs --format html, or --lint for a picture",
				of_findings);
	if (title && !format->has_title)
		cli_usage_error(cli, "--title needs --format html");
	if (title && !*title)
		cli_usage_error(cli, "--title is empty");
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	const struct format *format = choose_format(cli);

	check_options(cli, format);
	lint_options = linting_choose(cli);
	format->write(cli, lint || format->shows_findings == ALWAYS ? linting_read_graph(cli)
								    : cli_read_graph(cli));
	return cli_finish(cli, STATUS_DONE);
}
