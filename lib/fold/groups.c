/* The tree of a fold: adding, finding and dropping its groups. */
#include <limits.h>

#include "fold/private.h"

int folding_add_group(struct folding *folding, enum origin origin)
{
	folding->groups = arena_grow(folding->arena, folding->groups, ++folding->count,
				     sizeof(struct fold_group));
	folding->groups[folding->count - 1] = (struct fold_group){
		.origin = origin, .parent = NONE, .first_host = INT_MAX, .first_switch = NONE};
	return folding->count - 1;
}

void folding_adopt(struct folding *folding, int parent, int child)
{
	struct fold_group *groups = folding->groups;

	groups[child].parent = parent;
	for (int above = parent; above != NONE; above = groups[above].parent) {
		groups[above].hosts += groups[child].hosts;
		groups[above].first_host =
			min_int(groups[above].first_host, groups[child].first_host);
	}
}

int folding_root(const struct folding *folding, int group)
{
	while (group != NONE && folding->groups[group].parent != NONE)
		group = folding->groups[group].parent;
	return group;
}

int folding_meet(const struct folding *folding, int a, int b)
{
	for (; a != NONE; a = folding->groups[a].parent)
		for (int above = b; above != NONE; above = folding->groups[above].parent)
			if (above == a)
				return a;
	return NONE;
}

struct lists folding_switches(const struct folding *folding)
{
	int count = folding->cabling->switch_count,
	    *holders = ints_filled(folding->arena, count, NONE);

	for (int s = 0; s < count; s++)
		holders[s] = folding_holder(folding, s);
	return lists_group(folding->arena, folding->count, holders, NULL, count);
}

struct lists folding_hosts(const struct folding *folding)
{
	return lists_group(folding->arena, folding->count, folding->leaf_of, NULL,
			   folding->cabling->graph->hosts.count);
}

static int nearest_kept(const struct folding *folding, int group)
{
	while (group != NONE && folding->groups[group].dropped)
		group = folding->groups[group].parent;
	return group;
}

void folding_close_gaps(struct folding *folding)
{
	struct fold_group *groups = folding->groups;

	for (int host = 0; host < folding->cabling->graph->hosts.count; host++)
		folding->leaf_of[host] = nearest_kept(folding, folding->leaf_of[host]);
	for (int s = 0; s < folding->cabling->switch_count; s++)
		folding->owner[s] = nearest_kept(folding, folding->owner[s]);
	for (int g = 0; g < folding->count; g++) {
		groups[g].parent = nearest_kept(folding, groups[g].parent);
		groups[g].level = 0;
	}
	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		int level = 0;

		for (int g = nearest_kept(folding, leaf); g != NONE; g = groups[g].parent, level++)
			groups[g].level = max_int(groups[g].level, level);
	}
}

void folding_drop_regions(struct folding *folding)
{
	for (int g = 0; g < folding->count; g++)
		folding->groups[g].dropped |= folding->groups[g].origin == ORIGIN_REGION;
	folding_close_gaps(folding);
}
