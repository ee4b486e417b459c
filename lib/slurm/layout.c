#include "slurm/layout.h"

#include <limits.h>
#include <stdlib.h>

#include "base/parse.h"

struct layout *layout_create(struct arena *arena)
{
	struct layout *layout = arena_alloc(arena, 1, sizeof *layout);

	layout->arena = arena;
	return layout;
}

static int append_group(struct layout *layout, struct group group)
{
	layout->groups = arena_grow(layout->arena, layout->groups, (size_t)layout->group_count + 1,
				    sizeof group);
	layout->groups[layout->group_count] = group;
	return layout->group_count++;
}

int layout_add_group(struct layout *layout, const char *name, int parent)
{
	return append_group(layout,
			    (struct group){.name = name, .parent = parent, .rank = NO_RANK});
}

void layout_add_seat(struct layout *layout, struct seat seat)
{
	layout->seats = arena_grow(layout->arena, layout->seats, (size_t)layout->seat_count + 1,
				   sizeof seat);
	layout->seats[layout->seat_count++] = seat;
}

static int compare_seats(const void *a, const void *b)
{
	return natural_compare(((const struct seat *)a)->node, ((const struct seat *)b)->node);
}

static void sort_seats(struct layout *layout)
{
	for (int s = 1; s < layout->seat_count; s++)
		if (compare_seats(&layout->seats[s - 1], &layout->seats[s]) > 0) {
			qsort(layout->seats, layout->seat_count, sizeof(struct seat),
			      compare_seats);
			return;
		}
}

int layout_find_seat(const struct layout *layout, const char *node)
{
	struct seat key = {.node = node};
	const struct seat *found = layout->seat_count == 0
					   ? NULL
					   : bsearch(&key, layout->seats, layout->seat_count,
						     sizeof key, compare_seats);

	return found ? (int)(found - layout->seats) : NONE;
}

bool layout_is_place(const struct layout *layout, int leaf)
{
	return leaf != NONE && strcmp(layout->groups[leaf].name, UNPLACED) != 0;
}

/* The groups depth first, parents before children, and siblings as they come in `order`. */
static int *walk_down(struct arena *arena, const struct layout *layout, const int *order)
{
	int count = layout->group_count, done = 0;
	int *parents = ints_filled(arena, count, 0), *walk = ints_filled(arena, count, 0);
	struct ints stack = {0};

	for (int i = 0; i < count; i++) {
		int parent = layout->groups[order[i]].parent;

		parents[i] = parent == NONE ? count : parent;
	}

	struct lists children = lists_group(arena, count + 1, parents, order, count);

	for (int at = count;; at = walk[done++] = stack.at[--stack.count]) {
		struct ints next = lists_get(&children, at);

		while (next.count > 0)
			ints_add(arena, &stack, next.at[--next.count]);
		if (stack.count == 0)
			return walk;
	}
}

/* What normalizing learns about a group from below. */
struct summary {
	int first_seat;
	int children; /* that have something below them */
	bool is_leaf, stays;
};

struct normalizing {
	struct group *groups;
	struct summary *summaries;
};

static void sum_up_seats(const struct layout *layout, struct summary *summaries)
{
	for (int g = 0; g < layout->group_count; g++) {
		summaries[g] = (struct summary){INT_MAX, .is_leaf = layout->groups[g].spare};
		layout->groups[g].level = 0;
	}
	for (int s = layout->seat_count - 1; s >= 0; s--) {
		const struct seat *seat = &layout->seats[s];

		if (seat->leaf == NONE)
			continue;
		summaries[seat->leaf] = (struct summary){s, .is_leaf = true};
		if (seat->rank < layout->groups[seat->leaf].rank)
			layout->groups[seat->leaf].rank = seat->rank;
	}
}

static int compare_ranks(const struct group *a, const struct group *b)
{
	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return (a->lag > b->lag) - (a->lag < b->lag);
}

/* Decides which groups stay, and works out their levels and ranks. */
static void sum_up_groups(const struct layout *layout, const int *walk, struct summary *summaries)
{
	for (int i = layout->group_count - 1; i >= 0; i--) {
		const struct group *group = &layout->groups[walk[i]];
		struct summary *own = &summaries[walk[i]];

		own->stays = own->is_leaf || (own->children > 1 && !group->dissolved);
		if (group->parent == NONE || (!own->is_leaf && own->children == 0))
			continue;

		struct group *parent = &layout->groups[group->parent];
		struct summary *above = &summaries[group->parent];

		above->children += own->stays ? 1 : own->children;
		above->first_seat = min_int(above->first_seat, own->first_seat);
		parent->level = max_int(parent->level, group->level + own->stays);
		if (group->rank != NO_RANK && compare_ranks(group, parent) < 0) {
			parent->rank = group->rank;
			parent->lag = group->lag;
		}
	}
}

static int compare_siblings(const void *context, int a, int b)
{
	const struct normalizing *of = context;
	int order = compare_ranks(&of->groups[a], &of->groups[b]);

	if (order == 0)
		order = of->summaries[a].first_seat - of->summaries[b].first_seat;
	return order != 0 ? order : natural_compare(of->groups[a].name, of->groups[b].name);
}

static int compare_levels(const void *context, int a, int b)
{
	const struct group *groups = context;
	int order = groups[a].level - groups[b].level;

	return order != 0 ? order : compare_ranks(&groups[a], &groups[b]);
}

/* Keeps the groups of `order` that stay, and lists what each holds. */
static void renumber(struct arena *scratch, struct layout *layout, const int *order,
		     const struct summary *summaries)
{
	const struct group *old = layout->groups;
	int old_count = layout->group_count, *new_index = ints_filled(scratch, old_count, NONE);
	int *parents = ints_filled(scratch, old_count, NONE);
	int *leaves = ints_filled(scratch, layout->seat_count, NONE);

	layout->groups = NULL;
	layout->group_count = 0;
	for (int i = 0; i < old_count; i++)
		if (summaries[order[i]].stays)
			new_index[order[i]] = append_group(layout, old[order[i]]);
	for (int g = 0; g < layout->group_count; g++)
		if (layout->groups[g].parent != NONE)
			layout->groups[g].parent = parents[g] = new_index[layout->groups[g].parent];
	for (int s = 0; s < layout->seat_count; s++)
		if (layout->seats[s].leaf != NONE)
			layout->seats[s].leaf = leaves[s] = new_index[layout->seats[s].leaf];
	layout->children =
		lists_group(layout->arena, layout->group_count, parents, NULL, layout->group_count);
	layout->members =
		lists_group(layout->arena, layout->group_count, leaves, NULL, layout->seat_count);
}

void layout_normalize(struct layout *layout)
{
	struct arena scratch = {0};
	int count = layout->group_count, *order = ints_sequence(&scratch, count);
	const int *walk = walk_down(&scratch, layout, order);
	struct group *groups = layout->groups;
	struct summary *summaries = arena_alloc(&scratch, count, sizeof *summaries);

	sort_seats(layout);
	sum_up_seats(layout, summaries);
	sum_up_groups(layout, walk, summaries);
	for (int i = 0; i < count; i++) {
		int *parent = &groups[walk[i]].parent;

		if (*parent != NONE && !summaries[*parent].stays)
			*parent = groups[*parent].parent;
	}
	ints_sort(order, count, compare_siblings, &(struct normalizing){groups, summaries});
	order = walk_down(&scratch, layout, order);
	ints_sort(order, count, compare_levels, groups);
	renumber(&scratch, layout, order, summaries);
	arena_free(&scratch);
}

void layout_flatten(struct layout *layout)
{
	for (int s = 0; s < layout->seat_count; s++)
		layout->seats[s].rank = NO_RANK;
	for (int g = 0; g < layout->group_count; g++) {
		layout->groups[g].parent = NONE;
		layout->groups[g].rank = (uint64_t)g;
	}
	layout_normalize(layout);
}

struct strings layout_nodes(struct arena *arena, const struct layout *layout, int leaf)
{
	struct ints seats = lists_get(&layout->members, leaf);
	struct strings nodes = {arena_alloc(arena, seats.count, sizeof *nodes.at), seats.count};

	for (int i = 0; i < seats.count; i++)
		nodes.at[i] = layout->seats[seats.at[i]].node;
	return nodes;
}

struct strings layout_child_names(struct arena *arena, const struct layout *layout, int group)
{
	struct ints children = lists_get(&layout->children, group);
	struct strings names = {0};

	for (int i = 0; i < children.count; i++)
		strings_add(arena, &names, layout->groups[children.at[i]].name);
	strings_sort_unique(&names);
	return names;
}

const char *layout_path(struct arena *arena, const struct layout *layout, int leaf)
{
	const char *path = layout->groups[leaf].name;

	for (int g = layout->groups[leaf].parent; g != NONE; g = layout->groups[g].parent)
		path = arena_printf(arena, "%s:%s", layout->groups[g].name, path);
	return path;
}
