/*
 * Without the cables of one axis, a grid falls into layers, one for each coordinate on that axis.
 * Missing cables may break a layer into parts, but these are equally far from the other layers.
 */
#include "fold/mesh_grid.h"

#include <stdint.h>

/* One axis. A part is known by its least switch. */
struct layers {
	struct arena *arena;
	int count;	    /* of switches */
	struct lists along; /* by switch: its neighbours on this axis */
	int *part_of;	    /* by switch, or NONE where no cable of it has an axis */
	struct lists parts; /* by part: its switches */
	int *at;	    /* by part: its coordinate, from any origin; NONE until known */
};

static struct layers find_layers(struct arena *arena, const struct cable_axes *found, int count,
				 int axis)
{
	struct layers layers = {arena, count, .part_of = ints_filled(arena, count, NONE),
				.at = ints_filled(arena, count, NONE)};
	int *sets = ints_sequence(arena, count);
	struct entries along = {0};

	for (const struct axis_cable *c = found->cables; c < found->cables + found->count; c++) {
		for (int k = 0; c->axis != NONE && k < 2; k++) {
			layers.part_of[c->ends[k]] = c->ends[k];
			if (c->axis == axis)
				entries_add(arena, &along, c->ends[k], c->ends[!k]);
			else
				sets_join(sets, c->ends[0], c->ends[1]);
		}
	}
	for (int s = 0; s < count; s++)
		if (layers.part_of[s] != NONE)
			layers.part_of[s] = sets_find(sets, s);
	layers.along = entries_group(arena, count, &along);
	layers.parts = lists_group(arena, count, layers.part_of, NULL, count);
	return layers;
}

/* The largest of the parts that these switches are in. */
static int largest_part(const struct layers *layers, struct ints switches)
{
	int largest = NONE;

	for (int i = 0; i < switches.count; i++) {
		int part = layers->part_of[switches.at[i]];

		if (part != NONE &&
		    (largest == NONE || lists_get(&layers->parts, part).count >
						lists_get(&layers->parts, largest).count))
			largest = part;
	}
	return largest;
}

/* The switches one cable along the axis from a part. */
static struct ints beside(const struct layers *layers, int part, struct ints into)
{
	struct ints switches = lists_get(&layers->parts, part);

	for (int i = 0; i < switches.count; i++) {
		struct ints near = lists_get(&layers->along, switches.at[i]);

		for (int k = 0; k < near.count; k++)
			ints_add(layers->arena, &into, near.at[k]);
	}
	return into;
}

/* Gives coordinates from `at` on, `step` apart, to the parts of `front` and to all beyond. */
static void walk(struct layers *layers, struct ints front, int at, int step)
{
	for (; front.count > 0; at += step) {
		struct ints next = {0};

		for (int i = 0; i < front.count; i++) {
			int part = layers->part_of[front.at[i]];

			if (layers->at[part] != NONE)
				continue;
			layers->at[part] = at;
			next = beside(layers, part, next);
		}
		front = next;
	}
}

/* Walks both ways from the largest part, which is most likely a whole layer. */
static enum axis_wiring walk_line_or_ring(struct layers *layers)
{
	struct arena *arena = layers->arena;
	int count = layers->count;
	int start = largest_part(layers, (struct ints){ints_sequence(arena, count), count});
	struct ints own = lists_get(&layers->parts, start), ahead = {0}, behind = {0};
	struct ints near = beside(layers, start, (struct ints){0});
	int next = largest_part(layers, near);
	bool *is_behind = arena_alloc(arena, count, sizeof *is_behind);

	for (int i = 0; i < own.count; i++) {
		struct ints pair = lists_get(&layers->along, own.at[i]);

		for (int k = 0; pair.count == 2 && k < 2; k++)
			is_behind[layers->part_of[pair.at[!k]]] |=
				layers->part_of[pair.at[k]] == next;
	}
	for (int i = 0; i < near.count; i++)
		ints_add(arena, is_behind[layers->part_of[near.at[i]]] ? &behind : &ahead,
			 near.at[i]);
	layers->at[start] = count;
	walk(layers, ahead, count + 1, 1);
	if (behind.count > 0 && layers->at[layers->part_of[behind.at[0]]] != NONE)
		return AXIS_RING;
	walk(layers, behind, count - 1, -1);
	return AXIS_LINE;
}

static bool is_all_to_all(const struct layers *layers)
{
	int votes = 0;

	for (int s = 0; s < layers->count; s++)
		if (layers->part_of[s] != NONE)
			votes += lists_get(&layers->along, s).count > 2 ? 1 : -1;
	return votes > 0;
}

/* Its coordinates are NONE for the switches that are in no part. */
static struct grid_axis measure_axis(struct arena *arena, struct layers *layers)
{
	struct grid_axis axis = {.at = ints_filled(arena, layers->count, NONE)};
	struct ints used = {0};

	axis.wiring = is_all_to_all(layers) ? AXIS_ALL_TO_ALL : walk_line_or_ring(layers);
	for (int s = 0; s < layers->count; s++) {
		int part = layers->part_of[s];

		if (part == NONE)
			continue;
		axis.at[s] = axis.wiring == AXIS_ALL_TO_ALL ? part : layers->at[part];
		ints_add(layers->arena, &used, axis.at[s]);
	}
	ints_sort_unique(&used);
	for (int s = 0; s < layers->count; s++)
		axis.at[s] = layers->part_of[s] == NONE ? NONE : ints_find(used, axis.at[s]);
	axis.size = used.count;
	if (axis.wiring == AXIS_RING && axis.size == 3)
		axis.wiring = AXIS_ALL_TO_ALL;
	return axis;
}

int mesh_grid_point(const struct mesh_grid *grid, int switch_number)
{
	int point = 0;

	for (int a = 0; a < grid->axis_count; a++)
		point = point * grid->axes[a].size + grid->axes[a].at[switch_number];
	return point;
}

static bool has_point(const struct mesh_grid *grid, int s)
{
	return grid->axes[0].at[s] != NONE;
}

/* Puts a switch on an empty point beside its neighbour's, or else on that one. */
static void place_beside(struct mesh_grid *grid, bool *taken, int s, int neighbour)
{
	for (int a = 0; a < grid->axis_count; a++)
		grid->axes[a].at[s] = grid->axes[a].at[neighbour];
	for (int a = 0; a < grid->axis_count; a++) {
		struct grid_axis *axis = &grid->axes[a];

		for (int step = -1; step <= 1; step += 2) {
			int at = axis->at[neighbour] + step;

			axis->at[s] = (at + axis->size) % axis->size;
			if ((axis->at[s] == at || axis->wiring != AXIS_LINE) &&
			    !taken[mesh_grid_point(grid, s)]) {
				taken[mesh_grid_point(grid, s)] = true;
				return;
			}
		}
		axis->at[s] = axis->at[neighbour];
	}
}

/* Three quarters. Other fabrics have squares too, but these account for far less of them. */
static bool is_nearly_all(int part, int whole)
{
	return 4 * (int64_t)part >= 3 * (int64_t)whole;
}

/* Places the switches that are on no square. Returns false where the grid is too poor a fit. */
static bool place_the_rest(struct arena *arena, struct mesh_grid *grid,
			   const struct lists *neighbours)
{
	bool *taken = arena_alloc(arena, grid->volume, sizeof *taken);
	struct ints queue = {0};
	int points = 0;

	for (int s = 0; s < neighbours->count; s++) {
		if (!has_point(grid, s))
			continue;
		points += !taken[mesh_grid_point(grid, s)];
		taken[mesh_grid_point(grid, s)] = true;
		ints_add(arena, &queue, s);
	}
	if (!is_nearly_all(points, queue.count) || !is_nearly_all(points, grid->volume))
		return false;
	for (int next = 0; next < queue.count; next++) {
		struct ints near = lists_get(neighbours, queue.at[next]);

		for (int i = 0; i < near.count; i++) {
			if (has_point(grid, near.at[i]))
				continue;
			place_beside(grid, taken, near.at[i], queue.at[next]);
			ints_add(arena, &queue, near.at[i]);
		}
	}
	return true;
}

/* Of an axis's turns and mirror images, takes the one that gives the first switches the least. */
static void orient(struct arena *arena, struct grid_axis *axis, int count)
{
	int size = axis->size, *at = axis->at, *mirrored = ints_filled(arena, count, 0);
	int origin = axis->wiring == AXIS_RING ? at[0] : 0;
	int *number = ints_filled(arena, size, NONE), numbered = 0;

	for (int s = 0; s < count; s++) {
		if (number[at[s]] == NONE)
			number[at[s]] = numbered++;
		if (axis->wiring == AXIS_ALL_TO_ALL) {
			mirrored[s] = at[s] = number[at[s]];
		} else {
			at[s] = (at[s] - origin + size) % size;
			mirrored[s] = (size - at[s] - (axis->wiring == AXIS_LINE)) % size;
		}
	}
	if (ints_compare((struct ints){mirrored, count}, (struct ints){at, count}) < 0)
		axis->at = mirrored;
}

static void sort_axes(struct mesh_grid *grid, int count)
{
	for (int a = 1; a < grid->axis_count; a++) {
		struct grid_axis axis = grid->axes[a], *place = &grid->axes[a];

		for (; place > grid->axes && ints_compare((struct ints){axis.at, count},
							  (struct ints){place[-1].at, count}) < 0;
		     place--)
			*place = place[-1];
		*place = axis;
	}
}

/* One missing cable cuts the squares of such a strip in two, so its coordinates would not last. */
static bool is_narrow(const struct mesh_grid *grid, const struct grid_axis *axis)
{
	return grid->axis_count == 2 && axis->wiring == AXIS_LINE && axis->size <= 3;
}

static bool measure_grid(struct arena *arena, struct arena *scratch, struct mesh_grid *grid,
			 const struct lists *neighbours)
{
	struct cable_axes found = find_cable_axes(scratch, neighbours);
	int with_axis = 0;

	for (int i = 0; i < found.count; i++)
		with_axis += found.cables[i].axis != NONE;
	if (found.axis_count < 2 || !is_nearly_all(with_axis, found.count))
		return false;
	*grid = (struct mesh_grid){found.axis_count, .volume = 1};
	for (int a = 0; a < grid->axis_count; a++) {
		struct layers layers = find_layers(scratch, &found, neighbours->count, a);

		grid->axes[a] = measure_axis(arena, &layers);
		if ((int64_t)grid->volume * grid->axes[a].size > 2 * (int64_t)neighbours->count ||
		    is_narrow(grid, &grid->axes[a]))
			return false;
		grid->volume *= grid->axes[a].size;
	}
	return place_the_rest(scratch, grid, neighbours);
}

const struct mesh_grid *mesh_grid_find(struct arena *arena, const struct lists *neighbours)
{
	struct arena scratch = {0};
	struct mesh_grid *grid = arena_alloc(arena, 1, sizeof *grid);
	bool found = measure_grid(arena, &scratch, grid, neighbours);

	arena_free(&scratch);
	if (!found)
		return NULL;
	for (int a = 0; a < grid->axis_count; a++)
		orient(arena, &grid->axes[a], neighbours->count);
	sort_axes(grid, neighbours->count);
	return grid;
}

struct lists cables_among(struct arena *arena, const struct cabling *cabling, struct ints switches)
{
	struct entries cables = {0};

	for (int i = 0; i < switches.count; i++) {
		struct ints near = lists_get(&cabling->neighbours, switches.at[i]);

		for (int k = 0; k < near.count; k++)
			entries_add(arena, &cables, i, ints_find(switches, near.at[k]));
	}
	return entries_group(arena, switches.count, &cables);
}
