/* ib2graph: read what InfiniBand's tools print about a fabric's cabling. */
#include "cli/cli.h"
#include "read/dump.h"

static const char *map_path, *host_regex, *subnet;
static bool keep_domain, partial;

static const struct cli_option options[] = {
	{"node-name-map", "FILE", "replace descriptions by those that FILE gives for GUIDs",
	 .value = &map_path},
	{"host-regex", "RE", "take the host's name from the first group of RE; no match, no host",
	 .value = &host_regex},
	{"keep-domain", NULL, "keep the domain in host names", .flag = &keep_domain},
	{"subnet", "PREFIX", "label switches and ports with this subnet prefix", .value = &subnet},
	{"partial", NULL, "accept an incomplete or damaged dump", .flag = &partial},
	{0},
};

static const struct command command = {
	.name = "ib2graph",
	.operands = "[DUMP...]",
	.summary = "Turn the output of ibnetdiscover or iblinkinfo into a graph.",
	.options = options,
	.example = "ibnetdiscover | ib2graph -o fabric.graph",
};

static const regex_t *compile_regex(struct cli *cli)
{
	static regex_t regex;
	char why[128];
	int fault = regcomp(&regex, host_regex, REG_EXTENDED);

	if (fault != 0) {
		regerror(fault, &regex, why, sizeof why);
		cli_usage_error(cli, "--host-regex: %s", why);
	}
	if (regex.re_nsub == 0)
		cli_usage_error(cli,
				"--host-regex needs a group around the name, as in '^(cn[0-9]+)'");
	return &regex;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli);
	struct scan *scan = scan_create(cli->arena, cli->report);
	struct graph *graph = graph_create(cli->arena);

	scan->partial = partial;
	scan->subnet = subnet;
	scan->naming.keep_domain = keep_domain;
	scan->naming.regex = host_regex ? compile_regex(cli) : NULL;
	if (map_path)
		cli_check(cli, naming_read_map(&scan->naming, cli->arena, cli_open(cli, map_path)));
	for (int i = 0; i < files.count; i++)
		cli_check(cli, dump_read(scan, cli_open(cli, files.at[i])));
	cli_check(cli, scan_to_graph(scan, graph));
	return cli_write_graph(cli, graph);
}
