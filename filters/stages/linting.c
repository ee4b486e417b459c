#include "stages/linting.h"

#include "graph/format.h"

static const char *baseline_path, *plan_path, *limits_path;
static struct strings ignored, accept_paths;

const struct cli_option linting_options[] = {
	{"plan", "GRAPH", "compare the cabling with a plan or an earlier scan",
	 .value = &plan_path},
	{"baseline", "GRAPH", "report only what is new since GRAPH", .value = &baseline_path},
	{"ignore", "CODE", "leave out findings of this code; may be repeated", .values = &ignored},
	{"accept", "FILE", "leave out the findings whose keys FILE lists", .values = &accept_paths},
	{"thresholds", "FILE", "take the limits of counters from lines like 'PortRcvErrors=10'",
	 .value = &limits_path},
	{0},
};

static struct ints ignored_codes(struct cli *cli)
{
	struct ints codes = {0};
	struct strings choices = {0};

	for (const struct lint_check *check = lint_checks; check->code; check++)
		strings_add(cli->arena, &choices, check->code);
	strings_add(cli->arena, &choices, NULL);
	for (int i = 0; i < ignored.count; i++) {
		if (!ignored.at[i][strspn(ignored.at[i], ",")])
			cli_usage_error(cli, "--ignore needs a code, such as slow-link");
		for (char *word = strtok(arena_strdup(cli->arena, ignored.at[i]), ","); word;
		     word = strtok(NULL, ","))
			ints_add(cli->arena, &codes, cli_choice(cli, "--ignore", word, choices.at));
	}
	return codes;
}

struct lint_options linting_choose(struct cli *cli)
{
	struct lint_options options = {.report = cli->report, .ignored = ignored_codes(cli)};

	for (int i = 0; i < accept_paths.count; i++)
		cli_check(cli, lint_read_keys(cli->arena, cli_open(cli, accept_paths.at[i]),
					      &options.accepted));
	if (limits_path) {
		options.limits = lint_read_limits(cli->arena, cli_open(cli, limits_path));
		cli_check(cli, options.limits);
	}
	if (plan_path)
		options.plan = cli_read_graph_file(cli, plan_path);
	if (options.plan && options.plan->links.count == 0)
		cli_fail(cli, "%s: the plan has no cables; make one with cables2graph or ib2graph",
			 plan_path);
	if (baseline_path)
		options.baseline = cli_read_graph_file(cli, baseline_path);
	if (options.baseline && options.baseline->links.count == 0)
		report_warn(
			cli->report, "baselines with no cables",
			"join counters to their scan with graph-merge, or old errors count as new",
			"%s", baseline_path);
	return options;
}

static void refuse_mixed_plan(struct cli *cli, const char *twice)
{
	if (twice)
		cli_fail(cli,
			 "the input has %.80s twice, from a scan and from a plan; give the plan "
			 "with --plan",
			 twice);
}

struct graph *linting_read_graph(struct cli *cli)
{
	struct lint_sources sources = lint_sources_create(cli->arena);
	struct graph *graph = graph_create(cli->arena);
	struct strings files = cli_files(cli);

	graph->observer = &sources.observer;
	for (int i = 0; i < files.count; i++)
		cli_check(cli, graph_read(graph, cli_open(cli, files.at[i])));
	graph->observer = NULL;
	refuse_mixed_plan(cli, sources.twice);
	cli_check(cli, graph_normalize(graph, cli->report));
	return graph;
}

struct lint_findings linting_find(struct cli *cli, const struct graph *graph,
				  struct lint_options options)
{
	refuse_mixed_plan(cli, lint_find_mixed_plan(cli->arena, graph));

	struct lint_findings findings = graph_lint_with(cli->arena, graph, options);

	cli_check(cli, !cli->report->error); /* a plan may have nothing in common with the graph */
	return findings;
}
