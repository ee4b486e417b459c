/* plan-wrong, plan-missing and plan-extra */
#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/port_words.h"
#include "lint/plan.h"
#include "lint/siblings.h"

static const char *planned_place(const struct linter *linter, int planned)
{
	const struct graph *graph = linter->options.plan;

	return end_words(linter->arena, graph, crossing_start(graph, planned));
}

/* Where a planned crossing starts, in the scan's words if it has a cable there. */
static const char *best_place(struct linter *linter, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);

	return scanned == NONE ? planned_place(linter, planned)
			       : lint_place(linter, crossing_start(linter->graph, scanned));
}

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

static const struct entity *planned_node(const struct linter *linter, int planned)
{
	return &linter->options.plan->nodes.at[crossing_start(linter->options.plan, planned).node];
}

/* The scan's host for a planned plug, or NONE. */
static int scanned_host(const struct linter *linter, int planned)
{
	int node = scanned_node(linter->plan, planned);

	return node == NONE ? NONE : linter->graph->nodes.at[node].host;
}

static struct lint_end planned_end(const struct linter *linter, int planned)
{
	struct lint_end end = {plan_scanned_end(linter->plan, planned),
			       crossing_start(linter->options.plan, planned)};

	if (end.scanned.node == NONE && scanned_host(linter, planned) != NONE)
		end.host = linter->shown->hosts.at[scanned_host(linter, planned)].name;
	return end;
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

/* The repair starts from a host, or else from the end that `planned` starts from. */
static struct lint_repair *add_connection(struct linter *linter, struct lint_finding *finding,
					  int planned)
{
	if (planned_node(linter, planned ^ 1)->kind == KIND_ADAPTER)
		planned ^= 1;
	lint_add_repair(linter, finding,
			(struct lint_repair){ACTION_CONNECT, NONE, planned / 2,
					     planned_end(linter, planned), LINT_NO_END,
					     planned_end(linter, planned ^ 1)});

	struct lint_repair *repair = &finding->repairs.at[finding->repairs.count - 1];

	if (scanned_host(linter, planned) != NONE)
		repair->hosts = (struct ints){
			ints_filled(linter->arena, 1, scanned_host(linter, planned)), 1};
	return repair;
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

/* A host that lacks a planned cable suffers, and so do those below a switch that lacks an uplink.
 */
static void blame_ends(struct linter *linter, struct lint_finding *finding, int link)
{
	int a = scanned_node(linter->plan, 2 * link), b = scanned_node(linter->plan, 2 * link + 1);
	int lower = linter->cabling->switch_of[a], upper = linter->cabling->switch_of[b];

	for (int k = 0; k < 2; k++) {
		int node = k ? b : a, host = linter->graph->nodes.at[node].host;

		if (host != NONE)
			lint_blame_host(linter, finding, host);
		else
			ints_add(linter->arena, &finding->nodes, node);
	}
	if (is_uplink(linter->folding->tier, upper, lower))
		lower = upper;
	else if (!is_uplink(linter->folding->tier, lower, upper))
		return;
	add_remaining(linter->uplinks, (struct ints){&lower, 1}, &finding->remaining);
	add_hosts_on(linter->uplinks, (struct ints){&lower, 1}, &finding->hosts);
	lint_add_slowed(linter, finding, (struct ints){&lower, 1});
}

/* "; leaf1 port 5 has cn09 mlx5_0 instead", or nothing where that port is empty. */
static const char *instead(struct linter *linter, int planned)
{
	int scanned = counterpart(linter->plan, PLANNED, planned);

	if (scanned == NONE)
		return "";
	return arena_printf(linter->arena, "; %s has %s instead", best_place(linter, planned),
			    lint_place(linter, crossing_finish(linter->graph, scanned)));
}

static void report_missing(struct linter *linter, int link)
{
	const char *cable = arena_printf(linter->arena, "%s to %s", planned_place(linter, 2 * link),
					 planned_place(linter, 2 * link + 1));
	struct lint_finding *finding =
		lint_add(linter, "the planned cable from %s is missing%s%s", cable,
			 instead(linter, 2 * link), instead(linter, 2 * link + 1));

	lint_identify(linter, finding, cable);
	blame_ends(linter, finding, link);
	add_connection(linter, finding, 2 * link);
}

/* Whether it is a host that has no planned switch left, so that their findings tell of it. */
static bool is_cut_off(const struct linter *linter, struct ints crossings)
{
	for (int i = 0; i < crossings.count; i++)
		if (planned_node(linter, crossings.at[i])->host == NONE ||
		    planned_node(linter, crossings.at[i] ^ 1)->kind != KIND_SWITCH ||
		    scanned_node(linter->plan, crossings.at[i] ^ 1) != NONE)
			return false;
	return true;
}

/* The hosts of an absent switch lack a cable, or are absent with it. */
static void add_planned_hosts(struct linter *linter, struct lint_finding *finding,
			      struct ints crossings)
{
	struct strings names = {0};

	for (int i = 0; i < crossings.count; i++) {
		const struct entity *far = planned_node(linter, crossings.at[i] ^ 1);
		int node = scanned_node(linter->plan, crossings.at[i] ^ 1);

		if (node != NONE && linter->cabling->switch_of[node] != NONE)
			add_remaining(linter->uplinks,
				      (struct ints){&linter->cabling->switch_of[node], 1},
				      &finding->remaining);
		if (far->host == NONE)
			continue;
		strings_add(linter->arena, &names, node_label(linter->arena, far));
		if (node == NONE)
			strings_add(linter->arena, &finding->absent, names.at[names.count - 1]);
		else if (linter->graph->nodes.at[node].host != NONE)
			lint_blame_host(linter, finding, linter->graph->nodes.at[node].host);
	}
	strings_sort_unique(&names);
	strings_sort_unique(&finding->absent);
	if (crossings.count > REPORT_EXAMPLES && names.count > 0)
		finding->message =
			arena_printf(linter->arena, "%s; it should serve %s", finding->message,
				     hostlist_brief(linter->arena, names));
}

/* An absent switch with no hosts was above the switches that are leaves or have uplinks. */
static void add_lost_cables(struct linter *linter, struct lint_finding *finding,
			    struct ints crossings)
{
	struct ints lower = {0};
	bool is_upper = planned_node(linter, crossings.at[0])->kind == KIND_SWITCH;

	for (int i = 0; i < crossings.count; i++)
		is_upper &= planned_node(linter, crossings.at[i] ^ 1)->host == NONE;
	for (int i = 0; i < crossings.count; i++) {
		struct lint_repair *repair = add_connection(linter, finding, crossings.at[i] ^ 1);
		int node = repair->a.scanned.node,
		    s = node == NONE ? NONE : linter->cabling->switch_of[node];

		if (!is_upper || s == NONE ||
		    (linter->folding->tier[s] != 0 && count_uplinks(linter->uplinks, s) == 0))
			continue;
		repair->hosts = find_hosts_below(linter->uplinks, (struct ints){&s, 1});
		ints_add(linter->arena, &lower, s);
	}
	if (lower.count > 0)
		lint_add_slowed(linter, finding, lower);
}

/* `crossings` are those of the plan that start from the device. */
static void report_absent(struct linter *linter, struct ints crossings)
{
	const struct entity *node = planned_node(linter, crossings.at[0]);
	const char *name = node->host == NONE ? node_title(linter->arena, node)
					      : node_label(linter->arena, node);
	struct text places = {.arena = linter->arena};

	for (int i = 0; i < min_int(crossings.count, REPORT_EXAMPLES); i++)
		text_printf(&places, "%s%s", i > 0 ? ", " : "",
			    planned_place(linter, crossings.at[i] ^ 1));
	if (crossings.count > REPORT_EXAMPLES)
		text_printf(&places, " and %d more", crossings.count - REPORT_EXAMPLES);

	struct lint_finding *finding =
		lint_add(linter, "%s is absent; it is planned with %d cable%s, to %s%s", name,
			 crossings.count, plural(crossings.count), text_string(&places),
			 instead(linter, crossings.at[0] ^ 1));

	lint_identify(linter, finding, name);
	finding->weight = crossings.count;
	if (node->host != NONE)
		strings_add(linter->arena, &finding->absent, name);
	else
		add_planned_hosts(linter, finding, crossings);
	add_lost_cables(linter, finding, crossings);
}

void check_plan_missing(struct linter *linter)
{
	const struct plan_comparison *plan = linter->plan;

	if (!plan)
		return;

	int count = 2 * linter->options.plan->links.count,
	    *devices = ints_filled(linter->arena, count, NONE);

	for (int planned = 0; planned < count; planned++) {
		int device = plug_device(&plan->sides[PLANNED], planned);

		if (plan->fate[planned / 2] == FATE_ABSENT && scanned_node(plan, planned) == NONE)
			devices[planned] = device;
		if (plan->fate[planned / 2] == FATE_MISSING && planned % 2 == 0)
			report_missing(linter, planned / 2);
	}

	struct lists absent =
		lists_group(linter->arena, linter->options.plan->nodes.count, devices, NULL, count);

	for (int device = 0; device < absent.count; device++)
		if (!is_cut_off(linter, lists_get(&absent, device)))
			report_absent(linter, lists_get(&absent, device));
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
