#include "slurm/compare/summary.h"

#include "base/hostlist.h"
#include "groups/match.h"
#include "slurm/topology.h"

/* The nodes that have a place in `topology` and none in `other`. */
static struct strings lone_nodes(const struct topology *topology, const struct topology *other)
{
	struct strings lone = {0};

	for (int n = 0; n < topology->node_count; n++) {
		int same = topology_find_node(other, topology->nodes[n].name);

		if (topology->nodes[n].leaf != NONE &&
		    (same == NONE || other->nodes[same].leaf == NONE))
			strings_add(topology->arena, &lone, topology->nodes[n].name);
	}
	return lone;
}

/* A switch with no shared host, or with just those of one child, is there for hosts that changed.
 */
static void compare(struct tree_diff *diff, const struct match_side *side,
		    const struct match_side *other, bool is_old)
{
	const struct topology *topology = side->topology;

	for (int g = 0; g < topology->group_count; g++) {
		const char *name = topology->groups[g].name;
		int same = side->same[g];

		if (!match_adds_level(side, g))
			continue;
		if (same == NONE)
			strings_add(topology->arena, &diff->regrouped, name);
		else if (is_old && strcmp(name, other->topology->groups[same].name) != 0)
			strings_add(topology->arena, &diff->renamed, name);
	}
}

static void add_part(struct text *message, const char *verb, struct strings *names)
{
	strings_sort_unique(names);
	if (names->count > 0)
		text_printf(message, "%s %s %s",
			    message->length > 0 ? ";" : "Slurm's tree changes: it", verb,
			    hostlist_brief(message->arena, *names));
}

struct tree_diff tree_diff(struct arena *arena, const struct tree *old, const struct tree *new)
{
	struct report ignored = {.arena = arena}; /* topoconf-emit has the same to say */
	const struct topology *before = topology_from_tree(arena, old, &ignored),
			      *after = topology_from_tree(arena, new, &ignored);
	const struct match *match = match_topologies(arena, before, after);
	struct tree_diff diff = {lone_nodes(before, after), lone_nodes(after, before)};
	struct text message = {.arena = arena};

	compare(&diff, &match->old, &match->new, true);
	compare(&diff, &match->new, &match->old, false);
	add_part(&message, "loses", &diff.lost);
	add_part(&message, "gains", &diff.gained);
	add_part(&message, "regroups", &diff.regrouped);
	add_part(&message, "renames", &diff.renamed);
	diff.changes = message.length > 0;
	diff.message = diff.changes ? text_string(&message) : "Slurm's tree does not change";
	return diff;
}
