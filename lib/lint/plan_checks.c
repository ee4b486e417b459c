/* plan-wrong and plan-extra */
#include "base/parse.h"
#include "lint/plan_places.h"

static const char *misplaced(struct linter *linter, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);

	bool to_adapter =
		linter->graph->nodes.at[crossing_finish(linter->graph, scanned).node].kind ==
		KIND_ADAPTER;

	return arena_printf(linter->arena,
			    to_adapter ? "%s has %s, and should have %s"
				       : "%s is on %s, and should go to %s",
			    best_place(linter, planned),
			    lint_place(linter, crossing_finish(linter->graph, scanned)),
			    best_place(linter, planned ^ 1));
}

static bool comes_first(const struct linter *linter, int planned, int other)
{
	int order = natural_compare(planned_place(linter, planned), planned_place(linter, other));

	return order != 0 ? order < 0 : planned < other;
}

/* A host that is on the right switch works as well on the wrong port, so it is not drained. */
static void add_move(struct linter *linter, struct lint_finding *finding, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);
	struct lint_repair repair = {ACTION_MOVE,
				     scanned / 2,
				     planned / 2,
				     planned_end(linter, planned),
				     scanned_end(crossing_finish(linter->graph, scanned)),
				     planned_end(linter, planned ^ 1)};

	if (repair.b.scanned.node == repair.to.scanned.node)
		lint_add_link(linter, finding, repair.link);
	else
		lint_blame_link(linter, finding, repair.link);
	lint_add_repair(linter, finding, repair);
}

static void report_moved(struct linter *linter, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);
	int other = linter->plan->fate[planned / 2] == FATE_SWAPPED
			    ? counterpart(linter->plan, SCANNED, scanned ^ 1) ^ 1
			    : NONE;

	if (other != NONE && comes_first(linter, other, planned))
		return;

	struct lint_finding *finding =
		other == NONE ? lint_add(linter, "%s", misplaced(linter, planned))
			      : lint_add(linter, "two cables are swapped: %s; %s",
					 misplaced(linter, planned), misplaced(linter, other));

	lint_identify(linter, finding, planned_place(linter, planned));
	finding->extent = finding->message;
	add_move(linter, finding, planned);
	if (other != NONE)
		add_move(linter, finding, other);
}

void check_plan_wrong(struct linter *linter)
{
	for (int link = 0; linter->plan && link < linter->options.plan->links.count; link++)
		if (linter->plan->anchor[link] != NONE)
			report_moved(linter, linter->plan->anchor[link]);
}

void check_plan_extra(struct linter *linter)
{
	const struct plan_comparison *plan = linter->plan;

	for (int link = 0; plan && link < linter->graph->links.count; link++) {
		if (plan->explained[link] ||
		    !planned_kinds(plan, linter->graph->links.at[link].a.node) ||
		    !planned_kinds(plan, linter->graph->links.at[link].b.node))
			continue;

		struct lint_finding *finding =
			lint_add(linter, "%s is not in the plan", lint_cable(linter, link));

		lint_identify_port(linter, finding, linter->graph->links.at[link].a);
		lint_add_link(linter, finding, link);
		lint_repair_link(linter, finding, ACTION_REMOVE, link);
	}
}
