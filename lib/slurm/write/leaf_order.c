/*
 * The order of a tree's lines.
 *
 * To add a leaf to a job, Slurm goes through the leaves in the file's order, and prefers a closer
 * one only where that fits the rest of the job. With the smallest leaves first it does so most
 * often.
 */
#include "slurm/write/writer.h"

#include "groups/match.h"

static int size_of(const struct topology *tree, int group)
{
	return lists_get(&tree->members, group).count;
}

static int compare_sizes(const void *tree, int a, int b)
{
	return size_of(tree, a) - size_of(tree, b);
}

static int *fresh_order(struct arena *arena, const struct topology *tree, enum leaf_order order)
{
	int *groups = ints_sequence(arena, tree->group_count);

	if (order != ORDER_TREE)
		ints_sort(groups, topology_leaf_count(tree), compare_sizes, tree);
	return groups;
}

/* How often a group comes right after the same one as in the previous file. */
static int agreement(const int *order, int count, const int *was)
{
	int pairs = 0, latest = NONE;

	for (int i = 0; i < count; i++)
		if (was[order[i]] != NONE) {
			pairs += was[order[i]] == latest + 1;
			latest = was[order[i]];
		}
	return pairs;
}

static int *kept_order(struct arena *arena, const struct topology *tree,
		       const struct topology *previous)
{
	const int *was = match_topologies(arena, previous, tree)->new.partner;
	int count = tree->group_count, latest = NONE;
	int *by_size = fresh_order(arena, tree, ORDER_SIZE),
	    *by_tree = fresh_order(arena, tree, ORDER_TREE);
	int *order =
		agreement(by_tree, count, was) > agreement(by_size, count, was) ? by_tree : by_size;
	uint64_t *keys = arena_alloc(arena, count, sizeof *keys);

	for (int i = 0; i < count; i++) {
		int g = order[i];

		if (was[g] != NONE)
			latest = was[g];
		keys[g] = (uint64_t)tree->groups[g].level << 32 | (uint32_t)(latest + 1);
	}
	ints_sort_by_keys(order, count, keys);
	return order;
}

void order_leaves(struct topology *tree, enum leaf_order order, const struct topology *previous)
{
	struct arena scratch = {0};

	if (tree->groups[0].rank != NO_RANK)
		return;
	topology_arrange(tree, (struct ints){previous && previous->kind == TOPOLOGY_TREE &&
							     order == ORDER_DEFAULT
						     ? kept_order(&scratch, tree, previous)
						     : fresh_order(&scratch, tree, order),
					     tree->group_count});
	arena_free(&scratch);
}
