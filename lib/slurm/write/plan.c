#include "slurm/write/plan.h"

#include <limits.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "slurm/graph.h"
#include "slurm/write/previous.h"

/* Slurm refuses a longer name, and one whose last digits overflow 64 bits. */
enum { NAME_LIMIT = 64, TAIL_LIMIT = 18 };

/* Slurm loads this many levels above the leaves in any order of lines, with one to spare. */
enum { LEVEL_LIMIT = 20 };

/* Leaves room for a mark at each end and a number. */
enum { MENDED_LENGTH = NAME_LIMIT - 16 };

static bool has_hosts(const struct graph *graph, struct report *report)
{
	int nameless = 0;

	if (graph->hosts.count > 0)
		return true;
	for (int n = 0; n < graph->nodes.count; n++)
		nameless += is_nameless_adapter(&graph->nodes.at[n]);
	if (nameless == 0)
		return report_error(report, "the graph has no hosts, so there is nothing to write");
	return report_error(report,
			    "the graph has no hosts, only %d nameless adapter%s; name them with "
			    "ib2graph's --node-name-map or --host-regex",
			    nameless, plural(nameless));
}

/* Whether a node may be written, and is not the business of a hand-written switch. */
static bool is_ours(const char *node, const struct names *extra, struct report *report)
{
	if (is_host_name(node))
		return names_find(extra, node) == NONE;
	report_warn(report, "names that cannot be a node's", "they are left out", "'%.80s'", node);
	return false;
}

/* The nodes that Slurm is known to have: first those of the plan, then the previous file's. */
static struct names known_nodes(struct arena *arena, const struct plan *plan, struct report *report)
{
	struct names known =
		names_of(arena, plan->options->nodes ? *plan->options->nodes : (struct strings){0});

	for (int n = 0; plan->previous && n < plan->previous->node_count; n++) {
		const char *node = plan->previous->nodes[n].name;

		if (names_find(&known, node) != NONE)
			continue;
		if (plan->options->nodes && !plan->options->drop_unknown)
			report_warn(report, "nodes of the previous file that Slurm does not list",
				    "they stay, unless --drop-unknown is given", "%.80s", node);
		if (!plan->options->nodes || !plan->options->drop_unknown)
			names_add(&known, node);
	}
	return known;
}

static bool check_matches(const struct plan *plan, struct strings hosts, const int *node_of,
			  struct report *report)
{
	struct strings others = {0};
	bool any = false;

	for (int h = 0; h < hosts.count; h++) {
		any |= node_of[h] != NONE && node_of[h] < plan->options->nodes->count;
		if (node_of[h] == NONE)
			strings_add(report->arena, &others, hosts.at[h]);
	}
	if (!any)
		return report_error(report,
				    "no host is one of Slurm's nodes: the fabric has %.200s and "
				    "Slurm has %.200s; pair them with --rename",
				    hostlist_brief(report->arena, hosts),
				    hostlist_brief(report->arena, *plan->options->nodes));
	if (others.count > 0)
		report_note(report, "hosts left out, since they are not Slurm's nodes (%d): %.200s",
			    others.count, hostlist_brief(report->arena, others));
	return true;
}

/* Turns the hosts into the wanted nodes, with no leaf where the fabric has none. */
static bool choose_nodes(const struct plan *plan, struct topology *topology, struct report *report)
{
	struct arena *arena = topology->arena;
	struct names known = known_nodes(arena, plan, report),
		     extra = names_of(arena, plan->options->extra.nodes);
	struct names chosen = {.arena = arena};
	struct strings hosts = {arena_alloc(arena, topology->node_count, sizeof *hosts.at),
				topology->node_count};

	for (int h = 0; h < hosts.count; h++)
		hosts.at[h] = renamed(plan->options->renames, topology->nodes[h].name);

	const int *node_of = match_node_names(arena, hosts, &known);

	if (plan->options->nodes && !check_matches(plan, hosts, node_of, report))
		return false;
	topology->node_count = 0;
	for (int h = 0; h < hosts.count; h++) {
		struct node node = topology->nodes[h];
		int count = chosen.count;

		if (node_of[h] >= 0 && node_of[h] < known.count)
			node.name = known.at[node_of[h]];
		else if (plan->options->nodes)
			continue;
		else
			node.name = hosts.at[h];
		if (names_add(&chosen, node.name) != count)
			report_warn(report, "nodes that several hosts are renamed to",
				    "the first host counts", "%.80s", node.name);
		else if (is_ours(node.name, &extra, report))
			topology_add_node(topology, node);
	}
	for (int n = 0; n < known.count && (plan->options->nodes || !plan->options->drop_unknown);
	     n++)
		if (names_find(&chosen, known.at[n]) == NONE &&
		    is_ours(known.at[n], &extra, report))
			topology_add_node(topology, (struct node){known.at[n], NONE, NO_RANK});
	topology_normalize(topology);
	return topology->group_count > 0 ||
	       report_error(report, "no node has a place: each is cabled to no switch, is in no "
				    "virtual switch or block, or was left out");
}

static void limit_depth(struct topology *topology, struct report *report)
{
	for (int g = 0; g < topology->group_count; g++) {
		struct group *group = &topology->groups[g];

		group->skipped = group->level >= LEVEL_LIMIT && group->parent != NONE;
		if (group->skipped)
			report_warn(report, "switches more levels up than Slurm takes",
				    "their children go under the root", "%.80s", group->name);
	}
}

/* Names that people have chosen may go beyond is_switch_name(), with a dot or a first digit. */
static bool is_loadable(const char *name)
{
	size_t length = strlen(name), tail = 0;

	while (tail < length && is_digit(name[length - 1 - tail]))
		tail++;
	return is_host_name(name) && length <= NAME_LIMIT && tail <= TAIL_LIMIT;
}

static const char *mend_name(struct arena *arena, const char *name)
{
	char *mended =
		arena_printf(arena, "%s%.*s", is_letter(*name) ? "" : "n", MENDED_LENGTH, name);

	for (char *at = mended; *at; at++)
		if (!is_letter(*at) && !is_digit(*at) && *at != '-')
			*at = '_';
	return is_loadable(mended) ? mended : arena_printf(arena, "%s_", mended);
}

static bool claim(struct names *taken, const char *name)
{
	int count = taken->count;

	return names_add(taken, name) == count;
}

/* Claims `stem`, or else the first free one of stem-2, stem-3... after `*number`. */
static const char *claim_like(struct names *taken, const char *stem, int *number)
{
	const char *name = stem;

	while (!claim(taken, name))
		name = arena_printf(taken->arena, "%s-%d", stem, ++*number);
	return name;
}

/* Names in use have first choice, then those that are good as they are. */
static void name_groups(struct topology *topology, struct names *taken, struct report *report)
{
	struct arena *arena = topology->arena;
	struct names stems = {.arena = arena};
	bool *named = arena_alloc(arena, topology->group_count, sizeof *named);
	int *numbers = ints_filled(arena, topology->group_count, 1);

	for (int in_use = 1; in_use >= 0; in_use--)
		for (int g = 0; g < topology->group_count; g++)
			if (topology->groups[g].in_use == in_use)
				named[g] = is_loadable(topology->groups[g].name) &&
					   claim(taken, topology->groups[g].name);
	for (int g = 0; g < topology->group_count; g++) {
		if (named[g])
			continue;

		const char *old = topology->groups[g].name, *stem = mend_name(arena, old);

		topology->groups[g].name =
			claim_like(taken, stem, &numbers[names_add(&stems, stem)]);
		if (!is_loadable(old))
			report_warn(report, "names that Slurm would misread", NULL,
				    "'%.80s' is written as %s", old, topology->groups[g].name);
	}
}

static void add_unplaced(struct topology *topology, const char *name, struct report *report)
{
	int leaf = name ? topology_add_group(topology, name, NONE) : NONE;

	if (name) {
		topology->groups[leaf].about = "nodes whose place is unknown";
		topology->groups[leaf].position = INT_MAX;
	}
	for (int n = 0; n < topology->node_count; n++) {
		struct node *node = &topology->nodes[n];

		if (node->leaf != NONE)
			continue;
		report_warn(report, "nodes that the fabric lacks",
			    name ? "they go under '" UNPLACED "'"
				 : "they are left out, so Slurm cannot allocate them",
			    "%s", node->name);
		*node = (struct node){node->name, leaf, NO_RANK};
	}
}

static bool apply(const struct plan *plan, struct topology *topology, struct report *report)
{
	struct names taken = names_of(topology->arena, plan->options->extra.names);

	if (plan->options->name)
		topology->name = plan->options->name;
	if (!choose_nodes(plan, topology, report))
		return false;
	if (plan->previous)
		keep_previous(topology, plan->previous, &taken, report);

	const char *unplaced = claim_like(&taken, UNPLACED, &(int){1});

	limit_depth(topology, report);
	name_groups(topology, &taken, report);
	add_unplaced(topology, plan->options->no_unplaced ? NULL : unplaced, report);
	topology_normalize(topology);
	return true;
}

static struct topology *draft(const struct graph *graph, struct report *report)
{
	const struct tree *tree =
		has_hosts(graph, report) ? tree_create(graph->arena, graph, report) : NULL;

	return tree ? topology_from_tree(graph->arena, tree, report) : NULL;
}

struct topology *plan_tree(const struct plan *plan, const struct graph *graph,
			   struct report *report)
{
	struct topology *topology = draft(graph, report);

	return topology && apply(plan, topology, report) ? topology : NULL;
}

struct topology *plan_blocks(const struct plan *plan, const struct graph *graph,
			     struct report *report)
{
	struct topology *topology = draft(graph, report);
	const struct topology *previous = plan->previous;
	const char *tag = plan->options->block_tag;

	if (topology && tag)
		topology = topology_from_tag(topology, graph, tag, report);
	if (!topology)
		return NULL;
	topology_flatten(topology);
	if (!apply(plan, topology, report))
		return NULL;
	/* The Slurm that reads a tree's topology.conf may refuse an empty block. */
	if (previous && previous->kind == TOPOLOGY_TREE && !previous->from_yaml)
		for (int g = 0; g < topology->group_count; g++)
			topology->groups[g].spare = false;
	topology_flatten(topology); /* the previous file may have been a tree */
	topology->kind = TOPOLOGY_BLOCK;
	return topology;
}
