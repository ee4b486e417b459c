/* ibroute2graph: read the forwarding tables of switches. */
#include "cli/cli.h"
#include "fabric/ib/ib.h"

static const struct command command = {
	.name = "ibroute2graph",
	.operands = "[FILE|DIR...]",
	.summary = "Turn the tables of ibroute, dump_fts, dump_lfts or OpenSM into route records.",
	.example = "dump_fts | ibroute2graph -o routes.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files_and_directories(cli, "*");
	struct graph *graph = graph_create(cli->arena);
	struct ibroute *reader = ibroute_create(cli->arena, graph, cli->report);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, ibroute_read(reader, cli_open(cli, files.at[i])));
	cli_check(cli, ibroute_finish(reader));
	return cli_write_graph(cli, graph);
}
