/* graph-virtualize: fold the cabling into a tree of virtual switches. */
#include "stages/stages.h"

static bool exact;

static const struct cli_option options[] = {
	{"exact", NULL, "only merge switches with identical neighbours; make no tree",
	 .flag = &exact},
	{0},
};

static const struct command command = {
	.name = "graph-virtualize",
	.operands = "[GRAPH...]",
	.summary = "Fold a graph's cabling into a tree of virtual switches.",
	.stages = {folding_options},
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-virtualize | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct fold_options fold = folding_choose(cli);

	if (exact && (fold.levels > 0 || fold.cut || fold.one_root || fold.described))
		cli_usage_error(
			cli, "--exact makes no tree, so it has no levels, root or names to choose");

	struct graph *graph = cli_read_graph(cli);

	if (graph->links.count == 0 && graph->virtuals.count > 0)
		cli_fail(cli,
			 "this graph has virtual switches but no cables, so folding would only "
			 "lose them; merge it with ib2graph's output, or leave this filter out");
	cli_check(cli, exact ? graph_fold_exact(graph, fold.explanation, cli->report)
			     : graph_fold(graph, &fold, cli->report));
	folding_tell(cli, &fold);
	return cli_write_graph(cli, graph);
}
