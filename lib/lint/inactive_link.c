/* inactive-link */
#include "lint/checks.h"

static const char *state_of(const struct linter *linter, int link)
{
	const char *state = tags_get(linter->graph->links.at[link].tags, "state");

	return state && strcmp(state, "active") != 0 ? state : NULL;
}

static void report_link(struct linter *linter, int link)
{
	struct lint_finding *finding =
		lint_add(linter, "%s is not active (state %s), and carries no traffic",
			 lint_cable(linter, link), state_of(linter, link));

	lint_identify_port(linter, finding, linter->graph->links.at[link].a);
	lint_blame_link(linter, finding, link);
	lint_repair_link(linter, finding, ACTION_CHECK, link);
	lint_add_slowed_by(linter, finding, link);
}

/* A subnet with no active link has one fault, which draining its hosts would not mend. */
static void report_subnet(struct linter *linter, int subnet, struct ints links)
{
	int node = subnet < linter->cabling->subnet_count
			   ? linter->first_of_subnet[subnet]
			   : linter->graph->links.at[links.at[0]].b.node;
	struct lint_finding *finding = lint_add(
		linter, "no link in the subnet of %s is active; is a subnet manager running?",
		lint_title(linter, node));

	lint_identify(linter, finding, linter->graph->nodes.at[node].name);
	for (int i = 0; i < links.count; i++)
		lint_add_link(linter, finding, links.at[i]);
}

void check_inactive_links(struct linter *linter)
{
	const struct cabling *cabling = linter->cabling;
	int count = linter->graph->links.count, *subnets = ints_filled(linter->arena, count, 0);

	for (int link = 0; link < count; link++)
		subnets[link] = subnet_of_link(cabling, link);

	struct lists by_subnet =
		lists_group(linter->arena, cabling->subnet_count + 1, subnets, NULL, count);

	for (int subnet = 0; subnet < by_subnet.count; subnet++) {
		struct ints links = lists_get(&by_subnet, subnet), inactive = {0};

		for (int i = 0; i < links.count; i++)
			if (state_of(linter, links.at[i]))
				ints_add(linter->arena, &inactive, links.at[i]);
		if (inactive.count == links.count && links.count > 1)
			report_subnet(linter, subnet, links);
		else
			for (int i = 0; i < inactive.count; i++)
				report_link(linter, inactive.at[i]);
	}
}
