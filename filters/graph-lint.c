/* graph-lint: say where a fabric is not cabled as it was meant to be. */
#include "cli/cli.h"
#include "lint/lint_report.h"

static const char *baseline;
static struct strings ignored;
static bool all, list, json;

static const struct cli_option options[] = {
	{"all", NULL, "print every finding, not just a few of each code", .flag = &all},
	{"baseline", "GRAPH", "report only what is new since GRAPH", .value = &baseline},
	{"ignore", "CODE", "leave out findings of this code; may be repeated", .values = &ignored},
	{"list", NULL, "print the affected hosts as a hostlist", .flag = &list},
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
	.summary = "Find cabling faults: slow links, missing rails and uplinks, stray cables.",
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

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct ints codes = ignored_codes(cli);

	if (list && json)
		cli_usage_error(cli, "choose one of --list and --json");

	struct graph *graph = cli_read_graph(cli);
	struct lint_findings findings = graph_lint(cli->arena, graph);

	if (graph->links.count == 0)
		report_warn(cli->report, "graphs with no cables to check", "make one with ib2graph",
			    "the input");
	if (baseline)
		lint_drop_known(&findings,
				graph_lint(cli->arena, cli_read_graph_file(cli, baseline)));
	for (int i = 0; i < codes.count; i++)
		lint_drop_check(&findings, &lint_checks[codes.at[i]]);
	if (list)
		lint_write_hosts(graph, findings, cli_output(cli));
	else if (json)
		lint_write_json(graph, findings, cli_output(cli));
	else
		lint_write_text(findings, all, cli_output(cli));

	bool faulty = findings.count > 0 && findings.at[0].severity != LINT_NOTE;

	return cli_finish(cli, faulty ? STATUS_FOUND : STATUS_DONE);
}
