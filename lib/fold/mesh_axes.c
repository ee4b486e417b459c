/*
 * In a mesh, torus, hypercube or HyperX, two cables of a switch lie on a square exactly where they
 * run along different axes, and the opposite sides of a square run along the same one. So the axes
 * are numbered at one switch, and spread from there, square by square.
 */
#include "fold/mesh_grid.h"

#include "base/tally.h"

/* Finding squares takes the square of this for each switch. No InfiniBand switch has more ports. */
enum { MOST_NEIGHBOURS = 255, SIDES = 4 };

struct axis_search {
	struct arena *arena;
	const struct lists *neighbours;
	int *cable_of; /* by position in the neighbours' values */
	struct cable_axes found;
	struct ints sides;     /* of each square, its four cables in turn */
	struct lists of_cable; /* positions in `sides` */
};

/* Or NONE. */
static int cable_between(const struct axis_search *search, int a, int b)
{
	int i = ints_find(lists_get(search->neighbours, a), b);

	return i == NONE ? NONE : search->cable_of[search->neighbours->start[a] + i];
}

static void list_cables(struct axis_search *search)
{
	const struct lists *neighbours = search->neighbours;
	struct cable_axes *found = &search->found;
	int ends = neighbours->start[neighbours->count];

	search->cable_of = ints_filled(search->arena, ends, NONE);
	found->cables = arena_alloc(search->arena, ends / 2, sizeof *found->cables);
	for (int s = 0; s < neighbours->count; s++) {
		for (int i = neighbours->start[s]; i < neighbours->start[s + 1]; i++) {
			int other = neighbours->values[i];

			search->cable_of[i] =
				other < s ? cable_between(search, other, s) : found->count;
			if (other > s)
				found->cables[found->count++] =
					(struct axis_cable){{s, other}, NONE};
		}
	}
}

/* Adds the squares whose least switch is `s`. `ways` and `via` are working room by switch. */
static void add_squares(struct axis_search *search, int s, struct tally *ways, int (*via)[2])
{
	struct ints near = lists_get(search->neighbours, s);

	tally_clear(ways);
	for (int i = 0; i < near.count; i++) {
		struct ints far = lists_get(search->neighbours, near.at[i]);

		for (int k = 0; k < far.count; k++) {
			via[far.at[k]][ways->sum[far.at[k]] > 0] = near.at[i];
			tally_add(ways, far.at[k], 1);
		}
	}
	for (int i = 0; i < ways->ids.count; i++) {
		int across = ways->ids.at[i];
		int corners[SIDES] = {s, via[across][0], across, via[across][1]};

		if (ways->sum[across] != 2 || min_int(across, corners[1]) <= s ||
		    cable_between(search, s, across) != NONE ||
		    cable_between(search, corners[1], corners[3]) != NONE)
			continue;
		for (int k = 0; k < SIDES; k++)
			ints_add(search->arena, &search->sides,
				 cable_between(search, corners[k], corners[(k + 1) % SIDES]));
	}
}

/* The cable that is `turn` sides on from a position in `sides`. */
static int side_after(const struct axis_search *search, int position, int turn)
{
	return search->sides.at[position - position % SIDES + (position + turn) % SIDES];
}

/* Cables of a switch of which each two are on a square, and so on different axes. */
static struct ints crossing_cables(const struct axis_search *search, int s, struct tally *crossed,
				   int *room)
{
	int count = 0;

	tally_clear(crossed);
	for (int i = search->neighbours->start[s]; i < search->neighbours->start[s + 1]; i++) {
		int cable = search->cable_of[i];
		struct ints places = lists_get(&search->of_cable, cable);

		if (places.count == 0 || crossed->sum[cable] < count || count == MOST_AXES)
			continue;
		room[count++] = cable;
		for (int k = 0; k < places.count; k++) {
			tally_add(crossed, side_after(search, places.at[k], 1), 1);
			tally_add(crossed, side_after(search, places.at[k], SIDES - 1), 1);
		}
	}
	return (struct ints){room, count};
}

/* A cable for each axis. Beside a missing cable too few are found, so the most count. */
static struct ints first_cables(const struct axis_search *search)
{
	struct tally crossed = tally_create(search->arena, search->found.count);
	int *room = ints_filled(search->arena, search->found.count, NONE), best = 0, most = 0;

	for (int s = 0; s < search->neighbours->count; s++) {
		int count = crossing_cables(search, s, &crossed, room).count;

		best = count > most ? s : best;
		most = max_int(most, count);
	}
	return crossing_cables(search, best, &crossed, room);
}

/* A cable has the axis of the one opposite, or the only axis that crosses it on no square. */
static void spread_axes(struct axis_search *search)
{
	struct axis_cable *cables = search->found.cables;
	struct ints queue = first_cables(search); /* it has room for all */
	int *possible = ints_filled(search->arena, search->found.count, (1 << queue.count) - 1);

	search->found.axis_count = queue.count;
	for (int axis = 0; axis < queue.count; axis++)
		cables[queue.at[axis]].axis = axis;
	for (int next = 0; next < queue.count; next++) {
		struct ints places = lists_get(&search->of_cable, queue.at[next]);
		int bit = 1 << cables[queue.at[next]].axis;

		for (int i = 0; i < places.count; i++) {
			for (int turn = 1; turn < SIDES; turn++) {
				int cable = side_after(search, places.at[i], turn);

				possible[cable] &= turn == 2 ? bit : ~bit;
				if (cables[cable].axis != NONE ||
				    __builtin_popcount(possible[cable]) != 1)
					continue;
				cables[cable].axis = __builtin_ctz(possible[cable]);
				queue.at[queue.count++] = cable;
			}
		}
	}
}

struct cable_axes find_cable_axes(struct arena *arena, const struct lists *neighbours)
{
	struct axis_search search = {arena, neighbours};
	struct tally ways = tally_create(arena, neighbours->count);
	int(*via)[2] = arena_alloc(arena, neighbours->count, sizeof *via);

	for (int s = 0; s < neighbours->count; s++)
		if (lists_get(neighbours, s).count > MOST_NEIGHBOURS)
			return search.found;
	list_cables(&search);
	for (int s = 0; s < neighbours->count; s++)
		add_squares(&search, s, &ways, via);
	if (search.sides.count == 0)
		return search.found;
	search.of_cable =
		lists_group(arena, search.found.count, search.sides.at, NULL, search.sides.count);
	spread_axes(&search);
	return search.found;
}
