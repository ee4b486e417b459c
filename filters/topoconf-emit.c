/* topoconf-emit: write a graph as Slurm's topology file. */
#include "analyse/fold.h"
#include "analyse/plan.h"
#include "cli/cli.h"
#include "write/slurm_files.h"

static const char *node_list, *rename_path;
static struct plan plan;
static struct topology_style style;

static const struct cli_option options[] = {
	{"nodes", "LIST",
	 "Slurm's nodes: leave out other hosts, and list missing nodes as unplaced",
	 .value = &node_list},
	{"no-unplaced", NULL, "leave out nodes whose place is unknown", .flag = &plan.no_unplaced},
	{"rename", "FILE", "take Slurm's names for hosts from lines of 'HOST NODE'",
	 .value = &rename_path},
	{"link-speed", NULL, "add LinkSpeed, in Gb/s", .flag = &style.link_speed},
	{"no-comments", NULL, "do not say what each switch stands for", .flag = &style.no_comments},
	{0},
};

static const struct command command = {
	.name = "topoconf-emit",
	.operands = "[GRAPH...]",
	.summary = "Write a graph as Slurm's topology.conf.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-virtualize | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = cli_read_graph(cli);
	struct renames renames = {.hosts.arena = cli->arena};
	struct text text = {.arena = cli->arena};
	struct strings nodes;

	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		plan.nodes = &nodes;
	}
	if (rename_path) {
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));
		plan.renames = &renames;
	}
	cli_check(cli, plan_check_graph(graph, cli->report));
	cli_check(cli, graph_ensure_tree(graph, cli->report));

	struct layout *layout = layout_from_tree(cli->arena, graph, cli->report);

	cli_check(cli, layout && plan_apply(&plan, layout, cli->report));
	text_add(&text, TOPOLOGY_HEADER);
	topology_add_tree(&text, layout, &style);
	output_text(cli_output(cli), &text);
	return cli_finish(cli, STATUS_DONE);
}
