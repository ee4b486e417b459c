/* The part of a summary that comes from the tree. */
#include "stat/private.h"

#include <math.h>

#include "fold/fold.h"

/* What one network has below and around a virtual switch. */
struct share {
	const struct network_figures *network; /* the figures are stale where this is another */
	int hosts;
	double down, up; /* the cables of its own switches to lower and to higher tiers */
	double inside;	 /* the cables to the adapters at and below it */
	double out;	 /* the cables from the switches at and below it to the tree's others */
	double ratio;	 /* the oversubscription of `out`; 0 where nothing would cross it */
	int narrowest;	 /* of itself and those above it, the one with the highest ratio */
};

struct levels {
	const struct summary *summary;
	const struct tree *tree;
	const int *tier;
	struct arena scratch;
	struct share *shares; /* by virtual switch */
	struct network_figures *network;
	struct ints virtuals; /* those above the network's hosts, by level */
	double *across;	      /* by level */
	int *last_cable;      /* by level: the crossing that `across` counted last */
};

static struct share *share_of(const struct levels *levels, int v)
{
	if (levels->shares[v].network != levels->network)
		levels->shares[v] = (struct share){.network = levels->network};
	return &levels->shares[v];
}

static int by_level(const void *tree, int a, int b)
{
	const int *level = ((const struct tree *)tree)->level;

	return level[a] != level[b] ? level[a] - level[b] : a - b;
}

static void count_hosts(struct levels *levels)
{
	const struct network_figures *network = levels->network;
	const struct tree *tree = levels->tree;
	struct share *shares = levels->shares;

	levels->virtuals.count = 0;
	for (int i = 0; i < network->hosts.count; i++) {
		int leaf = tree->leaf_of[network->hosts.at[i]];

		for (int v = leaf; v != NONE && shares[v].network != network; v = tree->parent[v]) {
			shares[v] = (struct share){.network = network};
			ints_add(&levels->scratch, &levels->virtuals, v);
			levels->across[tree->level[v]] = 0;
		}
		if (leaf != NONE)
			shares[leaf].hosts++;
	}
	ints_sort(levels->virtuals.at, levels->virtuals.count, by_level, tree);
	for (int i = 0; i < levels->virtuals.count; i++) {
		int v = levels->virtuals.at[i];

		if (tree->parent[v] != NONE)
			shares[tree->parent[v]].hosts += shares[v].hosts;
	}
}

/* A cable leaves every virtual switch that has one of its ends at or below it, and not both. */
static void count_leaving(struct levels *levels, int crossing, int a, int b, double bandwidth)
{
	const int *level = levels->tree->level;

	while (a != b) {
		int *lower = b == NONE || (a != NONE && level[a] <= level[b]) ? &a : &b;
		struct share *share = share_of(levels, *lower);

		share->out += bandwidth;
		if (share->hosts > 0 && levels->last_cable[level[*lower]] != crossing) {
			levels->last_cable[level[*lower]] = crossing;
			levels->across[level[*lower]] += bandwidth;
		}
		*lower = levels->tree->parent[*lower];
	}
}

/* A switch that the tree leaves out leads to no host, so its cables count nowhere. */
static void count_cable(struct levels *levels, int crossing)
{
	const struct tree *tree = levels->tree;
	const int *switch_of = levels->summary->cabling->switch_of;
	int near = crossing_start(tree->graph, crossing).node;
	int far = crossing_finish(tree->graph, crossing).node;
	int own = tree->owner_of[near], other = tree->owner_of[far];
	double bandwidth = cable_bandwidth(tree->graph, levels->network, crossing);

	if (own != NONE && switch_of[far] == NONE) {
		levels->network->host_bandwidth += bandwidth;
		share_of(levels, own)->down += bandwidth;
		for (int v = own; v != NONE; v = tree->parent[v])
			share_of(levels, v)->inside += bandwidth;
	}
	if (own == NONE || other == NONE || own == other)
		return;
	if (is_uplink(levels->tier, switch_of[near], switch_of[far])) {
		share_of(levels, own)->up += bandwidth;
		share_of(levels, other)->down += bandwidth;
	}
	if (crossing % 2 == 0)
		count_leaving(levels, crossing, own, other, bandwidth);
}

/* The figures of the level that starts at position `first` of the virtual switches. */
static struct level_figures sum_level(const struct levels *levels, int first)
{
	const int *at = levels->virtuals.at, *level = levels->tree->level;
	struct level_figures figures = {.level = level[at[first]],
					.least_hosts = levels->shares[at[first]].hosts,
					.worst_virtual = NONE,
					.bandwidth = levels->across[level[at[first]]]};
	double down = 0, up = 0;

	for (int i = first; i < levels->virtuals.count && level[at[i]] == figures.level; i++) {
		const struct share *share = &levels->shares[at[i]];

		figures.virtuals++;
		figures.least_hosts = min_int(figures.least_hosts, share->hosts);
		figures.most_hosts = max_int(figures.most_hosts, share->hosts);
		if (share->up == 0)
			continue;
		down += share->down;
		up += share->up;
		figures.oversubscription = down / up;
		if (share->down / share->up > figures.worst) {
			figures.worst = share->down / share->up;
			figures.worst_virtual = at[i];
		}
	}
	return figures;
}

/* No more can cross a cut than the smaller side's own cables carry. Returns if any cut counts. */
static bool rate_cuts(struct levels *levels)
{
	bool any = false;

	for (int i = levels->virtuals.count - 1; i >= 0; i--) {
		int v = levels->virtuals.at[i], parent = levels->tree->parent[v];
		struct share *share = &levels->shares[v];
		int above = parent == NONE ? v : levels->shares[parent].narrowest;
		double outside = levels->network->host_bandwidth - share->inside;

		if (share->out > 0 && share->hosts < levels->network->hosts.count)
			share->ratio = fmin(share->inside, outside) / share->out;
		share->narrowest = share->ratio > levels->shares[above].ratio ? v : above;
		any |= share->ratio > 0;
	}
	return any;
}

/* The virtual switch whose way out is this host's narrowest, or NONE where its own cables are. */
static int narrowest_of(const struct levels *levels, int host)
{
	int leaf = levels->tree->leaf_of[host];
	int v = leaf == NONE ? NONE : levels->shares[leaf].narrowest;

	return v != NONE && levels->shares[v].ratio > LEAST_VISIBLE ? v : NONE;
}

static double ratio_of(const struct levels *levels, int host)
{
	int v = narrowest_of(levels, host);

	return v == NONE ? 1 : levels->shares[v].ratio;
}

static int worst_first(const void *levels, int a, int b)
{
	double x = ratio_of(levels, a), y = ratio_of(levels, b);

	return x != y ? (x < y) - (x > y) : narrowest_of(levels, a) - narrowest_of(levels, b);
}

/* Adds a host to the last of `cuts`, or starts another. */
static void add_to_cuts(struct arena *arena, const struct levels *levels, struct cuts *cuts,
			int host)
{
	int v = narrowest_of(levels, host);

	if (cuts->count == 0 || cuts->at[cuts->count - 1].virtual_switch != v) {
		cuts->at = arena_grow(arena, cuts->at, cuts->count + 1, sizeof *cuts->at);
		cuts->at[cuts->count++] =
			(struct cut){v, levels->shares[v].ratio, levels->shares[v].out};
	}
	ints_add(arena, &cuts->at[cuts->count - 1].hosts, host);
}

/* The usual figure is the least that more than half of the hosts do not exceed. */
static void rate_hosts(struct arena *arena, struct levels *levels)
{
	struct network_figures *network = levels->network;
	int count = network->hosts.count;
	int *hosts = ints_filled(&levels->scratch, count, 0);

	memcpy(hosts, network->hosts.at, count * sizeof *hosts);
	ints_sort(hosts, count, worst_first, levels);
	network->oversubscription = ratio_of(levels, hosts[(count - 1) / 2]);
	network->some_are_better =
		ratio_of(levels, hosts[count - 1]) * LEAST_VISIBLE < network->oversubscription;
	for (int i = 0; i < count; i++) {
		bool is_usual =
			ratio_of(levels, hosts[i]) <= network->oversubscription * LEAST_VISIBLE;

		if (narrowest_of(levels, hosts[i]) != NONE)
			add_to_cuts(arena, levels, &network->cuts, hosts[i]);
		if (!is_usual)
			network->exception_count = network->cuts.count;
		network->usual_hosts += is_usual;
	}
}

static void summarise_network(struct arena *arena, struct levels *levels)
{
	struct network_figures *network = levels->network;
	bool has_uplinks = false;

	count_hosts(levels);
	for (int i = 0; i < network->by_switch.count; i++)
		count_cable(levels, network->by_switch.at[i]);
	for (int first = 0; first < levels->virtuals.count;) {
		struct level_figures figures = sum_level(levels, first);

		network->levels = arena_grow(arena, network->levels, network->level_count + 1,
					     sizeof figures);
		network->levels[network->level_count++] = figures;
		first += figures.virtuals;
		has_uplinks |= figures.worst_virtual != NONE;
	}
	if (rate_cuts(levels))
		rate_hosts(arena, levels);
	/* Traffic then passes through other leaves, so the tree's cuts are not the narrowest. */
	if (!has_uplinks)
		network->oversubscription = network->exception_count = 0;
}

void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree,
		      const int *tier)
{
	struct levels levels = {summary, tree, tier};
	int count = tree->graph->virtuals.count;

	levels.shares = arena_alloc(&levels.scratch, count, sizeof *levels.shares);
	levels.across = arena_alloc(&levels.scratch, count, sizeof *levels.across);
	levels.last_cable = ints_filled(&levels.scratch, count, NONE);
	for (int n = 0; n < summary->network_count; n++) {
		levels.network = &summary->networks[n];
		summarise_network(arena, &levels);
	}
	arena_free(&levels.scratch);
}
