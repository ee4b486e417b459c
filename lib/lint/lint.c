/* The table of checks, and running them. */
#include "base/parse.h"
#include "lint/chassis.h"
#include "lint/plan.h"
#include "lint/rail_patterns.h"
#include "lint/siblings.h"

const struct lint_check lint_checks[] = {
	{"bad-lid", LINT_ERROR, check_lids, "a port or switch with no LID, or with another's"},
	{"duplicate-name", LINT_ERROR, check_duplicate_names, "several machines with one name"},
	{"inactive-link", LINT_ERROR, check_inactive_links, "a link that is up, but not active"},
	{"port-errors", LINT_WARNING, check_port_errors, "a cable whose counters show errors"},
	{"plan-wrong", LINT_WARNING, check_plan_wrong, "a cable that is not where the plan has it"},
	{"plan-missing", LINT_WARNING, check_plan_missing,
	 "a planned cable or device that is absent"},
	{"plan-extra", LINT_WARNING, check_plan_extra,
	 "an unplanned cable between planned devices"},
	{"missing-leaf", LINT_WARNING, check_missing_leaves,
	 "a group of hosts that lacks a rail's leaf", INFERS_HOST_CABLES},
	{"missing-spine", LINT_WARNING, check_missing_spines, "a pod that lacks a spine",
	 INFERS_SWITCH_CABLES},
	{"miscabled-rail", LINT_WARNING, check_miscabled_rails, "an adapter on the wrong leaf",
	 INFERS_HOST_CABLES},
	{"missing-rail", LINT_WARNING, check_missing_rails, "a host that lacks a cable",
	 INFERS_HOST_CABLES},
	{"stray-cable", LINT_WARNING, check_stray_cables, "a cable between the wrong switches",
	 INFERS_SWITCH_CABLES},
	{"slow-link", LINT_WARNING, check_slow_links, "a link that runs slower than it should"},
	{"missing-uplink", LINT_WARNING, check_missing_uplinks, "a switch that lacks an uplink",
	 INFERS_SWITCH_CABLES},
	{"nameless-adapter", LINT_WARNING, check_nameless_adapters,
	 "an adapter that names no host"},
	{"host-on-spine", LINT_NOTE, check_hosts_on_spines, "a host on an upper switch",
	 INFERS_HOST_CABLES},
	{"empty-leaf", LINT_NOTE, check_empty_leaves, "a leaf with no hosts", INFERS_HOST_CABLES},
	{0},
};

const char *lint_severity_name(enum lint_severity severity)
{
	static const char *const names[] = {"error", "warning", "note"};

	return names[severity];
}

static int worst_first(const void *findings, int first, int second)
{
	const struct lint_finding *a = (const struct lint_finding *)findings + first;
	const struct lint_finding *b = (const struct lint_finding *)findings + second;

	if (a->severity != b->severity)
		return (int)a->severity - (int)b->severity;
	if (a->check != b->check)
		return (int)(a->check - b->check);
	if (a->weight != b->weight)
		return a->weight > b->weight ? -1 : 1;
	return natural_compare(a->message, b->message);
}

static struct lint_findings run_checks(struct arena *arena, const struct graph *graph,
				       struct lint_options options)
{
	struct linter linter = {arena, graph, options, cabling_create(arena, graph)};

	linter.shown = with_node_names(arena, graph, &options);
	linter.folding = folding_create(arena, linter.cabling);
	linter.group_names = folding_names(linter.folding);
	linter.strays = folding_find_strays(linter.folding);
	linter.chassis = find_chassis(arena, linter.cabling);
	linter.patterns = find_patterns(&linter);
	linter.uplinks = find_siblings(&linter);
	linter.plan = options.plan ? plan_compare(&linter) : NULL;
	for (linter.check = lint_checks; linter.check->code; linter.check++)
		linter.check->run(&linter);
	if (options.plan)
		rename_absent_hosts(&linter);

	int count = linter.findings.count, *order = ints_sequence(arena, count);
	struct lint_findings sorted = {arena_alloc(arena, count, sizeof *sorted.at), 0,
				       linter.shown, options.nodes};

	ints_sort(order, count, worst_first, linter.findings.at);
	for (int i = 0; i < count; i++) {
		struct lint_finding *finding = &linter.findings.at[order[i]];

		ints_sort_unique(&finding->nodes);
		ints_sort_unique(&finding->hosts);
		ints_sort_unique(&finding->drain);
		if (!linter.plan || !plan_overrules(&linter, finding))
			sorted.at[sorted.count++] = *finding;
	}
	return sorted;
}

static const char *state_of(struct arena *arena, const struct lint_finding *finding)
{
	return arena_printf(arena, "%s\n%s", finding->identity, finding->extent);
}

struct lint_findings graph_lint_with(struct arena *arena, const struct graph *graph,
				     struct lint_options options)
{
	struct lint_findings findings = run_checks(arena, graph, options);

	if (!options.baseline)
		return findings;

	struct arena scratch = {0};
	struct lint_findings known =
		run_checks(&scratch, options.baseline,
			   (struct lint_options){options.plan, .renames = options.renames,
						 .nodes = options.nodes});
	struct names seen = {.arena = &scratch};
	int kept = 0;

	for (int i = 0; i < known.count; i++)
		names_add(&seen, state_of(&scratch, &known.at[i]));
	for (int i = 0; i < findings.count; i++)
		if (names_find(&seen, state_of(&scratch, &findings.at[i])) == NONE)
			findings.at[kept++] = findings.at[i];
	findings.count = kept;
	arena_free(&scratch);
	return findings;
}

struct lint_findings graph_lint(struct arena *arena, const struct graph *graph)
{
	return run_checks(arena, graph, (struct lint_options){0});
}

void lint_drop_check(struct lint_findings *findings, const struct lint_check *check)
{
	int kept = 0;

	for (int i = 0; i < findings->count; i++)
		if (findings->at[i].check != check)
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
}
