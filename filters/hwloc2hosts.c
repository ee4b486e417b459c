/* hwloc2hosts: read what lstopo says about hosts. */
#include "cli/cli.h"
#include "edit/merge.h"
#include "fabric/hwloc/hwloc_hosts.h"

static struct hwloc_reader reader;
static bool local;

static const struct cli_option options[] = {
	{"name-from-file", NULL, "name each host after its file, even where it has a HostName",
	 .flag = &reader.name_from_file},
	{"keep-domain", NULL, "keep the domain in host names", .flag = &reader.keep_domain},
	{"keep-going", NULL, "skip a bad file with a warning", .flag = &reader.keep_going},
	{"local", NULL, "describe this machine", .flag = &local},
	{0},
};

static const struct command command = {
	.name = "hwloc2hosts",
	.operands = "[FILE|DIR...]",
	.summary = "Turn lstopo's XML into a graph of hosts and their InfiniBand adapters.",
	.options = options,
	.example = "hwloc2hosts hwloc/ | graph-merge - fabric.graph -o cluster.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = merge_start(cli->arena);
	struct report *report = cli->report;
	struct strings files = {0};

	reader.graph = graph;
	reader.report = report;
	if (!local || cli->operands.count > 0)
		files = cli_files_and_directories(cli, "*.xml");
	else if (reader.name_from_file || reader.keep_going)
		cli_usage_error(cli, "--name-from-file and --keep-going need a FILE or DIR");
	for (int i = 0; i < files.count; i++)
		cli_check(cli, hwloc_read_file(&reader, files.at[i]));
	if (local)
		cli_check(cli, hwloc_read_local(&reader));
	hwloc_reader_close(&reader);
	if (graph->hosts.count == 0)
		cli_fail(cli, "no file could be read; without --keep-going, the message says why");
	cli_check(cli, merge_finish(graph, report));
	return cli_write_graph(cli, graph);
}
