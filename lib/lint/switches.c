/* The checks of what is on which tier: stray-cable, host-on-spine and empty-leaf. */
#include "base/tally.h"
#include "lint/chassis.h"
#include "lint/checks.h"

static void check_stray(struct linter *linter, int index)
{
	const struct link *link = &linter->graph->links.at[index];
	int a = linter->cabling->switch_of[link->a.node],
	    b = linter->cabling->switch_of[link->b.node];
	const int *tier = linter->folding->tier;
	const char *what =
		"crosses between two pods; they should meet only at the switches above them";

	if (a == NONE || (a != b && !linter->strays[index]))
		return;
	if (a == b)
		what = "leads from the switch to itself, and carries nothing";
	else if (tier[a] == 0 && tier[b] == 0)
		what = "joins two leaves; in this tree they should meet only at the switches above "
		       "them";
	else if (tier[a] != tier[b])
		what = "is an uplink into another pod; the switch's other uplinks stay in its own";

	bool turn = tier[b] < tier[a];
	struct lint_finding *finding =
		lint_add(linter, "%s to %s %s", lint_place(linter, turn ? link->b : link->a),
			 lint_place(linter, turn ? link->a : link->b), what);

	lint_identify_port(linter, finding, link->a);
	lint_add_link(linter, finding, index);
	lint_repair_link(linter, finding, ACTION_REMOVE, index);
}

static void check_host_cable(struct linter *linter, int crossing)
{
	struct end near = crossing_start(linter->graph, crossing),
		   far = crossing_finish(linter->graph, crossing);
	int host = linter->graph->nodes.at[near.node].host,
	    s = linter->cabling->switch_of[far.node];

	if (host == NONE || s == NONE ||
	    linter->folding->groups[linter->folding->leaf_of[host]].origin != ORIGIN_ON_SPINE ||
	    linter->folding->tier[s] == 0)
		return;

	struct lint_finding *finding =
		lint_add(linter, "%s is on the upper switch %s, not on a leaf",
			 lint_place(linter, near), lint_place(linter, far));

	lint_identify_port(linter, finding, near);
	lint_add_link(linter, finding, crossing / 2);
}

/* Whether it hangs from most of what a leaf hangs from, and from little else. */
static bool resembles_a_leaf(const struct linter *linter, int s, struct tally *shared)
{
	const struct cabling *cabling = linter->cabling;
	struct ints own = lists_get(&cabling->neighbours, s);

	tally_clear(shared);
	for (int i = 0; i < own.count; i++) {
		struct ints others = lists_get(&cabling->neighbours, own.at[i]);

		for (int k = 0; k < others.count; k++)
			if (lists_get(&cabling->hosts, others.at[k]).count > 0 ||
			    is_deselected(linter, others.at[k]))
				tally_add(shared, others.at[k], 1);
	}

	struct lead leaf = tally_lead(shared);

	return is_most(leaf.sum, own.count) &&
	       is_most(leaf.sum, lists_get(&cabling->neighbours, leaf.id).count);
}

static void check_empty(struct linter *linter, int s)
{
	int node = linter->cabling->node_of[s];
	struct ints links = lists_get(&linter->cabling->links, node);

	if (is_deselected(linter, s) || is_inner_chip(linter->cabling, linter->chassis, s))
		return;
	for (int i = 0; i < links.count; i++) {
		const struct entity *far =
			&linter->graph->nodes
				 .at[link_far(&linter->graph->links.at[links.at[i]], node).node];

		if (far->kind != KIND_SWITCH && !is_aggregation_node(far))
			return;
	}

	struct lint_finding *finding =
		lint_add(linter, "%s is cabled like a leaf but has no hosts; are they off?",
			 lint_title(linter, node));

	lint_identify(linter, finding, linter->graph->nodes.at[node].name);
	ints_add(linter->arena, &finding->nodes, node);
}

void check_stray_cables(struct linter *linter)
{
	for (int link = 0; link < linter->graph->links.count; link++)
		check_stray(linter, link);
}

void check_hosts_on_spines(struct linter *linter)
{
	for (int crossing = 0; crossing < 2 * linter->graph->links.count; crossing++)
		check_host_cable(linter, crossing);
}

void check_empty_leaves(struct linter *linter)
{
	int count = linter->cabling->switch_count;
	struct tally shared = tally_create(linter->arena, count);
	bool selected = false;

	for (int s = 0; s < count; s++)
		selected |= is_deselected(linter, s);
	/* Once hosts are taken away, the switches above them lead nowhere, and pass for leaves. */
	for (int s = 0; s < count; s++)
		if (linter->folding->tier[s] == 0 &&
		    (!selected || resembles_a_leaf(linter, s, &shared)))
			check_empty(linter, s);
}
