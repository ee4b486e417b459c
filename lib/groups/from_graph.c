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

/* Adds a group for each value of a tag. Returns, by host, that group or NONE; NULL on failure. */
static int *add_groups_of_tag(struct topology *topology, const struct graph *graph, const char *tag,
			      struct report *report)
{
	struct arena *arena = topology->arena;
	struct names values = {.arena = arena};
	int first = topology->group_count, *groups = ints_filled(arena, graph->hosts.count, NONE);

	for (int h = 0; h < graph->hosts.count; h++) {
		const struct entity *host = &graph->hosts.at[h];
		const char *value = tags_get_or(host->tags, tag, "");

		if (*value)
			groups[h] = first + names_add(&values, value);
		if (groups[h] != topology->group_count)
			continue;
		topology_add_group(topology, group_name_of_value(arena, tag, value, host->name),
				   NONE);
		topology->groups[groups[h]].about = arena_printf(arena, "%s=%.80s", tag, value);
		topology->groups[groups[h]].uuid = uuid_of_value(arena, value);
	}
	if (values.count > 0)
		return groups;
	report_error(report, "no host has the tag %.80s=; add it with --tags or graph-merge", tag);
	return NULL;
}

/* The same for the groups of a tree. */
static int *add_groups_of_tree(struct topology *topology, const struct topology *tree)
{
	int first = topology->group_count;
	int *groups = ints_filled(topology->arena, tree->node_count, NONE);

	for (int g = 0; g < tree->group_count; g++) {
		int parent = tree->groups[g].parent;

		topology_add_group(topology, tree->groups[g].name,
				   parent == NONE ? NONE : first + parent);
		topology->groups[first + g].is_region = tree->groups[g].is_region;
	}
	for (int h = 0; h < tree->node_count; h++)
		if (tree->nodes[h].leaf != NONE)
			groups[h] = first + tree->nodes[h].leaf;
	return groups;
}

/* Puts each leaf under the group of the middle one of its hosts, so a stray does not move it. */
static void attach(struct topology *topology, int leaves, const int *group_of_host)
{
	struct entries pairs = {0};

	for (int h = 0; h < topology->node_count; h++)
		if (topology->nodes[h].leaf != NONE && group_of_host[h] != NONE)
			entries_add(topology->arena, &pairs, topology->nodes[h].leaf,
				    group_of_host[h]);

	struct lists groups = entries_group(topology->arena, leaves, &pairs);

	for (int g = 0; g < leaves; g++) {
		struct ints own = lists_get(&groups, g);
		struct group *leaf = &topology->groups[g];

		ints_sort(own.at, own.count, NULL, NULL);
		leaf->parent = own.count > 0 ? own.at[(own.count - 1) / 2] : NONE;
		leaf->position = own.count > 0 ? leaf->parent : topology->group_count;
	}
}

struct topology *topology_from_tags(const struct topology *tree, const struct graph *graph,
				    const char *tag, const char *pod_tag, struct report *report)
{
	struct topology *topology = topology_create(tree->arena);
	const int *leaf_of = add_groups_of_tag(topology, graph, tag, report);
	int leaves = topology->group_count;
	const int *above = pod_tag ? add_groups_of_tag(topology, graph, pod_tag, report)
				   : add_groups_of_tree(topology, tree);

	if (!leaf_of || !above)
		return NULL;
	for (int h = 0; h < tree->node_count; h++)
		topology_add_node(topology, (struct node){tree->nodes[h].name, leaf_of[h],
							  tree->nodes[h].rank});
	topology->name = tree->name;
	attach(topology, leaves, above);
	topology_normalize(topology);
	return topology;
}
