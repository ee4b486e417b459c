/* From a graph to one of Slurm's files. */
#include "stages/stages.h"

#include "base/hostlist.h"
#include "base/parse.h"
#include "edit/merge.h"
#include "slurm/block_sizes.h"

static const char *const orders[] = {"size", "tree", NULL};

static const char *format_name, *order_name, *node_list, *rename_path, *extra_path, *size_list,
	*tag_list;
static struct strings tag_paths;
static struct emit_options chosen;

const struct cli_option emitting_options[] = {
	{"format", "FORMAT", "write a tree (the default), block, yaml or scontrol",
	 .value = &format_name},
	{"nodes", "LIST",
	 "Slurm's nodes: leave out other hosts, and list missing nodes as unplaced",
	 .value = &node_list},
	{"order", "ORDER", "put the leaves in order of size or of the tree, also in a file in use",
	 .value = &order_name},
	{"no-unplaced", NULL, "leave out nodes whose place is unknown",
	 .flag = &chosen.no_unplaced},
	{"rename", "FILE", "rename hosts and switches by lines of 'OLD NEW'",
	 .value = &rename_path},
	{"drop-unknown", NULL,
	 "drop the nodes of the file in use that --nodes, or else the graph, lacks",
	 .flag = &chosen.drop_unknown},
	{"extra", "FILE", "append these hand-written switches", .value = &extra_path},
	{"no-comments", NULL, "do not say what each switch stands for",
	 .flag = &chosen.no_comments},
	{"block-by", "TAG[,TAG]",
	 "make a block for each value of this host tag, and larger blocks by a second",
	 .value = &tag_list},
	{"block-sizes", "SIZES", "write these BlockSizes, such as 16,64", .value = &size_list},
	{"with-block", NULL, "keep the tree as the YAML's default, and add blocks",
	 .flag = &chosen.with_block},
	{"with-flat", NULL, "add a flat topology to the YAML", .flag = &chosen.with_flat},
	{"topology", "NAME", "call the topology this in YAML and commands, not 'default'",
	 .value = &chosen.name},
	{"tags", "GRAPH", "take host tags from this graph", .values = &tag_paths},
	{"slurm-version", "VERSION",
	 "use what this release allows, such as short and empty blocks from 25.05",
	 .value = &chosen.version},
	{0},
};

const struct cli_option writing_options[] = {
	{"previous", "FILE", "keep the names of the file in use, and its places for missing nodes",
	 .value = &chosen.previous_path},
	{"link-speed", NULL, "add LinkSpeed, in Gb/s", .flag = &chosen.link_speed},
	{0},
};

static const struct emit_format *named_format(struct cli *cli)
{
	struct strings names = {0};

	for (const struct emit_format *format = emit_formats; format->name; format++)
		strings_add(cli->arena, &names, format->name);
	strings_add(cli->arena, &names, NULL);
	return &emit_formats[cli_choice(cli, "--format", format_name, names.at)];
}

static void choose_format(struct cli *cli, const char *path, const struct emit_format *implied)
{
	const struct emit_format *format = format_name ? named_format(cli) : implied;

	/* --format block with --topology asks for one entry of a YAML file. */
	if (!format->has_tree && chosen.name && implied->has_entries) {
		format = implied;
		chosen.as_blocks = true;
	}
	for (const struct emit_format *other = emit_formats; path && other->name; other++)
		if (other->file_name && strcmp(path_tail(path), other->file_name) == 0 &&
		    (!format->file_name || strcmp(format->file_name, other->file_name) != 0))
			cli_usage_error(cli,
					"Slurm cannot read --format %s from %s; change one of them",
					format->name, path);
	chosen.format = format;
}

static void check_format(struct cli *cli)
{
	const struct emit_format *format = chosen.format;
	bool has_names = format_has_names(format);

	if ((chosen.block_tag || size_list) && !format->has_blocks)
		cli_usage_error(cli, "--block-by and --block-sizes need --format block or yaml");
	if ((size_list || order_name || chosen.pod_tag) && !format->file_name)
		cli_usage_error(cli, "--block-sizes, --order and a second tag of --block-by need a "
				     "file, because no command sets them");
	if ((chosen.with_block || chosen.with_flat) && !format->has_entries)
		cli_usage_error(cli, "--with-block and --with-flat need --format yaml");
	if (chosen.link_speed && format->has_blocks)
		cli_usage_error(cli, "--link-speed needs --format tree");
	if (extra_path && has_names)
		cli_usage_error(cli, "--extra needs --format tree or block");
	if (chosen.name && !has_names && !chosen.previous_path &&
	    strcmp(chosen.name, DEFAULT_TOPOLOGY) != 0)
		cli_usage_error(cli, "--topology needs --format yaml; topology.conf has no names");
}

static void check_values(struct cli *cli)
{
	const char *fault =
		size_list ? block_sizes_parse(cli->arena, size_list, &chosen.block_sizes) : NULL;

	if (fault)
		cli_usage_error(cli, "--block-sizes: %s", fault);
	if (order_name)
		chosen.order = ORDER_SIZE + cli_choice(cli, "--order", order_name, orders);
	chosen.as_blocks |= chosen.block_tag && !chosen.format->has_entries;
	chosen.releases = emitting_releases(cli, chosen.version ? chosen.version : "strictest");
	emitting_check_entries(cli, &chosen);
}

void emitting_check_entries(struct cli *cli, const struct emit_options *options)
{
	struct strings entries = emit_entries(cli->arena, options);

	if (!is_switch_name(entries.at[0]) || names_of(cli->arena, entries).count < entries.count)
		cli_usage_error(cli, "--topology needs a plain name that no other entry has");
}

const char *emitting_split_tags(struct cli *cli, const char *list, const char **second)
{
	size_t length = strcspn(list, ",");
	const char *first = arena_copy(cli->arena, list, length);

	*second = list[length] ? list + length + 1 : NULL;
	if (!*first || (*second && (!**second || strchr(*second, ',') || !strcmp(first, *second))))
		cli_usage_error(cli, "--block-by needs one tag or two, such as nvlink,pod");
	return first;
}

struct releases emitting_releases(struct cli *cli, const char *version)
{
	struct releases releases;

	if (!parse_releases(version, &releases))
		cli_usage_error(
			cli,
			"--slurm-version needs a release such as 24.05, or 'strictest', not '%s'",
			version);
	return releases;
}

static void read_site_files(struct cli *cli)
{
	static struct renames renames;
	static struct strings nodes;

	renames.hosts.arena = cli->arena;
	chosen.renames = &renames;
	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		chosen.nodes = &nodes;
	}
	if (rename_path)
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));
	if (extra_path)
		cli_check(cli, extra_read(cli->arena, cli_open(cli, extra_path), &chosen.extra));
}

struct emit_options emitting_choose(struct cli *cli, const char *path,
				    const struct emit_format *in_use)
{
	if (chosen.drop_unknown && !chosen.previous_path && !in_use)
		cli_usage_error(cli, "--drop-unknown needs --previous");
	if (tag_list)
		chosen.block_tag = emitting_split_tags(cli, tag_list, &chosen.pod_tag);
	choose_format(cli, path, in_use ? in_use : emit_format_of(path, (struct strings){0}));
	check_format(cli);
	check_values(cli);
	read_site_files(cli);
	return chosen;
}

void emitting_add_tags(struct cli *cli, struct graph *graph)
{
	for (int i = 0; i < tag_paths.count; i++)
		cli_check(cli, merge_host_tags(graph, cli_read_graph_file(cli, tag_paths.at[i]),
					       chosen.renames, cli->report));
}

int emitting_write(struct cli *cli, struct graph *graph, const struct emit_options *options)
{
	struct text text = {.arena = cli->arena};

	cli_check(cli, emit_text(&text, graph, options, cli->report));
	output_text(cli_output(cli), &text);
	return cli_finish(cli, STATUS_DONE);
}
