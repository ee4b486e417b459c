/* missing-uplink */
#include "lint/siblings.h"

/* How many more cables the `better` switches have to an upper one, after find_similar(). */
static int count_lacking(const struct uplinks *uplinks, int better, int peer)
{
	int usual = (2 * uplinks->wanted.sum[peer] + better - 1) / (2 * better); /* the mean */

	return max_int(usual - uplinks->own.sum[peer], 0);
}

/* Names those upper switches, unless they are more than the `lacking` uplinks could reach. */
static void add_missing_peers(struct uplinks *uplinks, int better, int lacking, struct text *text)
{
	struct linter *linter = uplinks->linter;
	int missing = 0;

	if (better == 0)
		return;

	for (int i = 0; i < uplinks->wanted.ids.count; i++)
		lacking -= count_lacking(uplinks, better, uplinks->wanted.ids.at[i]);
	ints_sort(uplinks->wanted.ids.at, uplinks->wanted.ids.count, NULL, NULL);
	for (int i = 0; lacking >= 0 && i < uplinks->wanted.ids.count; i++) {
		int peer = uplinks->wanted.ids.at[i];
		int more = count_lacking(uplinks, better, peer);

		if (more > 0 && ++missing <= REPORT_EXAMPLES)
			text_printf(text, "%s %d more to %s", missing > 1 ? "," : "; expected",
				    more, lint_title(linter, linter->cabling->node_of[peer]));
	}
	if (missing > REPORT_EXAMPLES)
		text_printf(text, ", and more to %d other%s", missing - REPORT_EXAMPLES,
			    plural(missing - REPORT_EXAMPLES));
}

static bool hangs_from_director(const struct uplinks *uplinks, int s)
{
	struct ints peers = lists_get(&uplinks->peers, s);
	const int *chassis = uplinks->linter->chassis;

	for (int i = 0; i < peers.count; i++)
		if (chassis[peers.at[i]] == NONE || chassis[peers.at[i]] == chassis[s])
			return false;
	return peers.count > 0;
}

/*
 * Leaves share out a director's boards as they like, so its other leaves do not show which cable
 * is lacking. Only an empty port does, where they have an uplink.
 */
static bool lacks_uplinks(const struct uplinks *uplinks, int s)
{
	int best = uplinks->best[s];

	return count_uplinks(uplinks, s) < count_uplinks(uplinks, best) &&
	       (!hangs_from_director(uplinks, s) || find_empty_ports(uplinks, s, best).count > 0);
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
	add_missing_peers(uplinks, similar.better, count_uplinks(uplinks, best) - count, &details);
	add_empty_ports(uplinks, s, best, &details);

	struct lint_finding *finding =
		lint_add(linter, "%s%s has %d uplink%s, its best sibling %d%s",
			 text_string(&titles), all.count > 1 ? ": each" : "", count, plural(count),
			 count_uplinks(uplinks, best), text_string(&details));

	lint_identify(linter, finding, linter->graph->nodes.at[linter->cabling->node_of[s]].name);
	finding->extent = arena_printf(linter->arena, "%d on %d", count, all.count);
	finding->nodes = nodes;
	finding->weight = 1 - (double)count / count_uplinks(uplinks, best);
	add_hosts_on(uplinks, all, &finding->hosts);
	add_remaining(uplinks, all, &finding->remaining);
	lint_add_slowed(linter, finding, all);
	if (all.count > 1)
		finding->message = arena_printf(linter->arena, "%s; is a switch above them dead?",
						finding->message);
}

void check_missing_uplinks(struct linter *linter)
{
	int count = linter->cabling->switch_count;
	bool *reported = arena_alloc(linter->arena, count, sizeof *reported);

	for (int s = 0; s < count; s++)
		if (!reported[s] && lacks_uplinks(linter->uplinks, s))
			report_uplinks(linter->uplinks, s, reported);
}
