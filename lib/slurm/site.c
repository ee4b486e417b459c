/* The nodes and partitions that slurmctld has. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "slurm/controller.h"

const char *slurm_value(struct arena *arena, const char *line, const char *key)
{
	const char *value = NULL;

	for (const char *start = line; *start; start++) {
		const char *at = start;

		if ((start == line || is_blank(start[-1])) && take(&at, key) && take(&at, "=")) {
			at += strspn(at, " \t\"");
			value = arena_copy(arena, at, strcspn(at, " \t\""));
		}
	}
	return value && *value && strcmp(value, "(null)") != 0 ? value : NULL;
}

struct site_node *site_add_node(struct site *site, const char *name)
{
	int count = site->names.count, id = names_add(&site->names, name);

	site->nodes =
		arena_grow(site->names.arena, site->nodes, site->names.count, sizeof *site->nodes);
	if (id == count)
		site->nodes[id] = (struct site_node){0};
	return &site->nodes[id];
}

struct emit_partition *site_add_partition(struct site *site, const char *name)
{
	for (int i = 0; i < site->partition_count; i++)
		if (strcmp(site->partitions[i].name, name) == 0)
			return &site->partitions[i];
	site->partitions = arena_grow(site->names.arena, site->partitions,
				      site->partition_count + 1, sizeof *site->partitions);
	site->partitions[site->partition_count] = (struct emit_partition){.name = name};
	return &site->partitions[site->partition_count++];
}

/* Such as IDLE+CLOUD+POWERED_DOWN. */
static void read_state(struct site_node *node, const char *state)
{
	node->is_dynamic = strstr(state, "DYNAMIC") != NULL;
	node->is_cloud = strstr(state, "CLOUD") != NULL;
	node->is_future = strncmp(state, "FUTURE", strlen("FUTURE")) == 0;
	node->is_powered_down = strstr(state, "POWERED_DOWN") || strstr(state, "POWERING_");
}

/*
 * sinfo omits future nodes and those in no partition. With -o, a node's Reason could pass for its
 * other fields; here each of those that we read starts a line.
 */
bool site_ask_nodes(struct site *site, struct controller *controller)
{
	static const char *const scontrol[] = {"scontrol", "-F", "-a", "show", "node", NULL};
	struct arena *arena = site->names.arena;
	struct site_node *node = NULL;
	struct strings lines;

	if (!controller_ask(controller, scontrol, &lines))
		return false;
	for (int i = 0; i < lines.count; i++) {
		const char *at = lines.at[i];

		if (!is_blank(*at) && take(&at, "nodename="))
			node = site_add_node(site, arena_copy(arena, at, strcspn(at, " ")));
		else if (node && take(&at, "state="))
			read_state(node, arena_copy(arena, at, strcspn(at, " ")));
		else if (node && take(&at, "topology="))
			node->places = slurm_value(arena, lines.at[i], "topology");
	}
	return true;
}

bool site_ask_partitions(struct site *site, struct controller *controller)
{
	static const char *const scontrol[] = {"scontrol", "-a", "-o", "show", "partition", NULL};
	struct arena *arena = site->names.arena;
	struct strings lines;

	if (!controller_ask(controller, scontrol, &lines))
		return false;
	for (int i = 0; i < lines.count; i++) {
		const char *name = slurm_value(arena, lines.at[i], "partitionname");
		const char *nodes = slurm_value(arena, lines.at[i], "nodes");
		struct emit_partition *partition = name ? site_add_partition(site, name) : NULL;

		if (partition)
			partition->topology = slurm_value(arena, lines.at[i], "topology");
		if (partition && nodes)
			hostlist_expand(arena, nodes, &partition->nodes);
	}
	return true;
}

const char *partition_topology(struct controller *controller, const char *name)
{
	struct site site = {.names.arena = controller->report->arena};

	site_ask_partitions(&site, controller);

	const char *topology = site_add_partition(&site, name)->topology;

	return topology ? topology : "";
}
