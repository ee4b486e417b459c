/*
 * Pods among blocks. The blocks are the leaves of a normalized tree, and the pods its upper groups.
 *
 * Slurm makes each larger block of 2, 4, 8... consecutive blocks, counted from the first; that
 * number is its span. So that none holds part of one pod and part of another, a pod starts at a
 * multiple of its own span, and pads, which are empty blocks, fill the gaps.
 */
#include <limits.h>

#include "slurm/block_sizes.h"
#include "slurm/write/writer.h"

/* Past this many slots for each block, the pads would hide the blocks. */
enum { SLOTS_FOR_A_BLOCK = 8 };

static int round_up(int value, int size)
{
	return (value + size - 1) / size * size;
}

/* The smallest power of two that is at least `blocks`, or `top`. */
static int span_for(int blocks, int top)
{
	int size = 1;

	while (size < blocks && size < top)
		size *= 2;
	return size;
}

/* The roots count as the children of one more group. */
static int pod_of(const struct topology *tree, int group)
{
	return tree->groups[group].parent == NONE ? tree->group_count : tree->groups[group].parent;
}

/* By group, and for that one more: its children, in the order of their first leaves. */
static struct lists children_in_order(struct arena *arena, const struct topology *tree)
{
	int count = tree->group_count, *order = ints_sequence(arena, count),
	    *pods = ints_filled(arena, count, 0);
	uint64_t *first = arena_alloc(arena, count + 1, sizeof *first);

	for (int g = 0; g < count; g++)
		first[g] = tree->groups[g].level == 0 ? (uint64_t)g : UINT64_MAX;
	for (int g = 0; g < count; g++)
		if (first[g] < first[pod_of(tree, g)])
			first[pod_of(tree, g)] = first[g];
	ints_sort_by_keys(order, count, first);
	for (int i = 0; i < count; i++)
		pods[i] = pod_of(tree, order[i]);
	return lists_group(arena, count + 1, pods, order, count);
}

/* By group, and for that one more: the blocks below it. */
static int *count_blocks(struct arena *arena, const struct topology *tree)
{
	int *blocks = ints_filled(arena, tree->group_count + 1, 0);

	for (int g = 0; g < tree->group_count; g++) {
		blocks[g] += tree->groups[g].level == 0;
		blocks[pod_of(tree, g)] += blocks[g];
	}
	return blocks;
}

/* By group: its first slot. After them comes the number of slots, or INT_MAX for too many. */
static int *find_starts(struct arena *arena, const struct topology *tree, int least, int top)
{
	const int *blocks = count_blocks(arena, tree);
	struct lists children = children_in_order(arena, tree);
	int count = tree->group_count, *length = ints_filled(arena, count + 1, 1),
	    *start = ints_filled(arena, count + 1, 0);

	for (int pod = topology_leaf_count(tree); pod <= count; pod++) {
		struct ints own = lists_get(&children, pod);
		int before = 1;

		length[pod] = 0;
		for (const int *g = own.at; g < own.at + own.count; g++) {
			bool is_packed = tree->groups[*g].is_region || blocks[pod] <= least;
			int size = is_packed ? 1 : span_for(length[*g], top);

			start[*g] = round_up(length[pod], max_int(before, size));
			length[pod] = start[*g] + length[*g];
			before = size;
			if (length[pod] > SLOTS_FOR_A_BLOCK * blocks[count]) {
				start[count] = INT_MAX;
				return start;
			}
		}
	}
	for (int g = count - 1; g >= 0; g--)
		start[g] += start[pod_of(tree, g)];
	start[count] = length[count];
	return start;
}

/* Ranks decide the order even where they go back and forth between pods. */
static bool breaks_ranks(const struct topology *tree, const int *start)
{
	for (int g = 1, leaves = topology_leaf_count(tree); g < leaves; g++)
		if (tree->groups[g].rank != NO_RANK && start[g] < start[g - 1])
			return true;
	return false;
}

struct ints pods_lay_out(struct arena *arena, const struct topology *tree, int least, int top)
{
	int leaves = topology_leaf_count(tree);
	const int *start = find_starts(arena, tree, least, top);
	int count = start[tree->group_count];

	if (count == INT_MAX || breaks_ranks(tree, start))
		return (struct ints){0};
	/* Slurm does not count the last of the largest blocks if that is incomplete. */
	if (count > top)
		count = round_up(count, top);

	struct ints slots = {arena_grow(arena, NULL, count, sizeof(int)), count};

	for (int s = 0; s < count; s++)
		slots.at[s] = NONE;
	for (int g = 0; g < leaves; g++)
		slots.at[start[g]] = g;
	return slots;
}

bool pods_have_span(const struct topology *tree, int span)
{
	struct arena scratch = {0};
	const int *blocks = count_blocks(&scratch, tree);
	int leaves = topology_leaf_count(tree), covered = 0;

	for (int g = leaves; g < tree->group_count; g++)
		if (blocks[g] == span && !tree->groups[g].is_region)
			covered += span;
	arena_free(&scratch);
	return covered == leaves && span < leaves;
}

int pods_largest_span(const struct topology *tree)
{
	struct arena scratch = {0};
	const int *blocks = count_blocks(&scratch, tree);
	int most = 1;

	for (int g = 0; g < tree->group_count; g++)
		most = max_int(most, blocks[g]);
	arena_free(&scratch);
	return most == topology_leaf_count(tree) ? 1 : span_for(most, SPAN_LIMIT);
}

/* By block: the block of `previous` that it is, or else that it took a node from; or NONE. */
static int *former_blocks(struct arena *arena, const struct topology *tree,
			  const struct topology *previous)
{
	const struct match *match = match_topologies(arena, previous, tree);
	int *former = match->new.partner;

	for (int n = 0; n < tree->node_count; n++)
		if (tree->nodes[n].leaf != NONE && former[tree->nodes[n].leaf] == NONE)
			former[tree->nodes[n].leaf] = match->was[n];
	return former;
}

void pods_recall(struct topology *tree, const struct topology *previous)
{
	struct ints sizes = previous->block_sizes;
	int leaves = topology_leaf_count(tree);

	if (sizes.count < 2 || sizes.at[0] < 1 || sizes.at[1] < sizes.at[0] ||
	    leaves == tree->group_count)
		return;

	struct arena scratch = {0};
	const int *former = former_blocks(&scratch, tree, previous);
	int span = sizes.at[1] / sizes.at[0];
	int *pods = ints_filled(&scratch, previous->group_count, NONE);

	for (int g = 0; g < leaves; g++)
		if (former[g] != NONE && tree->groups[g].parent != NONE)
			pods[former[g] / span] = tree->groups[g].parent;
	for (int g = 0; g < leaves; g++) {
		if (former[g] == NONE || tree->groups[g].parent != NONE)
			continue;
		if (pods[former[g] / span] == NONE)
			pods[former[g] / span] = topology_add_group(tree, "", NONE);
		tree->groups[g].parent = pods[former[g] / span];
	}
	topology_normalize(tree);
	arena_free(&scratch);
}

void pods_keep_order(struct topology *tree, const struct topology *previous)
{
	struct arena scratch = {0};
	const int *former = former_blocks(&scratch, tree, previous);
	int leaves = topology_leaf_count(tree), latest = NONE;
	int *order = ints_sequence(&scratch, tree->group_count);
	uint64_t *keys = arena_alloc(&scratch, leaves, sizeof *keys);

	for (int g = 0; g < leaves; g++) {
		if (former[g] != NONE)
			latest = former[g];
		keys[g] = (uint64_t)latest + 1;
	}
	ints_sort_by_keys(order, leaves, keys);
	topology_arrange(tree, (struct ints){order, tree->group_count});
	arena_free(&scratch);
}
