/* slow-link */
#include "lint/checks.h"

/* So many links of one rate, if also a quarter of their like, are an older generation. */
enum { LEAST_GENERATION = 3 };

struct rates {
	struct linter *linter;
	double *gbps;	 /* by link; 0 where unknown or not judged */
	double *fastest; /* by node */
};

/* How a link compares with the others on one switch. */
struct standing {
	int others, faster, same;
	int example; /* the slowest of the faster */
};

static bool joins_switches(const struct linter *linter, int link)
{
	const struct link *cable = &linter->graph->links.at[link];

	return linter->cabling->switch_of[cable->a.node] != NONE &&
	       linter->cabling->switch_of[cable->b.node] != NONE;
}

static struct standing compare_on(const struct rates *rates, int node, int link, bool like_only)
{
	struct ints links = lists_get(&rates->linter->cabling->links, node);
	struct standing standing = {.same = 1, .example = NONE};

	for (int i = 0; i < links.count; i++) {
		int other = links.at[i];
		double gbps = rates->gbps[other];

		if (other == link || gbps == 0 ||
		    (like_only &&
		     joins_switches(rates->linter, other) != joins_switches(rates->linter, link)))
			continue;
		standing.others++;
		standing.same += gbps == rates->gbps[link];
		if (gbps <= rates->gbps[link])
			continue;
		standing.faster++;
		if (standing.example == NONE || gbps < rates->gbps[standing.example])
			standing.example = other;
	}
	return standing;
}

static bool has_one_lane(const struct rates *rates, int link)
{
	return tags_int(rates->linter->graph->links.at[link].tags, "width", 0) == 1;
}

/*
 * A faster link that this one should match on this switch, or NONE. Its like are the other host
 * links, or the other switch links. A lone host may well be older than its switch, and uplinks
 * of one rate should at least match their hosts; one lane alone is always a failure.
 */
static int outpaced_on(const struct rates *rates, int node, int link)
{
	if (rates->gbps[link] >= rates->fastest[node])
		return NONE;

	struct standing standing = compare_on(rates, node, link, true);

	if (joins_switches(rates->linter, link) ? standing.same > standing.others
						: standing.others == 0 && has_one_lane(rates, link))
		standing = compare_on(rates, node, link, false);

	bool generation = standing.same >= LEAST_GENERATION &&
			  4 * standing.same > standing.others && !has_one_lane(rates, link);

	return 2 * standing.faster > standing.others && !generation ? standing.example : NONE;
}

/* Whether a host has several links, and all of one rate: it is older, not broken. */
static bool is_even_host(const struct rates *rates, int adapter, int link)
{
	const struct cabling *cabling = rates->linter->cabling;
	int host = cabling->graph->nodes.at[adapter].host, count = 0;
	struct ints adapters =
		host == NONE ? (struct ints){&adapter, 1} : lists_get(&cabling->adapters, host);

	for (int i = 0; i < min_int(adapters.count, MOST_RAILS); i++) {
		struct ints links = lists_get(&cabling->links, adapters.at[i]);

		for (int k = 0; k < links.count; k++, count++)
			if (rates->gbps[links.at[k]] != rates->gbps[link])
				return false;
	}
	return count > 1 && !has_one_lane(rates, link);
}

static const char *rate_of(const struct rates *rates, int link)
{
	const char *tags = rates->linter->graph->links.at[link].tags;

	return arena_printf(rates->linter->arena, "%sx%s (%s Gb/s)",
			    tags_get_or(tags, "width", "?"), tags_get_or(tags, "speed", "?"),
			    tags_get_or(tags, "gbps", "?"));
}

static void check_link(const struct rates *rates, int link)
{
	struct linter *linter = rates->linter;
	const struct link *cable = &linter->graph->links.at[link];
	int expected = NONE, adapter = NONE;

	/* It must be slow from both ends: an older switch sets the pace of all its links. */
	for (int k = 0; k < 2; k++) {
		int node = k ? cable->b.node : cable->a.node;

		if (linter->cabling->switch_of[node] == NONE) {
			adapter = node;
			continue;
		}

		int example = outpaced_on(rates, node, link);

		if (example == NONE)
			return;
		if (expected == NONE || rates->gbps[example] < rates->gbps[expected])
			expected = example;
	}
	if (expected == NONE || (adapter != NONE && is_even_host(rates, adapter, link)))
		return;

	const char *fact =
		arena_printf(linter->arena, "%s to %s runs at %s", lint_place(linter, cable->a),
			     lint_place(linter, cable->b), rate_of(rates, link));
	struct lint_finding *finding = lint_add(linter, "%s; most links beside it run at %s", fact,
						rate_of(rates, expected));

	lint_identify(linter, finding, fact);
	lint_blame_link(linter, finding, link);
}

void check_slow_links(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	struct rates rates = {linter,
			      arena_alloc(linter->arena, graph->links.count, sizeof(double)),
			      arena_alloc(linter->arena, graph->nodes.count, sizeof(double))};

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		if (link->a.node == link->b.node ||
		    is_aggregation_node(&graph->nodes.at[link->a.node]))
			continue;
		rates.gbps[i] = tags_real(link->tags, "gbps");
		for (int k = 0; k < 2; k++) {
			double *fastest = &rates.fastest[k ? link->b.node : link->a.node];

			*fastest = rates.gbps[i] > *fastest ? rates.gbps[i] : *fastest;
		}
	}
	for (int i = 0; i < graph->links.count; i++)
		if (rates.gbps[i] > 0)
			check_link(&rates, i);
}
