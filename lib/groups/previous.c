/* Carrying names and places over from the topology that is in use. */
#include "groups/match.h"

struct keeping {
	struct topology *topology;
	const struct match *match;
	const struct names *foreign;
	int today; /* groups from this index on are restored ones */
	int *home; /* by previous group: the group that takes its place, or NONE */
	int *top;  /* by today's group: the highest that has been put above it */
};

/* A hand-written switch may have UNPLACED as a child, which does not make that a place. */
static bool is_foreign(const struct keeping *keeping, int previous)
{
	const struct topology *old = keeping->match->old.topology;
	const struct group *group = &old->groups[previous];

	if (group->parent != NONE && !topology_is_place(old, previous) &&
	    names_find(keeping->foreign, old->groups[group->parent].name) != NONE)
		return true;
	return names_find(keeping->foreign, group->name) != NONE;
}

static int keep_name(struct keeping *keeping, int previous, int group)
{
	const struct group *from = &keeping->match->old.topology->groups[previous];
	struct group *to = &keeping->topology->groups[group];

	if (to->origin != NAME_GIVEN) {
		to->name = from->name;
		to->origin = NAME_IN_USE;
	}
	to->spare = from->spare;
	to->node_list = from->node_list;
	return group;
}

static int restore(struct keeping *keeping, int previous, int parent)
{
	int group = topology_add_group(keeping->topology, NULL, parent);

	keeping->topology->groups[group].about = "kept from the previous file";
	return keep_name(keeping, previous, group);
}

/*
 * An upper switch of which only one child shows today has been folded away. The switch above that
 * child takes its place where all else there is new; otherwise it is put back in between.
 */
static int restore_above(struct keeping *keeping, int previous, int child)
{
	const struct match *match = keeping->match;
	int below = keeping->top[child], above = keeping->topology->groups[below].parent;

	if (above != NONE && above < keeping->today && match->new.partner[above] == NONE &&
	    match->new.shared[above] == match->new.shared[child])
		return keeping->top[child] = keep_name(keeping, previous, above);
	keeping->top[child] = restore(keeping, previous, above);
	return keeping->topology->groups[below].parent = keeping->top[child];
}

/* Returns NONE where nothing in today's topology stands for the previous group. */
static int find_home(struct keeping *keeping, int previous)
{
	const struct match *match = keeping->match;
	const struct topology *old = match->old.topology;
	int closest = match->closest[previous], level = old->groups[previous].level;

	if (match->old.partner[previous] != NONE)
		return keep_name(keeping, previous, match->old.partner[previous]);
	if (closest == NONE)
		return NONE;
	/* Nodes that are off follow their leaf-mates only where most of the leaf went one way. */
	if (level == 0)
		return 2 * match->overlap[previous] > lists_get(&old->members, previous).count
			       ? closest
			       : NONE;

	int owner = match->new.partner[closest];

	if (keeping->topology->groups[closest].level > 0 &&
	    (owner == NONE || old->groups[owner].level >= level))
		return closest;
	/* Where several children show and nothing joins them, the switch is really gone. */
	return 2 * match->overlap[previous] > match->old.shared[previous]
		       ? restore_above(keeping, previous, closest)
		       : NONE;
}

/* Works from the top down, so that each restored group finds its parent's home. */
static void restore_the_rest(struct keeping *keeping)
{
	const struct topology *old = keeping->match->old.topology;

	for (int g = old->group_count - 1; g >= 0; g--) {
		int parent = old->groups[g].parent, closest = keeping->match->closest[g];

		if (keeping->home[g] != NONE || is_foreign(keeping, g))
			continue;
		if (parent != NONE)
			parent = keeping->home[parent];
		else if (closest != NONE)
			parent = keeping->topology->groups[closest].parent;
		keeping->home[g] = restore(keeping, g, parent);
	}
}

/* Where ranks decide the order, a restored leaf has none: it follows the one that it followed. */
static void rank_restored(struct keeping *keeping)
{
	const struct topology *old = keeping->match->old.topology;
	struct group *groups = keeping->topology->groups;
	uint64_t rank = 0;
	int start = old->group_count;

	if (groups[0].rank == NO_RANK)
		return;
	for (int g = 0; g < old->group_count && old->groups[g].level == 0; g++) {
		int home = keeping->home[g];

		if (home >= keeping->today) {
			groups[home].rank = rank;
			groups[home].position = g - start;
		} else if (home != NONE) {
			rank = groups[home].rank;
			start = g;
		}
	}
}

void keep_previous(struct topology *topology, const struct topology *previous,
		   const struct names *foreign, struct report *report)
{
	struct arena scratch = {0};
	struct keeping keeping = {
		.topology = topology,
		.match = match_topologies(&scratch, previous, topology),
		.foreign = foreign,
		.today = topology->group_count,
		.home = ints_filled(&scratch, previous->group_count, NONE),
		.top = ints_sequence(&scratch, topology->group_count),
	};

	for (int g = 0; g < previous->group_count; g++)
		if (!is_foreign(&keeping, g))
			keeping.home[g] = find_home(&keeping, g);
	restore_the_rest(&keeping);
	rank_restored(&keeping);
	for (int n = 0; n < topology->node_count; n++) {
		struct node *node = &topology->nodes[n];
		int was = keeping.match->was[n];

		if (node->leaf != NONE || was == NONE || keeping.home[was] == NONE)
			continue;
		node->leaf = keeping.home[was];
		node->is_kept = true;
		report_warn_host(report, "nodes that the fabric lacks today",
				 "they keep their last known place", node->name);
	}
	topology_normalize(topology);
	arena_free(&scratch);
}
