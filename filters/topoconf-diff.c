/* topoconf-diff: what would change for Slurm? */
#include "cli/cli.h"
#include "slurm/layout_diff.h"
#include "slurm/slurm_rules.h"
#include "slurm/topologies.h"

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

static struct strings nodes;
static int percent = 100;

static struct topologies read_file(struct cli *cli, const char *path)
{
	struct findings findings = {cli->arena, ALL_RELEASES};
	struct input *input = cli_open(cli, path);
	struct topologies file;

	cli_check(cli, topologies_scan(cli->arena, input, &findings, &file));
	for (int i = 0; i < file.count; i++)
		slurm_check(&file.at[i], NULL, &findings);
	cli_check(cli, findings_forgive(&findings, cli->report));
	if (!file.count || (!file.at[0].count && !file.at[0].from_yaml))
		cli_check(cli, input_refuse(input, "a Slurm topology file"));
	return file;
}

/* The topology of `file` that has the same use as `conf`, or NULL. */
static const struct topoconf *counterpart(struct topologies file, const struct topoconf *conf)
{
	for (int i = 0; i < file.count; i++)
		if (file.at[i].secondary == conf->secondary &&
		    (!conf->secondary || strcmp(file.at[i].name, conf->name) == 0))
			return &file.at[i];
	return NULL;
}

static void compare(struct cli *cli, struct text *text, const struct topoconf *old_conf,
		    const struct topoconf *new_conf)
{
	struct layout *old = layout_from_file(cli->arena, old_conf, cli->report);
	struct layout *new = layout_from_file(cli->arena, new_conf, cli->report);
	size_t start = text->length, heading;

	cli_check(cli, old && new);
	if (new_conf->secondary)
		text_printf(text, "in topology %s:\n", escaped(cli->arena, new_conf->name));
	heading = text->length;
	if (node_list) {
		layout_keep_nodes(old, nodes);
		layout_keep_nodes(new, nodes);
	} else if (!old_conf->shown && !new_conf->shown) {
		topoconf_diff_form(text, old_conf, new_conf);
	}
	layout_diff(text, old, new, new_conf->kind == TOPOLOGY_BLOCK);
	if (text->length == heading)
		text->length = start;
	cli_check(cli, layout_check_mates(old, new, percent, cli->report));
	cli_check(cli, !keep_shape || layout_check_shape(old, new, cli->report));
}

/* slurmctld does not start where a partition asks for a topology that is gone. */
static void check_names(struct cli *cli, struct topologies old, struct topologies new)
{
	for (int i = 0; i < old.count; i++) {
		const struct topoconf *heir = counterpart(new, &old.at[i]);

		if (!heir || strcmp(heir->name, old.at[i].name) != 0)
			cli_fail(cli,
				 "the topology '%.80s' would be lost, and partitions may name it; "
				 "keep it with --topology, --with-block or --with-flat",
				 old.at[i].name);
	}
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct text text = {.arena = cli->arena};

	if (cli->operands.count != 2)
		cli_usage_error(cli, "give two files, the old and the new");
	if (max_change)
		percent = cli_number(cli, "--max-change", max_change, 0, 100);
	if (node_list)
		nodes = cli_hostlist(cli, "--nodes", node_list);

	struct topologies old = read_file(cli, cli->operands.at[0]);
	struct topologies new = read_file(cli, cli->operands.at[1]);

	if (keep_shape)
		check_names(cli, old, new);
	for (int i = 0; i < new.count; i++) {
		const struct topoconf *before = counterpart(old, &new.at[i]);

		if (before)
			compare(cli, &text, before, &new.at[i]);
		else if (!node_list)
			text_printf(&text, "new topology %s\n",
				    escaped(cli->arena, new.at[i].name));
	}
	for (int i = 0; i < old.count && !node_list; i++)
		if (!counterpart(new, &old.at[i]))
			text_printf(&text, "removed topology %s\n",
				    escaped(cli->arena, old.at[i].name));

	enum status status = text.length > 0 ? STATUS_FOUND : STATUS_DONE;

	output_text(cli_output(cli), &text);
	return cli_finish(cli, status);
}
