/* hwloc2hosts: read what lstopo says about hosts. */
#include "analyse/change/merge.h"
#include "cli/cli.h"
#include "read/hwloc_hosts.h"

static struct hwloc_options naming;
static bool keep_going, local;

static const struct cli_option options[] = {
	{"name-from-file", NULL, "name each host after its file, even where it has a HostName",
	 .flag = &naming.name_from_file},
	{"keep-domain", NULL, "keep the domain in host names", .flag = &naming.keep_domain},
	{"keep-going", NULL, "skip a bad file with a warning", .flag = &keep_going},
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

	if (!local || cli->operands.count > 0)
		files = cli_files_and_directories(cli, "*.xml");
	for (int i = 0; i < files.count; i++) {
		if (hwloc_read_file(graph, files.at[i], &naming, report))
			continue;
		cli_check(cli, keep_going);
		report_warn(report, "bad files, skipped", NULL, "%s", report->error);
		report->error = NULL;
	}
	if (local)
		cli_check(cli, hwloc_read_local(graph, &naming, report));
	if (graph->hosts.count == 0)
		cli_fail(cli, "no file could be read");
	cli_check(cli, merge_finish(graph, report));
	return cli_write_graph(cli, graph);
}
