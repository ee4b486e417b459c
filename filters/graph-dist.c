/* graph-dist: the fewest cables between switches, or between hosts. */
#include "cli/cli.h"
#include "distance/distance_report.h"
#include "fold/fold.h"

static const char *from_list, *to_list;
static bool hosts, tree, matrix, summary;

static const struct cli_option options[] = {
	{"hosts", NULL, "measure between hosts, as when a LIST names one", .flag = &hosts},
	{"from", "LIST", "only from these hosts or switches", .value = &from_list},
	{"to", "LIST", "only to these hosts or switches", .value = &to_list},
	{"tree", NULL, "follow the virtual switches, as Slurm does, not the cables", .flag = &tree},
	{"matrix", NULL, "print a labelled table with tabs between its cells", .flag = &matrix},
	{"summary", NULL, "print the histogram, mean and diameter", .flag = &summary},
	{0},
};

static const struct command command = {
	.name = "graph-dist",
	.operands = "[GRAPH...]",
	.summary = "Count the hops between switches, or between hosts.",
	.options = options,
	.example = "graph-dist --summary --from 'cn[01-16]' --to 'cn[01-16]' fabric.graph",
};

/* The names in an option's list; none where it is not given. */
static struct strings read_list(struct cli *cli, const char *option, const char *list)
{
	struct strings names = list ? cli_hostlist(cli, option, list) : (struct strings){0};

	if (list && names.count == 0)
		cli_usage_error(cli, "%s names nothing", option);
	return names;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);

	if (matrix && summary)
		cli_usage_error(cli, "give --matrix or --summary, not both");

	struct strings from_names = read_list(cli, "--from", from_list);
	struct strings to_names = read_list(cli, "--to", to_list);
	struct graph *graph = cli_read_graph(cli);

	if (tree && graph->links.count > 0)
		cli_check(cli, graph_ensure_tree(graph, cli->report));

	const struct network *network = network_create(cli->arena, graph, tree, cli->report);
	struct ints from = {0}, to = {0};

	cli_check(cli, network);
	hosts = hosts || network_has_host(network, from_names) ||
		network_has_host(network, to_names);
	cli_check(cli, network_find(cli->arena, network, from_names, hosts, &from, cli->report));
	cli_check(cli, network_find(cli->arena, network, to_names, hosts, &to, cli->report));

	const struct pairs *pairs = pairs_create(cli->arena, network, hosts, from, to);

	if (summary)
		distances_write_summary(pairs, cli_output(cli));
	else if (matrix)
		distances_write_matrix(pairs, cli_output(cli));
	else
		distances_write_records(pairs, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
