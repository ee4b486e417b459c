/* topoconf2graph: read what Slurm is told about the network. */
#include "cli/cli.h"
#include "slurm/read/topologies.h"
#include "slurm/topology.h"

static const char *topology;

static const struct cli_option options[] = {
	{"topology", "NAME", "read this entry of topology.yaml, not its default",
	 .value = &topology},
	{0},
};

static const struct command command = {
	.name = "topoconf2graph",
	.operands = "[FILE]",
	.summary = "Turn topology.conf, topology.yaml or scontrol's topology into a graph.",
	.options = options,
	.example = "scontrol show topology | topoconf2graph -o slurm.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);
	struct findings findings = {cli->arena, ALL_RELEASES};

	if (files.count > 1)
		cli_usage_error(cli, "give one file, and join several graphs with graph-merge");

	const struct topology *conf =
		topology_read(cli->arena, cli_open(cli, files.at[0]), topology, &findings);

	cli_check(cli, conf);
	slurm_check(conf, NULL, &findings);
	cli_check(cli, findings_forgive(&findings, cli->report));
	for (int i = 0; i < findings.count; i++)
		if (findings.at[i].severity == SEVERITY_WARNING)
			report_warn(cli->report, "doubtful lines", "topoconf-check explains them",
				    "%s", place_string(cli->arena, findings.at[i].place));
	for (int g = 0; g < conf->group_count; g++)
		if (conf->groups[g].has_features)
			report_warn(cli->report, "lists that use feature{}",
				    "the graph lacks those nodes; for a tree, read 'scontrol show "
				    "topology' instead",
				    "%s", place_string(cli->arena, conf->groups[g].place));

	struct graph *graph = topology_to_graph(cli->arena, conf, cli->report);

	cli_check(cli, graph);
	return cli_write_graph(cli, graph);
}
