/* The levels of a Topology object. */
#include "kube/labels.h"

/* Whether the nodes with tiers that share a value of `inner` all share one of `outer`. */
static bool lies_within(const struct labels *labels, const char **inner, const char **outer)
{
	struct arena scratch = {0};
	struct names values = {.arena = &scratch};
	const char **outer_of = arena_alloc(&scratch, labels->cluster->count, sizeof *outer_of);
	bool within = true;

	for (int n = 0; n < labels->cluster->count && within; n++) {
		if (!labels->tiers[0][n])
			continue;
		within = inner[n] && outer[n];
		if (within) {
			const char **known = &outer_of[names_add(&values, inner[n])];

			within = !*known || strcmp(*known, outer[n]) == 0;
			*known = outer[n];
		}
	}
	arena_free(&scratch);
	return within;
}

/*
 * How many tiers are below the domains; NONE where they do not nest. Neither do they where a node
 * has tiers and no domain, since Kueue would leave it out.
 */
static int tiers_below_domains(const struct labels *labels)
{
	int below = 0;

	while (below < labels->depth && !lies_within(labels, labels->domains, labels->tiers[below]))
		below++;
	return below == 0 || lies_within(labels, labels->tiers[below - 1], labels->domains) ? below
											    : NONE;
}

struct strings topology_levels(const struct labels *labels, const struct key_set *keys)
{
	struct arena *arena = labels->cluster->arena;
	int below = labels->depth > 0 ? tiers_below_domains(labels) : NONE;
	struct strings levels = {0};

	for (int tier = labels->depth; tier >= 0; tier--) {
		if (tier < labels->depth)
			strings_add(arena, &levels, tier_key(arena, keys, tier));
		if (tier == below)
			strings_add(arena, &levels, keys->domain);
	}
	return levels;
}
