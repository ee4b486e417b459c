/* missing-uplink */
#include "lint/siblings.h"

/* Names the upper switches to which the `better` switches have more cables, after find_similar().
 */
static void add_missing_peers(struct uplinks *uplinks, int better, struct text *text)
{
	struct linter *linter = uplinks->linter;
	int missing = 0;

	ints_sort(uplinks->wanted.ids.at, uplinks->wanted.ids.count, NULL, NULL);
	for (int i = 0; better > 0 && i < uplinks->wanted.ids.count; i++) {
		int peer = uplinks->wanted.ids.at[i];
		int usual = (2 * uplinks->wanted.sum[peer] + better - 1) /
			    (2 * better); /* the mean, rounded */

		if (usual > uplinks->own.sum[peer] && ++missing <= REPORT_EXAMPLES)
			text_printf(text, "%s %d more to %s", missing > 1 ? "," : "; expected",
				    usual - uplinks->own.sum[peer],
				    lint_title(linter, linter->cabling->node_of[peer]));
	}
	if (missing > REPORT_EXAMPLES)
		text_printf(text, ", and more to %d other%s", missing - REPORT_EXAMPLES,
			    plural(missing - REPORT_EXAMPLES));
}

static bool lacks_uplinks(const struct uplinks *uplinks, int s)
{
	return count_uplinks(uplinks, s) < count_uplinks(uplinks, uplinks->best[s]);
}

/* Switches cabled alike that all lack what nothing has any more share one cause, and so one
 * finding. */
static void report_uplinks(struct uplinks *uplinks, int s, bool *reported)
{
	struct linter *linter = uplinks->linter;
	int count = count_uplinks(uplinks, s), best = uplinks->best[s];
	struct text titles = {.arena = linter->arena}, details = {.arena = linter->arena};
	struct similar similar = find_similar(uplinks, s);
	struct ints all = {0}, nodes = {0};

	ints_add(linter->arena, &all, s);
	for (int i = 0; similar.better == 0 && i < similar.identical.count; i++)
		if (similar.identical.at[i] > s && lacks_uplinks(uplinks, similar.identical.at[i]))
			ints_add(linter->arena, &all, similar.identical.at[i]);
	for (int i = 0; i < all.count; i++) {
		reported[all.at[i]] = true;
		ints_add(linter->arena, &nodes, linter->cabling->node_of[all.at[i]]);
		if (i < REPORT_EXAMPLES)
			text_printf(&titles, "%s%s", i > 0 ? ", " : "",
				    lint_title(linter, nodes.at[i]));
	}
	if (all.count > REPORT_EXAMPLES)
		text_printf(&titles, " and %d more", all.count - REPORT_EXAMPLES);
	add_missing_peers(uplinks, similar.better, &details);
	add_empty_ports(uplinks, s, best, &details);

	struct lint_finding *finding = lint_add(
		linter, "%s%s has %d uplink%s, its best sibling %d%s%s", text_string(&titles),
		all.count > 1 ? ": each" : "", count, plural(count), count_uplinks(uplinks, best),
		text_string(&details), all.count > 1 ? "; is a switch above them dead?" : "");

	lint_identify(linter, finding, linter->graph->nodes.at[nodes.at[0]].name);
	finding->extent = arena_printf(linter->arena, "%d on %d", count, all.count);
	finding->nodes = nodes;
	add_hosts_below(uplinks, all, &finding->hosts);
}

void check_missing_uplinks(struct linter *linter)
{
	int count = linter->cabling->switch_count;
	bool *reported = arena_alloc(linter->arena, count, sizeof *reported);

	for (int s = 0; s < count; s++)
		if (!reported[s] && lacks_uplinks(linter->uplinks, s))
			report_uplinks(linter->uplinks, s, reported);
}
