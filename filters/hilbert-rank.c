/* hilbert-rank: order hosts so that neighbours in the order are close in the fabric. */
#include "base/hostlist.h"
#include "cli/cli.h"
#include "order/rank.h"
#include "same/hosts.h"

/* Slurm counts a node's tasks in 16 bits, of which the last two values are special. */
enum { MOST_TASKS = 65533 };

/* The kinds of host file, and what stands between a name and its count of tasks. */
static const char *const formats[] = {"slurm", "mpi", "hydra", NULL};
static const char *const before_count[] = {NULL /* the name is repeated */, " slots=", ":"};

static const char *host_list, *tasks_per_node, *format;
static bool from_names, list;

static const struct cli_option options[] = {
	{"from-names", NULL, "take x, y and z from the last three characters of each name",
	 .flag = &from_names},
	{"list", NULL, "print a host file: the hosts' names in order", .flag = &list},
	{"format", "FORMAT",
	 "with --list: slurm (the default), mpi for Open MPI and DeepSpeed, or hydra",
	 .value = &format},
	{"tasks-per-node", "N", "with --list, give each host N tasks", .value = &tasks_per_node},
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

/* By host: its name in `names`, or NULL. A job knows its hosts by Slurm's names for them. */
static const char **name_hosts(struct cli *cli, const struct graph *graph, struct strings names)
{
	struct names hosts = names_of(cli->arena, renamed_hosts(cli->arena, graph, NULL));
	const char **called = arena_alloc(cli->arena, hosts.count, sizeof *called);

	if (!host_list)
		return hosts.at;

	const int *found = match_hosts(cli->arena, names, &hosts);

	for (int i = 0; i < names.count; i++) {
		if (found[i] == NONE)
			cli_fail(cli, "%.255s is no host of the graph; check the name in --hosts",
				 names.at[i]);
		called[found[i]] = names.at[i];
	}
	return called;
}

static int print_list(struct cli *cli, struct ints hosts, const char **called, int kind, int tasks)
{
	struct strings names = {0};

	for (int i = 0; i < hosts.count; i++) {
		const char *name = called[hosts.at[i]];

		if (is_host_name(name))
			strings_add(cli->arena, &names, name);
		else
			report_warn(cli->report, "names that no host file can hold, left out", NULL,
				    "'%.80s'", name);
	}

	FILE *file = cli_output(cli);

	for (int i = 0; i < names.count; i++) {
		if (before_count[kind])
			fprintf(file, "%s%s%d\n", names.at[i], before_count[kind], tasks);
		else
			for (int task = 0; task < tasks; task++)
				fprintf(file, "%s\n", names.at[i]);
	}
	return cli_finish(cli, STATUS_DONE);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings names =
		host_list ? cli_hostlist(cli, "--hosts", host_list) : (struct strings){0};

	if (host_list && names.count == 0)
		cli_usage_error(cli, "--hosts names nothing");
	if ((tasks_per_node || format) && !list)
		cli_usage_error(cli, "%s needs --list", format ? "--format" : "--tasks-per-node");

	int kind = format ? cli_choice(cli, "--format", format, formats) : 0;
	int tasks = tasks_per_node
			    ? cli_number(cli, "--tasks-per-node", tasks_per_node, 1, MOST_TASKS)
			    : 1;
	bool no_input = from_names && host_list && cli->operands.count == 0;
	struct graph *graph = no_input ? graph_of_hosts(cli, names) : cli_read_graph(cli);
	const char **called = name_hosts(cli, graph, names);
	struct ranking ranking = {cli->arena, graph};

	for (int host = 0; host < graph->hosts.count; host++)
		if (called[host])
			ints_add(cli->arena, &ranking.hosts, host);
	cli_check(cli, from_names ? rank_by_names(&ranking, cli->report)
				  : rank_by_fabric(&ranking, cli->report));
	if (list)
		return print_list(cli, ranking.hosts, called, kind, tasks);
	ranking_set_tags(&ranking);
	return cli_write_graph(cli, graph);
}
