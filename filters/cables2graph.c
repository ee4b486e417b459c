/* cables2graph: read a cabling plan or an inventory. */
#include "fabric/cables/cables.h"
#include "stages/stages.h"

static const struct command command = {
	.name = "cables2graph",
	.operands = "[FILE...]",
	.summary = "Turn a cabling plan (CSV, Markdown or PTM's topology.dot) into a graph.",
	.stages = {wiring_cli_options},
	.example = "cables2graph plan.csv | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct wiring_options options = wiring_options_given(cli);
	struct strings files = cli_files(cli);
	struct graph *graph = graph_create(cli->arena);
	struct cable_table table = cable_table_create(graph, cli->report);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, cable_table_read(&table, cli_open(cli, files.at[i])));
	cli_check(cli, cable_table_finish(&table, &options));
	return cli_write_graph(cli, graph);
}
