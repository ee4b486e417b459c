#include "slurm/inherit.h"

#include "slurm/kinship.h"

struct estate {
	struct layout *layout;
	const struct kinship *kinship;
	const struct names *foreign;
	int today; /* groups from this index on are revived ones */
	int *home; /* by previous group: the group that takes its place, or NONE */
	int *top;  /* by today's group: the highest that has been put above it */
};

/* A hand-written switch may have UNPLACED as a child, which does not make that a place. */
static bool is_foreign(const struct estate *estate, int previous)
{
	const struct layout *old = estate->kinship->old;
	const struct group *group = &old->groups[previous];

	if (group->parent != NONE && !layout_is_place(old, previous) &&
	    names_find(estate->foreign, old->groups[group->parent].name) != NONE)
		return true;
	return names_find(estate->foreign, group->name) != NONE;
}

static int pass_name(struct estate *estate, int previous, int group)
{
	const struct group *from = &estate->kinship->old->groups[previous];
	struct group *to = &estate->layout->groups[group];

	to->name = from->name;
	to->spare = from->spare;
	to->says_empty = from->says_empty;
	to->inherited = true;
	return group;
}

static int revive(struct estate *estate, int previous, int parent)
{
	int group = layout_add_group(estate->layout, NULL, parent);

	estate->layout->groups[group].about = "kept from the previous file";
	return pass_name(estate, previous, group);
}

/*
 * An upper switch of which only one child shows today has been folded away. The switch above that
 * child takes its place where all else there is new; otherwise it is put back in between.
 */
static int restore_above(struct estate *estate, int previous, int child)
{
	const struct kinship *kinship = estate->kinship;
	int below = estate->top[child], above = estate->layout->groups[below].parent;

	if (above != NONE && above < estate->today && kinship->forebear[above] == NONE &&
	    kinship->new_shared[above] == kinship->new_shared[child])
		return estate->top[child] = pass_name(estate, previous, above);
	estate->top[child] = revive(estate, previous, above);
	return estate->layout->groups[below].parent = estate->top[child];
}

/* Returns NONE where nothing in today's layout stands for the previous group. */
static int find_home(struct estate *estate, int previous)
{
	const struct kinship *kinship = estate->kinship;
	const struct layout *old = kinship->old;
	int image = kinship->image[previous], level = old->groups[previous].level;

	if (kinship->heir[previous] != NONE)
		return pass_name(estate, previous, kinship->heir[previous]);
	if (image == NONE)
		return NONE;
	/* Nodes that are off follow their leaf-mates only where most of the leaf went one way. */
	if (level == 0)
		return 2 * kinship->overlap[previous] > lists_get(&old->members, previous).count
			       ? image
			       : NONE;

	int owner = kinship->forebear[image];

	if (estate->layout->groups[image].level > 0 &&
	    (owner == NONE || old->groups[owner].level >= level))
		return image;
	/* Where several children show and nothing joins them, the switch is really gone. */
	return 2 * kinship->overlap[previous] > kinship->old_shared[previous]
		       ? restore_above(estate, previous, image)
		       : NONE;
}

/* Works from the top down, so that each revived group finds its parent's home. */
static void revive_the_rest(struct estate *estate)
{
	const struct layout *old = estate->kinship->old;

	for (int g = old->group_count - 1; g >= 0; g--) {
		int parent = old->groups[g].parent, image = estate->kinship->image[g];

		if (estate->home[g] != NONE || is_foreign(estate, g))
			continue;
		if (parent != NONE)
			parent = estate->home[parent];
		else if (image != NONE)
			parent = estate->layout->groups[image].parent;
		estate->home[g] = revive(estate, g, parent);
	}
}

/* Where ranks decide the order, a revived leaf has none: it follows the one that it followed. */
static void rank_revived(struct estate *estate)
{
	const struct layout *old = estate->kinship->old;
	struct group *groups = estate->layout->groups;
	uint64_t rank = 0;
	int start = old->group_count;

	if (groups[0].rank == NO_RANK)
		return;
	for (int g = 0; g < old->group_count && old->groups[g].level == 0; g++) {
		int home = estate->home[g];

		if (home >= estate->today) {
			groups[home].rank = rank;
			groups[home].lag = g - start;
		} else if (home != NONE) {
			rank = groups[home].rank;
			start = g;
		}
	}
}

void layout_inherit(struct layout *layout, const struct layout *previous,
		    const struct names *foreign, struct report *report)
{
	struct arena scratch = {0};
	struct estate estate = {
		.layout = layout,
		.kinship = kinship_find(&scratch, previous, layout),
		.foreign = foreign,
		.today = layout->group_count,
		.home = ints_filled(&scratch, previous->group_count, NONE),
		.top = ints_sequence(&scratch, layout->group_count),
	};

	for (int g = 0; g < previous->group_count; g++)
		if (!is_foreign(&estate, g))
			estate.home[g] = find_home(&estate, g);
	revive_the_rest(&estate);
	rank_revived(&estate);
	for (int s = 0; s < layout->seat_count; s++) {
		struct seat *seat = &layout->seats[s];
		int was = estate.kinship->was[s];

		if (seat->leaf != NONE || was == NONE || estate.home[was] == NONE)
			continue;
		seat->leaf = estate.home[was];
		report_warn(report, "nodes that the fabric lacks today",
			    "they keep their last known place", "%s", seat->node);
	}
	layout_normalize(layout);
	arena_free(&scratch);
}
