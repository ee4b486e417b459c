/* folding_names(): names for people, which hold still while spines and cables come and go. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "fold/private.h"

static const struct entity *naming_switch(const struct folding *folding, int leaf)
{
	const struct cabling *cabling = folding->cabling;

	return &cabling->graph->nodes.at[cabling->node_of[folding->groups[leaf].first_switch]];
}

const char *name_from_id(struct arena *arena, const char *prefix, const struct entity *node)
{
	const char *id = node->name;

	take(&id, "s-");

	const char *name = arena_printf(arena, "%s-%s", prefix, id);

	return is_switch_name(name) ? name : prefix;
}

const char *unique_name(struct names *taken, const char *wanted)
{
	enum { ROOM_FOR_NUMBER = 50 };
	const char *name = wanted;

	for (int number = taken->count; names_find(taken, name) != NONE; number++)
		name = arena_printf(taken->arena, "%.*s_%d", ROOM_FOR_NUMBER, wanted, number);
	names_add(taken, name);
	return name;
}

/* Only leaves compete for a description, so that a spine's death renames nothing. */
static void name_leaves(const struct folding *folding, const char **names, struct names *taken)
{
	struct names wanted = {.arena = folding->arena};
	const char **own = arena_alloc(folding->arena, folding->leaf_count, sizeof *own);
	int *uses = ints_filled(folding->arena, folding->leaf_count, 0);

	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		own[leaf] = switch_name(folding->arena, naming_switch(folding, leaf));
		if (folding->groups[leaf].origin == ORIGIN_BETWEEN)
			own[leaf] = name_from_id(folding->arena, "between",
						 naming_switch(folding, leaf));
		if (own[leaf])
			uses[names_add(&wanted, own[leaf])]++;
	}
	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		if (names[leaf])
			continue;
		if (!own[leaf] || uses[names_find(&wanted, own[leaf])] > 1 ||
		    names_find(taken, own[leaf]) != NONE)
			own[leaf] =
				name_from_id(folding->arena, "leaf", naming_switch(folding, leaf));
		names[leaf] = unique_name(taken, own[leaf]);
	}
}

/* A leaf proper before hosts on a spine, then the first by name. */
static bool names_better(const struct folding *folding, const char **names, int a, int b)
{
	enum origin first = folding->groups[a].origin, second = folding->groups[b].origin;

	return first != second ? first == ORIGIN_LEAF : natural_compare(names[a], names[b]) < 0;
}

const char **folding_fill_names(const struct folding *folding, const char **names)
{
	int *first_leaf = ints_filled(folding->arena, folding->count, NONE);
	struct names taken = {.arena = folding->arena};

	for (int g = 0; g < folding->count; g++)
		if (names[g])
			names_add(&taken, names[g]);
	name_leaves(folding, names, &taken);
	for (int leaf = 0; leaf < folding->leaf_count; leaf++)
		for (int g = folding->groups[leaf].parent; g != NONE; g = folding->groups[g].parent)
			if (first_leaf[g] == NONE ||
			    names_better(folding, names, leaf, first_leaf[g]))
				first_leaf[g] = leaf;
	for (int g = folding->leaf_count; g < folding->count; g++) {
		if (names[g] || first_leaf[g] == NONE)
			continue;

		const char *prefix = arena_printf(folding->arena, "up%d", folding->groups[g].level);
		const char *name =
			arena_printf(folding->arena, "%s-%s", prefix, names[first_leaf[g]]);

		if (!is_switch_name(name))
			name = name_from_id(folding->arena, prefix,
					    naming_switch(folding, first_leaf[g]));
		names[g] = unique_name(&taken, name);
	}
	return names;
}

const char **folding_names(const struct folding *folding)
{
	return folding_fill_names(folding,
				  arena_alloc(folding->arena, folding->count, sizeof(char *)));
}
