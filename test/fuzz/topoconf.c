/* Slurm's topology files: one with no fatal fault becomes a graph that agrees with itself. */
#include "expansion.h"
#include "fuzz.h"

#include "slurm/compare/audit.h"
#include "slurm/read/topologies.h"
#include "slurm/topology.h"

/* Nodes there have no place, which the audit remarks on. */
static bool names_unplaced(const struct topology *conf)
{
	for (int g = 0; g < conf->group_count; g++)
		if (strcmp(conf->groups[g].name, UNPLACED) == 0)
			return true;
	return false;
}

static void convert(struct arena *arena, const struct topology *conf, struct findings *findings)
{
	struct report report = {.arena = arena};
	struct graph *graph = topology_to_graph(arena, conf, &report);

	require(report.warning_count == 0);
	require(graph || strstr(report.error, "empty name"));
	if (!graph)
		return;

	const struct topology *told = topology_from_file(arena, conf, &report);
	const struct topology *cabled =
		topology_from_tree(arena, tree_create(arena, graph, &report), &report);
	bool faultless = findings->totals[SEVERITY_WARNING] == 0 && !findings_are_fatal(findings) &&
			 report.warning_count == 0;

	audit_topology(topology_link(arena, conf, &report), told, cabled, NULL, findings);
	require(!faultless || findings->totals[SEVERITY_WARNING] == 0 || names_unplaced(conf));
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
