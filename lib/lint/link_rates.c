/* Which links are slower than others that should be like them. */
#include "lint/checks.h"

/* So many links of one rate, if also a quarter of their like, are an older generation. */
enum { LEAST_GENERATION = 3 };

enum { QDR_OVER_SDR = 4 };

struct rates {
	struct linter *linter;
	double *gbps;	 /* by link; 0 where unknown or not judged */
	double *fastest; /* by node */
	int *usual;	 /* by link: one with the rate that most of its class have, or NONE */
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

static int width_of(const struct rates *rates, int link)
{
	return tags_int(rates->linter->graph->links.at[link].tags, "width", 0);
}

/*
 * A link that fails to train falls back to one lane or to SDR. No older device explains that,
 * unless `example` is itself only a generation or two on from SDR.
 */
static bool has_fallen_back(const struct rates *rates, int link, int example)
{
	return width_of(rates, link) == 1 ||
	       (tags_have(rates->linter->graph->links.at[link].tags, "speed", "SDR") &&
		rates->gbps[example] > QDR_OVER_SDR * rates->gbps[link]);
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

	if (joins_switches(rates->linter, link)
		    ? standing.same > standing.others
		    : standing.others == 0 && width_of(rates, link) == 1)
		standing = compare_on(rates, node, link, false);
	if (2 * standing.faster <= standing.others)
		return NONE;

	bool generation = standing.same >= LEAST_GENERATION && 4 * standing.same > standing.others;

	return !generation || has_fallen_back(rates, link, standing.example) ? standing.example
									     : NONE;
}

/* The links of a host, or of a node that has none, up to a number that no real host has. */
struct cables {
	int at[MOST_RAILS], count;
};

static struct cables cables_of(const struct cabling *cabling, int adapter)
{
	int host = cabling->graph->nodes.at[adapter].host;
	struct ints adapters =
		host == NONE ? (struct ints){&adapter, 1} : lists_get(&cabling->adapters, host);
	struct cables cables = {0};

	for (int i = 0; i < min_int(adapters.count, MOST_RAILS); i++) {
		struct ints links = lists_get(&cabling->links, adapters.at[i]);

		for (int k = 0; k < links.count && cables.count < MOST_RAILS; k++)
			cables.at[cables.count++] = links.at[k];
	}
	return cables;
}

/* Whether most links of its class are faster. */
static bool is_below_usual(const struct rates *rates, int link)
{
	return rates->usual[link] != NONE && rates->gbps[rates->usual[link]] > rates->gbps[link];
}

/*
 * A host whose several links all have one rate is older, not broken. But age does not take lanes
 * from a host that is built like most.
 */
static bool is_older_host(const struct rates *rates, int link, int example)
{
	struct cables cables =
		cables_of(rates->linter->cabling, rates->linter->graph->links.at[link].a.node);

	for (int i = 0; i < cables.count; i++)
		if (rates->gbps[cables.at[i]] != rates->gbps[link])
			return false;
	return cables.count > 1 && !has_fallen_back(rates, link, example) &&
	       !(is_below_usual(rates, link) &&
		 width_of(rates, link) < width_of(rates, rates->usual[link]));
}

/* It must be slow from both ends: an older switch sets the pace of all its links. */
static int outpaced_beside(const struct rates *rates, int link)
{
	const struct linter *linter = rates->linter;
	int expected = NONE;

	for (int k = 0; k < 2; k++) {
		int node = crossing_start(linter->graph, 2 * link + k).node;

		if (linter->cabling->switch_of[node] == NONE)
			continue;

		int example = outpaced_on(rates, node, link);

		if (example == NONE)
			return NONE;
		if (expected == NONE || rates->gbps[example] < rates->gbps[expected])
			expected = example;
	}
	if (expected != NONE && !joins_switches(linter, link) &&
	    is_older_host(rates, link, expected))
		return NONE;
	return expected;
}

/* Whether another link of its host is as fast as this one should be, and usual for its device. */
static bool host_can_do_better(const struct rates *rates, int link)
{
	struct cables cables =
		cables_of(rates->linter->cabling, rates->linter->graph->links.at[link].a.node);

	for (int i = 0; i < cables.count; i++)
		if (rates->gbps[cables.at[i]] >= rates->gbps[rates->usual[link]] &&
		    !is_below_usual(rates, cables.at[i]))
			return true;
	return false;
}

/* However many beside it are as slow: most of its class are faster, and both ends show they can be.
 */
static bool is_outpaced_in_class(const struct rates *rates, int link)
{
	const struct link *cable = &rates->linter->graph->links.at[link];

	if (!is_below_usual(rates, link) || rates->fastest[cable->b.node] <= rates->gbps[link])
		return false;
	if (joins_switches(rates->linter, link))
		return rates->fastest[cable->a.node] > rates->gbps[link];
	return has_fallen_back(rates, link, rates->usual[link]) || host_can_do_better(rates, link);
}

/*
 * Links are of one class where they join the same tiers of a subnet, or leave the same device of
 * hosts with as many cables.
 */
static bool add_class_key(const struct linter *linter, int link, struct text *key)
{
	const struct link *cable = &linter->graph->links.at[link];
	const struct entity *adapter = &linter->graph->nodes.at[cable->a.node];
	int a = linter->cabling->switch_of[cable->a.node],
	    b = linter->cabling->switch_of[cable->b.node];
	const int *tier = linter->folding->tier;

	if (b == NONE || (a == NONE && adapter->host == NONE))
		return false;
	text_add_number(key, linter->cabling->subnet_of[b]);
	text_add_char(key, a == NONE ? 'h' : 's');
	if (a != NONE) {
		text_add_number(key, tier[a] + tier[b] - 2 * NONE);
		return true;
	}
	text_add_number(key, cables_of(linter->cabling, cable->a.node).count);
	text_add_char(key, ' ');
	text_add(key, tags_get_or(adapter->tags, "dev", ""));
	return true;
}

/* One of the links with the rate that most of them have, or NONE. */
static int find_usual(const struct rates *rates, struct ints links)
{
	int usual = NONE, lead = 0, count = 0;

	for (int i = 0; i < links.count; i++) { /* Boyer and Moore's majority vote */
		usual = lead == 0 ? links.at[i] : usual;
		lead += rates->gbps[links.at[i]] == rates->gbps[usual] ? 1 : -1;
	}
	for (int i = 0; i < links.count; i++)
		count += rates->gbps[links.at[i]] == rates->gbps[usual];
	return is_most(count, links.count) ? usual : NONE;
}

static void find_usual_rates(struct arena *scratch, struct rates *rates)
{
	int count = rates->linter->graph->links.count,
	    *class_of = ints_filled(scratch, count, NONE);
	struct names keys = {.arena = scratch};
	struct text key = {.arena = scratch};

	for (int link = 0; link < count; link++) {
		key.length = 0;
		if (rates->gbps[link] > 0 && add_class_key(rates->linter, link, &key))
			class_of[link] = names_add(&keys, text_string(&key));
	}

	struct lists classes = lists_group(scratch, keys.count, class_of, NULL, count);

	rates->usual = ints_filled(scratch, count, NONE);
	for (int id = 0; id < keys.count; id++) {
		struct ints links = lists_get(&classes, id);
		int usual = find_usual(rates, links);

		for (int i = 0; i < links.count; i++)
			rates->usual[links.at[i]] = usual;
	}
}

/* Returns whether the rates differ at all. */
static bool read_rates(struct rates *rates)
{
	const struct graph *graph = rates->linter->graph;
	double first = 0;
	bool differ = false;

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		if (link->a.node == link->b.node ||
		    is_aggregation_node(&graph->nodes.at[link->a.node]))
			continue;
		rates->gbps[i] = tags_real(link->tags, "gbps");
		first = first == 0 ? rates->gbps[i] : first;
		differ |= rates->gbps[i] != first;
		for (int k = 0; k < 2; k++) {
			double *fastest = &rates->fastest[k ? link->b.node : link->a.node];

			*fastest = rates->gbps[i] > *fastest ? rates->gbps[i] : *fastest;
		}
	}
	return differ;
}

const struct pace *compare_rates(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	struct arena scratch = {0};
	struct pace *paces = arena_alloc(linter->arena, graph->links.count, sizeof *paces);
	struct rates rates = {linter, arena_alloc(&scratch, graph->links.count, sizeof(double)),
			      arena_alloc(&scratch, graph->nodes.count, sizeof(double))};
	bool differ = read_rates(&rates);

	if (differ)
		find_usual_rates(&scratch, &rates);
	for (int link = 0; differ && link < graph->links.count; link++) {
		if (rates.gbps[link] == 0)
			continue;

		int example = outpaced_beside(&rates, link);

		if (example != NONE)
			paces[link] = (struct pace){"beside", example};
		else if (is_outpaced_in_class(&rates, link))
			paces[link] = (struct pace){"like", rates.usual[link]};
		paces[link].has_fallen_back =
			paces[link].relation && has_fallen_back(&rates, link, paces[link].example);
	}
	arena_free(&scratch);
	return paces;
}
