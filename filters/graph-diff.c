/* graph-diff: say what changed between two graphs of one fabric. */
#include "cli/cli.h"
#include "diff/diff_report.h"
#include "fold/fold.h"

static bool lids, json;

static const struct cli_option options[] = {
	{"lids", NULL, "also report LIDs that changed", .flag = &lids},
	{"json", NULL, "print JSON", .flag = &json},
	{0},
};

static const struct command command = {
	.name = "graph-diff",
	.operands = "OLD NEW",
	.summary = "Say what changed between two graphs, and whether Slurm's tree changes.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-diff yesterday.graph -",
};

/* What folding has to say about the fabric's shape is no news here. */
static struct tree *read_tree(struct cli *cli, const char *path)
{
	struct graph *graph = cli_read_graph_file(cli, path);
	struct report remarks = {.arena = cli->arena};
	struct tree *tree = graph_ensure_tree(graph, &remarks)
				    ? tree_create(cli->arena, graph, &remarks)
				    : NULL;

	if (!tree)
		cli_fail(cli, "%s: %s", path, remarks.error);
	return tree;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);

	if (files.count != 2)
		cli_usage_error(cli, "name two graphs, the old and the new; '-' is standard input");
	if (strcmp(files.at[OLD], "-") == 0 && strcmp(files.at[NEW], "-") == 0)
		cli_usage_error(cli, "only one graph can come from standard input");

	struct tree *old = read_tree(cli, files.at[OLD]), *new = read_tree(cli, files.at[NEW]);
	struct diff *diff = graph_diff(cli->arena, old->graph, new->graph, lids);
	struct tree_diff tree = tree_diff(cli->arena, old, new);

	(json ? diff_write_json : diff_write_text)(diff, &tree, cli_output(cli));
	return cli_finish(cli, diff->count > 0 || tree.changes ? STATUS_FOUND : STATUS_DONE);
}
