/* Slurm's topology files: one with no fatal fault becomes a graph that agrees with itself. */
#include "expansion.h"
#include "fuzz.h"

#include "slurm/slurm_rules.h"
#include "slurm/topologies.h"
#include "slurm/tree_audit.h"

static void convert(struct arena *arena, const struct topoconf *conf, struct findings *findings)
{
	struct report report = {.arena = arena};
	struct graph *graph = topoconf_to_graph(arena, conf, &report);

	require(report.warning_count == 0);
	require(graph || strstr(report.error, "empty name"));
	if (!graph)
		return;

	struct tree *tree = tree_create(arena, graph, &report);
	bool faultless = findings->totals[SEVERITY_WARNING] == 0 && !findings_are_fatal(findings);

	tree_audit(conf, tree, tree, NULL, findings);
	require(!faultless || findings->totals[SEVERITY_WARNING] == 0);
}

static void fuzz(struct arena *arena, struct input *input)
{
	static const struct releases oldest = {SLURM_FIRST, SLURM_23_02};
	struct topologies topologies;

	/* An Include could name any file. */
	if (holds_byte(input, '/') || expands_too_far(input))
		return;

	/* Any trait of the input will do to try both sets of rules. */
	struct findings findings = {arena, holds_byte(input, '#') ? oldest : ALL_RELEASES};

	if (!topologies_scan(arena, input, &findings, &topologies))
		return;
	for (int i = 0; i < topologies.count; i++) {
		slurm_check(&topologies.at[i], NULL, &findings);
		if (findings.totals[SEVERITY_FATAL] == 0)
			convert(arena, &topologies.at[i], &findings);
	}
}
