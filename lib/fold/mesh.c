/* mesh_find() and mesh_divide() */
#include "fold/mesh.h"

#include <limits.h>
#include <stdlib.h>

#include "base/tally.h"

enum {
	/*
	 * A region is divided no further once it has an eighth of the points, within these bounds.
	 * Slurm takes the tightest region that fits, so smaller ones draw it to scattered gaps.
	 */
	FEWEST_REGIONS = 8,
	SMALL_REGION = 2 * 2,
	LARGE_REGION = 3 * 3,
	/* Slurm refuses 22 levels, and its start-up is cubic in the number of switches. */
	MOST_REGION_LEVELS = 9,
};

/* The points from `low` up to but not including `high`, and the switches on them. */
struct grid_box {
	int low[MOST_AXES], high[MOST_AXES];
	struct ints switches;
};

struct division {
	struct arena *arena;
	struct folding *folding;
	const struct mesh *mesh;
	int last;     /* the switch that was visited last */
	int position; /* the last that was given out */
};

static int extent(const struct grid_box *box, int axis)
{
	return box->high[axis] - box->low[axis];
}

/* The longest line or ring; else the shortest all-to-all axis, so that the longest stays whole. */
static int axis_to_cut(const struct mesh_grid *grid, const struct grid_box *box)
{
	int best = NONE, most = INT_MIN;

	for (int a = 0; a < grid->axis_count; a++) {
		int need =
			grid->axes[a].wiring == AXIS_ALL_TO_ALL ? -extent(box, a) : extent(box, a);

		if (extent(box, a) > 1 && need > most) {
			best = a;
			most = need;
		}
	}
	return best;
}

/* Whether regions within the box would do no good. All of one all-to-all axis is a hop apart. */
static bool is_smallest(const struct mesh_grid *grid, const struct grid_box *box)
{
	int volume = 1, row = 1;

	for (int a = 0; a < grid->axis_count; a++) {
		volume *= extent(box, a);
		if (grid->axes[a].wiring == AXIS_ALL_TO_ALL)
			row = max_int(row, extent(box, a));
	}
	if (row > 1)
		return volume == row;
	return volume <=
	       max_int(SMALL_REGION, min_int(grid->volume / FEWEST_REGIONS, LARGE_REGION));
}

/* Halves a box, or cuts it at each coordinate of an all-to-all axis. Returns how many parts. */
static int cut(const struct division *division, const struct grid_box *box, int a,
	       struct grid_box **parts)
{
	const struct grid_axis *axis = &division->mesh->grid->axes[a];
	int size = extent(box, a), count = axis->wiring == AXIS_ALL_TO_ALL ? size : 2;
	int width = (size + count - 1) / count;
	int *part_of = ints_filled(division->arena, box->switches.count, 0);

	for (int i = 0; i < box->switches.count; i++)
		part_of[i] = (axis->at[box->switches.at[i]] - box->low[a]) / width;

	struct lists switches =
		lists_group(division->arena, count, part_of, box->switches.at, box->switches.count);

	*parts = arena_alloc(division->arena, count, sizeof **parts);
	for (int p = 0; p < count; p++) {
		struct grid_box *part = &(*parts)[p];

		*part = *box;
		part->low[a] += p * width;
		part->high[a] = min_int(part->low[a] + width, box->high[a]);
		part->switches = lists_get(&switches, p);
	}
	return count;
}

/* Along one axis, from the switch that was visited last to the nearest point of a box. */
static int hops_to(const struct division *division, const struct grid_box *box, int a)
{
	const struct grid_axis *axis = &division->mesh->grid->axes[a];
	int from = division->last == NONE ? 0 : axis->at[division->last], least = INT_MAX;

	for (int at = box->low[a]; at < box->high[a]; at++) {
		int hops = abs(at - from);

		if (axis->wiring == AXIS_RING)
			hops = min_int(hops, axis->size - hops);
		least = min_int(least, axis->wiring == AXIS_ALL_TO_ALL ? hops > 0 : hops);
	}
	return least;
}

static void add_child(struct division *division, struct ints *children, int group)
{
	division->folding->groups[group].position = ++division->position;
	ints_add(division->arena, children, group);
}

/* A leaf with several switches goes where the first of them is. */
static void visit_switch(struct division *division, int s, struct ints *children)
{
	const struct folding *folding = division->folding;
	int leaf = folding_holder(folding, division->mesh->switches.at[s]);

	division->last = s;
	if (leaf != NONE && leaf < folding->leaf_count && folding->groups[leaf].position == 0)
		add_child(division, children, leaf);
}

/* A row that has most of its switches' cables is a group by the cabling, and not by our choice. */
static bool is_closed_row(const struct mesh_grid *grid, const struct grid_box *box)
{
	int inside = 0, all = 0, axes = 0;

	for (int a = 0; a < grid->axis_count; a++) {
		bool all_to_all = grid->axes[a].wiring == AXIS_ALL_TO_ALL;

		all += all_to_all ? grid->axes[a].size - 1 : min_int(grid->axes[a].size - 1, 2);
		inside += all_to_all ? extent(box, a) - 1 : 0;
		axes += extent(box, a) > 1;
	}
	return axes == 1 && is_most(inside, all);
}

static int add_region(struct division *division, const struct grid_box *box, struct ints children)
{
	int region = folding_add_group(division->folding, is_closed_row(division->mesh->grid, box)
								  ? ORIGIN_SIBLINGS
								  : ORIGIN_REGION);

	for (int i = 0; i < children.count; i++)
		folding_adopt(division->folding, region, children.at[i]);
	return region;
}

static void visit(struct division *division, const struct grid_box *box, int levels,
		  struct ints *children);

/* Adds the groups within a box to `children`, nearest first, in at most `levels` of regions. */
static void visit_parts(struct division *division, const struct grid_box *box, int levels,
			struct ints *children)
{
	int axis = axis_to_cut(division->mesh->grid, box), first = 0;
	struct grid_box *parts;

	if (axis == NONE) {
		for (int i = 0; i < box->switches.count; i++)
			visit_switch(division, box->switches.at[i], children);
		return;
	}

	int count = cut(division, box, axis, &parts);

	for (int p = 1; p < count; p++)
		if (hops_to(division, &parts[p], axis) < hops_to(division, &parts[first], axis))
			first = p;
	for (int p = 0; p < count; p++)
		visit(division, &parts[(first + p) % count],
		      is_smallest(division->mesh->grid, box) ? 0 : levels, children);
}

/* The same, but as one region where a level is left and the box has several groups. */
static void visit(struct division *division, const struct grid_box *box, int levels,
		  struct ints *children)
{
	struct ints own = {0};

	visit_parts(division, box, max_int(levels - 1, 0), levels > 0 ? &own : children);
	if (own.count > 0)
		add_child(division, children,
			  own.count == 1 ? own.at[0] : add_region(division, box, own));
}

/* Of a fabric's switches, those of the subnet with most leaves. Planes are alike. */
static struct ints main_subnet(struct arena *arena, const struct folding *folding,
			       struct ints switches)
{
	const int *subnet_of = folding->cabling->subnet_of;
	struct ints subnets = {0}, chosen = {0};

	for (int i = 0; i < switches.count; i++)
		ints_add(arena, &subnets, subnet_of[switches.at[i]]);
	ints_sort_unique(&subnets);

	struct tally leaves = tally_create(arena, subnets.count);

	for (int i = 0; i < switches.count; i++)
		if (folding->owner[switches.at[i]] != NONE)
			tally_add(&leaves, ints_find(subnets, subnet_of[switches.at[i]]), 1);
	for (int i = 0, most = tally_lead(&leaves).id; most != NONE && i < switches.count; i++)
		if (subnet_of[switches.at[i]] == subnets.at[most])
			ints_add(arena, &chosen, switches.at[i]);
	return chosen;
}

/* Four leaves with three of four spines each are a cube too, but no leaf is cabled to another. */
static bool joins_leaves(const struct folding *folding, struct ints switches)
{
	int sideways = 0, all = 0;

	for (int i = 0; i < switches.count; i++) {
		struct ints near = lists_get(&folding->cabling->neighbours, switches.at[i]);

		for (int k = 0; folding->owner[switches.at[i]] != NONE && k < near.count;
		     k++, all++)
			sideways += folding->owner[near.at[k]] != NONE;
	}
	return is_most(sideways, all);
}

struct mesh mesh_find(struct arena *arena, const struct folding *folding, struct ints switches)
{
	struct mesh mesh = {main_subnet(arena, folding, switches)};

	if (joins_leaves(folding, mesh.switches)) {
		struct lists cables = cables_among(arena, folding->cabling, mesh.switches);

		mesh.grid = mesh_grid_find(arena, &cables);
	}
	return mesh;
}

void mesh_divide(struct arena *arena, struct folding *folding, const struct mesh *mesh)
{
	int count = mesh->switches.count;
	struct division division = {arena, folding, mesh, .last = NONE};
	struct grid_box all = {.switches = {ints_sequence(arena, count), count}};
	struct ints children = {0};
	int root = folding_root(folding, folding->owner[mesh->switches.at[0]]);

	for (int a = 0; a < mesh->grid->axis_count; a++)
		all.high[a] = mesh->grid->axes[a].size;
	visit_parts(&division, &all, MOST_REGION_LEVELS, &children);
	for (int i = 0; i < children.count; i++)
		folding->groups[children.at[i]].parent = root;
	/* Where all hosts are in one region, that will be the root, which no cut may drop. */
	if (children.count == 1 && children.at[0] >= folding->leaf_count)
		folding->groups[children.at[0]].origin = ORIGIN_CONNECTED;
}
