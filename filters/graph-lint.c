/* graph-lint: say where a fabric is not cabled as it was meant to be. */
#include "cli/cli.h"
#include "lint/lint_report.h"

static const char *baseline, *plan, *host_list;
static struct strings ignored;
static bool all, list, drain, json;

static const struct cli_option options[] = {
	{"all", NULL, "print every finding, not just a few of each code", .flag = &all},
	{"baseline", "GRAPH", "report only what is new since GRAPH", .value = &baseline},
	{"plan", "GRAPH", "hold the cabling against a plan or an earlier scan", .value = &plan},
	{"hosts", "LIST", "only what touches these hosts or the ways between them",
	 .value = &host_list},
	{"ignore", "CODE", "leave out findings of this code; may be repeated", .values = &ignored},
	{"list", NULL, "print the affected hosts as a hostlist", .flag = &list},
	{"drain", NULL, "print only the hosts whose own cables are bad", .flag = &drain},
	{"json", NULL, "print all findings as JSON", .flag = &json},
	{0},
};

static void list_codes(FILE *file)
{
	fputs("\nCodes, worst first:\n", file);
	for (const struct lint_check *check = lint_checks; check->code; check++)
		fprintf(file, "  %-17s %-8s %s\n", check->code, lint_severity_name(check->severity),
			check->summary);
}

static const struct command command = {
	.name = "graph-lint",
	.operands = "[GRAPH...]",
	.summary = "Find cabling faults: slow, missing, misplaced and failing cables.",
	.options = options,
	.add_help = list_codes,
	.example = "ibnetdiscover | ib2graph -q | graph-lint",
};

static struct ints ignored_codes(struct cli *cli)
{
	struct ints codes = {0};
	struct strings choices = {0};

	for (const struct lint_check *check = lint_checks; check->code; check++)
		strings_add(cli->arena, &choices, check->code);
	strings_add(cli->arena, &choices, NULL);
	for (int i = 0; i < ignored.count; i++)
		for (char *word = strtok(arena_strdup(cli->arena, ignored.at[i]), ","); word;
		     word = strtok(NULL, ","))
			ints_add(cli->arena, &codes, cli_choice(cli, "--ignore", word, choices.at));
	return codes;
}

static const struct graph *read_plan(struct cli *cli)
{
	const struct graph *graph = cli_read_graph_file(cli, plan);

	if (graph->links.count == 0)
		cli_fail(cli, "%s: the plan has no cables; make one with cables2graph or ib2graph",
			 plan);
	return graph;
}

/* A host that the fabric has lost is worth a warning; a list of none but such is a mistake. */
static struct strings chosen_hosts(struct cli *cli, const struct graph *graph)
{
	struct strings names = cli_hostlist(cli, "--hosts", host_list);
	int known = 0;

	for (int i = 0; i < names.count; i++)
		if (entities_find(&graph->hosts, names.at[i]) != NONE)
			known++;
		else
			report_warn_host(cli->report, "hosts of --hosts that the graph lacks",
					 "are they off the fabric?", names.at[i]);
	if (known == 0 && !plan)
		cli_fail(
			cli,
			"--hosts: the graph has none of them; graph-select --list shows its hosts");
	return names;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct ints codes = ignored_codes(cli);
	struct lint_options lint = {.report = cli->report};

	if (list + drain + json > 1)
		cli_usage_error(cli, "choose one of --list, --drain and --json");

	struct graph *graph = cli_read_graph(cli);

	if (graph->links.count == 0)
		report_warn(cli->report, "graphs with no cables to check", "make one with ib2graph",
			    "the input");
	if (plan)
		lint.plan = read_plan(cli);
	if (baseline)
		lint.baseline = cli_read_graph_file(cli, baseline);

	struct lint_findings findings = graph_lint_with(cli->arena, graph, lint);

	if (host_list)
		lint_keep_hosts(&findings, graph, chosen_hosts(cli, graph));
	for (int i = 0; i < codes.count; i++)
		lint_drop_check(&findings, &lint_checks[codes.at[i]]);
	if (list || drain)
		lint_write_hosts(graph, findings, drain, cli_output(cli));
	else if (json)
		lint_write_json(graph, findings, cli_output(cli));
	else
		lint_write_text(findings, all, cli_output(cli));

	bool faulty = findings.count > 0 && findings.at[0].severity != LINT_NOTE;

	return cli_finish(cli, faulty ? STATUS_FOUND : STATUS_DONE);
}
