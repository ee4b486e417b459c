/* Arrays of integer ids, and the three things done with them: sorting, grouping and joining. */
#ifndef TOPOPIPE_INTS_H
#define TOPOPIPE_INTS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* The id of nothing. */
enum { NONE = -1 };

/* All zeros is empty. */
struct ints {
	int *at;
	int count;
};

/* Appends to an array that was empty or has only been appended to. */
void ints_add(struct arena *arena, struct ints *ints, int value);

/* `count` times `value`. */
int *ints_filled(struct arena *arena, int count, int value);

/* 0, 1, ... count - 1. */
int *ints_sequence(struct arena *arena, int count);

typedef int compare_ids(const void *context, int a, int b);

/* Sorts stably, in linear time where already sorted. A NULL `compare` sorts by value. */
void ints_sort(int *ids, int count, compare_ids *compare, const void *context);

/* Sorts stably by keys[id], in linear time. */
void ints_sort_by_keys(int *ids, int count, const uint64_t *keys);

/* Sorts by value and drops repeats. */
void ints_sort_unique(struct ints *ints);

/* Like strcmp, value by value. */
int ints_compare(struct ints a, struct ints b);

/* The position of `value` in an array sorted by value, or NONE. */
int ints_find(struct ints sorted, int value);

/* One list of values for each key from 0 to count - 1, all in one array. */
struct lists {
	int count;
	int *start; /* count + 1 positions in `values` */
	int *values;
};

/*
 * Puts values[i] on the list of keys[i], in order, leaving out those whose key is NONE.
 * NULL `values` stands for 0, 1, 2...
 */
struct lists lists_group(struct arena *arena, int key_count, const int *keys, const int *values,
			 int count);

/* Keys and values gathered one by one, where their number is not known. All zeros is empty. */
struct entries {
	struct ints keys, values;
};

void entries_add(struct arena *arena, struct entries *entries, int key, int value);

/* The same as lists_group(). */
struct lists entries_group(struct arena *arena, int key_count, const struct entries *entries);

/* Sorts each list by value and drops its repeats. */
void lists_sort_unique(struct lists *lists);

/* For each value below `value_count`, the keys whose lists hold it, ascending. */
struct lists lists_invert(struct arena *arena, const struct lists *lists, int value_count);

/* A view of one list. */
static inline struct ints lists_get(const struct lists *lists, int key)
{
	return (struct ints){lists->values + lists->start[key],
			     lists->start[key + 1] - lists->start[key]};
}

/* Disjoint sets over an array from ints_sequence(). A set is known by its least member. */
int sets_find(int *sets, int member);

/* Returns false where the two were one set already. */
bool sets_join(int *sets, int a, int b);

/*
 * Where each key lists its neighbours, numbers the connected parts in order of their first keys.
 * Fills in `part` by key, and returns how many there are.
 */
int lists_components(const struct lists *neighbours, int *part);

static inline int min_int(int a, int b)
{
	return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
	return a > b ? a : b;
}

#endif
