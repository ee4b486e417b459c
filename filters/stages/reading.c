/* From dumps to a graph. */
#include "stages/stages.h"

#include "fabric/ib/ib.h"

static const char *map_path, *host_regex;
static bool keep_domain, partial;

const struct cli_option reading_options[] = {
	{"node-name-map", "FILE", "replace descriptions by those that FILE gives for GUIDs",
	 .value = &map_path},
	{"host-regex", "RE", "take the host's name from the first group of RE; no match, no host",
	 .value = &host_regex},
	{"keep-domain", NULL, "keep the domain in host names", .flag = &keep_domain},
	{"partial", NULL, "accept an incomplete or damaged dump", .flag = &partial},
	{0},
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

struct scan *reading_start(struct cli *cli, struct arena *scratch)
{
	struct scan *scan = scan_create(scratch, cli->report);

	scan->partial = partial;
	scan->naming.keep_domain = keep_domain;
	scan->naming.regex = host_regex ? compile_regex(cli) : NULL;
	if (map_path)
		cli_check(cli, naming_read_map(&scan->naming, scratch, cli_open(cli, map_path)));
	return scan;
}

void reading_add_files(struct cli *cli, struct scan *scan)
{
	struct strings files = cli_files(cli);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, dump_read(scan, cli_open(cli, files.at[i])));
}

struct graph *reading_finish(struct cli *cli, struct scan *scan)
{
	struct graph *graph = graph_create(cli->arena);

	cli_check(cli, scan_to_graph(scan, graph));
	arena_free(scan->arena);
	return graph;
}
