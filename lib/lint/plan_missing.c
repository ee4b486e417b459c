/* plan-missing */
#include "base/hostlist.h"
#include "lint/plan_places.h"
#include "lint/siblings.h"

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

/* `crossings` are those of the plan that start from the device. `first` stands for the switches
 * that are hidden with it. */
static void report_absent(struct linter *linter, struct ints crossings, const struct entity *first)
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
	if (node->kind == KIND_SWITCH)
		lint_share_cause(linter, finding, first->name, 2,
				 "switches that are cabled to each other are absent, among them "
				 "%s; one may be dead, and hide the others",
				 node_title(linter->arena, first));
}

/* Whether an absent switch is planned on no switch that the scan has. */
static bool is_out_of_reach(const struct linter *linter, struct ints crossings)
{
	for (int i = 0; i < crossings.count; i++)
		if (planned_node(linter, crossings.at[i])->kind != KIND_SWITCH ||
		    (planned_node(linter, crossings.at[i] ^ 1)->kind == KIND_SWITCH &&
		     scanned_node(linter->plan, crossings.at[i] ^ 1) != NONE))
			return false;
	return true;
}

/*
 * A dead switch hides those that are only reached through it, and a director's inner chips go with
 * its outer ones. Returns disjoint sets of such devices. `absent` has their plugs.
 */
static int *find_hidden_switches(struct linter *linter, const struct lists *absent)
{
	const struct side *plan = &linter->plan->sides[PLANNED];
	int *sets = ints_sequence(linter->arena, absent->count);

	for (int device = 0; device < absent->count; device++) {
		struct ints crossings = lists_get(absent, device);

		if (!is_out_of_reach(linter, crossings))
			continue;
		for (int i = 0; i < crossings.count; i++)
			if (planned_node(linter, crossings.at[i] ^ 1)->kind == KIND_SWITCH)
				sets_join(sets, device, plug_device(plan, crossings.at[i] ^ 1));
	}
	return sets;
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

	int *sets = find_hidden_switches(linter, &absent);

	for (int device = 0; device < absent.count; device++)
		if (!is_cut_off(linter, lists_get(&absent, device)))
			report_absent(linter, lists_get(&absent, device),
				      &linter->options.plan->nodes.at[sets_find(sets, device)]);
}
