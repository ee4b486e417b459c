/* From the labels of nodes to a graph. */
#include "base/hostlist.h"
#include "kube/labels.h"

/* The labels of the site's own keys, or else of the first set of keys that the cluster has. */
static bool read_tiers(struct labels *labels, const struct cluster *cluster, struct report *report)
{
	*labels = (struct labels){cluster, cluster->tier_keys.count};
	for (int tier = 0; tier < labels->depth; tier++) {
		labels->tiers[tier] = column_read(cluster, cluster->tier_keys.at[tier]);
		if (column_count(cluster, labels->tiers[tier]) == 0)
			return report_error(
				report,
				"no node has the label %s of --tiers; 'kubectl get nodes "
				"--show-labels' shows those that they have",
				cluster->tier_keys.at[tier]);
	}
	for (const struct key_set *keys = key_sets; keys->name && labels->depth == 0; keys++)
		*labels = labels_read(cluster, keys);
	return true;
}

/* Each key has its own names for the domains, so only the one that most nodes have is used. */
static const char **read_domains(const struct cluster *cluster)
{
	const char **best = column_of_cliques(cluster);

	for (const struct key_set *keys = key_sets; keys->name; keys++) {
		const char **column = column_read(cluster, keys->domain);

		if (column_count(cluster, column) > column_count(cluster, best))
			best = column;
	}
	return best;
}

static void join_roots(struct topology *tree, bool one_root, struct report *report)
{
	int count = tree->group_count;
	int top = one_root ? topology_add_group(tree, "top", NONE) : NONE;
	struct strings roots = {0};

	for (int g = 0; g < count; g++)
		if (tree->groups[g].parent == NONE) {
			strings_add(tree->arena, &roots, tree->groups[g].name);
			tree->groups[g].parent = top;
		}
	if (roots.count > 1 && !one_root)
		report_note(report,
			    "the tree has %d roots (%s), so no job can span them; --one-root joins "
			    "them",
			    roots.count, hostlist_brief(tree->arena, roots));
	topology_normalize(tree);
}

/* Values may repeat from tier to tier, and names in a graph may not. */
static void add_virtuals(struct graph *graph, const struct topology *tree)
{
	struct names taken = {.arena = graph->arena};
	int *numbers = ints_filled(graph->arena, tree->group_count + 1, 1);

	names_add(&taken, UNPLACED);
	for (int g = 0; g < tree->group_count; g++) {
		const char *name = tree->groups[g].name;

		for (int id = names_find(&taken, name); names_add(&taken, name) != g + 1;)
			name = arena_printf(graph->arena, "%s-%d", tree->groups[g].name,
					    ++numbers[id]);
		graph_add(graph, KIND_VIRTUAL, name,
			  tags_set_int(graph->arena, NO_TAGS, "level", tree->groups[g].level));
	}
	for (int g = 0; g < tree->group_count; g++)
		if (tree->groups[g].parent != NONE)
			graph_add_member(graph, tree->groups[g].parent, KIND_VIRTUAL, g, NO_TAGS);
}

static void add_hosts(struct graph *graph, const struct cluster *cluster,
		      const struct topology *tree, const char **domains, bool keep_domain,
		      struct report *report)
{
	struct device_names hosts = device_names_group(graph->arena, &cluster->index, keep_domain);

	/* Two nodes such as cn01 and cn01.example stay two. */
	keep_domain |= hosts.keys.count < cluster->count;
	for (int n = 0; n < cluster->count; n++) {
		const char *name =
			keep_domain ? cluster->nodes[n].name : hosts.shown[hosts.device_of[n]];
		int host = graph_add(graph, KIND_HOST, name,
				     tags_set(graph->arena, NO_TAGS, DOMAIN_TAG, domains[n]));

		if (tree->nodes[n].leaf != NONE)
			graph_add_member(graph, tree->nodes[n].leaf, KIND_HOST, host, NO_TAGS);
		else if (tree->group_count > 0)
			report_warn_host(report, "nodes that have no tiers", "they are in no leaf",
					 name);
	}
}

struct graph *cluster_to_graph(const struct cluster *cluster, bool keep_domain, bool one_root,
			       struct report *report)
{
	struct graph *graph = graph_create(cluster->arena);
	const char **domains = read_domains(cluster);
	bool has_own_keys = cluster->tier_keys.count > 0;
	struct labels labels;

	if (!read_tiers(&labels, cluster, report))
		return NULL;
	if (labels.depth == 0 && column_count(cluster, domains) == 0) {
		report_error(report, "no node has a label of topopipe or topograph, or " CLIQUE_KEY
				     "; name the keys that tell the nodes' places with --tiers");
		return NULL;
	}

	struct topology *tree = labels_tree(&labels, !has_own_keys, report);

	/* A site's or cloud's labels stop at some level, and its network does not. */
	join_roots(tree, one_root || has_own_keys, report);
	add_virtuals(graph, tree);
	add_hosts(graph, cluster, tree, domains, keep_domain, report);
	return graph_normalize(graph, report) ? graph : NULL;
}
