#include "slurm/write/commands.h"

#include "base/hostlist.h"

/* Joins the nodes that get the same places. `places` is by node, and NULL for one that stays. */
static struct moves group_moves(struct arena *arena, const struct names *nodes, const char **places)
{
	struct moves moves = {arena_alloc(arena, nodes->count, sizeof *moves.at)};
	struct names distinct = {.arena = arena};

	for (int n = 0; n < nodes->count; n++) {
		if (!places[n])
			continue;

		struct move *move = &moves.at[names_add(&distinct, places[n])];

		move->places = places[n];
		strings_add(arena, &move->nodes, nodes->at[n]);
	}
	moves.count = distinct.count;
	return moves;
}

static const char *with_place(struct arena *arena, const char *places, const char *place)
{
	return *places ? arena_printf(arena, "%s,%s", places, place) : place;
}

/* One entry, as Slurm runs it and as it should be. The match is of those, in that order. */
struct way {
	struct places running;
	const struct match *match;
};

/* The place that a wanted group has in Slurm, or would get from a command; or NULL. */
static const char *reach(const struct way *way, int group)
{
	const struct topology *old = way->match->old.topology, *new = way->match->new.topology;
	const struct group *wanted = &new->groups[group];
	int partner = way->match->new.partner[group];
	int namesake = names_find(&way->running.names, wanted->name);

	if (partner != NONE)
		return places_group(&way->running, old->groups[partner].name);
	if (namesake == NONE) {
		const char *above = wanted->parent == NONE ? NULL : reach(way, wanted->parent);

		return above ? arena_printf(new->arena, "%s:%s", above, wanted->name) : NULL;
	}
	/* The match lacks empty leaves, and switches with one child. Any other is in use. */
	for (int g = 0; g < old->group_count; g++)
		if (strcmp(old->groups[g].name, wanted->name) == 0)
			return NULL;

	const struct group *found = &way->running.listed->groups[namesake];

	return (wanted->level == 0 ? found->children : found->nodes).count == 0
		       ? places_group(&way->running, wanted->name)
		       : NULL;
}

/* Changes `places`, which has the nodes' places in Slurm now, and marks the nodes that move. */
static void move_in_entry(struct way way, const struct topology *listed, const struct names *nodes,
			  const char **places, bool *moved)
{
	struct report ignored = {.arena = way.running.names.arena};
	struct topology *old = topology_from_file(ignored.arena, way.running.listed, &ignored);
	struct topology *new = topology_from_file(ignored.arena, listed, &ignored);

	if (!old || !new)
		return;
	topology_keep_nodes(old, (struct strings){nodes->at, nodes->count});
	topology_keep_nodes(new, (struct strings){nodes->at, nodes->count});
	way.match = match_topologies(ignored.arena, old, new);

	const char **targets = arena_alloc(ignored.arena, new->group_count, sizeof *targets);
	const char *unplaced = places_group(&way.running, UNPLACED);

	for (int g = 0; g < topology_leaf_count(new); g++)
		targets[g] = reach(&way, g);
	for (int n = 0; n < nodes->count; n++) {
		int node = topology_find_node(new, nodes->at[n]);
		int leaf = node == NONE ? NONE : new->nodes[node].leaf;
		const char *target = leaf == NONE ? unplaced : targets[leaf];

		if (places[n] && !is_plain_place(places[n]))
			continue;
		if (node == NONE ? !places[n]
				 : !target || (places[n] && strcmp(places[n], target) == 0))
			continue;
		places[n] = node == NONE ? NULL : target;
		moved[n] = true;
	}
}

struct moves moves_towards(struct arena *arena, struct topologies running, struct topologies wanted,
			   const struct names *nodes)
{
	const char **all = arena_alloc(arena, nodes->count, sizeof *all);
	bool *moved = arena_alloc(arena, nodes->count, sizeof *moved);

	for (int n = 0; n < nodes->count; n++)
		all[n] = "";
	for (int i = 0; i < running.count; i++) {
		struct way way = {places_of(arena, &running.at[i])};
		const struct topology *entry = topologies_get(wanted, running.at[i].name);
		const char **places = places_nodes(&way.running, nodes);

		if (entry && entry->kind == running.at[i].kind && entry->kind <= TOPOLOGY_BLOCK)
			move_in_entry(way, entry, nodes, places, moved);
		for (int n = 0; n < nodes->count; n++)
			if (places[n] && all[n])
				all[n] = is_plain_place(places[n])
						 ? with_place(arena, all[n], places[n])
						 : NULL;
	}
	for (int n = 0; n < nodes->count; n++)
		if (!moved[n])
			all[n] = NULL;
	return group_moves(arena, nodes, all);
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

static void check_first_group(const struct topology *topology, int group, const struct names *known,
			      struct report *report)
{
	const struct group *groups = topology->groups;

	while (groups[group].parent != NONE)
		group = groups[group].parent;
	if (names_find(known, groups[group].name) == NONE)
		report_warn(report,
			    topology->kind == TOPOLOGY_TREE
				    ? "commands whose first switch Slurm may not have"
				    : "commands whose block Slurm may not have",
			    "they fail unless it does; install a whole file instead", "%s",
			    groups[group].name);
}

/* Adds the nodes that move to `nodes`, leaf by leaf, and returns their places. */
static const char **own_places(const struct topology *topology, const struct topology *previous,
			       struct names *nodes, struct report *report)
{
	const char **places = arena_alloc(nodes->arena, topology->node_count, sizeof *places);
	struct names known = {.arena = nodes->arena};

	for (int g = 0; previous && g < previous->group_count; g++)
		names_add(&known, previous->groups[g].name);
	for (int leaf = 0; leaf < topology->group_count; leaf++) {
		struct ints members = lists_get(&topology->members, leaf);
		const char *place = NULL;

		for (int i = 0; i < members.count; i++) {
			const struct node *node = &topology->nodes[members.at[i]];

			if (previous && stays(topology, node, previous))
				continue;
			place = place ? place : topology_place(nodes->arena, topology, leaf);
			places[names_add(nodes, node->name)] = place;
		}
		if (previous && place)
			check_first_group(topology, leaf, &known, report);
	}
	return places;
}

static void add_other_places(const struct topology *listed, const struct names *nodes,
			     const char **places, struct report *report)
{
	struct places other = places_of(nodes->arena, listed);
	const char **found = places_nodes(&other, nodes);

	for (int n = 0; n < nodes->count; n++)
		if (found[n] && is_plain_place(found[n]))
			places[n] = with_place(nodes->arena, places[n], found[n]);
		else if (found[n])
			report_warn_host(
				report,
				"nodes with a place in another topology that no command can name",
				"the commands take them out of it; install a whole file instead",
				nodes->at[n]);
}

void print_commands(struct text *text, const struct topology *topology,
		    const struct topology *previous, struct topologies file, struct report *report)
{
	struct arena scratch = {0};
	struct names nodes = {.arena = &scratch};
	const char **places = own_places(topology, previous, &nodes, report);

	for (int i = 0; i < file.count; i++)
		if (file.at[i].from_yaml && strcmp(file.at[i].name, topology->name) != 0)
			add_other_places(&file.at[i], &nodes, places, report);

	struct moves moves = group_moves(&scratch, &nodes, places);

	for (int i = 0; i < moves.count; i++) {
		const char *list = hostlist_string(&scratch, moves.at[i].nodes);
		const char *quote = strchr(list, '[') ? "'" : ""; /* a shell reads that as a glob */

		text_printf(text, "scontrol update NodeName=%s%s%s Topology=%s\n", quote, list,
			    quote, moves.at[i].places);
	}
	if (moves.count > 0)
		report_note(report,
			    "for nodes of slurm.conf, these commands last only until the next "
			    "reconfigure or restart, so write the file too%s",
			    file.count > 0 ? ""
					   : "; they take the nodes out of any other topology, "
					     "unless --previous gives topology.yaml");
	arena_free(&scratch);
}
