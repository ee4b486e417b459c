/* The keys of labels, and their values as columns. */
#include "kube/labels.h"

#define ZERO_UUID "00000000-0000-0000-0000-000000000000"

const struct key_set key_sets[] = {
	{"topopipe", "topopipe/tier-", "topopipe/nvlink"},
	{"topograph", "fabric.topograph.run/tier-", "accelerator.topograph.run/domain"},
	{0},
};

const char *tier_key(struct arena *arena, const struct key_set *keys, int tier)
{
	return arena_printf(arena, "%s%d", keys->tier_prefix, tier);
}

struct cluster *cluster_create(struct arena *arena, struct strings tier_keys)
{
	struct cluster *cluster = arena_alloc(arena, 1, sizeof *cluster);

	*cluster = (struct cluster){arena, tier_keys, .index.arena = arena,
				    .keys = names_of(arena, tier_keys)};
	names_add(&cluster->keys, CLIQUE_KEY);
	for (const struct key_set *keys = key_sets; keys->name; keys++) {
		names_add(&cluster->keys, keys->domain);
		for (int tier = 0; tier < TIER_LIMIT; tier++)
			names_add(&cluster->keys, tier_key(arena, keys, tier));
	}
	return cluster;
}

const char **column_create(const struct cluster *cluster)
{
	return arena_alloc(cluster->arena, cluster->count, sizeof(const char *));
}

const char **column_read(const struct cluster *cluster, const char *key)
{
	const char **column = column_create(cluster);

	for (int n = 0; n < cluster->count; n++)
		column[n] = tags_get(cluster->nodes[n].labels, key);
	return column;
}

int column_count(const struct cluster *cluster, const char **column)
{
	int count = 0;

	for (int n = 0; n < cluster->count; n++)
		count += column[n] != NULL;
	return count;
}

/* GPUs that have NVLink only within their host report a UUID of zero. */
const char **column_of_cliques(const struct cluster *cluster)
{
	const char **column = column_read(cluster, CLIQUE_KEY);

	for (int n = 0; n < cluster->count; n++)
		if (column[n] && strncmp(column[n], ZERO_UUID, strlen(ZERO_UUID)) == 0)
			column[n] = NULL;
	return column;
}

struct topology *column_to_leaves(const struct cluster *cluster, const char **column)
{
	struct topology *leaves = topology_create(cluster->arena);
	struct names values = {.arena = cluster->arena};

	for (int n = 0; n < cluster->count; n++) {
		int leaf = column[n] ? names_add(&values, column[n]) : NONE;

		if (leaf == leaves->group_count)
			topology_add_group(leaves, column[n], NONE);
		topology_add_node(leaves, (struct node){cluster->nodes[n].name, leaf, NO_RANK});
	}
	topology_normalize(leaves);
	return leaves;
}

const char **column_of_leaves(const struct cluster *cluster, const struct topology *leaves)
{
	const char **column = column_create(cluster);

	for (int n = 0; n < cluster->count; n++)
		if (leaves->nodes[n].leaf != NONE)
			column[n] = leaves->groups[leaves->nodes[n].leaf].name;
	return column;
}

struct labels labels_read(const struct cluster *cluster, const struct key_set *keys)
{
	struct labels labels = {cluster, .domains = column_read(cluster, keys->domain)};

	for (int tier = 0; tier < TIER_LIMIT; tier++) {
		labels.tiers[tier] = column_read(cluster, tier_key(cluster->arena, keys, tier));
		if (column_count(cluster, labels.tiers[tier]) > 0)
			labels.depth = tier + 1;
	}
	return labels;
}
