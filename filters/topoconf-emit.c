/* topoconf-emit: write a graph as Slurm's topology file. */
#include "stages/stages.h"

static const struct command command = {
	.name = "topoconf-emit",
	.operands = "[GRAPH...]",
	.summary = "Write a graph as Slurm's topology.conf or topology.yaml.",
	.stages = {emitting_options},
	.options = writing_options,
	.example = "ibnetdiscover | ib2graph | graph-virtualize | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct emit_options options = emitting_choose(cli, cli_output_path, NULL);
	struct graph *graph = cli_read_graph(cli);

	emitting_add_tags(cli, graph);
	return emitting_write(cli, graph, &options);
}
