/* From the tiers of nodes to a tree, also where some are missing or disagree. */
#include "kube/labels.h"

/* A value that several groups of one tier have. */
enum { SEVERAL = -2 };

struct label_tree {
	struct arena *scratch;
	const struct labels *labels;
	bool unique;
	struct topology *tree;
	struct text key;
	struct names places; /* by group: "TIER PARENT VALUE", as it first came */
	struct names values; /* "TIER VALUE" */
	struct ints group_of_value;
	struct strings value_of_group;
};

static const char *key_of(struct label_tree *building, int tier, int parent, const char *value)
{
	building->key.length = 0;
	text_printf(&building->key, "%d %d %s", tier, parent, value);
	return text_string(&building->key);
}

/* The only group of a tier with this value; else NONE or SEVERAL. */
static int group_with(struct label_tree *building, int tier, const char *value)
{
	int id = names_find(&building->values, key_of(building, tier, NONE, value));

	return id == NONE ? NONE : building->group_of_value.at[id];
}

static int add_group(struct label_tree *building, int tier, int parent, const char *value)
{
	int group = topology_add_group(building->tree, building->unique ? value_name(value) : value,
				       parent);
	int id = names_add(&building->values, key_of(building, tier, NONE, value));

	building->tree->groups[group].position = tier;
	names_add(&building->places, key_of(building, tier, parent, value));
	strings_add(building->scratch, &building->value_of_group, value);
	if (id == building->group_of_value.count)
		ints_add(building->scratch, &building->group_of_value, group);
	else
		building->group_of_value.at[id] = SEVERAL;
	return group;
}

/* NONE is above all. */
static bool is_at_or_above(const struct topology *tree, int upper, int group)
{
	while (group != upper && group != NONE)
		group = tree->groups[group].parent;
	return group == upper;
}

/* The group for a value, where `above` is the nearest one above it that this node knows. */
static int find_group(struct label_tree *building, int tier, int above, const char *value,
		      bool *disagrees)
{
	struct topology *tree = building->tree;
	int group = names_find(&building->places, key_of(building, tier, above, value));

	if (group != NONE)
		return group;
	group = group_with(building, tier, value);
	if (group < 0)
		return add_group(building, tier, above, value);
	if (is_at_or_above(tree, above, group))
		return group;
	if (is_at_or_above(tree, tree->groups[group].parent, above)) {
		tree->groups[group].parent = above;
		return group;
	}
	*disagrees |= building->unique;
	return building->unique ? group : add_group(building, tier, above, value);
}

/* Nodes whose leaf is not known share one under the lowest group that is. */
static int find_leaf(struct label_tree *building, int node, bool *disagrees)
{
	int group = NONE;

	for (int tier = building->labels->depth - 1; tier >= 0; tier--) {
		const char *value = building->labels->tiers[tier][node];

		if (!value && tier == 0 && group != NONE)
			value = arena_printf(building->tree->arena, "%s-hosts",
					     building->value_of_group.at[group]);
		if (value)
			group = find_group(building, tier, group, value, disagrees);
	}
	return group;
}

static int tiers_of(const struct labels *labels, int node)
{
	int count = 0;

	for (int tier = 0; tier < labels->depth; tier++)
		count += labels->tiers[tier][node] != NULL;
	return count;
}

/* The nodes with most tiers come first, and of those, the ones that most others agree with. */
static int *by_trust(struct label_tree *building)
{
	const struct labels *labels = building->labels;
	int count = labels->cluster->count, *order = ints_sequence(building->scratch, count);
	int *row_of = ints_filled(building->scratch, count, 0);
	int *alike = ints_filled(building->scratch, count, 0);
	uint64_t *keys = arena_alloc(building->scratch, count, sizeof *keys);
	struct names rows = {.arena = building->scratch};

	for (int n = 0; n < count; n++) {
		building->key.length = 0;
		for (int tier = 0; tier < labels->depth; tier++)
			text_printf(&building->key, "%s\n",
				    labels->tiers[tier][n] ? labels->tiers[tier][n] : "");
		row_of[n] = names_add(&rows, text_string(&building->key));
		alike[row_of[n]]++;
	}
	for (int n = 0; n < count; n++)
		keys[n] = (uint64_t)(labels->depth - tiers_of(labels, n)) << 32 |
			  (uint32_t)(count - alike[row_of[n]]);
	ints_sort_by_keys(order, count, keys);
	return order;
}

/* topograph does not repeat a switch, so on a ragged tree one root is in several tiers. */
static void join_namesakes(struct label_tree *building)
{
	for (int g = 0; g < building->value_of_group.count; g++) {
		struct group *group = &building->tree->groups[g];

		for (int tier = group->position + 1;
		     tier < building->labels->depth && group->parent == NONE; tier++) {
			group->parent = group_with(building, tier, building->value_of_group.at[g]);
			group->skipped = group->parent != NONE;
		}
	}
}

struct topology *labels_tree(const struct labels *labels, bool unique, struct report *report)
{
	const struct cluster *cluster = labels->cluster;
	struct arena scratch = {0};
	struct topology *tree = topology_create(cluster->arena);
	struct label_tree building = {
		&scratch,	    labels, unique, tree, {.arena = &scratch}, {.arena = &scratch},
		{.arena = &scratch}};
	const int *order = by_trust(&building);

	for (int n = 0; n < cluster->count; n++)
		topology_add_node(tree, (struct node){cluster->nodes[n].name, NONE, NO_RANK});
	for (int i = 0; i < cluster->count; i++) {
		struct node *node = &tree->nodes[order[i]];
		bool disagrees = false;

		node->leaf = find_leaf(&building, order[i], &disagrees);
		if (disagrees)
			report_warn_host(report,
					 "nodes whose upper tiers differ from their neighbours'",
					 "the lower tier counts", node->name);
		if (node->leaf != NONE && tiers_of(labels, order[i]) < labels->depth)
			report_warn_host(report, "nodes that lack some tiers",
					 "they are placed as far as is known", node->name);
	}
	if (unique)
		join_namesakes(&building);
	topology_normalize(tree);
	arena_free(&scratch);
	return tree;
}
