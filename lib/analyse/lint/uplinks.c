/* missing-uplink */
#include "analyse/lint/checks.h"
#include "base/guid_map.h"
#include "base/tally.h"

struct uplinks {
	struct linter *linter;
	struct lists links, peers; /* by switch: its uplinks, and where each ends */
	struct lists below;	   /* by switch: the lower end of each uplink to it */
	struct tally like, wanted, own;
};

static void list_uplinks(struct uplinks *uplinks)
{
	struct linter *linter = uplinks->linter;
	const struct cabling *cabling = linter->cabling;
	const int *tier = linter->folding->tier;
	int count = linter->graph->links.count;
	int *lower = ints_filled(linter->arena, count, NONE),
	    *upper = ints_filled(linter->arena, count, NONE);

	for (int i = 0; i < count; i++) {
		int a = cabling->switch_of[linter->graph->links.at[i].a.node];
		int b = cabling->switch_of[linter->graph->links.at[i].b.node];

		if (a == NONE || b == NONE || linter->strays[i] || tier[a] == tier[b] ||
		    min_int(tier[a], tier[b]) == NONE)
			continue;
		lower[i] = tier[a] < tier[b] ? a : b;
		upper[i] = a + b - lower[i];
	}
	uplinks->links = lists_group(linter->arena, cabling->switch_count, lower, NULL, count);
	uplinks->peers = lists_group(linter->arena, cabling->switch_count, lower, upper, count);
	uplinks->below = lists_invert(linter->arena, &uplinks->peers, cabling->switch_count);
}

/* Siblings are the switches of one tier, subnet and parent. 0 where a switch has none. */
static uint64_t sibling_key(const struct uplinks *uplinks, int s)
{
	const struct folding *folding = uplinks->linter->folding;
	int group = folding_holder(folding, s);

	if (group == NONE || folding->tier[s] == NONE)
		return 0;
	if (folding->tier[s] == 0) {
		if (lists_get(&uplinks->links, s).count == 0) /* chained off another leaf */
			return 0;
		do
			group = folding->groups[group].parent;
		while (group != NONE && folding->groups[group].origin == ORIGIN_CHAIN);
	}
	return (uint64_t)(group + 1) << 37 | (uint64_t)folding->tier[s] << 32 |
	       (uint64_t)folding->cabling->subnet_of[s];
}

/* The other switches that hang from most of what `s` hangs from. */
static int find_like(struct uplinks *uplinks, int s)
{
	struct ints peers = lists_get(&uplinks->peers, s);
	int count = 0;

	tally_clear(&uplinks->own);
	tally_clear(&uplinks->like);
	tally_clear(&uplinks->wanted);
	for (int i = 0; i < peers.count; i++)
		tally_add(&uplinks->own, peers.at[i], 1);
	for (int i = 0; i < uplinks->own.ids.count; i++) {
		struct ints below = lists_get(&uplinks->below, uplinks->own.ids.at[i]);

		for (int k = 0; k < below.count; k++)
			if (below.at[k] != s && (k == 0 || below.at[k] != below.at[k - 1]))
				tally_add(&uplinks->like, below.at[k], 1);
	}
	for (int i = 0; i < uplinks->like.ids.count; i++) {
		int other = uplinks->like.ids.at[i];
		struct ints theirs = lists_get(&uplinks->peers, other);

		if (2 * uplinks->like.sum[other] <= uplinks->own.ids.count ||
		    theirs.count <= peers.count)
			continue;
		count++;
		for (int k = 0; k < theirs.count; k++)
			tally_add(&uplinks->wanted, theirs.at[k], 1);
	}
	return count;
}

/* Names the upper switches to which its better-cabled like have more cables than `s` has. */
static void add_missing_peers(struct uplinks *uplinks, int s, struct text *text)
{
	struct linter *linter = uplinks->linter;
	int like = find_like(uplinks, s), missing = 0;

	ints_sort(uplinks->wanted.ids.at, uplinks->wanted.ids.count, NULL, NULL);
	for (int i = 0; like > 0 && i < uplinks->wanted.ids.count; i++) {
		int peer = uplinks->wanted.ids.at[i];
		int usual = (2 * uplinks->wanted.sum[peer] + like - 1) /
			    (2 * like); /* the mean, rounded */

		if (usual > uplinks->own.sum[peer] && ++missing <= REPORT_EXAMPLES)
			text_printf(text, "%s %d more to %s", missing > 1 ? "," : "; expected",
				    usual - uplinks->own.sum[peer],
				    lint_title(linter, linter->cabling->node_of[peer]));
	}
	if (missing > REPORT_EXAMPLES)
		text_printf(text, ", and more to %d other%s", missing - REPORT_EXAMPLES,
			    plural(missing - REPORT_EXAMPLES));
}

/* Names the ports that have an uplink on `best` and nothing on `s`. */
static void add_empty_ports(struct uplinks *uplinks, int s, int best, struct text *text)
{
	struct linter *linter = uplinks->linter;
	struct ints links = lists_get(&uplinks->links, best), ports = {0};

	for (int i = 0; i < links.count; i++) {
		int port = link_near(&linter->graph->links.at[links.at[i]],
				     linter->cabling->node_of[best])
				   .port;

		if (!cabling_link_at(linter->cabling,
				     (struct end){linter->cabling->node_of[s], port}))
			ints_add(linter->arena, &ports, port);
	}
	ints_sort_unique(&ports);
	for (int i = 0; i < ports.count; i++) {
		int first = i;

		while (i + 1 < ports.count && ports.at[i + 1] == ports.at[i] + 1)
			i++;
		if (first == 0)
			text_printf(text, "; no link on port%s ", plural(ports.count));
		text_printf(text, "%s%d", first > 0 ? "," : "", ports.at[first]);
		if (i > first)
			text_printf(text, "-%d", ports.at[i]);
	}
}

static void report_uplinks(struct uplinks *uplinks, int s, int best)
{
	struct linter *linter = uplinks->linter;
	int node = linter->cabling->node_of[s], count = lists_get(&uplinks->links, s).count;
	struct text details = {.arena = linter->arena};
	struct ints hosts = lists_get(&linter->cabling->hosts, s);

	add_missing_peers(uplinks, s, &details);
	add_empty_ports(uplinks, s, best, &details);

	struct lint_finding *finding =
		lint_add(linter, LINT_MISSING_UPLINK, "%s has %d uplink%s, its best sibling %d%s",
			 lint_title(linter, node), count, plural(count),
			 lists_get(&uplinks->links, best).count, text_string(&details));

	finding->subject =
		arena_printf(linter->arena, "%s %d", linter->graph->nodes.at[node].name, count);
	ints_add(linter->arena, &finding->nodes, node);
	for (int i = 0; i < hosts.count; i++)
		ints_add(linter->arena, &finding->hosts, hosts.at[i]);
}

void lint_uplinks(struct linter *linter)
{
	struct arena *arena = linter->arena;
	int count = linter->cabling->switch_count;
	struct uplinks uplinks = {linter, .like = tally_create(arena, count),
				  .wanted = tally_create(arena, count),
				  .own = tally_create(arena, count)};
	struct guid_map firsts = {.arena = arena};
	int *first = ints_filled(arena, count, NONE),
	    *best = ints_sequence(arena, count); /* by first */

	list_uplinks(&uplinks);
	for (int s = 0; s < count; s++) {
		uint64_t key = sibling_key(&uplinks, s);

		first[s] = key ? guid_map_add(&firsts, key, s) : s;
		if (lists_get(&uplinks.links, s).count >
		    lists_get(&uplinks.links, best[first[s]]).count)
			best[first[s]] = s;
	}
	for (int s = 0; s < count; s++)
		if (lists_get(&uplinks.links, s).count <
		    lists_get(&uplinks.links, best[first[s]]).count)
			report_uplinks(&uplinks, s, best[first[s]]);
}
