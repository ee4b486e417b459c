/* graph-merge: combine graphs that describe one cluster. */
#include "cli/cli.h"
#include "edit/merge.h"
#include "graph/format.h"

static const struct command command = {
	.name = "graph-merge",
	.operands = "[GRAPH...]",
	.summary = "Make one graph of several that describe one cluster.",
	.example = "hwloc2hosts hwloc/ | graph-merge - fabric.graph -o cluster.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);
	struct graph *graph = merge_start(cli->arena);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, graph_read(graph, cli_open(cli, files.at[i])));
	cli_check(cli, merge_finish(graph, cli->report));
	return cli_write_graph(cli, graph);
}
