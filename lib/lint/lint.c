/* The table of checks, and running them. */
#include "base/parse.h"
#include "lint/rail_patterns.h"
#include "lint/siblings.h"

const struct lint_check lint_checks[] = {
	{"bad-lid", LINT_ERROR, check_lids, "a port or switch with no LID, or with another's"},
	{"duplicate-name", LINT_ERROR, check_duplicate_names, "several machines with one name"},
	{"missing-leaf", LINT_WARNING, check_missing_leaves,
	 "a group of hosts that lacks a rail's leaf"},
	{"missing-spine", LINT_WARNING, check_missing_spines, "a pod that lacks a spine"},
	{"miscabled-rail", LINT_WARNING, check_miscabled_rails, "an adapter on the wrong leaf"},
	{"missing-rail", LINT_WARNING, check_missing_rails, "a host that lacks a cable"},
	{"stray-cable", LINT_WARNING, check_stray_cables, "a cable between the wrong switches"},
	{"slow-link", LINT_WARNING, check_slow_links, "a link that runs slower than it should"},
	{"missing-uplink", LINT_WARNING, check_missing_uplinks, "a switch that lacks an uplink"},
	{"nameless-adapter", LINT_WARNING, check_nameless_adapters,
	 "an adapter that names no host"},
	{"host-on-spine", LINT_NOTE, check_hosts_on_spines, "a host on an upper switch"},
	{"empty-leaf", LINT_NOTE, check_empty_leaves, "a leaf with no hosts"},
	{0},
};

const char *lint_code_names[COUNT_OF(lint_checks)];

const char *lint_severity_name(enum lint_severity severity)
{
	static const char *const names[] = {"error", "warning", "note"};

	return names[severity];
}

static int worst_first(const void *findings, int a, int b)
{
	const struct lint_finding *at = findings;

	return at[a].check != at[b].check ? (int)(at[a].check - at[b].check)
					  : natural_compare(at[a].message, at[b].message);
}

struct lint_findings graph_lint(struct arena *arena, const struct graph *graph)
{
	struct linter linter = {arena, graph, cabling_create(arena, graph)};

	linter.folding = folding_create(arena, linter.cabling);
	linter.group_names = folding_names(linter.folding);
	linter.strays = folding_find_strays(linter.folding);
	linter.patterns = find_patterns(&linter);
	linter.uplinks = find_siblings(&linter);
	for (linter.check = lint_checks; linter.check->code; linter.check++) {
		lint_code_names[linter.check - lint_checks] = linter.check->code;
		linter.check->run(&linter);
	}

	int count = linter.findings.count, *order = ints_sequence(arena, count);
	struct lint_findings sorted = {arena_alloc(arena, count, sizeof *sorted.at), count};

	ints_sort(order, count, worst_first, linter.findings.at);
	for (int i = 0; i < count; i++) {
		sorted.at[i] = linter.findings.at[order[i]];
		ints_sort_unique(&sorted.at[i].nodes);
		ints_sort_unique(&sorted.at[i].hosts);
	}
	return sorted;
}

static const char *state_of(struct arena *arena, const struct lint_finding *finding)
{
	return arena_printf(arena, "%s\n%s", finding->identity, finding->extent);
}

void lint_drop_known(struct lint_findings *findings, struct lint_findings known)
{
	struct arena scratch = {0};
	struct names seen = {.arena = &scratch};
	int kept = 0;

	for (int i = 0; i < known.count; i++)
		names_add(&seen, state_of(&scratch, &known.at[i]));
	for (int i = 0; i < findings->count; i++)
		if (names_find(&seen, state_of(&scratch, &findings->at[i])) == NONE)
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
	arena_free(&scratch);
}

void lint_drop_check(struct lint_findings *findings, const struct lint_check *check)
{
	int kept = 0;

	for (int i = 0; i < findings->count; i++)
		if (findings->at[i].check != check)
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
}
