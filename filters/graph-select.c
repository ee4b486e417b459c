/* graph-select: keep or drop hosts, adapters and subnets. */
#include "base/hostlist.h"
#include "stages/stages.h"

static struct strings subnets, under;
static bool list;

static const struct cli_option options[] = {
	{"subnet", "PREFIX", "keep this subnet", .values = &subnets},
	{"under", "SWITCH", "keep what is below this switch, virtual or physical",
	 .values = &under},
	{"list", NULL, "print the remaining hosts as a hostlist, not the graph", .flag = &list},
	{0},
};

static const struct command command = {
	.name = "graph-select",
	.operands = "[GRAPH...]",
	.summary = "Keep or drop the hosts, adapters and subnets of a graph.",
	.stages = {selecting_options},
	.options = options,
	.example = "graph-select --match 'gpu*' --devices 'mlx5_[0-3]' fabric.graph",
};

static int print_hosts(struct cli *cli, const struct graph *graph)
{
	struct strings names = {0};

	for (int i = 0; i < graph->hosts.count; i++) {
		const char *name = graph->hosts.at[i].name;

		if (is_host_name(name))
			strings_add(cli->arena, &names, name);
		else
			report_warn(cli->report, "names that no hostlist can hold, left out", NULL,
				    "'%.80s'", name);
	}
	if (names.count > 0)
		fprintf(cli_output(cli), "%s\n", hostlist_string(cli->arena, names));
	return cli_finish(cli, STATUS_DONE);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct selection selection = selecting_choose(cli);

	if (selection.prune && list)
		cli_usage_error(cli, "--prune drops only switches, which --list does not print");
	selection.subnets = subnets;
	selection.under = under;

	struct graph *graph = cli_read_graph(cli);

	cli_check(cli, graph_select(graph, &selection, cli->report));
	return list ? print_hosts(cli, graph) : cli_write_graph(cli, graph);
}
