/* The checks of what is on which tier: stray-cable, host-on-spine and empty-leaf. */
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

	lint_blame_link(linter,
			lint_add(linter, "%s to %s %s",
				 lint_place(linter, turn ? link->b : link->a),
				 lint_place(linter, turn ? link->a : link->b), what),
			index);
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
	lint_blame_link(linter,
			lint_add(linter, "%s is on the upper switch %s, not on a leaf",
				 lint_place(linter, near), lint_place(linter, far)),
			crossing / 2);
}

static void check_empty(struct linter *linter, int s)
{
	int node = linter->cabling->node_of[s];
	struct ints links = lists_get(&linter->cabling->links, node);

	if (linter->folding->tier[s] != 0)
		return;
	for (int i = 0; i < links.count; i++) {
		const struct entity *far =
			&linter->graph->nodes
				 .at[link_far(&linter->graph->links.at[links.at[i]], node).node];

		if (far->kind != KIND_SWITCH && !is_aggregation_node(far))
			return;
	}
	ints_add(linter->arena,
		 &lint_add(linter, "%s is cabled like a leaf but has no hosts; are they off?",
			   lint_title(linter, node))
			  ->nodes,
		 node);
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
	for (int s = 0; s < linter->cabling->switch_count; s++)
		check_empty(linter, s);
}
