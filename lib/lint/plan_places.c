#include "lint/plan_places.h"

#include "graph/port_words.h"

const char *planned_place(const struct linter *linter, int planned)
{
	const struct graph *graph = linter->options.plan;

	return end_words(linter->arena, graph, crossing_start(graph, planned));
}

const char *best_place(struct linter *linter, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);

	return scanned == NONE ? planned_place(linter, planned)
			       : lint_place(linter, crossing_start(linter->graph, scanned));
}

const struct entity *planned_node(const struct linter *linter, int planned)
{
	return &linter->options.plan->nodes.at[crossing_start(linter->options.plan, planned).node];
}

int scanned_host(const struct linter *linter, int planned)
{
	int node = scanned_node(linter->plan, planned);

	return node == NONE ? NONE : linter->graph->nodes.at[node].host;
}

struct lint_end planned_end(const struct linter *linter, int planned)
{
	struct lint_end end = {plan_scanned_end(linter->plan, planned),
			       crossing_start(linter->options.plan, planned)};

	if (end.scanned.node == NONE && scanned_host(linter, planned) != NONE)
		end.host = linter->shown->hosts.at[scanned_host(linter, planned)].name;
	return end;
}

/* Returns the planned plug that is in the end's port, or NONE. */
static int add_planned_end(const struct linter *linter, struct lint_end *end, int link)
{
	const struct side *scan = &linter->plan->sides[SCANNED];
	int planned = NONE;

	if (end->scanned.node == NONE || end->planned.node != NONE)
		return NONE;
	for (int plug = 2 * link; link != NONE && plug < 2 * link + 2; plug++)
		if (end_compare(plug_end(scan, plug), end->scanned) == 0)
			planned = counterpart(linter->plan, SCANNED, plug);
	if (planned != NONE)
		end->planned = plug_end(scan->other, planned);
	else
		end->planned.node = scan->match[THING_NODE][scan->device[end->scanned.node]];
	return planned;
}

void add_planned_ends(struct linter *linter)
{
	for (int i = 0; i < linter->findings.count; i++) {
		struct lint_repairs repairs = linter->findings.at[i].repairs;

		for (struct lint_repair *repair = repairs.at; repairs.count-- > 0; repair++) {
			int a = add_planned_end(linter, &repair->a, repair->link);
			int b = add_planned_end(linter, &repair->b, repair->link);

			add_planned_end(linter, &repair->to, NONE);
			if (a != NONE && b == far_plug(a))
				repair->planned_link = a / 2;
		}
	}
}
