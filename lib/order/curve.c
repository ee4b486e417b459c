/*
 * A space-filling order of switches, found from their cables alone.
 *
 * As Hilbert's curve does, it halves the fabric, goes through the half that it is in, then through
 * the other. No shape is recognised and no coordinates are recovered, so odd sizes, open edges and
 * missing cables need no special case. Time is close to linear.
 *
 * The halving rests on one fact. In a mesh, torus, hypercube or HyperX, the switches that are
 * nearer to one end of a cable than to the other are one side of a flat cut across that cable's
 * axis. A path from one corner to the opposite one crosses every such cut, so its cables are all to
 * try.
 */
#include "order/private.h"

#include <math.h>
#include <string.h>

#include "distance/distance.h"

enum {
	CUT_LIMIT = 128,  /* cuts tried in a cell: all those of a 64 by 64 mesh */
	LEAST_SHARE = 64, /* a side has one switch in so many: a row of the widest HyperX */
};

/* Small enough that pull only decides between cuts that are otherwise equal. */
static const double PULL_WEIGHT = 0.01;

struct curve {
	const struct lists *neighbours;
	int *order;    /* final before the cell in hand */
	int *position; /* by switch */
};

/* A run of the order. Its switches are numbered from 0. */
struct cell {
	int count;
	struct lists neighbours; /* within the cell */
	int entrance;		 /* the switch cabled to the latest one before the cell */
	double *pull; /* by switch: how its cables out of the cell draw it to the front */
};

static struct cell cell_at(struct arena *arena, const struct curve *curve, int start, int count)
{
	struct cell cell = {.count = count, .pull = arena_alloc(arena, count, sizeof *cell.pull)};
	struct entries cables = {0};
	int latest = NONE;

	for (int i = 0; i < count; i++) {
		struct ints neighbours = lists_get(curve->neighbours, curve->order[start + i]);

		for (int k = 0; k < neighbours.count; k++) {
			int position = curve->position[neighbours.at[k]];

			if (position >= start + count) {
				cell.pull[i] -= 1.0 / (position - start);
			} else if (position >= start) {
				entries_add(arena, &cables, i, position - start);
			} else {
				cell.pull[i] += 1.0 / (start - position);
				cell.entrance = position > latest ? i : cell.entrance;
				latest = max_int(latest, position);
			}
		}
	}
	cell.neighbours = entries_group(arena, count, &cables);
	return cell;
}

/* Numbers the cell's connected parts, that of the entrance first. Returns how many there are. */
static int find_islands(const struct cell *cell, int *part)
{
	int count = lists_components(&cell->neighbours, part), first = part[cell->entrance];

	for (int i = 0; i < cell->count; i++)
		part[i] = part[i] == first ? 0 : part[i] + (part[i] < first);
	return count;
}

/* A shortest path from the entrance of a connected cell to the switch farthest from it. */
static struct ints path_across(struct arena *arena, const struct cell *cell)
{
	int entrance = cell->entrance, at = entrance;
	const int *hops = distances_from(arena, &cell->neighbours, (struct ints){&entrance, 1});

	for (int i = 0; i < cell->count; i++)
		if (hops[i] > hops[at])
			at = i;

	struct ints path = {ints_filled(arena, hops[at] + 1, entrance), hops[at] + 1};

	while (at != entrance) {
		const int *back = lists_get(&cell->neighbours, at).at;

		while (hops[*back] >= hops[at])
			back++;
		path.at[hops[at]] = at;
		at = *back;
	}
	return path;
}

/* Puts on side 0 the switches that are nearer to the first end of `cable` than to the second. */
static void cut_across(struct wave *wave, const struct lists *cable, int *side)
{
	for (wave_start(wave, cable, 0); wave->front.count > 0; wave_advance(wave)) {
		for (int i = 0; i < wave->front.count; i++) {
			int at = wave->front.at[i];

			if (wave->arrived[at] == wave->seen[at])
				side[at] = wave->arrived[at] != 1;
		}
	}
}

/* Cables cut for each pair of switches parted: least across the middle of the longest axis. */
static double cut_cost(const struct cell *cell, const int *side)
{
	int sizes[2] = {0}, cables = 0;
	double pull = 0;

	for (int i = 0; i < cell->count; i++) {
		sizes[side[i]]++;
		pull += side[i] ? cell->pull[i] : -cell->pull[i];
		for (int k = cell->neighbours.start[i]; k < cell->neighbours.start[i + 1]; k++)
			cables += side[i] < side[cell->neighbours.values[k]];
	}
	if (min_int(sizes[0], sizes[1]) < cell->count / LEAST_SHARE)
		return INFINITY;
	return (cables + PULL_WEIGHT * pull) / ((double)sizes[0] * sizes[1]);
}

/* Parts a connected cell by its best cut or, as a star has none, in the middle of its order. */
static void halve(struct arena *arena, const struct cell *cell, int *part)
{
	struct wave *wave = wave_create(arena, &cell->neighbours);
	struct ints path = path_across(arena, cell);
	int *side = ints_filled(arena, cell->count, 0);
	double least = INFINITY;

	for (int i = 0; i < cell->count; i++)
		part[i] = i >= cell->count / 2;
	for (int step = 0; step + 1 < path.count; step += 1 + path.count / CUT_LIMIT) {
		cut_across(wave, &(struct lists){2, (int[]){0, 1, 2}, path.at + step}, side);

		double cost = cut_cost(cell, side);

		if (cost < least) {
			least = cost;
			memcpy(part, side, cell->count * sizeof *side);
		}
	}
}

/* Makes `switches` the run of the order from `start`. */
static void place(struct curve *curve, int start, struct ints switches)
{
	for (int i = 0; i < switches.count; i++) {
		curve->order[start + i] = switches.at[i];
		curve->position[switches.at[i]] = start + i;
	}
}

/* Orders the cell at `start`: its islands one after another or, if connected, its halves. */
static void arrange(struct curve *curve, int start, int count)
{
	if (count < 2)
		return;

	struct arena scratch = {0}, kept = {0};
	struct cell cell = cell_at(&scratch, curve, start, count);
	int *part = ints_filled(&scratch, count, 0);
	int islands = find_islands(&cell, part);

	if (islands == 1)
		halve(&scratch, &cell, part);

	struct lists parts =
		lists_group(&kept, max_int(islands, 2), part, curve->order + start, count);

	arena_free(&scratch);
	place(curve, start, (struct ints){parts.values, count});
	for (int p = 0; p < parts.count; p++)
		arrange(curve, start + parts.start[p], lists_get(&parts, p).count);
	arena_free(&kept);
}

/* Moves a corner of a connected run to its front: the one that its first switch is nearest to. */
static void start_in_a_corner(struct curve *curve, int start, int count)
{
	struct arena scratch = {0};
	struct cell cell = cell_at(&scratch, curve, start, count);

	for (int sweep = 0; sweep < 2; sweep++) {
		struct ints path = path_across(&scratch, &cell);

		cell.entrance = path.at[path.count - 1];
	}
	int first = curve->order[start], corner = curve->order[start + cell.entrance];

	place(curve, start, (struct ints){&corner, 1});
	place(curve, start + cell.entrance, (struct ints){&first, 1});
	arena_free(&scratch);
}

/* Halving looks no further than its cell, and leaves a jump here and there. */
static void smooth(struct curve *curve, int start, int count)
{
	struct arena scratch = {0};
	struct cell cell = cell_at(&scratch, curve, start, count);
	int *order = untangled_order(&scratch, &cell.neighbours);

	for (int i = 0; i < count; i++)
		order[i] = curve->order[start + order[i]];
	place(curve, start, (struct ints){order, count});
	arena_free(&scratch);
}

int *curve_positions(struct arena *arena, const struct lists *neighbours)
{
	int count = neighbours->count, *part = ints_filled(arena, count, 0);
	struct curve curve = {neighbours, ints_sequence(arena, count), ints_sequence(arena, count)};
	int island_count = lists_components(neighbours, part);
	struct lists islands = lists_group(arena, island_count, part, NULL, count);

	place(&curve, 0, (struct ints){islands.values, count});
	for (int i = 0; i < islands.count; i++) {
		int size = lists_get(&islands, i).count;

		if (size <= 2)
			continue;
		start_in_a_corner(&curve, islands.start[i], size);
		arrange(&curve, islands.start[i], size);
		smooth(&curve, islands.start[i], size);
	}
	return curve.position;
}
