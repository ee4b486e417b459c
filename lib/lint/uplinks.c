/* missing-uplink and missing-spine */
#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/tally.h"
#include "graph/port_list.h"
#include "lint/checks.h"

struct uplinks {
	struct linter *linter;
	struct lists links, peers; /* by switch: its uplinks, and their upper ends in order */
	struct lists below;	   /* by switch: the lower end of each uplink to it */
	struct lists families;	   /* by its first switch: a set of siblings */
	int *best;		   /* by switch: the sibling that sets the standard */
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
	uplinks->peers = lists_invert(linter->arena, &uplinks->below, cabling->switch_count);
}

static int count_uplinks(const struct uplinks *uplinks, int s)
{
	return lists_get(&uplinks->links, s).count;
}

/* The group in which a switch is held to the others of its tier and subnet, or NONE. */
static int find_pod(const struct uplinks *uplinks, int s)
{
	const struct folding *folding = uplinks->linter->folding;
	int group = folding->tier[s] == NONE ? NONE : folding_holder(folding, s);

	if (group == NONE || folding->tier[s] > 0)
		return group;
	if (count_uplinks(uplinks, s) == 0) /* chained off another leaf */
		return NONE;
	while (folding->groups[group].parent != NONE &&
	       (group < folding->leaf_count || folding->groups[group].origin == ORIGIN_CHAIN))
		group = folding->groups[group].parent;
	return group;
}

/* The switches that hang from most of what one hangs from. */
struct like {
	int better;	   /* how many have more uplinks */
	struct ints twins; /* those with the very same, itself too */
};

/* Leaves the cables of `s` in `own`, and those of the better ones in `wanted`. */
static struct like find_like(struct uplinks *uplinks, int s)
{
	struct ints peers = lists_get(&uplinks->peers, s);
	struct like like = {0};

	tally_clear(&uplinks->own);
	tally_clear(&uplinks->like);
	tally_clear(&uplinks->wanted);
	for (int i = 0; i < peers.count; i++)
		tally_add(&uplinks->own, peers.at[i], 1);
	for (int i = 0; i < uplinks->own.ids.count; i++) {
		struct ints below = lists_get(&uplinks->below, uplinks->own.ids.at[i]);

		for (int k = 0; k < below.count; k++)
			if (k == 0 || below.at[k] != below.at[k - 1])
				tally_add(&uplinks->like, below.at[k], 1);
	}
	for (int i = 0; i < uplinks->like.ids.count; i++) {
		int other = uplinks->like.ids.at[i];
		struct ints theirs = lists_get(&uplinks->peers, other);

		if (ints_compare(theirs, peers) == 0)
			ints_add(uplinks->linter->arena, &like.twins, other);
		if (2 * uplinks->like.sum[other] <= uplinks->own.ids.count ||
		    theirs.count <= peers.count)
			continue;
		like.better++;
		for (int k = 0; k < theirs.count; k++)
			tally_add(&uplinks->wanted, theirs.at[k], 1);
	}
	return like;
}

/*
 * The sibling with most uplinks. But where most have none, or three are cabled exactly alike for
 * each that has more, they show the design, and the others are exceptions, such as a storage leaf.
 */
static int find_best(struct uplinks *uplinks, struct ints family)
{
	int best = family.at[0], usual = family.at[0], lead = 0, more = 0;

	for (int i = 0; i < family.count; i++) {
		int count = count_uplinks(uplinks, family.at[i]);

		best = count > count_uplinks(uplinks, best) ? family.at[i] : best;
		usual = lead == 0 ? family.at[i] : usual; /* Boyer and Moore's majority vote */
		lead += count == count_uplinks(uplinks, usual) ? 1 : -1;
	}
	for (int i = 0; i < family.count; i++)
		more += count_uplinks(uplinks, family.at[i]) > count_uplinks(uplinks, usual);
	if (more == 0 || (count_uplinks(uplinks, usual) == 0 && 2 * more < family.count))
		return usual;

	struct like like = find_like(uplinks, usual);

	return like.better >= more && like.twins.count >= 3 * like.better ? usual : best;
}

static void find_families(struct uplinks *uplinks)
{
	const struct linter *linter = uplinks->linter;
	int count = linter->cabling->switch_count, *first = ints_sequence(linter->arena, count);
	struct guid_map firsts = {.arena = linter->arena};

	for (int s = 0; s < count; s++) {
		int pod = find_pod(uplinks, s);

		if (pod != NONE)
			first[s] = guid_map_add(&firsts,
						(uint64_t)pod << 37 |
							(uint64_t)linter->folding->tier[s] << 32 |
							(uint64_t)linter->cabling->subnet_of[s],
						s);
	}
	uplinks->families = lists_group(linter->arena, count, first, NULL, count);
	uplinks->best = ints_filled(linter->arena, count, NONE);
	for (int s = 0; s < count; s++)
		uplinks->best[s] = first[s] < s
					   ? uplinks->best[first[s]]
					   : find_best(uplinks, lists_get(&uplinks->families, s));
}

/* Names the upper switches to which the `like` better ones have more cables, after find_like(). */
static void add_missing_peers(struct uplinks *uplinks, int like, struct text *text)
{
	struct linter *linter = uplinks->linter;
	int missing = 0;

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
	if (ports.count == 0)
		return;
	text_add(text, "; no link on");
	port_list_add(text, ports);
}

static void add_hosts(struct uplinks *uplinks, struct ints switches, struct ints *hosts)
{
	for (int i = 0; i < switches.count; i++) {
		struct ints own = lists_get(&uplinks->linter->cabling->hosts, switches.at[i]);

		for (int k = 0; k < own.count; k++)
			ints_add(uplinks->linter->arena, hosts, own.at[k]);
	}
	ints_sort_unique(hosts);
}

static bool lacks_uplinks(const struct uplinks *uplinks, int s)
{
	return count_uplinks(uplinks, s) < count_uplinks(uplinks, uplinks->best[s]);
}

/* Twins that all lack what nothing has any more share one cause, and so one finding. */
static void report_uplinks(struct uplinks *uplinks, int s, bool *reported)
{
	struct linter *linter = uplinks->linter;
	int count = count_uplinks(uplinks, s), best = uplinks->best[s];
	struct text titles = {.arena = linter->arena}, details = {.arena = linter->arena};
	struct like like = find_like(uplinks, s);
	struct ints all = {0}, nodes = {0};

	ints_add(linter->arena, &all, s);
	for (int i = 0; like.better == 0 && i < like.twins.count; i++)
		if (like.twins.at[i] > s && lacks_uplinks(uplinks, like.twins.at[i]))
			ints_add(linter->arena, &all, like.twins.at[i]);
	for (int i = 0; i < all.count; i++) {
		reported[all.at[i]] = true;
		ints_add(linter->arena, &nodes, linter->cabling->node_of[all.at[i]]);
		if (i < REPORT_EXAMPLES)
			text_printf(&titles, "%s%s", i > 0 ? ", " : "",
				    lint_title(linter, nodes.at[i]));
	}
	if (all.count > REPORT_EXAMPLES)
		text_printf(&titles, " and %d more", all.count - REPORT_EXAMPLES);
	add_missing_peers(uplinks, like.better, &details);
	add_empty_ports(uplinks, s, best, &details);

	struct lint_finding *finding = lint_add(
		linter, LINT_MISSING_UPLINK, "%s%s has %d uplink%s, its best sibling %d%s%s",
		text_string(&titles), all.count > 1 ? ": each" : "", count, plural(count),
		count_uplinks(uplinks, best), text_string(&details),
		all.count > 1 ? "; is a switch above them dead?" : "");

	finding->subject = arena_printf(linter->arena, "%s %d %d",
					linter->graph->nodes.at[linter->cabling->node_of[s]].name,
					count, all.count);
	finding->nodes = nodes;
	add_hosts(uplinks, all, &finding->hosts);
}

/* A set of sibling leaves, and the spines that they hang from. */
struct pod {
	int first, group, parent, subnet;
	int spines, uplinks; /* the latter of its best leaf */
};

/* Whether `other` is as `pod` would be with one more spine, or up to a quarter more. */
static bool is_fuller(const struct pod *pod, const struct pod *other)
{
	int lacking = other->spines - pod->spines;

	return lacking > 0 && (lacking == 1 || 4 * lacking <= other->spines) &&
	       other->uplinks > pod->uplinks &&
	       (other->uplinks - 1) / other->spines == (pod->uplinks - 1) / pod->spines;
}

static void report_pod(struct uplinks *uplinks, const struct pod *pod, const struct pod *usual)
{
	struct linter *linter = uplinks->linter;
	struct text ports = {.arena = linter->arena};
	struct ints hosts = {0};

	add_hosts(uplinks, lists_get(&uplinks->families, pod->first), &hosts);
	add_empty_ports(uplinks, uplinks->best[pod->first], uplinks->best[usual->first], &ports);

	struct lint_finding *finding = lint_add(
		linter, LINT_MISSING_SPINE,
		"the leaves of %s hang from %d spine%s, those of most pods from %d%s",
		hostlist_brief(linter->arena,
			       entities_names(linter->arena, &linter->graph->hosts, hosts)),
		pod->spines, plural(pod->spines), usual->spines, text_string(&ports));

	finding->subject =
		arena_printf(linter->arena, "%s %d", linter->group_names[pod->group], pod->spines);
	finding->hosts = hosts;
}

static struct pod measure_pod(struct uplinks *uplinks, int first)
{
	const struct folding *folding = uplinks->linter->folding;
	struct ints leaves = lists_get(&uplinks->families, first);
	int group = find_pod(uplinks, first);

	tally_clear(&uplinks->own);
	for (int i = 0; i < leaves.count; i++) {
		struct ints peers = lists_get(&uplinks->peers, leaves.at[i]);

		for (int k = 0; k < peers.count; k++)
			if (folding->owner[peers.at[k]] == group)
				tally_add(&uplinks->own, peers.at[k], 1);
	}
	return (struct pod){first,
			    group,
			    folding->groups[group].parent,
			    folding->cabling->subnet_of[first],
			    uplinks->own.ids.count,
			    count_uplinks(uplinks, uplinks->best[first])};
}

/* A dead spine leaves all siblings equal, so only the other pods show it. */
static void compare_pods(struct uplinks *uplinks)
{
	const struct linter *linter = uplinks->linter;
	struct pod *pods = arena_alloc(linter->arena, uplinks->families.count, sizeof *pods);
	int count = 0;

	for (int s = 0; s < uplinks->families.count; s++) {
		if (lists_get(&uplinks->families, s).count == 0 || linter->folding->tier[s] != 0 ||
		    find_pod(uplinks, s) == NONE)
			continue;
		pods[count] = measure_pod(uplinks, s);
		count += pods[count].spines > 0 && pods[count].parent != NONE;
	}
	for (int i = 0; i < count; i++) {
		int usual = NONE, lead = 0; /* the fuller pods, less those like this one */

		for (int k = 0; k < count; k++) {
			if (pods[k].parent != pods[i].parent || pods[k].subnet != pods[i].subnet)
				continue;

			bool fuller = is_fuller(&pods[i], &pods[k]);

			lead += fuller - (pods[k].spines == pods[i].spines);
			usual = usual == NONE && fuller ? k : usual;
		}
		if (usual != NONE && lead >= 0)
			report_pod(uplinks, &pods[i], &pods[usual]);
	}
}

void lint_uplinks(struct linter *linter)
{
	struct arena *arena = linter->arena;
	int count = linter->cabling->switch_count;
	struct uplinks uplinks = {linter, .like = tally_create(arena, count),
				  .wanted = tally_create(arena, count),
				  .own = tally_create(arena, count)};
	bool *reported = arena_alloc(arena, count, sizeof *reported);

	list_uplinks(&uplinks);
	find_families(&uplinks);
	for (int s = 0; s < count; s++)
		if (!reported[s] && lacks_uplinks(&uplinks, s))
			report_uplinks(&uplinks, s, reported);
	compare_pods(&uplinks);
}
