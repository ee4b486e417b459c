/* graph-select: keep or drop hosts, adapters and subnets. */
#include "base/hostlist.h"
#include "cli/cli.h"
#include "edit/select.h"

static struct selection selection;
static struct strings keep_lists, drop_lists;
static bool list;

static const struct cli_option options[] = {
	{"hosts", "LIST", "keep these hosts", .values = &keep_lists},
	{"drop-hosts", "LIST", "drop these hosts", .values = &drop_lists},
	{"match", "GLOB", "keep the hosts whose name matches", .values = &selection.match},
	{"where", "KEY=VALUE", "keep the hosts that have this tag", .values = &selection.where},
	{"devices", "GLOB", "keep the adapters whose device name matches",
	 .values = &selection.devices},
	{"drop-devices", "GLOB", "drop the adapters whose device name matches",
	 .values = &selection.drop_devices},
	{"subnet", "PREFIX", "keep this subnet", .values = &selection.subnets},
	{"under", "SWITCH", "keep what is below this virtual switch", .values = &selection.under},
	{"prune", NULL, "drop switches on no shortest path between the remaining hosts",
	 .flag = &selection.prune},
	{"list", NULL, "print the remaining hosts as a hostlist, not the graph", .flag = &list},
	{0},
};

static const struct command command = {
	.name = "graph-select",
	.operands = "[GRAPH...]",
	.summary = "Keep or drop the hosts, adapters and subnets of a graph.",
	.options = options,
	.example = "graph-select --match 'gpu*' --devices 'mlx5_[0-3]' fabric.graph",
};

static struct strings all_names(struct cli *cli, const char *option, struct strings lists)
{
	struct strings all = {0};

	for (int i = 0; i < lists.count; i++) {
		struct strings names = cli_hostlist(cli, option, lists.at[i]);

		for (int k = 0; k < names.count; k++)
			strings_add(cli->arena, &all, names.at[k]);
	}
	return all;
}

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
	struct strings hosts = all_names(cli, "--hosts", keep_lists);

	selection.hosts = keep_lists.count > 0 ? &hosts : NULL;
	selection.drop_hosts = all_names(cli, "--drop-hosts", drop_lists);
	for (int i = 0; i < selection.where.count; i++)
		if (!strchr(selection.where.at[i], '=') || *selection.where.at[i] == '=')
			cli_usage_error(cli, "--where needs KEY=VALUE, as in gpus=8, not '%s'",
					selection.where.at[i]);

	struct graph *graph = cli_read_graph(cli);

	cli_check(cli, graph_select(graph, &selection, cli->report));
	return list ? print_hosts(cli, graph) : cli_write_graph(cli, graph);
}
