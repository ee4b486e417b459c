#include "slurm/kinship.h"

/* From 0 to 1: the nodes that two groups have in common, of those that either has. */
static double likeness(const struct kinship *kinship, int old_group, int new_group, int overlap)
{
	return (double)overlap /
	       (kinship->old_shared[old_group] + kinship->new_shared[new_group] - overlap);
}

/* Counts the shared nodes, and lists for each old group the new leaf of each one below it. */
static struct lists trace_nodes(struct arena *arena, struct kinship *kinship)
{
	const struct layout *old = kinship->old, *new = kinship->new;
	struct ints groups = {0}, leaves = {0};

	for (int s = 0; s < new->seat_count; s++) {
		int seat = layout_find_seat(old, new->seats[s].node), leaf = new->seats[s].leaf;

		kinship->was[s] = seat == NONE ? NONE : old->seats[seat].leaf;
		if (!layout_is_place(old, kinship->was[s]) || leaf == NONE)
			continue;
		for (int g = leaf; g != NONE; g = new->groups[g].parent)
			kinship->new_shared[g]++;
		for (int g = kinship->was[s]; g != NONE; g = old->groups[g].parent) {
			kinship->old_shared[g]++;
			ints_add(arena, &groups, g);
			ints_add(arena, &leaves, leaf);
		}
	}
	return lists_group(arena, old->group_count, groups.at, leaves.at, groups.count);
}

/* Prefers a group that has most of the nodes, then the most alike, then the lowest. */
static void find_image(struct kinship *kinship, int group, struct ints leaves, int *tally)
{
	const struct group *groups = kinship->new->groups;
	double best = 0;

	for (int i = 0; i < leaves.count; i++)
		for (int g = leaves.at[i]; g != NONE; g = groups[g].parent)
			tally[g]++;
	for (int i = 0; i < leaves.count; i++)
		for (int g = leaves.at[i]; g != NONE && tally[g] > 0; g = groups[g].parent) {
			double score = likeness(kinship, group, g, tally[g]) +
				       (2 * tally[g] >= leaves.count);

			/* A leaf that was split lives on in its largest part, not above them all.
			 */
			if (score > best &&
			    (groups[g].level == 0 || kinship->old->groups[group].level > 0)) {
				best = score;
				kinship->image[group] = g;
				kinship->overlap[group] = tally[g];
			}
			tally[g] = 0;
		}
}

static void bequeath(struct kinship *kinship, int old_group, int new_group)
{
	int rival = kinship->forebear[new_group];

	if ((kinship->old->groups[old_group].level == 0) !=
	    (kinship->new->groups[new_group].level == 0))
		return;
	if (rival != NONE)
		kinship->heir[rival] = NONE;
	kinship->heir[old_group] = new_group;
	kinship->forebear[new_group] = old_group;
}

static bool is_namesake(const struct kinship *kinship, int old_group, int new_group)
{
	return strcmp(kinship->old->groups[old_group].name, kinship->new->groups[new_group].name) ==
	       0;
}

static void match_by_nodes(struct kinship *kinship, int group)
{
	int image = kinship->image[group], overlap = kinship->overlap[group];

	if (image == NONE || 2 * overlap < kinship->old_shared[group] ||
	    2 * overlap < kinship->new_shared[image])
		return;

	int rival = kinship->forebear[image];
	double own = likeness(kinship, group, image, overlap);
	double other = rival == NONE ? 0 : likeness(kinship, rival, image, kinship->overlap[rival]);

	if (own > other || (own == other && is_namesake(kinship, group, image)))
		bequeath(kinship, group, image);
}

static void match_by_names(struct arena *arena, struct kinship *kinship)
{
	struct names names = {.arena = arena};
	struct ints orphans = {0};

	for (int g = 0; g < kinship->new->group_count; g++)
		if (kinship->forebear[g] == NONE &&
		    names_add(&names, kinship->new->groups[g].name) == orphans.count)
			ints_add(arena, &orphans, g);
	for (int g = 0; g < kinship->old->group_count && orphans.count > 0; g++) {
		int id = names_find(&names, kinship->old->groups[g].name);

		if (kinship->heir[g] == NONE && id != NONE)
			bequeath(kinship, g, orphans.at[id]);
	}
}

struct kinship *kinship_find(struct arena *arena, const struct layout *old,
			     const struct layout *new)
{
	struct arena scratch = {0};
	struct kinship *kinship = arena_alloc(arena, 1, sizeof *kinship);

	*kinship = (struct kinship){
		.old = old,
		.new = new,
		.was = ints_filled(arena, new->seat_count, NONE),
		.old_shared = ints_filled(arena, old->group_count, 0),
		.image = ints_filled(arena, old->group_count, NONE),
		.overlap = ints_filled(arena, old->group_count, 0),
		.heir = ints_filled(arena, old->group_count, NONE),
		.new_shared = ints_filled(arena, new->group_count, 0),
		.forebear = ints_filled(arena, new->group_count, NONE),
	};

	struct lists leaves = trace_nodes(&scratch, kinship);
	int *tally = ints_filled(&scratch, new->group_count, 0);

	for (int g = 0; g < old->group_count; g++) {
		find_image(kinship, g, lists_get(&leaves, g), tally);
		match_by_nodes(kinship, g);
	}
	match_by_names(&scratch, kinship);
	arena_free(&scratch);
	return kinship;
}

bool kinship_is_close(const struct kinship *kinship, int old_group)
{
	int heir = kinship->heir[old_group], overlap = kinship->overlap[old_group];

	return heir != NONE && heir == kinship->image[old_group] &&
	       2 * overlap > max_int(kinship->old_shared[old_group], kinship->new_shared[heir]);
}
