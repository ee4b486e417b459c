/* graph-recall: fill in what a scan missed. */
#include "cli/cli.h"
#include "edit/recall.h"

static const char *known_path, *max_loss = "50";
static bool all;

static const struct cli_option options[] = {
	{"known", "GRAPH", "what was known before: an earlier scan, or this command's last output",
	 .value = &known_path},
	{"max-loss", "PERCENT", "fail if a fabric has lost more of its hosts; the default is 50",
	 .value = &max_loss},
	{"all", NULL, "also bring back dead cables, whole fabrics, and hosts with no cables",
	 .flag = &all},
	{0},
};

static const struct command command = {
	.name = "graph-recall",
	.operands = "--known GRAPH [GRAPH...]",
	.summary =
		"Add to a scan the switches and hosts that did not answer, as they were last seen.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | graph-recall --known fabric.graph -o fabric.graph",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	int percent = cli_number(cli, "--max-loss", max_loss, 0, 100);

	if (!known_path)
		cli_usage_error(cli, "give --known, with an earlier graph of the fabric");
	if (strcmp(known_path, "-") == 0 && strcmp(cli_files(cli).at[0], "-") == 0)
		cli_usage_error(cli, "only one graph can come from standard input");

	struct graph *scan = cli_read_graph(cli);
	struct graph *known = cli_read_graph_file(cli, known_path);
	enum recall_scope scope = all ? RECALL_ALL : RECALL_DEVICES;

	cli_check(cli, recall_check_loss(scan, known, scope, percent, cli->report));
	cli_check(cli, recall_silent(scan, known, scope, cli->report));
	return cli_write_graph(cli, scan);
}
