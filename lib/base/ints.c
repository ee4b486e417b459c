#include "base/ints.h"

#include <string.h>

void ints_add(struct arena *arena, struct ints *ints, int value)
{
	ints->at = arena_grow(arena, ints->at, (size_t)ints->count + 1, sizeof *ints->at);
	ints->at[ints->count++] = value;
}

int *ints_filled(struct arena *arena, int count, int value)
{
	int *ints = arena_alloc(arena, count, sizeof *ints);

	for (int i = 0; value != 0 && i < count; i++)
		ints[i] = value;
	return ints;
}

int *ints_sequence(struct arena *arena, int count)
{
	int *ints = arena_alloc(arena, count, sizeof *ints);

	for (int i = 0; i < count; i++)
		ints[i] = i;
	return ints;
}

struct order {
	compare_ids *compare;
	const void *context;
};

static bool after(const struct order *order, int a, int b)
{
	return order->compare ? order->compare(order->context, a, b) > 0 : a > b;
}

/* Merges the sorted runs before and after `middle`. */
static void merge(const struct order *order, int *ids, int middle, int count, int *spare)
{
	int left = 0, right = middle;

	if (!after(order, ids[middle - 1], ids[middle]))
		return;
	memcpy(spare, ids, middle * sizeof *ids);
	for (int to = 0; left < middle; to++) {
		bool from_right = right < count && after(order, spare[left], ids[right]);

		ids[to] = from_right ? ids[right++] : spare[left++];
	}
}

void ints_sort(int *ids, int count, compare_ids *compare, const void *context)
{
	const struct order order = {compare, context};
	int sorted = 1;

	while (sorted < count && !after(&order, ids[sorted - 1], ids[sorted]))
		sorted++;
	if (sorted >= count)
		return;

	struct arena scratch = {0};
	int few[256];
	int *spare = count <= COUNT_OF(few) ? few : arena_grow(&scratch, NULL, count, sizeof *ids);

	for (int run = 1; run < count; run *= 2)
		for (int start = 0; start + run < count; start += 2 * run)
			merge(&order, ids + start, run, min_int(2 * run, count - start), spare);
	arena_free(&scratch);
}

/* One pass of a radix sort. */
static void sort_by_byte(const int *from, int *to, int count, const uint64_t *keys, int shift)
{
	int next[UINT8_MAX + 2] = {0};

	for (int i = 0; i < count; i++)
		next[(uint8_t)(keys[from[i]] >> shift) + 1]++;
	for (int byte = 0; byte < UINT8_MAX; byte++)
		next[byte + 1] += next[byte];
	for (int i = 0; i < count; i++)
		to[next[(uint8_t)(keys[from[i]] >> shift)]++] = from[i];
}

void ints_sort_by_keys(int *ids, int count, const uint64_t *keys)
{
	struct arena scratch = {0};
	int *sorted = arena_grow(&scratch, NULL, count, sizeof *ids);
	uint64_t differing = 0;

	for (int i = 1; i < count; i++)
		differing |= keys[ids[i]] ^ keys[ids[0]];
	for (int shift = 0; shift < 64; shift += 8) {
		if ((uint8_t)(differing >> shift) == 0)
			continue;
		sort_by_byte(ids, sorted, count, keys, shift);
		memcpy(ids, sorted, count * sizeof *ids);
	}
	arena_free(&scratch);
}

void ints_sort_unique(struct ints *ints)
{
	int kept = 0;

	ints_sort(ints->at, ints->count, NULL, NULL);
	for (int i = 0; i < ints->count; i++)
		if (kept == 0 || ints->at[i] != ints->at[kept - 1])
			ints->at[kept++] = ints->at[i];
	ints->count = kept;
}

int ints_compare(struct ints a, struct ints b)
{
	for (int i = 0; i < a.count && i < b.count; i++)
		if (a.at[i] != b.at[i])
			return a.at[i] - b.at[i];
	return a.count - b.count;
}

int ints_find(struct ints sorted, int value)
{
	int low = 0, high = sorted.count;

	while (low < high) {
		int middle = low + (high - low) / 2;

		if (sorted.at[middle] < value)
			low = middle + 1;
		else
			high = middle;
	}
	return low < sorted.count && sorted.at[low] == value ? low : NONE;
}

struct lists lists_group(struct arena *arena, int key_count, const int *keys, const int *values,
			 int count)
{
	int *start = ints_filled(arena, key_count + 2, 0);

	/* Counted two places on, the starts end up right once filling has advanced them. */
	for (int i = 0; i < count; i++)
		if (keys[i] != NONE)
			start[keys[i] + 2]++;
	for (int key = 0; key < key_count; key++)
		start[key + 2] += start[key + 1];

	struct lists lists = {key_count, start, ints_filled(arena, start[key_count + 1], 0)};

	for (int i = 0; i < count; i++)
		if (keys[i] != NONE)
			lists.values[start[keys[i] + 1]++] = values ? values[i] : i;
	return lists;
}

void entries_add(struct arena *arena, struct entries *entries, int key, int value)
{
	ints_add(arena, &entries->keys, key);
	ints_add(arena, &entries->values, value);
}

struct lists entries_group(struct arena *arena, int key_count, const struct entries *entries)
{
	return lists_group(arena, key_count, entries->keys.at, entries->values.at,
			   entries->keys.count);
}

void lists_sort_unique(struct lists *lists)
{
	int kept = 0;

	for (int key = 0; key < lists->count; key++) {
		struct ints list = lists_get(lists, key);

		ints_sort_unique(&list);
		memmove(lists->values + kept, list.at, list.count * sizeof *list.at);
		lists->start[key] = kept;
		kept += list.count;
	}
	lists->start[lists->count] = kept;
}

struct lists lists_invert(struct arena *arena, const struct lists *lists, int value_count)
{
	struct arena scratch = {0};
	int total = lists->start[lists->count];
	int *keys = ints_filled(&scratch, total, 0);

	for (int key = 0; key < lists->count; key++)
		for (int i = lists->start[key]; i < lists->start[key + 1]; i++)
			keys[i] = key;

	struct lists inverse = lists_group(arena, value_count, lists->values, keys, total);

	arena_free(&scratch);
	return inverse;
}

int sets_find(int *sets, int member)
{
	while (sets[member] != member) {
		sets[member] = sets[sets[member]];
		member = sets[member];
	}
	return member;
}

bool sets_join(int *sets, int a, int b)
{
	a = sets_find(sets, a);
	b = sets_find(sets, b);
	sets[max_int(a, b)] = min_int(a, b);
	return a != b;
}

int lists_components(const struct lists *neighbours, int *part)
{
	int count = 0;

	for (int key = 0; key < neighbours->count; key++)
		part[key] = key;
	for (int key = 0; key < neighbours->count; key++)
		for (int i = neighbours->start[key]; i < neighbours->start[key + 1]; i++)
			sets_join(part, key, neighbours->values[i]);

	/* A set's members point to lesser ones, which have their numbers by then. */
	for (int key = 0; key < neighbours->count; key++)
		part[key] = part[key] == key ? count++ : part[part[key]];
	return count;
}
