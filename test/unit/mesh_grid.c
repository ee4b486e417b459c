/* Coordinates found from cables, against the true ones. */
#include "grids.h"

#include "fold/mesh_grid.h"

static const struct grid grids[] = {
	{TORUS, {4, 4, 8}}, {TORUS, {5, 5, 5}}, {TORUS, {6, 6, 4}},	  {TORUS, {7, 9}},
	{TORUS, {16, 8}},   {TORUS, {3, 3, 5}}, {TORUS, {2, 2, 2, 2, 2}}, {TORUS, {3, 12}},
	{TORUS, {4, 9}},    {MESH, {8, 8}},	{MESH, {4, 12}},	  {MESH, {3, 5, 7}},
	{HYPERX, {5, 11}},  {HYPERX, {6, 6}},	{HYPERX, {4, 4, 4}},
};

static struct lists whole(const struct grid *grid, const struct point **points)
{
	int count;

	*points = scatter(grid, &count);

	struct lists neighbours = wire(grid, *points, count, 0);

	lists_sort_unique(&neighbours);
	return neighbours;
}

static struct lists without_cable(const struct lists *neighbours, int a, int b)
{
	struct entries cables = {0};

	for (int s = 0; s < neighbours->count; s++)
		for (int i = neighbours->start[s]; i < neighbours->start[s + 1]; i++)
			if ((s != a && s != b) || s + neighbours->values[i] != a + b)
				entries_add(&arena, &cables, s, neighbours->values[i]);
	return entries_group(&arena, neighbours->count, &cables);
}

static int hops(const struct mesh_grid *found, int a, int b)
{
	int sum = 0;

	for (const struct grid_axis *axis = found->axes; axis < found->axes + found->axis_count;
	     axis++) {
		int apart = max_int(axis->at[a], axis->at[b]) - min_int(axis->at[a], axis->at[b]);

		if (axis->wiring == AXIS_RING)
			apart = min_int(apart, axis->size - apart);
		sum += axis->wiring == AXIS_ALL_TO_ALL ? apart > 0 : apart;
	}
	return sum;
}

static bool same_points(const struct mesh_grid *a, const struct mesh_grid *b, int count)
{
	for (int s = 0; b && s < count; s++)
		if (mesh_grid_point(a, s) != mesh_grid_point(b, s))
			return false;
	return b;
}

static void neighbours_in_the_grid_are_those_that_are_cabled(void **state)
{
	(void)state;
	for (int g = 0; g < COUNT_OF(grids); g++) {
		const struct point *points;
		struct lists neighbours = whole(&grids[g], &points);
		const struct mesh_grid *found = mesh_grid_find(&arena, &neighbours);

		assert_non_null(found);
		assert_int_equal(found->volume, neighbours.count);
		for (int a = 0; a < neighbours.count; a++)
			for (int b = 0; b < a; b++)
				assert_int_equal(hops(found, a, b) == 1,
						 are_cabled(&grids[g], points[a], points[b]));
	}
}

static void no_one_dead_cable_moves_a_switch(void **state)
{
	(void)state;
	for (int g = 0; g < COUNT_OF(grids); g++) {
		const struct point *points;
		struct lists neighbours = whole(&grids[g], &points);
		const struct mesh_grid *found = mesh_grid_find(&arena, &neighbours);

		for (int s = 0; s < neighbours.count; s++) {
			struct ints near = lists_get(&neighbours, s);

			for (int i = 0; i < near.count && near.at[i] < s; i++) {
				struct lists left = without_cable(&neighbours, s, near.at[i]);

				assert_true(same_points(found, mesh_grid_find(&arena, &left),
							left.count));
			}
		}
		arena_free(&arena);
	}
}

static void a_ring_or_a_strip_is_no_grid(void **state)
{
	static const struct grid narrow[] = {
		{TORUS, {31}}, {TORUS, {2, 12}}, {MESH, {3, 12}}, {HYPERX, {9}}};

	(void)state;
	for (int g = 0; g < COUNT_OF(narrow); g++) {
		const struct point *points;
		struct lists neighbours = whole(&narrow[g], &points);

		assert_null(mesh_grid_find(&arena, &neighbours));
	}
}

/* Under the sanitizers, this also shows that no cabling leads the search astray. */
static void any_cabling_gives_no_grid_or_a_point_for_each_switch(void **state)
{
	int grids_found = 0;

	(void)state;
	for (int round = 0; round < 600; round++) {
		const struct point *points;
		struct lists neighbours = whole(&grids[round % COUNT_OF(grids)], &points);
		int count = neighbours.count, *sets = ints_sequence(&arena, count);
		struct entries cables = {0};

		for (int s = 0; s < count; s++) {
			for (int i = neighbours.start[s]; i < neighbours.start[s + 1]; i++) {
				int other = random_below(1000) < round / 4 ? random_below(count)
									   : neighbours.values[i];

				if (other < s) {
					join(&cables, s, other);
					sets_join(sets, s, other);
				}
			}
		}
		for (int s = 1; s < count; s++)
			if (sets_join(sets, 0, s))
				join(&cables, 0, s);
		neighbours = entries_group(&arena, count, &cables);
		lists_sort_unique(&neighbours);

		const struct mesh_grid *found = mesh_grid_find(&arena, &neighbours);

		grids_found += found != NULL;
		for (int a = 0; found && a < found->axis_count; a++)
			for (int s = 0; s < count; s++)
				assert_in_range(found->axes[a].at[s], 0, found->axes[a].size - 1);
		arena_free(&arena);
	}
	assert_in_range(grids_found, 100, 500);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(neighbours_in_the_grid_are_those_that_are_cabled,
					  free_arena),
		cmocka_unit_test_teardown(no_one_dead_cable_moves_a_switch, free_arena),
		cmocka_unit_test_teardown(a_ring_or_a_strip_is_no_grid, free_arena),
		cmocka_unit_test_teardown(any_cabling_gives_no_grid_or_a_point_for_each_switch,
					  free_arena),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
