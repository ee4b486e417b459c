#include "slurm/topology.h"

#include <limits.h>
#include <math.h>

#include "slurm/block_sizes.h"
#include "slurm/findings.h"

const char *topology_noun(enum topology_kind kind)
{
	static const char *const nouns[] = {"switch", "block", "ring", "torus", "flat"};

	return nouns[kind];
}

static struct lists link_names(struct arena *arena, const struct topology *listed,
			       const struct names *ids, bool of_nodes)
{
	struct entries links = {0};

	for (int g = 0; g < listed->group_count; g++) {
		struct strings names =
			of_nodes ? listed->groups[g].nodes : listed->groups[g].children;

		for (int i = 0; i < names.count; i++)
			entries_add(ids->arena, &links, g, names_find(ids, names.at[i]));
	}

	struct lists lists = entries_group(arena, listed->group_count, &links);

	lists_sort_unique(&lists);
	return lists;
}

bool topology_has_features(const struct topology *listed)
{
	for (int g = 0; g < listed->group_count; g++)
		if (listed->groups[g].has_features)
			return true;
	return false;
}

bool topology_has_names(const struct topology *listed, struct report *report)
{
	for (int g = 0; g < listed->group_count; g++)
		if (!*listed->groups[g].name)
			return report_error(report, "%s: this %s has an empty name; give it one",
					    place_string(report->arena, listed->groups[g].place),
					    topology_noun(listed->kind));
	return true;
}

struct topology *topology_link(struct arena *arena, const struct topology *listed,
			       struct report *report)
{
	struct arena scratch = {0};
	struct topology *topology = topology_create(arena);
	struct names group_ids = {.arena = &scratch};
	struct strings nodes = {0};

	if (!topology_has_names(listed, report))
		return NULL;
	*topology = *listed;
	topology->arena = arena;
	topology->groups = arena_grow(arena, NULL, listed->group_count + 1, sizeof(struct group));
	for (int g = 0; g < listed->group_count; g++) {
		struct group group = listed->groups[g];

		group.parent = NONE;
		group.rank = NO_RANK;
		group.position = g;
		group.spare = group.nodes.count + group.children.count == 0 && !group.has_features;
		topology->groups[g] = group;
		names_add(&group_ids, group.name);
		for (int i = 0; i < group.nodes.count; i++)
			strings_add(&scratch, &nodes, group.nodes.at[i]);
	}
	strings_sort_unique(&nodes);
	for (int n = 0; n < nodes.count; n++)
		topology_add_node(topology, (struct node){nodes.at[n], NONE, NO_RANK});

	struct names node_ids = names_of(&scratch, nodes);

	topology->members = link_names(arena, listed, &node_ids, true);
	topology->children = link_names(arena, listed, &group_ids, false);
	arena_free(&scratch);
	return topology;
}

struct topology *topology_from_file(struct arena *arena, const struct topology *listed,
				    struct report *report)
{
	struct topology *topology = topology_link(arena, listed, report);

	if (topology)
		topology_resolve(topology, report);
	return topology;
}

/* What a file gave; else Gb/s to the levels above, or at the top, to all other groups. */
static void set_link_speeds(struct topology *topology, const struct tree *tree)
{
	const struct graph *graph = tree->graph;
	double *up = arena_alloc(topology->arena, graph->virtuals.count, sizeof *up);
	double *all = arena_alloc(topology->arena, graph->virtuals.count, sizeof *all);

	for (int i = 0; i < graph->trunks.count; i++) {
		int a = graph->trunks.at[i].a, b = graph->trunks.at[i].b;
		double gbps = tags_real(graph->trunks.at[i].tags, "gbps");

		all[a] += gbps;
		all[b] += gbps;
		if (tree->level[a] != tree->level[b])
			up[tree->level[a] < tree->level[b] ? a : b] += gbps;
	}
	for (int v = 0; v < graph->virtuals.count; v++) {
		int speed = tags_int(graph->virtuals.at[v].tags, "link_speed",
				     (int)fmin((up[v] > 0 ? up[v] : all[v]) + 0.5, INT_MAX));

		if (speed > 0)
			topology->groups[v].link_speed = arena_printf(topology->arena, "%d", speed);
	}
}

/* Blocks that topoconf2graph has read keep their sizes, and the empty ones their place. */
static void read_blocks(struct topology *topology, const struct tree *tree)
{
	const struct entities *virtuals = &tree->graph->virtuals;
	struct ints sizes = {0};

	for (int v = 0; v < virtuals->count; v++)
		if (!tags_have(virtuals->at[v].tags, "kind", "block"))
			return;
	if (virtuals->count == 0)
		return;
	topology->kind = TOPOLOGY_BLOCK;
	for (int v = 0; v < virtuals->count; v++)
		topology->groups[v].spare = lists_get(&tree->hosts, v).count == 0;
	if (!block_sizes_parse(topology->arena,
			       tags_get_or(virtuals->at[0].tags, "block_sizes", ""), &sizes))
		topology->block_sizes = sizes;
}

struct topology *topology_from_tree(struct arena *arena, const struct tree *tree,
				    struct report *report)
{
	struct topology *topology = topology_link_tree(arena, tree, report);

	topology->name = DEFAULT_TOPOLOGY;
	set_link_speeds(topology, tree);
	read_blocks(topology, tree);
	topology_resolve(topology, report);
	return topology;
}
