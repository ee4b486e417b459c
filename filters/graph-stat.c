/* graph-stat: summarise each network of a graph. */
#include "base/hostlist.h"
#include "cli/cli.h"
#include "edit/select.h"
#include "fold/fold.h"
#include "stat/summary.h"

static const char *host_list;
static bool full, json;

static const struct cli_option options[] = {
	{"hosts", "LIST",
	 "only for these hosts, such as a job's, with the narrowest cut between them",
	 .value = &host_list},
	{"full", NULL, "also list every connection, by host and by switch", .flag = &full},
	{"json", NULL, "write JSON", .flag = &json},
	{0},
};

static const struct command command = {
	.name = "graph-stat",
	.operands = "[GRAPH...]",
	.summary = "Summarise each network: hosts, switches, cables, tree and bandwidth.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-stat",
};

/* By host: whether the list names it. */
static const bool *choose_hosts(struct cli *cli, const struct graph *graph)
{
	bool *chosen = arena_alloc(cli->arena, graph->hosts.count, sizeof *chosen);
	struct strings names = cli_hostlist(cli, "--hosts", host_list), unknown = {0};

	if (names.count == 0)
		cli_usage_error(cli, "--hosts names nothing");
	mark_hosts(cli->arena, graph, names, chosen, &unknown);
	if (unknown.count > 0)
		cli_fail(cli,
			 "--hosts: the graph has no host %s; graph-select --list shows its hosts",
			 hostlist_brief(cli->arena, unknown));
	return chosen;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = cli_read_graph(cli);
	struct report folding = {.arena = cli->arena}; /* its remarks are graph-virtualize's job */

	if (graph->links.count > 0 && !graph_ensure_tree(graph, &folding))
		cli_fail(cli, "%s", folding.error);

	const struct summary *summary = summary_create(
		cli->arena, graph, host_list ? choose_hosts(cli, graph) : NULL, cli->report);

	cli_check(cli, summary);
	(json ? summary_write_json : summary_write_text)(summary, full, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
