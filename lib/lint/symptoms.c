/* drop_symptoms() */
#include "base/guid_map.h"
#include "lint/checks.h"

struct known_causes {
	const struct graph *graph;
	bool *has_bad_lid;	   /* by node */
	struct guid_map unplugged; /* the ports of missing cables */
};

static uint64_t port_key(struct end end)
{
	return (uint64_t)(uint32_t)end.node << 32 | (uint32_t)end.port;
}

static void note_cause(struct known_causes *known, const struct lint_finding *finding)
{
	for (int i = 0; finding->check->run == check_lids && i < finding->nodes.count; i++)
		known->has_bad_lid[finding->nodes.at[i]] = true;
	for (int i = 0; i < finding->repairs.count; i++) {
		if (finding->repairs.at[i].action != ACTION_CONNECT)
			continue;
		guid_map_add(&known->unplugged, port_key(finding->repairs.at[i].a.scanned), 0);
		guid_map_add(&known->unplugged, port_key(finding->repairs.at[i].to.scanned), 0);
	}
}

/* A link cannot become active before its ports have LIDs. */
static bool waits_for_lids(const struct known_causes *known, const struct lint_finding *finding)
{
	for (int i = 0; i < finding->links.count; i++) {
		const struct link *link = &known->graph->links.at[finding->links.at[i]];

		if (!known->has_bad_lid[link->a.node] && !known->has_bad_lid[link->b.node])
			return false;
	}
	return finding->check->run == check_inactive_links;
}

/* A port counts it when its cable goes missing. */
static bool went_down_with_cable(const struct known_causes *known,
				 const struct lint_finding *finding)
{
	if (!finding->is_growth || finding->severity != LINT_NOTE || finding->repairs.count == 0)
		return false;
	for (int i = 0; i < finding->repairs.count; i++)
		if (guid_map_find(&known->unplugged, port_key(finding->repairs.at[i].a.scanned)) ==
		    NONE)
			return false;
	return true;
}

void drop_symptoms(const struct linter *linter, struct lint_findings *findings)
{
	struct arena scratch = {0};
	struct known_causes known = {
		linter->graph,
		arena_alloc(&scratch, linter->graph->nodes.count, sizeof(bool)),
		{&scratch}};
	int kept = 0;

	for (int i = 0; i < findings->count; i++)
		note_cause(&known, &findings->at[i]);
	for (int i = 0; i < linter->findings.accepted_count; i++)
		note_cause(&known, &linter->findings.accepted[i]);
	for (int i = 0; i < findings->count; i++)
		if (!waits_for_lids(&known, &findings->at[i]) &&
		    !went_down_with_cable(&known, &findings->at[i]))
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
	arena_free(&scratch);
}
