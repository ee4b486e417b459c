/* From a graph and the labels that a cluster has to the labels that it is to have. */
#include "base/hostlist.h"
#include "fold/fold.h"
#include "groups/guards.h"
#include "kube/labels.h"

struct labelling {
	struct arena *arena;
	const struct cluster *cluster;
	struct topology *fabric; /* of all hosts; those that are nodes have the nodes' names */
	struct topology *old;	 /* of the labels in use */
	struct topology *tree;	 /* of the nodes alone, with those that the scan missed */
	const struct match *in_fabric;
	int *tier; /* by group of `tree`: the lowest that stands for it */
};

int *nodes_of_hosts(const struct cluster *cluster, struct strings hosts, struct report *report)
{
	struct arena *arena = cluster->arena;
	int *node_of = match_hosts(arena, hosts, &cluster->index);
	struct strings others = {0};

	for (int h = 0; h < hosts.count; h++)
		if (node_of[h] == NONE)
			strings_add(arena, &others, hosts.at[h]);
	if (hosts.count == 0)
		report_error(report, "the graph has no hosts, so there is nothing to write");
	else if (others.count == hosts.count)
		report_error(
			report,
			"no host is a node of the cluster: the graph has %.200s and the "
			"cluster has %.200s; pair them with --rename",
			hostlist_brief(arena, hosts),
			hostlist_brief(arena, (struct strings){cluster->index.at, cluster->count}));
	else if (others.count > 0)
		report_note(report, "hosts left out, since they are not nodes (%d): %.200s",
			    others.count, hostlist_brief(arena, others));
	return others.count < hosts.count ? node_of : NULL;
}

/* Keeps the `levels` - 1 lowest levels and the roots, as graph-virtualize does. */
static void keep_levels(struct topology *tree, int levels)
{
	struct group *groups = tree->groups;
	int *root = ints_sequence(tree->arena, tree->group_count);

	for (int g = tree->group_count - 1; g >= 0; g--)
		if (groups[g].parent != NONE) {
			root[g] = root[groups[g].parent];
			groups[g].skipped = groups[g].level >= levels - 1;
		}
	for (int n = 0; n < tree->node_count && levels == 1; n++)
		if (tree->nodes[n].leaf != NONE)
			tree->nodes[n].leaf = root[tree->nodes[n].leaf];
	topology_normalize(tree);
}

/* The same for the labels in use. A node that lacks its leaf has no place to keep. */
static struct labels labels_to_keep(const struct labels *old, int levels)
{
	struct labels kept = {old->cluster, min_int(old->depth, levels), .domains = old->domains};

	for (int tier = 0; tier < kept.depth; tier++) {
		const char **column = old->tiers[tier < kept.depth - 1 ? tier : old->depth - 1];

		kept.tiers[tier] = column_create(old->cluster);
		for (int n = 0; n < old->cluster->count; n++)
			kept.tiers[tier][n] = old->tiers[0][n] ? column[n] : NULL;
	}
	return kept;
}

/* What folding has to say is about Slurm, and about options that graph-virtualize has. */
static struct topology *read_fabric(const struct cluster *cluster, struct graph *graph,
				    const int *node_of, struct report *report)
{
	struct report remarks = {.arena = cluster->arena};
	const struct tree *tree = graph_ensure_tree(graph, &remarks)
					  ? tree_create(cluster->arena, graph, &remarks)
					  : NULL;

	if (!tree) {
		report_error(report, "%s", remarks.error);
		return NULL;
	}

	struct topology *fabric = topology_link_tree(cluster->arena, tree, report);

	topology_resolve(fabric, report);
	for (int h = 0; h < fabric->node_count; h++)
		fabric->nodes[h].name = node_of[h] == NONE ? "" : cluster->nodes[node_of[h]].name;
	return fabric;
}

static struct topology *tree_of_nodes(const struct cluster *cluster, const struct topology *fabric)
{
	struct topology *tree = topology_create(cluster->arena);

	for (int g = 0; g < fabric->group_count; g++) {
		topology_add_group(tree, NULL, NONE);
		tree->groups[g] = fabric->groups[g];
	}
	for (int n = 0; n < cluster->count; n++) {
		int host = topology_find_node(fabric, cluster->nodes[n].name);

		topology_add_node(
			tree, host != NONE ? fabric->nodes[host]
					   : (struct node){cluster->nodes[n].name, NONE, NO_RANK});
	}
	topology_normalize(tree);
	return tree;
}

/* How many tiers the whole fabric has above the nodes. */
static int fabric_depth(const struct labelling *labelling)
{
	const struct match_side *fabric = &labelling->in_fabric->old;
	int depth = 0;

	for (int g = 0; g < fabric->topology->group_count; g++)
		if (fabric->shared[g] > 0)
			depth = max_int(depth, fabric->topology->groups[g].level + 1);
	return depth;
}

/* By group: the lowest tier above the leaves that stands for most of its nodes now; or NONE. */
static int *tiers_in_use(const struct labelling *labelling)
{
	const struct topology *old = labelling->old;
	const struct match *match = match_topologies(labelling->arena, old, labelling->tree);
	int *tier = ints_filled(labelling->arena, labelling->tree->group_count, NONE);

	for (int g = topology_leaf_count(old); g < old->group_count; g++) {
		int now = match->closest[g];

		if (now != NONE && tier[now] == NONE &&
		    2 * match->overlap[g] > match->new.shared[now])
			tier[now] = old->groups[g].position;
	}
	return tier;
}

/*
 * A group stays in its tier, and a new one takes its level in the whole fabric. So nodes can leave
 * the cluster and join it without a change to the others. The depth grows only where the tree does
 * not fit, and is returned.
 */
static int choose_tiers(struct labelling *labelling, int old_depth)
{
	const struct topology *tree = labelling->tree;
	const int *was = tiers_in_use(labelling);
	int count = tree->group_count, *tier = ints_filled(labelling->arena, count, 0);
	int needed = count > 0 ? tree->groups[count - 1].level + 1 : 0;
	int depth = needed > old_depth && count > 0 ? max_int(needed, fabric_depth(labelling))
						    : old_depth;

	for (int g = 0; g < count; g++) {
		int same = labelling->in_fabric->new.same[g], parent = tree->groups[g].parent;

		if (tree->groups[g].level > 0 && was[g] != NONE)
			tier[g] = max_int(tier[g], was[g]);
		else if (tree->groups[g].level > 0 && same != NONE)
			tier[g] = max_int(tier[g], labelling->fabric->groups[same].level);
		if (parent != NONE)
			tier[parent] = max_int(tier[parent], tier[g] + 1);
	}
	for (int g = count - 1; g >= 0; g--) {
		int parent = tree->groups[g].parent;

		tier[g] = min_int(tier[g], (parent == NONE ? depth : tier[parent]) - 1);
	}
	labelling->tier = tier;
	return depth;
}

/* The highest switch of the fabric, up to this tier, that has just the nodes of the group. */
static const char *name_in_tier(const struct labelling *labelling, int group, int tier)
{
	const struct group *switches = labelling->fabric->groups;
	const int *shared = labelling->in_fabric->old.shared;
	int at = labelling->in_fabric->new.same[group];

	if (at == NONE)
		return labelling->tree->groups[group].name;
	while (switches[at].parent != NONE && switches[switches[at].parent].level <= tier &&
	       shared[switches[at].parent] == shared[at])
		at = switches[at].parent;
	return switches[at].name;
}

/* The groups of one tier as leaves. */
static struct topology *groups_of_tier(const struct labelling *labelling, int tier)
{
	const struct topology *tree = labelling->tree;
	struct topology *groups = topology_create(labelling->arena);
	int *holder = ints_sequence(labelling->arena, tree->group_count);

	for (int g = 0; g < tree->group_count; g++)
		topology_add_group(groups, name_in_tier(labelling, g, tier), NONE);
	for (int g = tree->group_count - 1; g >= 0; g--) {
		int parent = tree->groups[g].parent;

		if (parent != NONE && labelling->tier[parent] <= tier)
			holder[g] = holder[parent];
		groups->groups[holder[g]].position = g; /* in the end, its first leaf */
	}
	for (int n = 0; n < tree->node_count; n++) {
		int leaf = tree->nodes[n].leaf;

		topology_add_node(groups,
				  (struct node){tree->nodes[n].name,
						leaf == NONE ? NONE : holder[leaf], NO_RANK});
	}
	topology_normalize(groups);
	return groups;
}

/* Those of the graph; where it has none, those of the GPU operator. */
static const char **read_domains(const struct cluster *cluster, const struct graph *graph,
				 const int *node_of)
{
	const char **domains = column_create(cluster);

	for (int h = 0; h < graph->hosts.count; h++) {
		const char *domain = tags_get_or(graph->hosts.at[h].tags, DOMAIN_TAG, "");

		if (node_of[h] != NONE && *domain)
			domains[node_of[h]] = domain;
	}
	return column_count(cluster, domains) > 0 ? domains : column_of_cliques(cluster);
}

bool refuse_change(const struct report *guard, struct report *report)
{
	return report_error(report, "%s; if the scan is right, give --force", guard->error);
}

/* Whether more than `percent` of the nodes that have tiers would get another value for one. */
static bool changes_many(const struct labels *labels, const struct labels *old, int percent)
{
	int changed = 0;

	for (int n = 0; n < old->cluster->count; n++) {
		bool changes = false;

		for (int tier = 0; tier < old->depth; tier++)
			changes |= old->tiers[tier][n] &&
				   strcmp(old->tiers[tier][n], labels->tiers[tier][n]) != 0;
		changed += changes;
	}
	return 100 * changed > percent * column_count(old->cluster, old->tiers[0]);
}

/* This cuts the trees down, so it comes last. */
static bool check_change(const struct labelling *labelling, const struct labels *labels,
			 const struct labels *old, int percent, struct report *report)
{
	struct report guard = {.arena = labelling->arena};

	if (labelling->old->group_count == 0)
		return true;
	return (guard_leaves(labelling->old, labelling->tree, percent, &guard) &&
		(!changes_many(labels, old, percent) ||
		 guard_shape(labelling->old, labelling->tree, &guard))) ||
	       refuse_change(&guard, report);
}

static void warn_of_unplaced(const struct topology *tree, struct report *report)
{
	for (int n = 0; n < tree->node_count && tree->group_count > 0; n++)
		if (tree->nodes[n].leaf == NONE)
			report_warn_host(report, "nodes that the fabric lacks",
					 "they get no tiers, so Kueue and KAI leave them out",
					 tree->nodes[n].name);
}

static void plan_tiers(struct labelling *labelling, struct labels *labels, const struct labels *old,
		       int levels, const struct renames *renames, struct report *report)
{
	struct report ignored = {.arena = labelling->arena}; /* the new labels mend those faults */
	struct topology *tiers[TIER_LIMIT];

	keep_levels(labelling->fabric, levels);
	labelling->old = labels_tree(old, true, &ignored);
	labelling->tree = tree_of_nodes(labelling->cluster, labelling->fabric);
	if (labelling->old->group_count > 0) {
		keep_previous(labelling->tree, labelling->old,
			      &(struct names){.arena = labelling->arena}, report);
		keep_levels(labelling->tree, levels);
	}
	warn_of_unplaced(labelling->tree, report);
	labelling->in_fabric =
		match_topologies(labelling->arena, labelling->fabric, labelling->tree);
	labels->depth = choose_tiers(labelling, old->depth);
	for (int tier = 0; tier < labels->depth; tier++)
		tiers[tier] = groups_of_tier(labelling, tier);
	values_of_tiers(labels, tiers, old, renames, report);
}

bool labels_plan(struct labels *labels, const struct labels *old, struct graph *graph,
		 const struct kube_options *options, struct report *report)
{
	const struct cluster *cluster = old->cluster;
	const int *node_of = nodes_of_hosts(
		cluster, renamed_hosts(cluster->arena, graph, options->renames), report);
	struct labelling labelling = {cluster->arena, cluster,
				      node_of ? read_fabric(cluster, graph, node_of, report)
					      : NULL};
	int levels = options->levels > 0 ? options->levels : TIER_LIMIT;

	if (!labelling.fabric)
		return false;

	const char **domains = read_domains(cluster, graph, node_of);
	struct labels kept = labels_to_keep(old, levels);

	*labels = (struct labels){cluster};
	plan_tiers(&labelling, labels, &kept, levels, options->renames, report);
	if (fabric_depth(&labelling) == 0 && column_count(cluster, domains) == 0)
		return report_error(report, "no node has a place: each is cabled to no switch, and "
					    "is in no NVLink domain");
	values_of_domains(labels, domains, old, options->renames, report);
	return check_change(&labelling, labels, &kept, options->max_change, report);
}
