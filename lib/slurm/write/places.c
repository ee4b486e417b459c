/* The places that a node's Topology= names. */
#include "slurm/write/commands.h"

/* It is not plain, since a command gives a node only one place in each topology. */
#define SEVERAL_PLACES "(several)"

const char *topology_place(struct arena *arena, const struct topology *topology, int leaf)
{
	const char *path = topology->groups[leaf].name;

	for (int g = topology->groups[leaf].parent; g != NONE; g = topology->groups[g].parent)
		path = arena_printf(arena, "%s:%s", topology->groups[g].name, path);
	return arena_printf(arena, "%s:%s", topology->name, path);
}

struct places places_of(struct arena *arena, const struct topology *listed)
{
	struct places places = {
		listed, {.arena = arena}, ints_filled(arena, listed->group_count, NONE)};

	for (int g = 0; g < listed->group_count; g++)
		names_add(&places.names, listed->groups[g].name);
	for (int g = 0; g < listed->group_count; g++)
		for (int i = 0; i < listed->groups[g].children.count; i++) {
			int child = names_find(&places.names, listed->groups[g].children.at[i]);

			if (child != NONE)
				places.parent[child] = g;
		}
	return places;
}

const char *places_group(const struct places *places, const char *name)
{
	struct arena *arena = places->names.arena;
	int group = names_find(&places->names, name);

	if (group == NONE)
		return NULL;
	while ((group = places->parent[group]) != NONE)
		name = arena_printf(arena, "%s:%s", places->listed->groups[group].name, name);
	return arena_printf(arena, "%s:%s", places->listed->name, name);
}

/* A ring and a torus also need the position of the group's node number `i`. */
static const char *with_position(const struct places *places, const struct group *group,
				 const char *place, int i)
{
	if (places->listed->kind == TOPOLOGY_RING)
		return arena_printf(places->names.arena, "%s:%d", place, i);
	if (3 * i >= group->cells.count)
		return place;

	const int *cell = &group->cells.at[3L * i];

	return arena_printf(places->names.arena, "%s:%d:%d:%d", place, cell[0], cell[1], cell[2]);
}

const char **places_nodes(const struct places *places, const struct names *nodes)
{
	const char **found = arena_alloc(places->names.arena, nodes->count, sizeof *found);

	for (int g = 0; g < places->listed->group_count; g++) {
		const struct group *group = &places->listed->groups[g];
		const char *place = NULL;

		for (int i = 0; i < group->nodes.count; i++) {
			int node = names_find(nodes, group->nodes.at[i]);

			if (node == NONE)
				continue;
			place = place ? place : places_group(places, group->name);

			const char *own = with_position(places, group, place, i);

			found[node] =
				found[node] && strcmp(found[node], own) != 0 ? SEVERAL_PLACES : own;
		}
	}
	return found;
}

bool is_place_in(const char *place, const char *topology)
{
	size_t length = strcspn(place, ":");

	return strlen(topology) == length && strncmp(place, topology, length) == 0;
}

/* The first name must exist. Slurm makes the later ones, but not under a switch that has nodes. */
bool places_allow(const struct places *places, const char *place)
{
	const struct topology *listed = places->listed;
	const struct group *last = NULL;
	bool is_first = true;

	if (!is_place_in(place, listed->name) || listed->kind > TOPOLOGY_BLOCK)
		return true;
	for (const char *at = strchr(place, ':'); at; at = strchr(at + 1, ':'), is_first = false) {
		int group = names_find(&places->names, arena_copy(places->names.arena, at + 1,
								  strcspn(at + 1, ":")));

		if (group == NONE && (is_first || (last && last->nodes.count > 0)))
			return false;
		last = group == NONE ? NULL : &listed->groups[group];
	}
	return !last || last->children.count == 0;
}

bool is_plain_place(const char *place)
{
	return !place[strspn(place,
			     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:")];
}

void split_places(struct arena *arena, const char *value, struct strings *places)
{
	for (const char *at = value; *at; at += strspn(at, ",")) {
		strings_add(arena, places, arena_copy(arena, at, strcspn(at, ",")));
		at += strcspn(at, ",");
	}
}
