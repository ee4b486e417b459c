/* From a graph to one of Slurm's files. */
#include "stages/stages.h"

#include <fnmatch.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "slurm/block_sizes.h"
#include "slurm/plan.h"
#include "slurm/site_files.h"
#include "slurm/slurm_files.h"

enum format { FORMAT_TREE, FORMAT_BLOCK, FORMAT_YAML, FORMAT_SCONTROL };

static const char *const formats[] = {"tree", "block", "yaml", "scontrol", NULL};

static const char *format_name, *node_list, *rename_path, *previous_path, *extra_path;
static const char *block_tag, *size_list;
static bool with_block, with_flat;
static struct plan plan;
static struct slurm_style style = {.tree_name = TREE_TOPOLOGY};

const struct cli_option emitting_options[] = {
	{"format", "FORMAT", "write a tree (the default), block, yaml or scontrol",
	 .value = &format_name},
	{"nodes", "LIST",
	 "Slurm's nodes: leave out other hosts, and list missing nodes as unplaced",
	 .value = &node_list},
	{"no-unplaced", NULL, "leave out nodes whose place is unknown", .flag = &plan.no_unplaced},
	{"rename", "FILE", "take Slurm's names for hosts from lines of 'HOST NODE'",
	 .value = &rename_path},
	{"previous", "FILE", "keep the names of the file in use, and its places for missing nodes",
	 .value = &previous_path},
	{"drop-unknown", NULL,
	 "drop that file's nodes where --nodes, or else the graph, lacks them",
	 .flag = &plan.drop_unknown},
	{"extra", "FILE", "append these hand-written switches", .value = &extra_path},
	{"link-speed", NULL, "add LinkSpeed, in Gb/s", .flag = &style.link_speed},
	{"no-comments", NULL, "do not say what each switch stands for", .flag = &style.no_comments},
	{"block-by", "TAG", "make a block for each value of this host tag, not for each leaf",
	 .value = &block_tag},
	{"block-sizes", "SIZES", "write these BlockSizes, such as 16,64", .value = &size_list},
	{"with-block", NULL, "add a block topology to the YAML", .flag = &with_block},
	{"with-flat", NULL, "add a flat topology to the YAML", .flag = &with_flat},
	{"topology", "NAME", "call the tree this in YAML and commands, not 'default'",
	 .value = &style.tree_name},
	{0},
};

static enum format format;
static struct previous previous;
static struct extra extra;
static struct ints sizes;

static bool output_is_called(const char *glob)
{
	return cli_output_path && fnmatch(glob, path_tail(cli_output_path), 0) == 0;
}

void emitting_choose(struct cli *cli)
{
	if (!format_name)
		format_name = output_is_called("*.yaml") ? "yaml" : "tree";
	format = cli_choice(cli, "--format", format_name, formats);

	bool is_conf = format == FORMAT_TREE || format == FORMAT_BLOCK;
	const char *fault = size_list ? block_sizes_parse(cli->arena, size_list, &sizes) : NULL;

	if ((output_is_called("topology.conf") && !is_conf) ||
	    (output_is_called("topology.yaml") && format != FORMAT_YAML))
		cli_usage_error(cli, "Slurm cannot read --format %s from %s; change one of them",
				format_name, cli_output_path);
	if (fault)
		cli_usage_error(cli, "--block-sizes: %s", fault);
	if ((block_tag || size_list) && format != FORMAT_BLOCK && format != FORMAT_YAML)
		cli_usage_error(cli, "--block-by and --block-sizes need --format block or yaml");
	if ((with_block || with_flat) && format != FORMAT_YAML)
		cli_usage_error(cli, "--with-block and --with-flat need --format yaml");
	if (style.link_speed && format != FORMAT_TREE)
		cli_usage_error(cli, "--link-speed needs --format tree");
	if (extra_path && !is_conf)
		cli_usage_error(cli, "--extra needs --format tree or block");
	with_block |= block_tag || size_list;
	if (!is_switch_name(style.tree_name) ||
	    (with_block && strcmp(style.tree_name, BLOCK_TOPOLOGY) == 0) ||
	    (with_flat && strcmp(style.tree_name, FLAT_TOPOLOGY) == 0))
		cli_usage_error(cli, "--topology needs a plain name that no other entry has");
}

static void read_site_files(struct cli *cli)
{
	static struct renames renames;
	static struct strings nodes;

	renames.hosts.arena = cli->arena;
	plan.renames = &renames;
	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		plan.nodes = &nodes;
	}
	if (rename_path)
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));
	if (extra_path)
		cli_check(cli, extra_read(cli->arena, cli_open(cli, extra_path), &extra));
	if (previous_path)
		previous = previous_read(cli->arena, previous_path,
					 block_tag ? BLOCK_TOPOLOGY : NULL, cli->report);
	plan.previous = previous.layout;
	plan.drop_empty = previous.is_tree_conf; /* its Slurm may refuse an empty block */
	plan.extra_names = extra.names;
	plan.extra_nodes = extra.nodes;
}

static void add_yaml(struct cli *cli, struct text *text, const struct graph *graph,
		     struct layout *layout)
{
	slurm_add_yaml_tree(text, layout, &style);
	if (block_tag) {
		struct report again = {.arena = cli->arena}; /* would repeat the warnings */

		plan.previous = previous.named;
		layout = plan_blocks(&plan, graph, block_tag, &again);
		if (!layout)
			cli_fail(cli, "%s", again.error);
	}
	if (with_block) {
		layout_flatten(layout);
		slurm_add_yaml_blocks(text, layout,
				      block_sizes_choose(layout, plan.nodes, sizes, cli->report),
				      &style);
	}
	if (with_flat)
		slurm_add_yaml_flat(text);
}

int emitting_write(struct cli *cli, struct graph *graph)
{
	struct text text = {.arena = cli->arena};

	read_site_files(cli);
	cli_check(cli, graph_ensure_tree(graph, cli->report));

	struct layout *layout = format == FORMAT_BLOCK
					? plan_blocks(&plan, graph, block_tag, cli->report)
					: plan_tree(&plan, graph, cli->report);

	cli_check(cli, layout);
	if (format != FORMAT_SCONTROL)
		text_add(&text, SLURM_HEADER);
	if (format == FORMAT_TREE)
		slurm_add_tree(&text, layout, &style);
	else if (format == FORMAT_BLOCK)
		slurm_add_blocks(&text, layout,
				 block_sizes_choose(layout, plan.nodes, sizes, cli->report),
				 &style);
	else if (format == FORMAT_YAML)
		add_yaml(cli, &text, graph, layout);
	else
		slurm_add_updates(&text, layout, plan.previous, &style, cli->report);
	if (extra_path)
		cli_check(cli, extra_append(&extra, &text, layout, cli->report));
	output_text(cli_output(cli), &text);
	return cli_finish(cli, STATUS_DONE);
}
