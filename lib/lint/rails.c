/* The checks of a host against the others on its leaf: miscabled-rail and missing-rail. */
#include "base/hostlist.h"
#include "lint/rail_patterns.h"

static const char *rail_title(struct linter *linter, const struct pattern *pattern, int rail)
{
	if (rail == pattern->switches.count)
		return "a switch outside the group";
	return lint_title(linter, linter->cabling->node_of[pattern->switches.at[rail]]);
}

static void check_placing(struct linter *linter, const struct pattern *pattern, int h)
{
	struct text message = {.arena = linter->arena};
	struct ints links = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
		const struct rail_plug *plug = &pattern->plugs[i];
		const struct link *link = &linter->graph->links.at[plug->link];

		if (plug->proper == NONE)
			continue;
		if (links.count < REPORT_EXAMPLES)
			text_printf(&message, "%s%s is on %s, expected on %s",
				    links.count > 0 ? "; " : "",
				    lint_place(linter, link_near(link, plug->adapter)),
				    lint_place(linter, link_far(link, plug->adapter)),
				    rail_title(linter, pattern, plug->proper));
		ints_add(linter->arena, &links, plug->link);
	}
	if (links.count == 0)
		return;
	if (links.count > REPORT_EXAMPLES)
		text_printf(&message, "; and %d more", links.count - REPORT_EXAMPLES);

	struct lint_finding *finding = lint_add(linter, "%s", text_string(&message));

	lint_identify(linter, finding, linter->graph->hosts.at[pattern->hosts.at[h]].name);
	finding->extent = finding->message;
	for (int i = 0; i < links.count; i++)
		lint_blame_link(linter, finding, links.at[i]);
}

/*
 * A nameless adapter on a rail that a host lacks, at the port that it has on the others, is the
 * host's own, and has its own finding. Counts such in `own`, and returns how many there are.
 */
static int claim_nameless(const struct linter *linter, const struct pattern *pattern, int h,
			  int *own)
{
	const struct rail_plug *plug = &pattern->plugs[pattern->first_plug[h]];
	int port = link_far(&linter->graph->links.at[plug->link], plug->adapter).port, count = 0;

	for (int rail = 0; rail < pattern->switches.count; rail++) {
		struct end end = {linter->cabling->node_of[pattern->switches.at[rail]], port};
		const struct link *link = own[rail] < pattern->cables[rail]
						  ? cabling_link_at(linter->cabling, end)
						  : NULL;

		if (link &&
		    is_nameless_adapter(&linter->graph->nodes.at[link_far(link, end.node).node])) {
			own[rail]++;
			count++;
		}
	}
	return count;
}

static void check_count(struct linter *linter, const struct pattern *pattern, int h)
{
	int host = pattern->hosts.at[h], own[MOST_RAILS + 1] = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
		own[pattern->plugs[i].proper != NONE ? pattern->plugs[i].proper
						     : pattern->plugs[i].rail]++;

	int count = pattern->first_plug[h + 1] - pattern->first_plug[h] +
		    claim_nameless(linter, pattern, h, own);
	struct text lacks = {.arena = linter->arena};

	if (count >= pattern->total)
		return;
	for (int rail = 0, shown = 0; rail <= pattern->switches.count; rail++) {
		int missing = pattern->cables[rail] - own[rail];

		if (missing <= 0 || shown++ > REPORT_EXAMPLES)
			continue;

		struct strings devices = usual_devices(linter->arena, pattern, rail, h);

		if (shown > REPORT_EXAMPLES)
			text_add(&lacks, ", ...");
		else
			text_printf(&lacks, "%s%s on %s", shown > 1 ? ", " : "",
				    devices.count == missing
					    ? hostlist_string(linter->arena, devices)
					    : arena_printf(linter->arena, "%d more", missing),
				    rail_title(linter, pattern, rail));
	}

	struct lint_finding *finding =
		lint_add(linter, "%s has %d cabled adapter%s, most of its group %d; expected %s",
			 linter->shown->hosts.at[host].name, count, plural(count), pattern->total,
			 text_string(&lacks));

	lint_identify(linter, finding, linter->graph->hosts.at[host].name);
	finding->extent = arena_printf(linter->arena, "%d", count);
	lint_blame_host(linter, finding, host);
}

static void check_each_host(struct linter *linter,
			    void (*check)(struct linter *, const struct pattern *, int))
{
	for (int leaf = 0; leaf < linter->folding->leaf_count; leaf++)
		for (int h = 0; h < linter->patterns[leaf].hosts.count; h++)
			if (follows_pattern(&linter->patterns[leaf], h))
				check(linter, &linter->patterns[leaf], h);
}

void check_miscabled_rails(struct linter *linter)
{
	check_each_host(linter, check_placing);
}

void check_missing_rails(struct linter *linter)
{
	check_each_host(linter, check_count);
}
