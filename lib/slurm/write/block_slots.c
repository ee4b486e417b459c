#include "slurm/write/block_slots.h"

#include <limits.h>

#include "slurm/write/block_sizes.h"

static int round_up(int value, int size)
{
	return (value + size - 1) / size * size;
}

/* The smallest aggregate that holds so many blocks, or `top`. */
static int aggregate_for(int blocks, int top)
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

/* By group: its first slot. After them comes the number of slots, or INT_MAX past `most`. */
static int *find_starts(struct arena *arena, const struct topology *tree, int top, int most)
{
	struct lists children = children_in_order(arena, tree);
	int count = tree->group_count, *length = ints_filled(arena, count + 1, 1),
	    *start = ints_filled(arena, count + 1, 0);

	for (int pod = topology_leaf_count(tree); pod <= count; pod++) {
		struct ints own = lists_get(&children, pod);
		int before = 1;

		length[pod] = 0;
		for (const int *g = own.at; g < own.at + own.count; g++) {
			int size = tree->groups[*g].is_region ? 1 : aggregate_for(length[*g], top);

			start[*g] = round_up(length[pod], max_int(before, size));
			length[pod] = start[*g] + length[*g];
			before = size;
			if (length[pod] > most) {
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

struct ints slots_fresh(struct arena *arena, const struct topology *tree, int top)
{
	int leaves = topology_leaf_count(tree);
	const int *start = find_starts(arena, tree, top, INT_MAX / 2);
	bool has_pods = start[tree->group_count] != INT_MAX && !breaks_ranks(tree, start);
	int count = has_pods ? start[tree->group_count] : leaves;
	struct ints slots = {arena_grow(arena, NULL, count, sizeof(int)), count};

	for (int s = 0; s < count; s++)
		slots.at[s] = NONE;
	for (int g = 0; g < leaves; g++)
		slots.at[has_pods ? start[g] : g] = g;
	return slots;
}

int slots_largest_top(const struct topology *tree, int most)
{
	struct arena scratch = {0};
	int top = aggregate_for(topology_leaf_count(tree) + 1, 2 * AGGREGATE_LIMIT) / 2;

	if (!breaks_ranks(tree, find_starts(&scratch, tree, 1, most)))
		while (top > 1 && find_starts(&scratch, tree, top, most)[tree->group_count] > most)
			top /= 2;
	arena_free(&scratch);
	return top;
}

void slots_pad(struct arena *arena, struct ints *slots, int size)
{
	while (slots->count % size != 0)
		ints_add(arena, slots, NONE);
}

/* By pod: its pads, which are those whose smallest aggregate with any block has only that pod's. */
static struct lists pads_by_pod(struct arena *arena, struct ints slots, const struct topology *tree,
				int top)
{
	int several = tree->group_count + 1;
	int *owner = ints_filled(arena, slots.count, NONE),
	    *pods = ints_filled(arena, slots.count, NONE);

	for (int s = 0; s < slots.count; s++)
		if (slots.at[s] != NONE) {
			pods[s] = pod_of(tree, slots.at[s]);
			owner[s] = several;
		}
	for (int size = 2; size <= top; size *= 2) {
		for (int s = 0; s + size <= slots.count; s += size) {
			int other = pods[s + size / 2];

			if (other != NONE && other != pods[s])
				pods[s] = pods[s] == NONE ? other : several;
		}
		for (int s = 0; s < slots.count; s++)
			if (owner[s] == NONE)
				owner[s] = pods[s - s % size];
	}
	return lists_group(arena, several + 1, owner, NULL, slots.count);
}

static bool is_below(const struct topology *tree, int group, int above)
{
	while (group != NONE && group != above)
		group = tree->groups[group].parent;
	return group != NONE;
}

bool slots_mix_pods(struct ints slots, const struct topology *tree, int top)
{
	struct arena scratch = {0};
	int *first = ints_filled(&scratch, tree->group_count, NONE),
	    *last = ints_filled(&scratch, tree->group_count, NONE);
	bool mixes = false;

	for (int s = 0; s < slots.count; s++)
		for (int g = slots.at[s]; g != NONE; g = tree->groups[g].parent) {
			first[g] = first[g] == NONE ? s : first[g];
			last[g] = s;
		}
	for (int s = 0, before = NONE; s < slots.count && !mixes; s++) {
		if (slots.at[s] == NONE)
			continue;

		int pair[] = {before == NONE ? slots.at[s] : slots.at[before], slots.at[s]};
		int size = aggregate_for((s ^ max_int(before, 0)) + 1,
					 2 * top); /* the least with both */

		for (int k = 0; k < 2 && size <= top; k++)
			for (int g = pair[k]; g != NONE && !is_below(tree, pair[!k], g);
			     g = tree->groups[g].parent)
				mixes |= !tree->groups[g].is_region &&
					 first[g] / size != last[g] / size;
		before = s;
	}
	arena_free(&scratch);
	return mixes;
}

static int most_leaves_in_a_pod(struct arena *arena, const struct topology *tree)
{
	int *leaves = ints_filled(arena, tree->group_count + 1, 0), most = 1;

	for (int g = topology_leaf_count(tree) - 1; g >= 0; g--)
		most = max_int(most, ++leaves[pod_of(tree, g)]);
	return most;
}

void slots_add_new(struct arena *arena, struct ints *slots, const struct topology *tree, int top)
{
	struct ints fresh = slots_fresh(arena, tree, 1);
	bool *has_slot = arena_alloc(arena, fresh.count, sizeof *has_slot);
	int *used = ints_filled(arena, tree->group_count + 1, 0), latest = NONE;
	int pod_size = aggregate_for(most_leaves_in_a_pod(arena, tree), top);

	slots_pad(arena, slots, top);
	for (int s = 0; s < slots->count; s++)
		if (slots->at[s] != NONE)
			has_slot[slots->at[s]] = true;

	struct lists pads = pads_by_pod(arena, *slots, tree, top);

	for (const int *g = fresh.at; g < fresh.at + fresh.count; g++) {
		int pod = pod_of(tree, *g);

		if (has_slot[*g])
			continue;
		if (used[pod] < lists_get(&pads, pod).count) {
			slots->at[lists_get(&pads, pod).at[used[pod]++]] = *g;
			continue;
		}
		if (pod != latest)
			slots_pad(arena, slots, pod_size);
		ints_add(arena, slots, *g);
		latest = pod;
	}
}
