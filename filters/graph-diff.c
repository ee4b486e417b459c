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

/* Such as the graph of topoconf2graph or kube2graph. */
static bool is_only_tree(const struct graph *graph)
{
	return graph->links.count == 0 && graph->virtuals.count > 0;
}

static bool lacks_lids(const struct graph *graph)
{
	for (int i = 0; i < graph->nodes.count; i++)
		if (tags_get(graph->nodes.at[i].tags, "lid"))
			return false;
	for (int i = 0; i < graph->ports.count; i++)
		if (tags_get(graph->ports.at[i].tags, "lid"))
			return false;
	return graph->nodes.count + graph->hosts.count > 0;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);

	if (files.count != 2)
		cli_usage_error(cli, "name two graphs, the old and the new; '-' is standard input");
	if (strcmp(files.at[OLD], "-") == 0 && strcmp(files.at[NEW], "-") == 0)
		cli_usage_error(cli, "only one graph can come from standard input");

	const struct tree *trees[2];

	for (enum age age = OLD; age <= NEW; age++) {
		trees[age] = read_tree(cli, files.at[age]);
		if (lids && lacks_lids(trees[age]->graph))
			cli_fail(cli, "%s: the graph has no LIDs to compare; leave out --lids",
				 files.at[age]);
	}

	bool by_tree = is_only_tree(trees[OLD]->graph) != is_only_tree(trees[NEW]->graph) &&
		       trees[OLD]->graph->links.count + trees[NEW]->graph->links.count > 0;

	struct diff *diff =
		by_tree ? diff_trees(cli->arena, trees)
			: graph_diff(cli->arena, trees[OLD]->graph, trees[NEW]->graph, lids);
	struct tree_diff tree = tree_diff(cli->arena, trees[OLD], trees[NEW]);

	/* A scheduler's groups keep their old names on purpose. */
	if (by_tree && tree.lost.count + tree.gained.count + tree.regrouped.count == 0)
		tree = tree_diff(cli->arena, trees[OLD], trees[OLD]);

	(json ? diff_write_json : diff_write_text)(diff, &tree, cli_output(cli));
	return cli_finish(cli, diff->count > 0 || tree.changes ? STATUS_FOUND : STATUS_DONE);
}
