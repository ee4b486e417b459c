/* An order of hosts that follows the fabric. */
#include <limits.h>

#include "fold/fold.h"
#include "graph/cabling.h"
#include "graph/tree.h"
#include "order/private.h"

/*
 * A subnet is a mesh where one in so many of its leaves' neighbours is a leaf. A tree's stray
 * cables are far fewer, and a mesh with half its racks off still has more.
 */
enum { SIDEWAYS_SHARE = 4 };

/* By switch: whether the curve follows its cables. It leaves out the upper switches of a tree. */
static bool *find_walkable(struct arena *arena, const struct cabling *cabling,
			   const struct tree *tree)
{
	bool *walkable = arena_alloc(arena, cabling->switch_count, sizeof *walkable);
	int *sideways = ints_filled(arena, cabling->subnet_count, 0);

	for (int s = 0; s < cabling->switch_count; s++) {
		int owner = tree->owner_of[cabling->node_of[s]];

		walkable[s] = owner == NONE || tree->level[owner] == 0;
	}
	for (int s = 0; s < cabling->switch_count; s++) {
		struct ints near = lists_get(&cabling->neighbours, s);

		for (int k = 0; walkable[s] && k < near.count; k++)
			sideways[cabling->subnet_of[s]] +=
				SIDEWAYS_SHARE * walkable[near.at[k]] - 1;
	}
	for (int s = 0; s < cabling->switch_count; s++)
		walkable[s] |= sideways[cabling->subnet_of[s]] > 0;
	return walkable;
}

static int by_first_host(const void *context, int a, int b)
{
	struct ints first = lists_get(context, a), second = lists_get(context, b);

	return first.count > 0 && second.count > 0 ? first.at[0] - second.at[0]
						   : second.count - first.count;
}

/*
 * By switch: its position on the curve. For that they are numbered by their first host, so that
 * names decide what the cables leave open, and replacing a switch changes nothing.
 */
static int *place_switches(struct arena *arena, const struct cabling *cabling,
			   const struct tree *tree)
{
	int count = cabling->switch_count;
	int *sorted = ints_sequence(arena, count), *number = ints_filled(arena, count, 0);
	const bool *walkable = find_walkable(arena, cabling, tree);
	struct entries cables = {0};

	ints_sort(sorted, count, by_first_host, &cabling->hosts);
	for (int i = 0; i < count; i++)
		number[sorted[i]] = i;
	for (int i = 0; i < count; i++) {
		struct ints near = lists_get(&cabling->neighbours, sorted[i]);

		for (int k = 0; walkable[sorted[i]] && k < near.count; k++)
			if (walkable[near.at[k]])
				entries_add(arena, &cables, number[near.at[k]], i);
	}
	struct lists neighbours = entries_group(arena, count, &cables);
	const int *position = curve_positions(arena, &neighbours);

	for (int s = 0; s < count; s++)
		number[s] = position[number[s]];
	return number;
}

/* What a virtual switch holds, itself and below. */
struct branch {
	int position;	/* the least of its switches on the curve */
	int first_host; /* decides where there are no cables */
	int hosts;
	int next; /* where its next host goes in the order */
};

static struct branch *measure_branches(struct arena *arena, const struct tree *tree)
{
	const struct graph *graph = tree->graph;
	const struct cabling *cabling = cabling_create(arena, graph);
	const int *position = place_switches(arena, cabling, tree);
	struct branch *branches = arena_alloc(arena, graph->virtuals.count, sizeof *branches);

	for (int v = 0; v < graph->virtuals.count; v++)
		branches[v] = (struct branch){INT_MAX, INT_MAX};
	for (int host = 0; host < graph->hosts.count; host++) {
		int leaf = tree->leaf_of[host];
		struct ints plugs = lists_get(&cabling->plugs, host);

		if (leaf == NONE)
			continue;
		branches[leaf].hosts++;
		branches[leaf].first_host = min_int(branches[leaf].first_host, host);

		/* A stray or storage cable must not draw the leaf away. */
		for (int i = 0; i < plugs.count; i++)
			if (tree->owner_of[cabling->node_of[plugs.at[i]]] == leaf ||
			    lists_get(&tree->switches, leaf).count == 0)
				branches[leaf].position =
					min_int(branches[leaf].position, position[plugs.at[i]]);
	}
	for (int i = 0; i < tree->order.count; i++) {
		int v = tree->order.at[i];

		if (tree->parent[v] == NONE)
			continue;

		struct branch *parent = &branches[tree->parent[v]];

		parent->position = min_int(parent->position, branches[v].position);
		parent->first_host = min_int(parent->first_host, branches[v].first_host);
		parent->hosts += branches[v].hosts;
	}
	return branches;
}

static int by_position(const void *context, int a, int b)
{
	const struct branch *branches = context;

	return branches[a].position != branches[b].position
		       ? branches[a].position - branches[b].position
		       : branches[a].first_host - branches[b].first_host;
}

static int *order_in_tree(struct arena *arena, const struct tree *tree, struct report *report)
{
	const struct entities *hosts = &tree->graph->hosts;
	struct branch *branches = measure_branches(arena, tree);
	int count = tree->order.count, next = 0;
	int *sorted = ints_filled(arena, count, 0), *order = ints_filled(arena, hosts->count, 0);

	/* A parent sorts no later than its children, and ties keep this order: parents first. */
	for (int i = 0; i < count; i++)
		sorted[i] = tree->order.at[count - 1 - i];
	ints_sort(sorted, count, by_position, branches);
	for (int i = 0; i < count; i++) {
		int v = sorted[i];
		int *room = tree->parent[v] == NONE ? &next : &branches[tree->parent[v]].next;

		branches[v].next = *room;
		*room += branches[v].hosts;
	}
	for (int host = 0; host < hosts->count; host++) {
		int leaf = tree->leaf_of[host];

		order[leaf == NONE ? next++ : branches[leaf].next++] = host;
		if (leaf == NONE && !tags_get(hosts->at[host].tags, "nvlink"))
			report_warn(report, "hosts under no leaf switch, which come last",
				    "check their cables, or rank with coords= or --from-names",
				    "%.80s", hosts->at[host].name);
	}
	return order;
}

/*
 * Makes one run of each NVLink domain. It stands where its middle host stood, of those under a
 * leaf, so that a tray with a stray or dead cable does not draw it away.
 */
static void join_domains(struct arena *arena, const struct tree *tree, int *order)
{
	const struct entities *hosts = &tree->graph->hosts;
	struct names domains = {.arena = arena};
	int *domain_at = ints_filled(arena, hosts->count, NONE);
	uint64_t *place = arena_alloc(arena, hosts->count, sizeof *place);

	for (int i = 0; i < hosts->count; i++) {
		const char *domain = tags_get(hosts->at[order[i]].tags, "nvlink");

		place[order[i]] = i;
		if (domain)
			domain_at[i] = names_add(&domains, domain);
	}
	struct lists members = lists_group(arena, domains.count, domain_at, order, hosts->count);

	for (int domain = 0; domain < domains.count; domain++) {
		struct ints trays = lists_get(&members, domain);
		int last = trays.count - 1;

		while (last > 0 && tree->leaf_of[trays.at[last]] == NONE)
			last--;

		uint64_t middle = place[trays.at[last / 2]];

		for (int i = 0; i < trays.count; i++)
			place[trays.at[i]] = middle;
	}
	ints_sort_by_keys(order, hosts->count, place);
}

int *order_by_cabling(struct arena *arena, struct graph *graph, struct report *report)
{
	const struct graph given = *graph;
	struct report folding = {.arena = arena}; /* its notes are about topology.conf */

	if (graph->links.count > 0 && !graph_has_tree(graph)) {
		const struct graph *empty = graph_create(graph->arena);

		graph->virtuals = empty->virtuals;
		graph->members = empty->members;
		graph->trunks = empty->trunks;
		if (!graph_ensure_tree(graph, &folding)) {
			report_error(report, "%s", folding.error);
			return NULL;
		}
	}
	struct tree *tree = tree_create(arena, graph, report);

	/* The curve is better for being free to cross the borders of a mesh's regions. */
	if (tree)
		tree->parent = parents_above_regions(arena, tree);

	int *order = tree ? order_in_tree(arena, tree, report) : NULL;

	if (order)
		join_domains(arena, tree, order);
	graph->virtuals = given.virtuals;
	graph->members = given.members;
	graph->trunks = given.trunks;
	return order;
}
