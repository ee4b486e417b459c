#include "groups/match.h"

#include <errno.h>
#include <stdlib.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"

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
	report_warn_host(report, "hosts whose rank= is no unsigned 64-bit number",
			 "they count as having no rank", host->name);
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

struct topology *topology_link_tree(struct arena *arena, const struct tree *tree,
				    struct report *report)
{
	const struct entities *virtuals = &tree->graph->virtuals, *hosts = &tree->graph->hosts;
	struct topology *topology = topology_create(arena);

	for (int v = 0; v < virtuals->count; v++) {
		topology_add_group(topology, virtuals->at[v].name, NONE);
		topology->groups[v].about = describe(arena, tree, v);
		topology->groups[v].position = tags_int(virtuals->at[v].tags, "position", 0);
		topology->groups[v].is_region = tags_have(virtuals->at[v].tags, "shape", "region");
	}
	for (int h = 0; h < hosts->count; h++)
		topology_add_node(topology, (struct node){hosts->at[h].name, NONE,
							  host_rank(&hosts->at[h], report)});
	topology->children = tree->children;
	topology->members = tree->hosts;
	return topology;
}

/* Puts a block where the middle one of its hosts is in the tree, so that a stray does not move it.
 */
static void attach(struct group *block, struct ints leaves, const struct topology *tree,
		   int first_upper)
{
	block->position = tree->group_count;
	if (leaves.count == 0)
		return;
	ints_sort(leaves.at, leaves.count, NULL, NULL);
	block->position = leaves.at[(leaves.count - 1) / 2];
	if (tree->groups[block->position].parent != NONE)
		block->parent = first_upper + tree->groups[block->position].parent;
}

static void add_upper_groups(struct topology *topology, const struct topology *tree,
			     const struct entries *leaves)
{
	int blocks = topology->group_count;
	struct lists leaves_of = entries_group(tree->arena, blocks, leaves);

	for (int g = 0; g < tree->group_count; g++) {
		int parent = tree->groups[g].parent;

		topology_add_group(topology, tree->groups[g].name,
				   parent == NONE ? NONE : blocks + parent);
		topology->groups[blocks + g].is_region = tree->groups[g].is_region;
	}
	for (int b = 0; b < blocks; b++)
		attach(&topology->groups[b], lists_get(&leaves_of, b), tree, blocks);
}

struct topology *topology_from_tag(const struct topology *tree, const struct graph *graph,
				   const char *tag, struct report *report)
{
	struct arena *arena = tree->arena;
	struct topology *topology = topology_create(arena);
	struct names values = {.arena = arena};
	struct entries leaves = {0};

	for (int h = 0; h < graph->hosts.count; h++) {
		const char *value = tags_get_or(graph->hosts.at[h].tags, tag, "");
		struct node node = tree->nodes[h];

		node.leaf = *value ? names_add(&values, value) : NONE;
		if (node.leaf == NONE)
			report_warn_host(report, "hosts without the tag of --block-by", NULL,
					 node.name);
		else if (tree->nodes[h].leaf != NONE)
			entries_add(arena, &leaves, node.leaf, tree->nodes[h].leaf);
		if (node.leaf == topology->group_count) {
			topology_add_group(topology,
					   group_name_of_value(arena, tag, value, node.name), NONE);
			topology->groups[node.leaf].about =
				arena_printf(arena, "%s=%.80s", tag, value);
		}
		topology_add_node(topology, node);
	}
	if (values.count == 0) {
		report_error(report, "no host has the tag %.80s=; add it with graph-merge", tag);
		return NULL;
	}
	topology->name = tree->name;
	add_upper_groups(topology, tree, &leaves);
	topology_normalize(topology);
	return topology;
}
