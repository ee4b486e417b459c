#include "groups/topology.h"

#include <limits.h>
#include <stdlib.h>

#include "base/parse.h"

struct topology *topology_create(struct arena *arena)
{
	struct topology *topology = arena_alloc(arena, 1, sizeof *topology);

	topology->arena = arena;
	return topology;
}

static int append_group(struct topology *topology, struct group group)
{
	topology->groups = arena_grow(topology->arena, topology->groups,
				      (size_t)topology->group_count + 1, sizeof group);
	topology->groups[topology->group_count] = group;
	return topology->group_count++;
}

int topology_add_group(struct topology *topology, const char *name, int parent)
{
	return append_group(topology,
			    (struct group){.name = name, .parent = parent, .rank = NO_RANK});
}

void topology_add_node(struct topology *topology, struct node node)
{
	topology->nodes = arena_grow(topology->arena, topology->nodes,
				     (size_t)topology->node_count + 1, sizeof node);
	topology->nodes[topology->node_count++] = node;
}

static int compare_nodes(const void *a, const void *b)
{
	return natural_compare(((const struct node *)a)->name, ((const struct node *)b)->name);
}

static void sort_nodes(struct topology *topology)
{
	for (int n = 1; n < topology->node_count; n++)
		if (compare_nodes(&topology->nodes[n - 1], &topology->nodes[n]) > 0) {
			qsort(topology->nodes, topology->node_count, sizeof(struct node),
			      compare_nodes);
			return;
		}
}

int topology_find_node(const struct topology *topology, const char *name)
{
	struct node key = {.name = name};
	const struct node *found = topology->node_count == 0
					   ? NULL
					   : bsearch(&key, topology->nodes, topology->node_count,
						     sizeof key, compare_nodes);

	return found ? (int)(found - topology->nodes) : NONE;
}

bool topology_is_place(const struct topology *topology, int leaf)
{
	return leaf != NONE && strcmp(topology->groups[leaf].name, UNPLACED) != 0;
}

/* The groups depth first, parents before children, and siblings as they come in `order`. */
static int *walk_down(struct arena *arena, const struct topology *topology, const int *order)
{
	int count = topology->group_count, done = 0;
	int *parents = ints_filled(arena, count, 0), *walk = ints_filled(arena, count, 0);
	struct ints stack = {0};

	for (int i = 0; i < count; i++) {
		int parent = topology->groups[order[i]].parent;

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
struct below {
	int first_node;
	int children; /* that have something below them */
	bool is_leaf, stays;
};

struct normalizing {
	struct group *groups;
	struct below *summaries;
};

static void sum_up_nodes(const struct topology *topology, struct below *summaries)
{
	for (int g = 0; g < topology->group_count; g++) {
		summaries[g] = (struct below){INT_MAX, .is_leaf = topology->groups[g].spare};
		topology->groups[g].level = 0;
	}
	for (int n = topology->node_count - 1; n >= 0; n--) {
		const struct node *node = &topology->nodes[n];

		if (node->leaf == NONE)
			continue;
		summaries[node->leaf] = (struct below){n, .is_leaf = true};
		if (node->rank < topology->groups[node->leaf].rank)
			topology->groups[node->leaf].rank = node->rank;
	}
}

static int compare_ranks(const struct group *a, const struct group *b)
{
	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return (a->position > b->position) - (a->position < b->position);
}

/* Decides which groups stay, and works out their levels and ranks. */
static void sum_up_groups(const struct topology *topology, const int *walk, struct below *summaries)
{
	for (int i = topology->group_count - 1; i >= 0; i--) {
		const struct group *group = &topology->groups[walk[i]];
		struct below *own = &summaries[walk[i]];

		own->stays = own->is_leaf || (own->children > 1 && !group->skipped);
		if (group->parent == NONE || (!own->is_leaf && own->children == 0))
			continue;

		struct group *parent = &topology->groups[group->parent];
		struct below *above = &summaries[group->parent];

		above->children += own->stays ? 1 : own->children;
		above->first_node = min_int(above->first_node, own->first_node);
		parent->level = max_int(parent->level, group->level + own->stays);
		if (group->rank != NO_RANK && compare_ranks(group, parent) < 0) {
			parent->rank = group->rank;
			parent->position = group->position;
		}
	}
}

static int compare_siblings(const void *context, int a, int b)
{
	const struct normalizing *of = context;
	int order = compare_ranks(&of->groups[a], &of->groups[b]);

	if (order == 0)
		order = of->summaries[a].first_node - of->summaries[b].first_node;
	return order != 0 ? order : natural_compare(of->groups[a].name, of->groups[b].name);
}

static int compare_levels(const void *context, int a, int b)
{
	const struct group *groups = context;
	int order = groups[a].level - groups[b].level;

	return order != 0 ? order : compare_ranks(&groups[a], &groups[b]);
}

void topology_arrange(struct topology *topology, struct ints order)
{
	struct arena arena = {0}, *scratch = &arena;
	const struct group *old = topology->groups;
	int *new_index = ints_filled(scratch, topology->group_count, NONE);
	int *parents = ints_filled(scratch, order.count, NONE);
	int *leaves = ints_filled(scratch, topology->node_count, NONE);

	topology->groups = NULL;
	topology->group_count = 0;
	for (int i = 0; i < order.count; i++)
		new_index[order.at[i]] = append_group(topology, old[order.at[i]]);
	for (int g = 0; g < topology->group_count; g++)
		if (topology->groups[g].parent != NONE)
			topology->groups[g].parent = parents[g] =
				new_index[topology->groups[g].parent];
	for (int n = 0; n < topology->node_count; n++)
		if (topology->nodes[n].leaf != NONE)
			topology->nodes[n].leaf = leaves[n] = new_index[topology->nodes[n].leaf];
	topology->children = lists_group(topology->arena, topology->group_count, parents, NULL,
					 topology->group_count);
	topology->members = lists_group(topology->arena, topology->group_count, leaves, NULL,
					topology->node_count);
	arena_free(scratch);
}

void topology_normalize(struct topology *topology)
{
	struct arena scratch = {0};
	int count = topology->group_count, *order = ints_sequence(&scratch, count);
	const int *walk = walk_down(&scratch, topology, order);
	struct group *groups = topology->groups;
	struct below *summaries = arena_alloc(&scratch, count, sizeof *summaries);

	sort_nodes(topology);
	sum_up_nodes(topology, summaries);
	sum_up_groups(topology, walk, summaries);
	for (int i = 0; i < count; i++) {
		int *parent = &groups[walk[i]].parent;

		if (*parent != NONE && !summaries[*parent].stays)
			*parent = groups[*parent].parent;
	}
	ints_sort(order, count, compare_siblings, &(struct normalizing){groups, summaries});
	order = walk_down(&scratch, topology, order);
	ints_sort(order, count, compare_levels, groups);

	struct ints staying = {order, 0};

	for (int i = 0; i < count; i++)
		if (summaries[order[i]].stays)
			order[staying.count++] = order[i];
	topology_arrange(topology, staying);
	arena_free(&scratch);
}

int topology_leaf_count(const struct topology *topology)
{
	int count = 0;

	while (count < topology->group_count && topology->groups[count].level == 0)
		count++;
	return count;
}

void topology_keep_nodes(struct topology *topology, struct strings nodes)
{
	struct names wanted = names_of(topology->arena, nodes);
	int count = topology->node_count;

	topology->node_count = 0;
	for (int n = 0; n < count; n++)
		if (names_find(&wanted, topology->nodes[n].name) != NONE)
			topology_add_node(topology, topology->nodes[n]);
	for (int g = 0; g < topology->group_count; g++)
		topology->groups[g].spare = false;
	topology_normalize(topology);
}

struct strings topology_node_names(struct arena *arena, const struct topology *topology, int leaf)
{
	struct ints members = lists_get(&topology->members, leaf);
	struct strings nodes = {arena_alloc(arena, members.count, sizeof *nodes.at), members.count};

	for (int i = 0; i < members.count; i++)
		nodes.at[i] = topology->nodes[members.at[i]].name;
	return nodes;
}

struct strings topology_child_names(struct arena *arena, const struct topology *topology, int group)
{
	struct ints children = lists_get(&topology->children, group);
	struct strings names = {0};

	for (int i = 0; i < children.count; i++)
		strings_add(arena, &names, topology->groups[children.at[i]].name);
	strings_sort_unique(&names);
	return names;
}
