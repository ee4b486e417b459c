/* ib2graph: read what InfiniBand's tools print about a fabric's cabling. */
#include "stages/stages.h"

static const char *subnet;

static const struct cli_option options[] = {
	{"subnet", "PREFIX", "label switches and ports with this subnet prefix", .value = &subnet},
	{0},
};

static const struct command command = {
	.name = "ib2graph",
	.operands = "[DUMP...]",
	.summary =
		"Turn the output of ibnetdiscover or iblinkinfo, or a subnet list, into a graph.",
	.stages = {reading_options},
	.options = options,
	.example = "ibnetdiscover | ib2graph -o fabric.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct arena scratch = {0};
	struct scan *scan = reading_start(cli, &scratch);

	if (subnet && !*subnet)
		cli_usage_error(cli, "--subnet needs a prefix, such as fe80:0000:0000:0000");
	scan->subnet = subnet;
	reading_add_files(cli, scan);
	return cli_write_graph(cli, reading_finish(cli, scan));
}
