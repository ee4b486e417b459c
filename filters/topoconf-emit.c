/* topoconf-emit: write a graph as Slurm's topology file. */
#include "stages/stages.h"

static const struct command command = {
	.name = "topoconf-emit",
	.operands = "[GRAPH...]",
	.summary = "Write a graph as Slurm's topology.conf or topology.yaml.",
	.stages = {emitting_options},
	.example = "ibnetdiscover | ib2graph | graph-virtualize | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);

	emitting_choose(cli);
	return emitting_write(cli, cli_read_graph(cli));
}
