#include "unit.h"

#include "base/ints.h"
#include "order/private.h"

enum { MOST_WALKED_BITS = 16, SAMPLES = 200 };

static struct point point_numbered(int index, int axes, int bits)
{
	struct point point = {axes};

	for (int axis = 0; axis < axes; axis++)
		point.at[axis] = index >> (axis * bits) & ((1 << bits) - 1);
	return point;
}

static void walk_whole_grid(int axes, int bits)
{
	int count = 1 << (axes * bits), *visited = ints_filled(&arena, count, NONE);

	for (int index = 0; index < count; index++) {
		uint64_t number = hilbert_number(point_numbered(index, axes, bits), bits);

		assert_true(number < (uint64_t)count);
		assert_int_equal(visited[number], NONE);
		visited[number] = index;
	}
	for (int number = 1; number < count; number++) {
		struct point a = point_numbered(visited[number - 1], axes, bits);
		struct point b = point_numbered(visited[number], axes, bits);
		uint64_t step = 0;

		for (int axis = 0; axis < axes; axis++)
			step += a.at[axis] > b.at[axis] ? a.at[axis] - b.at[axis]
							: b.at[axis] - a.at[axis];
		assert_int_equal(step, 1);
	}
}

static void visits_every_point_once_in_unit_steps(void **state)
{
	(void)state;
	for (int axes = 1; axes <= HILBERT_AXIS_LIMIT; axes++)
		for (int bits = 0; axes * bits <= MOST_WALKED_BITS; bits++)
			walk_whole_grid(axes, bits);
}

/* How many of the points one step from `point` have this number. */
static int neighbours_numbered(struct point point, int bits, uint64_t number)
{
	uint64_t greatest = UINT64_MAX >> (64 - bits);
	int count = 0;

	for (int axis = 0; axis < point.axes; axis++) {
		struct point below = point, above = point;

		count += below.at[axis]-- > 0 && hilbert_number(below, bits) == number;
		count += above.at[axis]++ < greatest && hilbert_number(above, bits) == number;
	}
	return count;
}

static void takes_unit_steps_in_the_largest_grids(void **state)
{
	(void)state;
	for (int axes = 1; axes <= HILBERT_AXIS_LIMIT; axes++) {
		int bits = HILBERT_BIT_LIMIT / axes;

		for (int sample = 0; sample < SAMPLES; sample++) {
			struct point point = {axes};

			for (int bit = 0; bit < axes * bits; bit++)
				point.at[bit % axes] = point.at[bit % axes] << 1 | random_below(2);

			uint64_t number = hilbert_number(point, bits);

			assert_int_equal(neighbours_numbered(point, bits, number - 1), 1);
			assert_int_equal(neighbours_numbered(point, bits, number + 1), 1);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(visits_every_point_once_in_unit_steps),
		cmocka_unit_test(takes_unit_steps_in_the_largest_grids),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
