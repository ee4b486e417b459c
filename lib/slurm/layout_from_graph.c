/* The first draft of a layout: what a graph says, whatever Slurm may think of it. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "graph/tree.h"
#include "slurm/layout.h"

static uint64_t host_rank(const struct entity *host, struct report *report)
{
	const char *text = tags_get(host->tags, "rank");
	char *end;

	if (!text)
		return NO_RANK;
	errno = 0;

	uint64_t rank = strtoull(text, &end, 10);

	if (is_digit(*text) && !*end && errno == 0)
		return rank;
	report_warn(report, "hosts whose rank= is no unsigned 64-bit number",
		    "they count as having no rank", "%.80s", host->name);
	return NO_RANK;
}

/* Such as "2 switches: spine[1-2]", or NULL where `v` stands for none. */
static const char *describe(struct arena *arena, const struct tree *tree, int v)
{
	struct ints switches = lists_get(&tree->switches, v);
	struct strings labels = {0};

	if (switches.count == 0)
		return NULL;
	for (int i = 0; i < switches.count; i++)
		strings_add(arena, &labels,
			    node_label(arena, &tree->graph->nodes.at[switches.at[i]]));
	if (switches.count == 1)
		return arena_printf(arena, "switch %s", labels.at[0]);
	strings_sort_unique(&labels);
	return arena_printf(arena, "%d switches: %s", switches.count,
			    hostlist_brief(arena, labels));
}

/* What a file gave; else Gb/s to the levels above, or at the top, to all other groups. */
static void set_link_speeds(struct layout *layout, const struct tree *tree)
{
	const struct graph *graph = tree->graph;
	double *up = arena_alloc(layout->arena, graph->virtuals.count, sizeof *up);
	double *all = arena_alloc(layout->arena, graph->virtuals.count, sizeof *all);

	for (int i = 0; i < graph->trunks.count; i++) {
		int a = graph->trunks.at[i].a, b = graph->trunks.at[i].b;
		double gbps = tags_real(graph->trunks.at[i].tags, "gbps");

		all[a] += gbps;
		all[b] += gbps;
		if (tree->level[a] != tree->level[b])
			up[tree->level[a] < tree->level[b] ? a : b] += gbps;
	}
	for (int v = 0; v < graph->virtuals.count; v++)
		layout->groups[v].link_speed =
			tags_int(graph->virtuals.at[v].tags, "link_speed",
				 (int)fmin((up[v] > 0 ? up[v] : all[v]) + 0.5, INT_MAX));
}

/* Of several parents, takes the one with most children: an incomplete spine would split them. */
static void choose_parents(struct layout *layout, const struct tree *tree, int *fabrics,
			   struct report *report)
{
	for (int v = 0; v < tree->children.count; v++) {
		struct ints children = lists_get(&tree->children, v);

		for (int i = 0; i < children.count; i++) {
			struct group *child = &layout->groups[children.at[i]];

			sets_join(fabrics, v, children.at[i]);
			if (child->parent != NONE)
				report_warn(report, "virtual switches with several parents",
					    "each keeps one", "%.80s", child->name);
			if (child->parent == NONE ||
			    children.count > lists_get(&tree->children, child->parent).count)
				child->parent = v;
		}
	}
}

/* Puts a root over the tops of each fabric. Normalizing drops it unless choosing parents split one.
 */
static void add_roots(struct layout *layout, int *fabrics, int count)
{
	int *root = ints_filled(layout->arena, count, NONE);

	for (int v = 0; v < count; v++) {
		int fabric = sets_find(fabrics, v);

		if (layout->groups[v].parent != NONE)
			continue;
		if (root[fabric] == NONE)
			root[fabric] = layout_add_group(layout, "top", NONE);
		layout->groups[v].parent = root[fabric];
	}
}

/* A real switch may be called that too. */
static bool is_unplaced(const struct tree *tree, int v)
{
	return strcmp(tree->graph->virtuals.at[v].name, UNPLACED) == 0 && tree->parent[v] == NONE &&
	       tree->level[v] == 0 && lists_get(&tree->switches, v).count == 0;
}

static void seat_hosts(struct layout *layout, const struct tree *tree, struct report *report)
{
	const struct entities *hosts = &tree->graph->hosts;

	for (int h = 0; h < hosts->count; h++)
		layout_add_seat(layout, (struct seat){hosts->at[h].name, NONE,
						      host_rank(&hosts->at[h], report)});
	for (int v = 0; v < tree->hosts.count; v++) {
		struct ints own = lists_get(&tree->hosts, v);
		int leaf = is_unplaced(tree, v) ? NONE : v;

		/* Slurm lets no switch have both nodes and children. */
		if (own.count > 0 && tree->level[v] > 0)
			leaf = layout_add_group(
				layout,
				arena_printf(layout->arena, "%s-hosts", layout->groups[v].name), v);
		for (int i = 0; i < own.count; i++)
			if (tree->leaf_of[own.at[i]] == v)
				layout->seats[own.at[i]].leaf = leaf;
			else
				report_warn(report, "hosts under several leaves",
					    "each keeps the first", "%.80s",
					    hosts->at[own.at[i]].name);
	}
}

struct layout *layout_from_tree(struct arena *arena, const struct graph *graph, bool keep_empty,
				struct report *report)
{
	const struct tree *tree = tree_create(arena, graph, report);
	struct layout *layout = layout_create(arena);
	int count = graph->virtuals.count, *fabrics = ints_sequence(arena, count);

	if (!tree)
		return NULL;
	for (int v = 0; v < count; v++) {
		struct group *group;

		layout_add_group(layout, graph->virtuals.at[v].name, NONE);
		group = &layout->groups[v];
		group->about = describe(arena, tree, v);
		group->lag = tags_int(graph->virtuals.at[v].tags, "position", 0);
		group->spare =
			keep_empty && tree->level[v] == 0 && lists_get(&tree->hosts, v).count == 0;
		group->says_empty = tags_get(graph->virtuals.at[v].tags, "nodes");
	}
	set_link_speeds(layout, tree);
	choose_parents(layout, tree, fabrics, report);
	add_roots(layout, fabrics, count);
	seat_hosts(layout, tree, report);
	layout_normalize(layout);
	return layout;
}

struct layout *layout_from_tag(const struct layout *tree, const struct graph *graph,
			       const char *tag, struct report *report)
{
	struct layout *layout = layout_create(tree->arena);
	struct names values = {.arena = tree->arena};
	bool ranked = tree->group_count == 0 || tree->groups[0].rank != NO_RANK;

	for (int h = 0; h < graph->hosts.count; h++) {
		const char *value = tags_get_or(graph->hosts.at[h].tags, tag, "");
		struct seat seat = tree->seats[h];

		if (!ranked && seat.leaf != NONE)
			seat.rank = (uint64_t)seat.leaf;
		seat.leaf = *value ? names_add(&values, value) : NONE;
		if (seat.leaf == NONE)
			report_warn(report, "hosts without the tag of --block-by", NULL, "%.80s",
				    seat.node);
		if (seat.leaf == layout->group_count) {
			layout_add_group(layout, value, NONE);
			layout->groups[seat.leaf].about =
				arena_printf(tree->arena, "%s=%.80s", tag, value);
		}
		layout_add_seat(layout, seat);
	}
	if (values.count == 0) {
		report_error(report, "no host has the tag %.80s=; add it with graph-merge", tag);
		return NULL;
	}
	layout_normalize(layout);
	return layout;
}

struct layout *layout_from_file(struct arena *arena, const struct topoconf *conf,
				struct report *report)
{
	struct graph *graph = topoconf_to_graph(arena, conf, report);

	for (int i = 0; graph && i < conf->count; i++) {
		struct entity *entry =
			&graph->virtuals.at[entities_find(&graph->virtuals, conf->entries[i].name)];

		entry->tags = tags_set_int(arena, entry->tags, "position", i);
		entry->tags = tags_set(arena, entry->tags, "nodes", conf->entries[i].node_list);
	}
	return graph ? layout_from_tree(arena, graph, true, report) : NULL;
}
