#include "slurm/graph.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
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

struct topology *topology_from_tree(struct arena *arena, const struct tree *tree,
				    struct report *report)
{
	const struct entities *virtuals = &tree->graph->virtuals, *hosts = &tree->graph->hosts;
	struct topology *topology = topology_create(arena);

	for (int v = 0; v < virtuals->count; v++) {
		topology_add_group(topology, virtuals->at[v].name, NONE);
		topology->groups[v].about = describe(arena, tree, v);
		topology->groups[v].position = tags_int(virtuals->at[v].tags, "position", 0);
	}
	for (int h = 0; h < hosts->count; h++)
		topology_add_node(topology, (struct node){hosts->at[h].name, NONE,
							  host_rank(&hosts->at[h], report)});
	topology->children = tree->children;
	topology->members = tree->hosts;
	set_link_speeds(topology, tree);
	topology_resolve(topology, report);
	return topology;
}

struct topology *topology_from_tag(const struct topology *tree, const struct graph *graph,
				   const char *tag, struct report *report)
{
	struct topology *topology = topology_create(tree->arena);
	struct names values = {.arena = tree->arena};
	bool ranked = tree->group_count == 0 || tree->groups[0].rank != NO_RANK;

	for (int h = 0; h < graph->hosts.count; h++) {
		const char *value = tags_get_or(graph->hosts.at[h].tags, tag, "");
		struct node node = tree->nodes[h];

		if (!ranked && node.leaf != NONE)
			node.rank = (uint64_t)node.leaf;
		node.leaf = *value ? names_add(&values, value) : NONE;
		if (node.leaf == NONE)
			report_warn(report, "hosts without the tag of --block-by", NULL, "%.80s",
				    node.name);
		if (node.leaf == topology->group_count) {
			topology_add_group(topology, value, NONE);
			topology->groups[node.leaf].about =
				arena_printf(tree->arena, "%s=%.80s", tag, value);
		}
		topology_add_node(topology, node);
	}
	if (values.count == 0) {
		report_error(report, "no host has the tag %.80s=; add it with graph-merge", tag);
		return NULL;
	}
	topology_normalize(topology);
	return topology;
}
