#include "lint/plan.h"

#include "fabric/named/port_names.h"

static bool has_adapter(const struct graph *graph, int link)
{
	return graph->nodes.at[graph->links.at[link].a.node].kind == KIND_ADAPTER;
}

unsigned planned_kinds(const struct plan_comparison *plan, int node)
{
	const struct side *scan = &plan->sides[SCANNED];
	int device = scan->match[THING_NODE][scan->device[node]];

	return device == NONE ? 0 : plan->planned[device];
}

/* An aggregation node is part of its switch, and is there or not as SHARP runs. */
static bool is_inner(const struct side *side, int link)
{
	int device = plug_device(side, 2 * link);

	return is_aggregation_node(plug_node(side, 2 * link)) ||
	       (side->is_director[device] && device == plug_device(side, 2 * link + 1));
}

/*
 * An adapter that has not yet told its host's name is taken for the one that belongs there. So is a
 * BMC, which has a name of its own, where the plan has it as a port of its host.
 */
static bool is_as_planned(const struct plan_comparison *plan, int link, int scanned)
{
	const struct entity *planned = plug_node(&plan->sides[PLANNED], 2 * link);
	const struct entity *found = plug_node(&plan->sides[SCANNED], far_plug(scanned));
	const struct side *scan = &plan->sides[SCANNED];

	if (plan->sides[PLANNED].match[THING_LINK][link] != NONE)
		return true;
	if (planned->kind != KIND_ADAPTER || counterpart(plan, PLANNED, 2 * link) != NONE)
		return false;
	return is_nameless_adapter(found) ||
	       (is_bmc_port(tags_get_or(planned->tags, "dev", "")) &&
		scan->match[THING_NODE][plug_device(scan, far_plug(scanned))] == NONE);
}

static void find_kept(struct plan_comparison *plan, int link)
{
	int a = plug_device(&plan->sides[PLANNED], 2 * link),
	    b = plug_device(&plan->sides[PLANNED], 2 * link + 1);
	int scanned = counterpart(plan, PLANNED, 2 * link + 1);
	unsigned kind =
		1U << (has_adapter(plan->sides[PLANNED].graph, link) ? INFERS_HOST_CABLES
								     : INFERS_SWITCH_CABLES);

	if (plan->fate[link] == FATE_UNSEEN)
		return;
	if (is_inner(&plan->sides[PLANNED], link)) {
		plan->fate[link] = FATE_KEPT;
		return;
	}
	plan->kinds |= kind;
	plan->planned[a] |= kind;
	plan->planned[b] |= kind;
	if (scanned != NONE && is_as_planned(plan, link, scanned)) {
		plan->fate[link] = FATE_KEPT;
		plan->explained[scanned / 2] = true;
	} else if (scanned_node(plan, 2 * link) == NONE ||
		   scanned_node(plan, 2 * link + 1) == NONE) {
		plan->fate[link] = FATE_ABSENT;
	}
}

/*
 * Takes the cable that starts where a planned one should for that one, moved. Returns the planned
 * crossing that ends where this cable does, or NONE.
 */
static int take_moved(struct plan_comparison *plan, int planned)
{
	int scanned = counterpart(plan, PLANNED, planned);

	if (plan->fate[planned / 2] != FATE_MISSING || scanned == NONE ||
	    plan->explained[scanned / 2])
		return NONE;
	plan->fate[planned / 2] = FATE_MOVED;
	plan->anchor[planned / 2] = planned;
	plan->explained[scanned / 2] = true;

	int displaced = counterpart(plan, SCANNED, scanned ^ 1);

	return displaced == NONE ? NONE : displaced ^ 1;
}

/* Follows one cable to the place that it took, then the cable of that place, and so on. */
static void follow_moves(struct plan_comparison *plan, int first)
{
	int second = take_moved(plan, first),
	    next = second == NONE ? NONE : take_moved(plan, second);

	if (next == first)
		plan->fate[first / 2] = plan->fate[second / 2] = FATE_SWAPPED;
	while (next != NONE)
		next = take_moved(plan, next);
}

struct plan_comparison *plan_compare(struct linter *linter)
{
	struct arena *arena = linter->arena;
	struct plan_comparison *plan = arena_alloc(arena, 1, sizeof *plan);
	int count = linter->options.plan->links.count;

	plan->sides =
		match_plan(arena, linter->options.plan, linter->graph, linter->options.renames);
	plan->fate = arena_alloc(arena, count, sizeof *plan->fate);
	plan->anchor = ints_filled(arena, count, NONE);
	plan->explained = arena_alloc(arena, linter->graph->links.count, sizeof *plan->explained);
	plan->planned =
		arena_alloc(arena, linter->options.plan->nodes.count, sizeof *plan->planned);
	for (int link = 0; link < linter->graph->links.count; link++)
		plan->explained[link] = is_inner(&plan->sides[SCANNED], link);
	plan_find_unseen(plan, linter->options.report);
	for (int link = 0; link < count; link++)
		find_kept(plan, link);
	for (int side = 0; side < 2; side++) /* an adapter is always the first end, and stays */
		for (int link = 0; link < count; link++)
			follow_moves(plan, 2 * link + side);
	if (linter->options.report)
		plan_tell_doubts(plan, linter->options.report);
	return plan;
}

static bool is_planned(const struct linter *linter, int node, enum lint_inference kind)
{
	const struct plan_comparison *plan = linter->plan;
	unsigned own = planned_kinds(plan, node);

	/* A plan with hosts gives a switch none on purpose; but it may leave out the uplinks. */
	return own && (kind == INFERS_HOST_CABLES ? plan->kinds : own) & 1U << kind;
}

static bool is_host_planned(const struct linter *linter, int host, enum lint_inference kind)
{
	const struct cabling *cabling = linter->cabling;
	struct ints adapters = lists_get(&cabling->adapters, host),
		    plugs = lists_get(&cabling->plugs, host);

	return plugs.count > 0 &&
	       is_planned(linter,
			  kind == INFERS_HOST_CABLES ? adapters.at[0]
						     : cabling->node_of[plugs.at[0]],
			  kind);
}

/*
 * Whether a cable passes for the planned one only because the names of its host's ports could not
 * be compared. Two of them may then be crossed.
 */
static bool may_be_crossed(const struct plan_comparison *plan, int link)
{
	const struct side *scan = &plan->sides[SCANNED];
	struct ints plugs = lists_get(&scan->plugs, plug_device(scan, 2 * link));
	int guesses = 0;

	if (!has_adapter(scan->graph, link) || scan->ports[2 * link].paired == PAIRED_BY_LABEL)
		return false;
	for (int i = 0; i < plugs.count; i++) {
		if (scan->match[THING_LINK][plugs.at[i] / 2] == NONE &&
		    scan->match[THING_PLUG][plugs.at[i]] != NONE)
			return false; /* the plan's own finding tells of this host */
		guesses += scan->ports[plugs.at[i]].paired != PAIRED_BY_LABEL;
	}
	return guesses > 1;
}

bool plan_overrules(const struct linter *linter, const struct lint_finding *finding)
{
	enum lint_inference kind = finding->check->infers;
	bool all = kind != INFERS_NOTHING;

	for (int i = 0; all && i < finding->links.count; i++)
		all = !may_be_crossed(linter->plan, finding->links.at[i]);
	for (int i = 0; all && i < 2 * finding->links.count; i++)
		all = is_planned(
			linter,
			crossing_start(linter->graph, 2 * finding->links.at[i / 2] + i % 2).node,
			kind);
	for (int i = 0; all && i < finding->nodes.count; i++)
		all = is_planned(linter, finding->nodes.at[i], kind);
	for (int i = 0; all && finding->nodes.count == 0 && i < finding->hosts.count; i++)
		all = is_host_planned(linter, finding->hosts.at[i], kind);
	return all;
}
