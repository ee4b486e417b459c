/* lldp2graph: read what hosts and switches hear by LLDP. */
#include "fabric/lldp/lldp.h"
#include "stages/stages.h"

static const struct command command = {
	.name = "lldp2graph",
	.operands = "[FILE|DIRECTORY...]",
	.summary = "Turn the LLDP neighbours of hosts and switches into a graph.",
	.stages = {wiring_cli_options},
	.example = "clush -a lldpcli -f json0 show neighbors | lldp2graph -o fabric.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct wiring_options options = wiring_options_given(cli);
	struct strings files = cli_files_and_directories(cli, "*");
	struct graph *graph = graph_create(cli->arena);
	struct lldp_reader *reader = lldp_create(graph, cli->report);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, lldp_read(reader, cli_open(cli, files.at[i])));
	cli_check(cli, lldp_finish(reader, &options));
	return cli_write_graph(cli, graph);
}
