/* netloc2graph: read netloc's nodes files, and the hwloc directories that they name. */
#include "cli/cli.h"
#include "edit/merge.h"
#include "fabric/hwloc/hwloc_hosts.h"
#include "fabric/netloc/netloc.h"

static const char *hwloc_directory;
static bool no_hwloc;

static const struct cli_option options[] = {
	{"hwloc-dir", "DIR", "read host XML here, not where the files say",
	 .value = &hwloc_directory},
	{"no-hwloc", NULL, "read no host XML", .flag = &no_hwloc},
	{0},
};

static const struct command command = {
	.name = "netloc2graph",
	.operands = "[FILE|DIR...]",
	.summary = "Turn netloc's nodes files, and the host XML that they name, into a graph.",
	.options = options,
	.example = "netloc2graph netloc/ -o cluster.graph",
};

#define NODES_FILES "*nodes.txt"

/* A site's directory has its nodes files in netloc/, beside ib-raw/ and hwloc/. */
static const char *find_nodes_files(struct cli *cli, const char *operand)
{
	const char *places[] = {operand, arena_printf(cli->arena, "%s/netloc", operand)};
	struct strings files;

	for (int i = 0;
	     i < COUNT_OF(places) && cli_list_directory(cli, places[i], NODES_FILES, &files); i++) {
		if (files.count > 0)
			return places[i];
		if (cli_list_directory(cli, places[i], "*.ndat", &files) && files.count > 0)
			cli_fail(cli, "%s: " NETLOC_NDAT_ADVICE, files.at[0]);
	}
	return operand;
}

static void read_hosts(struct cli *cli, struct graph *graph, const char *directory)
{
	struct hwloc_reader reader = {graph, cli->report};
	struct strings files;

	if (cli_list_directory(cli, directory, "*.xml", &files)) {
		for (int i = 0; i < files.count; i++)
			cli_check(cli, hwloc_read_file(&reader, files.at[i]));
		hwloc_reader_close(&reader);
	} else if (hwloc_directory) {
		cli_fail(cli, "--hwloc-dir: %s is no directory that can be read", directory);
	} else {
		report_warn(cli->report, "hwloc directories that cannot be read",
			    "use --hwloc-dir or --no-hwloc", "%s", directory);
	}
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct netloc netloc = {.arena = cli->arena};
	struct graph *graph = merge_start(cli->arena);

	if (hwloc_directory && no_hwloc)
		cli_usage_error(cli, "give --hwloc-dir or --no-hwloc, not both");
	for (int i = 0; i < cli->operands.count; i++)
		cli->operands.at[i] = find_nodes_files(cli, cli->operands.at[i]);

	struct strings files = cli_files_and_directories(cli, NODES_FILES);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, netloc_read(&netloc, cli_open(cli, files.at[i])));

	struct strings directories =
		hwloc_directory ? (struct strings){&hwloc_directory, 1} : netloc.hwloc_directories;

	strings_sort_unique(&directories);
	for (int i = 0; i < directories.count && !no_hwloc; i++)
		read_hosts(cli, graph, directories.at[i]);
	netloc_add_fabric(&netloc, graph); /* last, so that its LIDs win over the XML's */
	cli_check(cli, merge_finish(graph, cli->report));
	cli_check(cli, netloc_add_paths(&netloc, graph, cli->report));
	return cli_write_graph(cli, graph);
}
