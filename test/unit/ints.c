/* Sorting ids, by comparison and by key. */
#include "base/ints.h"
#include "unit.h"

static int by_key(const void *keys, int a, int b)
{
	const uint64_t *at = keys;

	return (at[a] > at[b]) - (at[a] < at[b]);
}

/* The masks give keys with many repeats, and keys that differ only in some bytes. */
static void both_sorts_are_stable_and_agree(void **state)
{
	static const uint64_t masks[] = {0, 3, 0xff00000000000100, UINT64_MAX};

	(void)state;
	for (int round = 0; round < 200; round++) {
		int count = round * 3;
		uint64_t *keys = arena_alloc(&arena, count, sizeof *keys);
		int *compared = ints_sequence(&arena, count), *keyed = ints_sequence(&arena, count);

		for (int i = 0; i < count; i++) {
			for (int byte = 0; byte < 8; byte++)
				keys[i] = keys[i] << 8 | (uint64_t)random_below(256);
			keys[i] &= masks[round % COUNT_OF(masks)];
		}
		ints_sort(compared, count, by_key, keys);
		ints_sort_by_keys(keyed, count, keys);
		for (int i = 0; i < count; i++)
			assert_int_equal(compared[i], keyed[i]);
		for (int i = 1; i < count; i++) {
			int order = by_key(keys, keyed[i - 1], keyed[i]);

			assert_true(order < 0 || (order == 0 && keyed[i - 1] < keyed[i]));
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(both_sorts_are_stable_and_agree)};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
