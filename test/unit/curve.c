/* The order found from cables, against orders that know the coordinates. */
#include "grids.h"

#include <math.h>

#include "distance/distance.h"
#include "order/private.h"

enum { MISSING_CABLES = 3 };

static int by_key(const void *keys, int a, int b)
{
	return ((const int *)keys)[a] - ((const int *)keys)[b];
}

/* The geometric mean of the hops within jobs of 4, 16 and 32 switches in order of `keys`. */
static double cost(const struct lists *neighbours, const int *keys)
{
	static const int jobs[] = {4, 16, 32};
	int count = neighbours->count, *order = ints_sequence(&arena, count);
	double sums[COUNT_OF(jobs)] = {0};

	ints_sort(order, count, by_key, keys);
	for (int a = 0; a < count; a++) {
		const int *hops = distances_from(&arena, neighbours, (struct ints){order + a, 1});

		for (int j = 0; j < COUNT_OF(jobs); j++)
			for (int start = max_int(0, a - jobs[j] + 1);
			     start <= min_int(a, count - jobs[j]); start++)
				for (int b = a + 1; b < start + jobs[j]; b++)
					sums[j] += hops[order[b]];
	}
	return cbrt(sums[0] * sums[1] * sums[2]);
}

/* That of Hilbert's curve or of a snake, whichever is less. */
static double cost_with_coordinates(const struct lists *neighbours, const struct point *points)
{
	int *hilbert = ints_filled(&arena, neighbours->count, 0);
	int *snake = ints_filled(&arena, neighbours->count, 0), bits = 0;

	for (int s = 0; s < neighbours->count; s++)
		for (int axis = 0; axis < points[s].axes; axis++)
			while (points[s].at[axis] >> bits)
				bits++;
	for (int s = 0; s < neighbours->count; s++) {
		hilbert[s] = (int)hilbert_number(points[s], bits);
		for (int axis = 0, sum = 0; axis < points[s].axes; sum += points[s].at[axis++])
			snake[s] = snake[s] << bits |
				   (int)(sum % 2 ? (1 << bits) - 1 - points[s].at[axis]
						 : points[s].at[axis]);
	}
	return fmin(cost(neighbours, hilbert), cost(neighbours, snake));
}

static void is_within_a_twentieth_of_knowing_the_coordinates(void **state)
{
	static const struct grid grids[] = {
		{TORUS, {4, 4, 8}}, {TORUS, {5, 5, 5}},	 {TORUS, {7, 9}},
		{TORUS, {16, 8}},   {TORUS, {8, 8, 8}},	 {TORUS, {2, 2, 2, 2, 2, 2, 2}},
		{MESH, {8, 8}},	    {MESH, {12, 10}},	 {MESH, {3, 5, 7}},
		{HYPERX, {5, 11}},  {HYPERX, {4, 4, 4}},
	};

	(void)state;
	for (int g = 0; g < COUNT_OF(grids); g++) {
		for (int missing = 0; missing <= MISSING_CABLES; missing += MISSING_CABLES) {
			int count;
			const struct point *points = scatter(&grids[g], &count);
			struct lists neighbours = wire(&grids[g], points, count, missing);
			double found = cost(&neighbours, curve_positions(&arena, &neighbours));

			assert_true(found <= 1.05 * cost_with_coordinates(&neighbours, points));
		}
	}
}

static void goes_along_a_ring_or_a_chain(void **state)
{
	static const struct grid grids[] = {
		{TORUS, {301}}, {MESH, {301}}, {MESH, {3}}, {TORUS, {6}}};

	(void)state;
	for (int g = 0; g < COUNT_OF(grids); g++) {
		int count;
		const struct point *points = scatter(&grids[g], &count);
		struct lists neighbours = wire(&grids[g], points, count, 0);
		int *order = ints_sequence(&arena, count);

		ints_sort(order, count, by_key, curve_positions(&arena, &neighbours));
		for (int i = 1; i < count; i++)
			assert_true(are_cabled(&grids[g], points[order[i - 1]], points[order[i]]));
	}
}

static void places_each_switch_once_and_each_island_in_one_run(void **state)
{
	(void)state;
	for (int round = 0; round < 60; round++) {
		int count = random_below(400), hubs = round % 2 ? count : 1 + count / 100;
		int *island = ints_sequence(&arena, count),
		    *order = ints_filled(&arena, count, NONE);
		struct entries cables = {0};

		for (int left = random_below(2 * count + 1); left > 0; left--) {
			int a = random_below(hubs), b = random_below(count);

			join(&cables, a, b);
			sets_join(island, a, b);
		}
		struct lists neighbours = entries_group(&arena, count, &cables);
		const int *position = curve_positions(&arena, &neighbours);

		for (int s = 0; s < count; s++) {
			assert_true(position[s] >= 0 && position[s] < count);
			assert_int_equal(order[position[s]], NONE);
			order[position[s]] = s;
		}
		for (int i = 1; i < count; i++)
			assert_true(sets_find(island, order[i - 1]) <= sets_find(island, order[i]));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(is_within_a_twentieth_of_knowing_the_coordinates,
					  free_arena),
		cmocka_unit_test_teardown(goes_along_a_ring_or_a_chain, free_arena),
		cmocka_unit_test_teardown(places_each_switch_once_and_each_island_in_one_run,
					  free_arena),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
