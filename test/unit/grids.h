/* Meshes, tori and HyperX whose coordinates are known. */
#ifndef TOPOPIPE_UNIT_GRIDS_H
#define TOPOPIPE_UNIT_GRIDS_H

#include "unit.h"

#include "base/ints.h"
#include "order/private.h"

enum wiring { MESH, TORUS, HYPERX };

struct grid {
	enum wiring wiring;
	int sizes[HILBERT_AXIS_LIMIT + 1]; /* ends with 0 */
};

/* The grid's points in random order: a switch's number tells nothing. */
static inline struct point *scatter(const struct grid *grid, int *count)
{
	*count = 1;
	for (const int *size = grid->sizes; *size; size++)
		*count *= *size;

	struct point *points = arena_alloc(&arena, *count, sizeof *points);

	for (int i = 0; i < *count; i++) {
		struct point point = {0};
		int place = random_below(i + 1);

		for (int rest = i; grid->sizes[point.axes]; rest /= grid->sizes[point.axes++])
			point.at[point.axes] = rest % grid->sizes[point.axes];
		points[i] = points[place];
		points[place] = point;
	}
	return points;
}

static inline bool are_cabled(const struct grid *grid, struct point a, struct point b)
{
	int steps = 0;

	for (int axis = 0; axis < a.axes; axis++) {
		int apart = max_int(a.at[axis], b.at[axis]) - min_int(a.at[axis], b.at[axis]);

		if (grid->wiring == TORUS)
			apart = min_int(apart, grid->sizes[axis] - apart);
		steps += grid->wiring == HYPERX ? apart > 0 : apart;
	}
	return steps == 1;
}

static inline void join(struct entries *cables, int a, int b)
{
	entries_add(&arena, cables, a, b);
	entries_add(&arena, cables, b, a);
}

static inline struct lists wire(const struct grid *grid, const struct point *points, int count,
				int missing)
{
	struct entries cables = {0};

	for (int a = 0; a < count; a++)
		for (int b = 0; b < a; b++)
			if (are_cabled(grid, points[a], points[b]) && missing-- <= 0)
				join(&cables, a, b);
	return entries_group(&arena, count, &cables);
}

#endif
