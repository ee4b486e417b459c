/* hilbert-rank: order hosts so that neighbours in the order are close in the fabric. */
#include "base/hostlist.h"
#include "cli/cli.h"
#include "order/rank.h"

/* Slurm counts a node's tasks in 16 bits, of which the last two values are special. */
enum { MOST_TASKS = 65533 };

static const char *host_list, *tasks_per_node;
static bool from_names, list;

static const struct cli_option options[] = {
	{"from-names", NULL, "take x, y and z from the last three characters of each name",
	 .flag = &from_names},
	{"list", NULL, "print the hosts' names in order, one a line", .flag = &list},
	{"tasks-per-node", "N", "with --list, print each name N times, as srun's host file needs",
	 .value = &tasks_per_node},
	{"hosts", "LIST", "rank only these hosts; with --from-names, no graph is needed",
	 .value = &host_list},
	{0},
};

static const struct command command = {
	.name = "hilbert-rank",
	.operands = "[GRAPH...]",
	.summary = "Rank hosts so that those close in rank are close in the fabric.",
	.options = options,
	.example = "hilbert-rank --list --hosts \"$SLURM_JOB_NODELIST\" fabric.graph >hostfile",
};

static struct graph *graph_of_hosts(struct cli *cli, struct strings names)
{
	struct graph *graph = graph_create(cli->arena);

	for (int i = 0; i < names.count; i++)
		graph_add(graph, KIND_HOST, names.at[i], NO_TAGS);
	cli_check(cli, graph_normalize(graph, cli->report));
	return graph;
}

static struct ints find_hosts(struct cli *cli, const struct entities *hosts, struct strings names)
{
	struct ints found = {0};

	if (!host_list)
		return (struct ints){ints_sequence(cli->arena, hosts->count), hosts->count};
	for (int i = 0; i < names.count; i++) {
		ints_add(cli->arena, &found, entities_find(hosts, names.at[i]));
		if (found.at[i] == NONE)
			cli_fail(cli, "%.255s is no host of the graph; check the name in --hosts",
				 names.at[i]);
	}
	return found;
}

static int print_list(struct cli *cli, const struct ranking *ranking, int tasks)
{
	struct strings names = {0};

	for (int i = 0; i < ranking->hosts.count; i++) {
		const char *name = ranking->graph->hosts.at[ranking->hosts.at[i]].name;

		if (is_host_name(name))
			strings_add(cli->arena, &names, name);
		else
			report_warn(cli->report, "names that no host file can hold, left out", NULL,
				    "'%.80s'", name);
	}

	FILE *file = cli_output(cli);

	for (int i = 0; i < names.count; i++)
		for (int task = 0; task < tasks; task++)
			fprintf(file, "%s\n", names.at[i]);
	return cli_finish(cli, STATUS_DONE);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings names =
		host_list ? cli_hostlist(cli, "--hosts", host_list) : (struct strings){0};

	if (host_list && names.count == 0)
		cli_usage_error(cli, "--hosts names nothing");
	if (tasks_per_node && !list)
		cli_usage_error(cli, "--tasks-per-node needs --list");

	int tasks = tasks_per_node
			    ? cli_number(cli, "--tasks-per-node", tasks_per_node, 1, MOST_TASKS)
			    : 1;
	bool no_input = from_names && host_list && cli->operands.count == 0;
	struct graph *graph = no_input ? graph_of_hosts(cli, names) : cli_read_graph(cli);
	struct ranking ranking = {cli->arena, graph, find_hosts(cli, &graph->hosts, names)};

	cli_check(cli, from_names ? rank_by_names(&ranking, cli->report)
				  : rank_by_fabric(&ranking, cli->report));
	if (list)
		return print_list(cli, &ranking, tasks);
	ranking_set_tags(&ranking);
	return cli_write_graph(cli, graph);
}
