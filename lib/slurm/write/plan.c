#include "slurm/write/writer.h"

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "groups/match.h"
#include "slurm/topology.h"

/* Slurm loads this many levels above the leaves in any order of lines, with one to spare. */
enum { LEVEL_LIMIT = 20 };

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

static void forget_places(struct topology *previous, const struct emit_options *options)
{
	struct names nodes = {.arena = previous->arena};
	struct strings hosts = {0};

	for (int n = 0; n < previous->node_count; n++)
		names_add(&nodes, previous->nodes[n].name);
	for (int h = 0; h < options->left_out.count; h++)
		strings_add(nodes.arena, &hosts,
			    renamed(options->renames, options->left_out.at[h]));

	const int *node_of = match_hosts(nodes.arena, hosts, &nodes);

	for (int h = 0; h < hosts.count; h++)
		if (node_of[h] != NONE)
			previous->nodes[node_of[h]].leaf = NONE;
	topology_normalize(previous);
}

void plan_follow(struct plan *plan, const struct topology *listed)
{
	struct report ignored = {.arena = plan->graph->arena}; /* topoconf-check tells of them */
	struct topology *previous =
		listed ? topology_from_file(ignored.arena, listed, &ignored) : NULL;

	if (previous && plan->options->left_out.count > 0)
		forget_places(previous, plan->options);
	plan->listed = listed;
	plan->previous = previous;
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
			report_warn_host(report,
					 "nodes of the previous file that Slurm does not list",
					 "they stay, unless --drop-unknown is given", node);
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

	const int *node_of = match_hosts(arena, hosts, &known);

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
			report_warn_host(report, "nodes that several hosts are renamed to",
					 "the first host counts", node.name);
		else if (is_ours(node.name, &extra, report))
			topology_add_node(topology, node);
	}
	for (int n = 0; n < known.count && (plan->options->nodes || !plan->options->drop_unknown);
	     n++)
		if (names_find(&chosen, known.at[n]) == NONE &&
		    is_ours(known.at[n], &extra, report))
			topology_add_node(topology, (struct node){known.at[n], NONE, NO_RANK});
	topology_normalize(topology);
	return topology->members.start[topology->group_count] > 0 ||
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

/* Returns the name that is kept free for the leaf of unplaced nodes, or NULL on failure. */
static const char *apply(const struct plan *plan, struct topology *topology, struct report *report)
{
	struct names taken = names_of(topology->arena, plan->options->extra.names);

	if (plan->options->name)
		topology->name = plan->options->name;
	if (!choose_nodes(plan, topology, report))
		return NULL;
	groups_rename(topology, plan->options->renames);
	if (plan->previous) {
		keep_previous(topology, plan->previous, &taken, report);
		groups_rename(topology, plan->options->renames);
	}

	for (int g = 0; g < topology->group_count && plan->options->drop_empty; g++)
		topology->groups[g].spare &= topology->groups[g].node_list != NULL;

	const char *unplaced = name_claim(&taken, UNPLACED);

	limit_depth(topology, report);
	groups_name(topology, &slurm_name_rules, &taken, report);
	topology_normalize(topology);
	return unplaced;
}

static void forget_ranks(struct topology *topology)
{
	for (int n = 0; n < topology->node_count; n++)
		topology->nodes[n].rank = NO_RANK;
	for (int g = 0; g < topology->group_count; g++)
		topology->groups[g].rank = NO_RANK;
	topology_normalize(topology);
}

static struct topology *draft(const struct plan *plan, struct report *report)
{
	const struct graph *graph = plan->graph;
	const struct tree *tree =
		has_hosts(graph, report) ? tree_create(graph->arena, graph, report) : NULL;
	struct topology *topology = tree ? topology_from_tree(graph->arena, tree, report) : NULL;

	if (topology && plan->options->order != ORDER_DEFAULT)
		forget_ranks(topology);
	return topology;
}

/* `leaf` is NONE where they are left out. */
static void warn_of_unplaced(const struct topology *topology, int leaf, struct report *report)
{
	for (int n = 0; n < topology->node_count; n++)
		if (topology->nodes[n].leaf == leaf)
			report_warn_host(report, "nodes that the fabric lacks",
					 leaf != NONE ? "they go under '" UNPLACED "'"
						      : "they are left out, so Slurm runs only "
							"single-node jobs on them",
					 topology->nodes[n].name);
}

/* Makes a leaf, after all others, of the nodes that have none. A NULL `name` leaves them out. */
static void add_unplaced(struct topology *topology, const char *name, struct report *report)
{
	int leaves = topology_leaf_count(topology), count = topology->group_count;
	struct ints order = {0};

	if (!name || topology->members.start[count] == topology->node_count) {
		warn_of_unplaced(topology, NONE, report);
		return;
	}
	topology_add_group(topology, name, NONE);
	topology->groups[count].about = "nodes whose place is unknown";
	for (int n = 0; n < topology->node_count; n++)
		if (topology->nodes[n].leaf == NONE)
			topology->nodes[n].leaf = count;
	for (int g = 0; g <= count; g++)
		ints_add(topology->arena, &order, g == leaves ? count : g - (g > leaves));
	topology_arrange(topology, order);
	warn_of_unplaced(topology, leaves, report);
}

struct topology *plan_tree(const struct plan *plan, struct report *report)
{
	struct topology *topology = draft(plan, report);
	const char *unplaced = topology ? apply(plan, topology, report) : NULL;

	if (!unplaced)
		return NULL;
	topology->kind = TOPOLOGY_TREE;
	topology->block_sizes = (struct ints){0};
	order_leaves(topology, plan->options->order, plan->previous);
	add_unplaced(topology, plan->options->no_unplaced ? NULL : unplaced, report);
	keep_pinned(topology, plan);
	return topology;
}

/* Whether the topology will not be the cluster's default. A shared file keeps the one it has. */
static bool is_secondary(const struct plan *plan)
{
	if (plan->is_second)
		return !blocks_are_default(plan);
	return plan->options->shared && (!plan->listed || plan->listed->secondary);
}

struct topology *plan_blocks(const struct plan *plan, struct report *report)
{
	const struct emit_options *options = plan->options;
	struct report repeats = {.arena = report->arena},
		      *own = plan->is_second ? &repeats : report;
	struct topology *topology = draft(plan, own);
	struct plan of_blocks = *plan;

	/* A tree's leaves are no domains, so they give no node a block. */
	if (options->block_tag && plan->previous && plan->previous->kind != TOPOLOGY_BLOCK)
		plan_follow(&of_blocks, NULL);
	if (topology && options->block_tag)
		topology = topology_from_tags(topology, plan->graph, options->block_tag,
					      options->pod_tag, report);
	if (!topology || !apply(&of_blocks, topology, own)) {
		if (repeats.error)
			report_error(report, "%s", repeats.error);
		return NULL;
	}
	if (plan->is_second)
		topology->name = BLOCK_TOPOLOGY;
	topology->secondary = is_secondary(plan);
	if (!blocks_arrange(topology, &of_blocks, report))
		return NULL;
	keep_pinned(topology, plan);
	warn_of_nodes_outside(topology, options, report);
	return topology;
}
