/* graph-path: follow the forwarding tables between hosts. */
#include "base/hostlist.h"
#include "cli/cli.h"
#include "edit/select.h"
#include "routes/routing.h"

static struct strings from_lists, to_lists;
static bool wants_load;

static const struct cli_option options[] = {
	{"from", "LIST", "start only at these hosts", .values = &from_lists},
	{"to", "LIST", "end only at these hosts", .values = &to_lists},
	{"load", NULL, "write the graph instead, with the routes that cross each link counted",
	 .flag = &wants_load},
	{0},
};

static const struct command command = {
	.name = "graph-path",
	.operands = "[GRAPH...]",
	.summary = "Follow the switches' forwarding tables between hosts.",
	.options = options,
	.example = "graph-path --from cn001 --to 'cn[009-016]' fabric.graph routes.graph",
};

/* By host: whether one of `lists` names it. With no list, all are chosen. */
static const bool *choose_hosts(struct cli *cli, const struct graph *graph, const char *option,
				struct strings lists)
{
	bool *chosen = arena_alloc(cli->arena, graph->hosts.count, sizeof *chosen);
	struct strings unknown = {0};

	memset(chosen, lists.count == 0, graph->hosts.count);
	for (int i = 0; i < lists.count; i++)
		mark_hosts(cli->arena, graph, cli_hostlist(cli, option, lists.at[i]), chosen,
			   &unknown);
	if (unknown.count > 0)
		cli_fail(cli, "%s: the graph has no host %s; graph-select --list shows its hosts",
			 option, hostlist_brief(cli->arena, unknown));
	return chosen;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = cli_read_graph(cli);
	const bool *from = choose_hosts(cli, graph, "--from", from_lists);
	const bool *to = choose_hosts(cli, graph, "--to", to_lists);
	struct routing *routing = routing_create(cli->arena, graph, from, to, cli->report);

	cli_check(cli, routing);

	/* Also without --load: this finds the broken routes before anything is written. */
	const int64_t *load = load_count(cli->arena, routing, cli->report);

	if (wants_load) {
		load_tag_links(graph, load, cli->report);
		return cli_write_graph(cli, graph);
	}
	paths_write(routing, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
