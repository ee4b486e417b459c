/* topoconf-diff: what would change for Slurm? */
#include "cli/cli.h"
#include "slurm/compare/changes.h"
#include "slurm/read/topologies.h"

static const char *node_list, *max_change;
static bool keep_shape;

static const struct cli_option options[] = {
	{"nodes", "LIST", "compare only the places of these nodes", .value = &node_list},
	{"max-change", "PERCENT", "fail if more than this share of the nodes would move",
	 .value = &max_change},
	{"keep-shape", NULL, "fail where the tree would be split or flattened, or a topology lost",
	 .flag = &keep_shape},
	{0},
};

static const struct command command = {
	.name = "topoconf-diff",
	.operands = "OLD NEW",
	.summary = "Tell what changes for Slurm between two topology files.",
	.options = options,
	.example = "scontrol show topology | topoconf-diff - /etc/slurm/topology.conf",
};

static struct topologies read_file(struct cli *cli, const char *path)
{
	struct topologies file;

	cli_check(cli, topologies_load(cli->arena, cli_open(cli, path), &file));
	return file;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct change_scope scope = {0};
	struct changes changes = {cli->arena};
	struct strings nodes;

	if (cli->operands.count != 2)
		cli_usage_error(cli, "give two files, the old and the new");

	int percent = max_change ? cli_percent(cli, "--max-change", max_change) : 100;

	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		scope.nodes = &nodes;
	}

	struct topologies old = read_file(cli, cli->operands.at[0]);
	struct topologies new = read_file(cli, cli->operands.at[1]);

	cli_check(cli, topologies_diff(&changes, old, new, scope, cli->report) &&
			       topologies_guard(old, new, scope, percent, keep_shape, cli->report));

	struct strings lines = changes_lines(changes, true);
	FILE *output = cli_output(cli);

	for (int i = 0; i < lines.count; i++)
		fprintf(output, "%s\n", lines.at[i]);
	return cli_finish(cli, changes.count > 0 ? STATUS_FOUND : STATUS_DONE);
}
