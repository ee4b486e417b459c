/* folding_find_strays() */
#include "analyse/folding.h"

/* The child of `above` on the way down to `group`. */
static int branch_of(const struct folding *folding, int group, int above)
{
	while (folding->groups[group].parent != above)
		group = folding->groups[group].parent;
	return group;
}

/* The groups that hold a link's ends, where both are members and they differ. */
static bool find_ends(const struct folding *folding, const struct link *link, int ends[2])
{
	int a = folding->cabling->switch_of[link->a.node],
	    b = folding->cabling->switch_of[link->b.node];

	if (a == NONE || b == NONE)
		return false;
	ends[0] = folding_holder(folding, a);
	ends[1] = folding_holder(folding, b);
	return ends[0] != NONE && ends[1] != NONE && ends[0] != ends[1];
}

bool *folding_find_strays(const struct folding *folding)
{
	const struct graph *graph = folding->cabling->graph;
	bool *strays = arena_alloc(folding->arena, graph->links.count, sizeof *strays);
	int *upward = ints_filled(folding->arena, folding->count, 0); /* less those that cross */

	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0, ends[2]; i < graph->links.count; i++) {
			if (!find_ends(folding, &graph->links.at[i], ends))
				continue;

			int meeting = folding_meet(folding, ends[0], ends[1]);
			bool crosses = meeting != ends[0] && meeting != ends[1];

			if (meeting == NONE)
				continue;
			strays[i] = crosses && pass == 1;
			for (int k = 0; k < 2; k++) {
				int branch = ends[k] == meeting
						     ? NONE
						     : branch_of(folding, ends[k], meeting);

				if (pass == 0 && branch != NONE)
					upward[branch] += crosses ? -1 : 1;
				strays[i] &= branch != NONE && upward[branch] > 0;
			}
		}
	}
	return strays;
}
