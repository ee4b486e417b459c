/* sinfo2hosts: read Slurm's nodes. */
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "slurm/nodes/sinfo.h"

static bool run;

static const struct cli_option options[] = {
	{"run", NULL, "run sinfo even where standard input is a pipe, as under cron", .flag = &run},
	{0},
};

static const struct command command = {
	.name = "sinfo2hosts",
	.operands = "[FILE...]",
	.summary = "Turn Slurm's nodes into a graph: run sinfo, or read its saved text or JSON.",
	.options = options,
	.example = "sinfo2hosts | graph-merge fabric.graph - -o cluster.graph",
};

static bool input_is_given(void)
{
	struct stat status;

	return fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *graph = graph_create(cli->arena);

	if (run && cli->operands.count > 0)
		cli_usage_error(cli, "give --run or files, not both");
	if (run || (cli->operands.count == 0 && !input_is_given())) {
		cli_check(cli, sinfo_run(graph, cli->report));
	} else {
		struct strings files = cli_files(cli);

		for (int i = 0; i < files.count; i++)
			cli_check(cli, sinfo_read(graph, cli_open(cli, files.at[i])));
	}
	cli_check(cli, graph_normalize(graph, cli->report));
	return cli_write_graph(cli, graph);
}
