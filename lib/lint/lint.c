#include "lint/checks.h"

#include "base/parse.h"

const char *const lint_code_names[LINT_CODE_COUNT + 1] = {
	[LINT_BAD_LID] = "bad-lid",
	[LINT_DUPLICATE_NAME] = "duplicate-name",
	[LINT_MISSING_LEAF] = "missing-leaf",
	[LINT_MISSING_SPINE] = "missing-spine",
	[LINT_MISCABLED_RAIL] = "miscabled-rail",
	[LINT_MISSING_RAIL] = "missing-rail",
	[LINT_STRAY_CABLE] = "stray-cable",
	[LINT_SLOW_LINK] = "slow-link",
	[LINT_MISSING_UPLINK] = "missing-uplink",
	[LINT_NAMELESS_ADAPTER] = "nameless-adapter",
	[LINT_HOST_ON_SPINE] = "host-on-spine",
	[LINT_EMPTY_LEAF] = "empty-leaf",
};

const char *lint_severity_name(enum lint_severity severity)
{
	static const char *const names[] = {"error", "warning", "note"};

	return names[severity];
}

static enum lint_severity severity_of(enum lint_code code)
{
	if (code <= LINT_DUPLICATE_NAME)
		return LINT_ERROR;
	return code < LINT_HOST_ON_SPINE ? LINT_WARNING : LINT_NOTE;
}

struct lint_finding *lint_add(struct linter *linter, enum lint_code code, const char *format, ...)
{
	struct lint_findings *findings = &linter->findings;
	struct text message = {.arena = linter->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&message, format, arguments);
	va_end(arguments);
	findings->at =
		arena_grow(linter->arena, findings->at, ++findings->count, sizeof *findings->at);

	struct lint_finding *finding = &findings->at[findings->count - 1];

	*finding = (struct lint_finding){code, severity_of(code), text_string(&message)};
	finding->subject = finding->message;
	return finding;
}

void lint_blame_link(struct linter *linter, struct lint_finding *finding, int link)
{
	ints_add(linter->arena, &finding->links, link);
	for (int k = 0; k < 2; k++) {
		int node = crossing_start(linter->graph, 2 * link + k).node;

		if (linter->graph->nodes.at[node].host != NONE)
			ints_add(linter->arena, &finding->hosts,
				 linter->graph->nodes.at[node].host);
	}
}

const char *lint_title(struct linter *linter, int node)
{
	const struct entity *entity = &linter->graph->nodes.at[node];
	const char *device = tags_get(entity->tags, "dev");

	if (entity->host == NONE || !device)
		return node_title(linter->arena, entity);
	return arena_printf(linter->arena, "%s %s %s", node_label(linter->arena, entity), device,
			    entity->name);
}

const char *lint_place(struct linter *linter, struct end end)
{
	return arena_printf(linter->arena, "%s port %d", lint_title(linter, end.node), end.port);
}

static int worst_first(const void *findings, int a, int b)
{
	const struct lint_finding *at = findings;

	return at[a].code != at[b].code ? (int)at[a].code - (int)at[b].code
					: natural_compare(at[a].message, at[b].message);
}

struct lint_findings graph_lint(struct arena *arena, const struct graph *graph)
{
	struct linter linter = {arena, graph, cabling_create(arena, graph)};

	linter.folding = folding_create(arena, linter.cabling);
	linter.group_names = folding_names(linter.folding);
	linter.strays = folding_find_strays(linter.folding);
	lint_addresses(&linter);
	lint_names(&linter);
	lint_rails(&linter);
	lint_rates(&linter);
	lint_switches(&linter);
	lint_uplinks(&linter);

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

static const char *identity(struct arena *arena, const struct lint_finding *finding)
{
	return arena_printf(arena, "%d %s", finding->code, finding->subject);
}

void lint_drop_known(struct lint_findings *findings, struct lint_findings known)
{
	struct arena scratch = {0};
	struct names seen = {.arena = &scratch};
	int kept = 0;

	for (int i = 0; i < known.count; i++)
		names_add(&seen, identity(&scratch, &known.at[i]));
	for (int i = 0; i < findings->count; i++)
		if (names_find(&seen, identity(&scratch, &findings->at[i])) == NONE)
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
	arena_free(&scratch);
}

void lint_drop_code(struct lint_findings *findings, enum lint_code code)
{
	int kept = 0;

	for (int i = 0; i < findings->count; i++)
		if (findings->at[i].code != code)
			findings->at[kept++] = findings->at[i];
	findings->count = kept;
}
