#include "slurm/write/commands.h"

#include "base/hostlist.h"

struct commands {
	struct arena *arena;
	const struct topology *topology;
	struct report *report;
	struct text *places; /* by node: the value of Topology=; empty for one that stays */
};

/* The names from the root down to `leaf`, joined by colons. */
static const char *path_to(struct arena *arena, const struct topology *topology, int leaf)
{
	const char *path = topology->groups[leaf].name;

	for (int g = topology->groups[leaf].parent; g != NONE; g = topology->groups[g].parent)
		path = arena_printf(arena, "%s:%s", topology->groups[g].name, path);
	return path;
}

const char *topology_place(struct arena *arena, const struct topology *topology, int leaf)
{
	return arena_printf(arena, "%s:%s", topology->name, path_to(arena, topology, leaf));
}

/* Whether a node has the same groups above it in both topologies. */
static bool stays(const struct topology *topology, const struct node *node,
		  const struct topology *previous)
{
	int known = topology_find_node(previous, node->name), now = node->leaf;
	int was = known == NONE ? NONE : previous->nodes[known].leaf;

	if (known != NONE && was == NONE)
		return strcmp(topology->groups[now].name, UNPLACED) == 0;
	for (; was != NONE && now != NONE;
	     was = previous->groups[was].parent, now = topology->groups[now].parent)
		if (strcmp(previous->groups[was].name, topology->groups[now].name) != 0)
			return false;
	return was == now;
}

static void check_first_group(const struct commands *commands, int group, const struct names *known)
{
	const struct group *groups = commands->topology->groups;

	while (groups[group].parent != NONE)
		group = groups[group].parent;
	if (names_find(known, groups[group].name) == NONE)
		report_warn(commands->report,
			    commands->topology->kind == TOPOLOGY_TREE
				    ? "commands whose first switch Slurm may not have"
				    : "commands whose block Slurm may not have",
			    "they fail unless it does; install a whole file instead", "%s",
			    groups[group].name);
}

static void add_own_places(const struct commands *commands, const struct topology *previous)
{
	const struct topology *topology = commands->topology;
	struct names known = {.arena = commands->arena};

	for (int g = 0; previous && g < previous->group_count; g++)
		names_add(&known, previous->groups[g].name);
	for (int leaf = 0; leaf < topology->group_count; leaf++) {
		struct ints members = lists_get(&topology->members, leaf);
		const char *path = NULL;

		for (const int *n = members.at; n < members.at + members.count; n++) {
			if (previous && stays(topology, &topology->nodes[*n], previous))
				continue;
			path = path ? path : topology_place(commands->arena, topology, leaf);
			text_add(&commands->places[*n], path);
		}
		if (previous && path)
			check_first_group(commands, leaf, &known);
	}
}

/* Where a group of another topology has its node number `i`. */
static const char *place_in(struct arena *arena, const struct topology *other, int group, int i)
{
	const char *path = topology_place(arena, other, group);
	struct ints cells = other->groups[group].cells;

	if (other->kind == TOPOLOGY_RING)
		return arena_printf(arena, "%s:%d", path, i);
	if (3 * i >= cells.count)
		return path;

	const int *cell = &cells.at[3L * i];

	return arena_printf(arena, "%s:%d:%d:%d", path, cell[0], cell[1], cell[2]);
}

static bool is_plain_place(const char *place)
{
	return !place[strspn(place,
			     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:")];
}

static void add_place(const struct commands *commands, int node, const char *place)
{
	if (is_plain_place(place))
		text_printf(&commands->places[node], ",%s", place);
	else
		report_warn_host(commands->report,
				 "nodes with a place in another topology that no command can name",
				 "the commands take them out of it; install a whole file instead",
				 commands->topology->nodes[node].name);
}

static void add_other_places(const struct commands *commands, const struct topology *listed)
{
	struct report ignored = {.arena = commands->arena};
	const struct topology *other = topology_from_file(commands->arena, listed, &ignored);

	for (int n = 0; other && n < other->node_count; n++) {
		int node = topology_find_node(commands->topology, other->nodes[n].name);

		if (other->nodes[n].leaf == NONE && node != NONE &&
		    commands->places[node].length > 0)
			add_place(commands, node,
				  arena_printf(commands->arena, "%s:" UNPLACED, other->name));
	}
	for (int g = 0; other && g < other->group_count; g++) {
		struct strings nodes = other->groups[g].nodes;

		for (int i = 0; i < nodes.count; i++) {
			int node = topology_find_node(commands->topology, nodes.at[i]);

			if (node != NONE && commands->places[node].length > 0)
				add_place(commands, node, place_in(commands->arena, other, g, i));
		}
	}
}

/* One for all the nodes that get the same places. */
static void add_commands(struct text *text, const struct commands *commands)
{
	const struct topology *topology = commands->topology;
	struct names places = {.arena = commands->arena};
	struct entries moves = {0};

	for (int i = 0; i < topology->members.start[topology->group_count]; i++) {
		int node = topology->members.values[i];

		if (commands->places[node].length > 0)
			entries_add(places.arena, &moves,
				    names_add(&places, text_string(&commands->places[node])), node);
	}

	struct lists nodes = entries_group(places.arena, places.count, &moves);

	for (int p = 0; p < places.count; p++) {
		struct ints own = lists_get(&nodes, p);
		struct strings names = {0};

		for (int i = 0; i < own.count; i++)
			strings_add(places.arena, &names, topology->nodes[own.at[i]].name);

		const char *list = hostlist_string(places.arena, names);
		const char *quote = strchr(list, '[') ? "'" : ""; /* a shell reads that as a glob */

		text_printf(text, "scontrol update NodeName=%s%s%s Topology=%s\n", quote, list,
			    quote, places.at[p]);
	}
}

void print_commands(struct text *text, const struct topology *topology,
		    const struct topology *previous, struct topologies file, struct report *report)
{
	struct arena scratch = {0};
	struct commands commands = {
		&scratch, topology, report,
		arena_alloc(&scratch, topology->node_count, sizeof(struct text))};
	size_t start = text->length;

	for (int n = 0; n < topology->node_count; n++)
		commands.places[n].arena = &scratch;
	add_own_places(&commands, previous);
	for (int i = 0; i < file.count; i++)
		if (file.at[i].from_yaml && strcmp(file.at[i].name, topology->name) != 0)
			add_other_places(&commands, &file.at[i]);
	add_commands(text, &commands);
	if (text->length > start)
		report_note(report,
			    "for nodes of slurm.conf, these commands last only until the next "
			    "reconfigure or restart, so write the file too%s",
			    file.count > 0 ? ""
					   : "; they take the nodes out of any other topology, "
					     "unless --previous gives topology.yaml");
	arena_free(&scratch);
}
