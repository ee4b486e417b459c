/* From a linked topology to a forest. */
#include "base/parse.h"
#include "groups/topology.h"

/* Of several parents, takes the one with most children: an incomplete spine would split them. */
static void choose_parents(struct topology *topology, struct ints by_name, int *fabrics,
			   struct report *report)
{
	for (int k = 0; k < by_name.count; k++) {
		int g = by_name.at[k];
		struct ints children = lists_get(&topology->children, g);

		for (int i = 0; i < children.count; i++) {
			struct group *child = &topology->groups[children.at[i]];

			sets_join(fabrics, g, children.at[i]);
			if (child->parent != NONE)
				report_warn(report, "virtual switches with several parents",
					    "each keeps one", "%.80s", child->name);
			if (child->parent == NONE ||
			    children.count > lists_get(&topology->children, child->parent).count)
				child->parent = g;
		}
	}
}

/* A real switch may be called that too. */
static bool is_unplaced(const struct topology *topology, int g)
{
	const struct group *group = &topology->groups[g];

	return strcmp(group->name, UNPLACED) == 0 && group->parent == NONE && !group->about &&
	       lists_get(&topology->children, g).count == 0;
}

static void choose_leaves(struct arena *scratch, struct topology *topology, struct ints by_name,
			  struct report *report)
{
	bool *chosen = arena_alloc(scratch, topology->node_count, sizeof *chosen);

	for (int k = 0; k < by_name.count; k++) {
		int g = by_name.at[k], leaf = is_unplaced(topology, g) ? NONE : g;
		struct ints own = lists_get(&topology->members, g);

		/* A group holds nodes or groups, never both. */
		if (own.count > 0 && lists_get(&topology->children, g).count > 0)
			leaf = topology_add_group(
				topology,
				arena_printf(topology->arena, "%s-hosts", topology->groups[g].name),
				g);
		for (int i = 0; i < own.count; i++) {
			struct node *node = &topology->nodes[own.at[i]];

			if (chosen[own.at[i]])
				report_warn(report, "hosts under several leaves",
					    "each keeps the first", "%.80s", node->name);
			else
				node->leaf = leaf;
			chosen[own.at[i]] = true;
		}
	}
}

/* Puts a root over each fabric's tops. It only stays where choosing parents has split one. */
static void add_roots(struct arena *scratch, struct topology *topology, int *fabrics, int count)
{
	int *root = ints_filled(scratch, count, NONE);

	for (int g = 0; g < count; g++) {
		int fabric = sets_find(fabrics, g);

		if (topology->groups[g].parent != NONE)
			continue;
		if (root[fabric] == NONE)
			root[fabric] = topology_add_group(topology, "top", NONE);
		topology->groups[g].parent = root[fabric];
	}
}

static int compare_names(const void *context, int a, int b)
{
	const struct group *groups = context;

	return natural_compare(groups[a].name, groups[b].name);
}

struct ints topology_by_name(struct arena *arena, const struct topology *topology)
{
	struct ints order = {ints_sequence(arena, topology->group_count), topology->group_count};

	ints_sort(order.at, order.count, compare_names, topology->groups);
	return order;
}

void topology_resolve(struct topology *topology, struct report *report)
{
	struct arena scratch = {0};
	struct ints by_name = topology_by_name(&scratch, topology);
	int *fabrics = ints_sequence(&scratch, by_name.count);

	choose_parents(topology, by_name, fabrics, report);
	choose_leaves(&scratch, topology, by_name, report);
	add_roots(&scratch, topology, fabrics, by_name.count);
	topology_normalize(topology);
	arena_free(&scratch);
}
