#include "stat/summary_levels.h"

/* What one network has below and around a virtual switch. */
struct share {
	const struct network *network; /* the figures are stale where this is another */
	int hosts;
	double down, up;
};

struct levels {
	const struct tree *tree;
	struct arena scratch;
	struct share *shares; /* by virtual switch */
	struct ints virtuals; /* those above the current network's hosts, by level */
};

static int by_level(const void *tree, int a, int b)
{
	const int *level = ((const struct tree *)tree)->level;

	return level[a] != level[b] ? level[a] - level[b] : a - b;
}

static void count_hosts(struct levels *levels, const struct network *network)
{
	const struct tree *tree = levels->tree;
	struct share *shares = levels->shares;

	levels->virtuals.count = 0;
	for (int i = 0; i < network->hosts.count; i++) {
		int leaf = tree->leaf_of[network->hosts.at[i]];

		for (int v = leaf; v != NONE && shares[v].network != network; v = tree->parent[v]) {
			shares[v] = (struct share){.network = network};
			ints_add(&levels->scratch, &levels->virtuals, v);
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

/* A cable within a level, or to a switch that the tree leaves out, goes neither down nor up. */
static void count_bandwidth(struct levels *levels, const struct network *network)
{
	const struct tree *tree = levels->tree;
	const struct graph *graph = tree->graph;
	bool rates_known = true;

	for (int i = 0; i < network->rate_count; i++)
		rates_known &= tags_real(network->rates[i].tags, "gbps") > 0;
	for (int i = 0; i < network->by_switch.count; i++) {
		int crossing = network->by_switch.at[i];
		int far = crossing_finish(graph, crossing).node;
		int own = tree->owner_of[crossing_start(graph, crossing).node];
		int other = tree->owner_of[far];
		double weight =
			rates_known ? tags_real(graph->links.at[crossing / 2].tags, "gbps") : 1;

		if (own == NONE)
			continue;
		if (graph->nodes.at[far].kind != KIND_SWITCH ||
		    (other != NONE && tree->level[other] < tree->level[own]))
			levels->shares[own].down += weight;
		else if (other != NONE && tree->level[other] > tree->level[own])
			levels->shares[own].up += weight;
	}
}

/* The figures of the level that starts at position `first` of the virtual switches. */
static struct level_figures sum_level(const struct levels *levels, int first)
{
	const int *at = levels->virtuals.at, *level = levels->tree->level;
	struct level_figures figures = {.level = level[at[first]],
					.least_hosts = levels->shares[at[first]].hosts,
					.worst_virtual = NONE};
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

void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree)
{
	struct levels levels = {.tree = tree};

	levels.shares =
		arena_alloc(&levels.scratch, tree->graph->virtuals.count, sizeof *levels.shares);
	for (int n = 0; n < summary->network_count; n++) {
		struct network *network = &summary->networks[n];

		count_hosts(&levels, network);
		count_bandwidth(&levels, network);
		for (int first = 0; first < levels.virtuals.count;) {
			struct level_figures figures = sum_level(&levels, first);

			network->levels = arena_grow(arena, network->levels,
						     network->level_count + 1, sizeof figures);
			network->levels[network->level_count++] = figures;
			first += figures.virtuals;
		}
	}
	arena_free(&levels.scratch);
}
