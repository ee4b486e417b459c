/* graph-stat: summarise each network of a graph. */
#include "cli/cli.h"
#include "fold/fold.h"
#include "stat/summary_output.h"

static bool full, json;

static const struct cli_option options[] = {
	{"full", NULL, "also list every connection, by host and by switch", .flag = &full},
	{"json", NULL, "write JSON", .flag = &json},
	{0},
};

static const struct command command = {
	.name = "graph-stat",
	.operands = "[GRAPH...]",
	.summary = "Summarise each network: hosts, switches, cables, tree and oversubscription.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-stat",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = cli_read_graph(cli);
	struct report folding = {.arena = cli->arena}; /* its remarks are graph-virtualize's job */

	if (graph->links.count > 0 && !graph_ensure_tree(graph, &folding))
		cli_fail(cli, "%s", folding.error);

	const struct summary *summary = summary_create(cli->arena, graph, cli->report);

	cli_check(cli, summary);
	(json ? summary_write_json : summary_write_text)(summary, full, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
