/* ibcounters2graph: read the ports' counters that ibqueryerrors prints. */
#include "cli/cli.h"
#include "fabric/counters/ibqueryerrors.h"

static const struct command command = {
	.name = "ibcounters2graph",
	.operands = "[FILE...]",
	.summary =
		"Turn the output of ibqueryerrors into tags of ports, to merge with the cabling.",
	.example = "ibqueryerrors | ibcounters2graph | graph-merge fabric.graph - | graph-lint",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);
	struct graph *graph = graph_create(cli->arena);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, ibqueryerrors_read(graph, cli_open(cli, files.at[i])));
	cli_check(cli, graph_normalize(graph, cli->report));
	return cli_write_graph(cli, graph);
}
