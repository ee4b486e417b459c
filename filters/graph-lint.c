/* graph-lint: say where a fabric is not cabled as it was meant to be. */
#include "lint/lint_report.h"
#include "stages/linting.h"

static const char *host_list, *node_list, *rename_path;
static bool all, list, drain, json, csv;

static const struct cli_option options[] = {
	{"all", NULL, "print every finding, not just a few of each code", .flag = &all},
	{"hosts", "LIST", "only what touches these hosts or the ways between them",
	 .value = &host_list},
	{"nodes", "LIST", "Slurm's nodes: use their names, and list no other host",
	 .value = &node_list},
	{"rename", "FILE", "rename hosts by lines of 'OLD NEW'", .value = &rename_path},
	{"list", NULL, "print the affected hosts as a hostlist", .flag = &list},
	{"drain", NULL, "print only the hosts whose own cables are bad", .flag = &drain},
	{"json", NULL, "print all findings as JSON", .flag = &json},
	{"csv", NULL, "print a work order: a row for each cable to touch", .flag = &csv},
	{0},
};

static void list_codes(FILE *file)
{
	fputs("\nCodes, worst first:\n", file);
	for (const struct lint_check *check = lint_checks; check->code; check++)
		fprintf(file, "  %-17s %-8s %s\n", check->code, lint_severity_name(check->severity),
			check->title);
}

static const struct command command = {
	.name = "graph-lint",
	.operands = "[GRAPH...]",
	.summary = "Find cabling faults: slow, missing, misplaced and failing cables.",
	.stages = {linting_options},
	.options = options,
	.add_help = list_codes,
	.example = "ibnetdiscover | ib2graph -q | graph-lint",
};

static void read_names(struct cli *cli, struct lint_options *lint)
{
	static struct renames renames;
	static struct names nodes;

	if (rename_path) {
		renames.hosts.arena = cli->arena;
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));
		lint->renames = &renames;
	}
	if (node_list) {
		nodes = names_of(cli->arena, cli_hostlist(cli, "--nodes", node_list));
		lint->nodes = &nodes;
	}
}

/* With the wrong list, --drain would print nothing, as if all were well. */
static void check_nodes(struct cli *cli, const struct lint_findings *findings)
{
	const struct entities *hosts = &findings->graph->hosts;

	for (int i = 0; i < hosts->count; i++)
		if (names_find(findings->nodes, hosts->at[i].name) != NONE)
			return;
	cli_fail(cli, "--nodes names no host of the graph; if Slurm has other names for them, give "
		      "--rename");
}

/* A host that the fabric has lost is worth a warning; a list of none but such is a mistake. */
static struct strings chosen_hosts(struct cli *cli, const struct lint_findings *findings)
{
	struct strings names = cli_hostlist(cli, "--hosts", host_list);
	struct names known = {.arena = cli->arena};
	int found = 0;

	for (int i = 0; i < findings->graph->hosts.count; i++)
		names_add(&known, findings->graph->hosts.at[i].name);

	int present = known.count;

	for (int i = 0; i < findings->count; i++)
		for (int k = 0; k < findings->at[i].absent.count; k++)
			names_add(&known, findings->at[i].absent.at[k]);
	for (int i = 0; findings->nodes && i < findings->nodes->count; i++)
		names_add(&known, findings->nodes->at[i]);
	names = respell_hosts(cli->arena, names, &known);
	for (int i = 0; i < names.count; i++) {
		int id = names_find(&known, names.at[i]);

		if (id != NONE && id < present)
			found++;
		else
			report_warn_host(cli->report, "hosts of --hosts that the graph lacks",
					 "are they off the fabric?", names.at[i]);
	}
	if (found == 0 && (!findings->plan || names.count == 0))
		cli_fail(
			cli,
			"--hosts: the graph has none of them; graph-select --list shows its hosts");
	return names;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);

	if (list + drain + json + csv > 1)
		cli_usage_error(cli, "choose one of --list, --drain, --json and --csv");

	struct lint_options lint = linting_choose(cli);

	read_names(cli, &lint);

	struct graph *graph = linting_read_graph(cli);

	if (graph->links.count == 0)
		report_warn(cli->report, "graphs that have no cables, so nothing can be checked",
			    "use the graph of a fabric, such as that of ib2graph", "the input");

	struct lint_findings findings = linting_find(cli, graph, lint);

	if (node_list)
		check_nodes(cli, &findings);
	if (host_list)
		lint_keep_hosts(&findings, chosen_hosts(cli, &findings));
	if (list || drain)
		lint_write_hosts(findings, drain, cli_output(cli), cli->report);
	else if (json)
		lint_write_json(findings, cli_output(cli));
	else if (csv)
		lint_write_work_order(findings, cli_output(cli), cli->report);
	else
		lint_write_text(findings, all, cli_output(cli));

	bool faulty = findings.count > 0 && findings.at[0].severity != LINT_NOTE;

	return cli_finish(cli, faulty ? STATUS_FOUND : STATUS_DONE);
}
