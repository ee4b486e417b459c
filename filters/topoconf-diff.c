/* topoconf-diff: what would change for Slurm? */
#include "cli/cli.h"
#include "slurm/compare/changes.h"
#include "slurm/read/topologies.h"

static const char *node_list, *max_change;
static bool keep_shape;

static const struct cli_option options[] = {
	{"nodes", "LIST", "compare only the places of these nodes", .value = &node_list},
	{"max-change", "PERCENT", "fail where more of the nodes would get other leaf-mates",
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
	struct change_options wanted = {.max_change = 100, .keep_shape = keep_shape};
	struct text text = {.arena = cli->arena};
	struct strings nodes;

	if (cli->operands.count != 2)
		cli_usage_error(cli, "give two files, the old and the new");
	if (max_change)
		wanted.max_change = cli_number(cli, "--max-change", max_change, 0, 100);
	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		wanted.nodes = &nodes;
	}

	struct topologies old = read_file(cli, cli->operands.at[0]);
	struct topologies new = read_file(cli, cli->operands.at[1]);

	cli_check(cli, topologies_diff(&text, old, new, &wanted, cli->report));

	enum status status = text.length > 0 ? STATUS_FOUND : STATUS_DONE;

	output_text(cli_output(cli), &text);
	return cli_finish(cli, status);
}
