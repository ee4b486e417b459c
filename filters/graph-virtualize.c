/* graph-virtualize: fold the cabling into a tree of virtual switches. */
#include "analyse/fold.h"
#include "cli/cli.h"

enum { MOST_LEVELS = 1000 };

static const char *levels, *cut;
static bool one_root, explain, exact;

static const struct cli_option options[] = {
	{"levels", "N", "keep the N-1 lowest levels and the root", .value = &levels},
	{"cut", "LEVEL", "drop everything above LEVEL; leaves are 0", .value = &cut},
	{"one-root", NULL, "join unconnected fabrics under one root", .flag = &one_root},
	{"explain", NULL, "say on standard error what was merged, and why", .flag = &explain},
	{"exact", NULL, "only merge switches with identical neighbours; make no tree",
	 .flag = &exact},
	{0},
};

static const struct command command = {
	.name = "graph-virtualize",
	.operands = "[GRAPH...]",
	.summary = "Fold a graph's cabling into a tree of virtual switches.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-virtualize | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings explanation = {0};
	struct fold_options fold = {
		.cut = cut != NULL,
		.cut_level = cut ? cli_number(cli, "--cut", cut, 0, MOST_LEVELS) : 0,
		.one_root = one_root,
		.levels = levels ? cli_number(cli, "--levels", levels, 1, MOST_LEVELS) : 0,
		.explanation = explain ? &explanation : NULL,
	};

	if (exact && (levels || cut || one_root))
		cli_usage_error(cli,
				"--exact makes no tree, so it has no levels or root to choose");

	struct graph *graph = cli_read_graph(cli);

	if (graph->links.count == 0 && graph->virtuals.count > 0)
		cli_fail(cli,
			 "this graph has virtual switches but no cables, so folding would only "
			 "lose them; merge it with ib2graph's output, or leave this filter out");
	cli_check(cli, exact ? graph_fold_exact(graph, fold.explanation, cli->report)
			     : graph_fold(graph, &fold, cli->report));
	for (int i = 0; i < explanation.count; i++)
		cli_say(cli, explanation.at[i]);
	return cli_write_graph(cli, graph);
}
