/* opa2graph: read what Omni-Path's tools print about a fabric's cabling. */
#include "fabric/opa/opareport.h"
#include "stages/stages.h"

static const struct command command = {
	.name = "opa2graph",
	.operands = "[REPORT...]",
	.summary = "Turn the output of opareport (-o links, -o topology or -o snapshot) or of\n"
		   "opaextractsellinks into a graph.",
	.stages = {reading_options},
	.example = "opareport -o topology | opa2graph | topoconf-emit -o topology.conf",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct arena scratch = {0};
	struct scan *scan = reading_start(cli, &scratch);
	struct strings files = cli_files(cli);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, opareport_read(scan, cli_open(cli, files.at[i])));
	return cli_write_graph(cli, reading_finish(cli, scan));
}
