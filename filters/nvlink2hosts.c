/* nvlink2hosts: tag each host with its NVLink domain. */
#include "cli/cli.h"
#include "fabric/nvlink/nvlink.h"

static bool keep_domain;

static const struct cli_option options[] = {
	{"keep-domain", NULL, "keep the DNS domain in host names", .flag = &keep_domain},
	{0},
};

static const struct command command = {
	.name = "nvlink2hosts",
	.operands = "[FILE|DIRECTORY...]",
	.summary = "Turn nvidia-smi's output into hosts that are tagged with their NVLink domains.",
	.options = options,
	.example = "clush -a nvidia-smi -q 2>&1 | nvlink2hosts -o nvlink.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files_and_directories(cli, "*");
	struct graph *graph = graph_create(cli->arena);
	struct nvlink_reader *reader = nvlink_create(graph, cli->report);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, nvlink_read(reader, cli_open(cli, files.at[i])));
	cli_check(cli, nvlink_finish(reader, keep_domain));
	return cli_write_graph(cli, graph);
}
