/* Making a finding, and the words for the places in it. */
#include "lint/checks.h"

struct lint_finding *lint_add(struct linter *linter, const char *format, ...)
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

	*finding =
		(struct lint_finding){linter->check, linter->check->severity, text_string(&message),
				      .extent = "", .code = (int)(linter->check - lint_checks)};
	lint_identify(linter, finding, finding->message);
	return finding;
}

void lint_identify(struct linter *linter, struct lint_finding *finding, const char *place)
{
	finding->identity = arena_printf(linter->arena, "%s %s", finding->check->code, place);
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
