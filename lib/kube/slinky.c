/*
 * Slinky's annotation, which is a node's Topology= in Slurm. It is read off the file that Slurm's
 * writer makes, so the two cannot differ.
 */
#include "groups/guards.h"
#include "kube/labels.h"
#include "slurm/read/topologies.h"
#include "slurm/write/commands.h"

/* By node, its place in one entry of the file, such as "default:top:leaf1". */
static const char **places_in(const struct cluster *cluster, const struct topology *entry,
			      const struct names *hosts, const int *node_of)
{
	const char **places = column_create(cluster);

	for (int leaf = 0; leaf < entry->group_count; leaf++) {
		struct ints members = lists_get(&entry->members, leaf);
		const char *place =
			members.count > 0 ? topology_place(cluster->arena, entry, leaf) : NULL;

		for (int i = 0; i < members.count; i++) {
			int node = node_of[names_find(hosts, entry->nodes[members.at[i]].name)];

			if (node != NONE)
				places[node] = place;
		}
	}
	return places;
}

/* The same from the annotations that the nodes have now. */
static const char **places_in_use(const struct cluster *cluster, const char *entry)
{
	const char **places = column_read(cluster, SLINKY_KEY);
	const char *start = arena_printf(cluster->arena, ",%s:", entry);

	for (int n = 0; n < cluster->count; n++) {
		const char *at =
			places[n] ? strstr(arena_printf(cluster->arena, ",%s", places[n]), start)
				  : NULL;

		places[n] = at ? arena_copy(cluster->arena, at + 1, strcspn(at + 1, ",")) : NULL;
	}
	return places;
}

static bool check_change(const struct cluster *cluster, const char *entry, const char **places,
			 int percent, struct report *report)
{
	struct report guard = {.arena = cluster->arena};

	return guard_leaves(column_to_leaves(cluster, places_in_use(cluster, entry)),
			    column_to_leaves(cluster, places), percent, &guard) ||
	       refuse_change(&guard, report);
}

static struct names hosts_of(struct arena *arena, struct topologies file)
{
	struct names hosts = {.arena = arena};

	for (const struct topology *entry = file.at; entry < file.at + file.count; entry++)
		for (int g = 0; g < entry->group_count; g++)
			for (int i = 0; i < entry->groups[g].nodes.count; i++)
				names_add(&hosts, entry->groups[g].nodes.at[i]);
	return hosts;
}

const char **slinky_plan(const struct cluster *cluster, struct graph *graph,
			 const struct kube_options *options, struct report *report)
{
	struct arena *arena = cluster->arena;
	struct text text = {.arena = arena};
	struct topologies file;

	if (!emit_text(&text, graph, &options->slurm, report) ||
	    !topologies_load_text(text_string(&text), "topology.yaml", &file, report))
		return NULL;

	struct names hosts = hosts_of(arena, file);
	const int *node_of =
		nodes_of_hosts(cluster, (struct strings){hosts.at, hosts.count}, report);
	const char **specs = column_create(cluster);

	for (int i = 0; node_of && i < file.count; i++) {
		const struct topology *entry = topology_from_file(arena, &file.at[i], report);
		const char **places = places_in(cluster, entry, &hosts, node_of);

		if (entry->kind == TOPOLOGY_TREE &&
		    !check_change(cluster, entry->name, places, options->max_change, report))
			return NULL;
		for (int n = 0; n < cluster->count; n++)
			if (places[n])
				specs[n] =
					specs[n] ? arena_printf(arena, "%s,%s", specs[n], places[n])
						 : places[n];
	}
	for (int n = 0; node_of && n < cluster->count; n++)
		if (!specs[n])
			report_warn_host(report, "nodes that have no place in Slurm's file",
					 "they keep the annotation that they have; give --previous "
					 "to keep them in the file too",
					 cluster->nodes[n].name);
	if (node_of && column_count(cluster, specs) == 0)
		report_error(report, "no node of the cluster has a place in Slurm's file");
	return report->error ? NULL : specs;
}
