/* What Slurm loads, and places jobs with less well than it could. */
#include "slurm/compare/audit.h"

/* A file that was in order drifts by a leaf or two as nodes come and go, which costs little. */
enum { LEAVES_THAT_MAY_DRIFT = 2, DRIFT_DIVISOR = 4 };

/* The fewest leaves that must move to put a normalized tree's leaves in order of size. */
static int leaves_out_of_order(const struct topology *tree)
{
	struct arena scratch = {0};
	int leaves = topology_leaf_count(tree), longest = 0;
	int *least_end = ints_filled(&scratch, leaves, 0); /* of an ascending run, by its length */

	for (int g = 0; g < leaves; g++) {
		int size = lists_get(&tree->members, g).count, low = 0, high = longest;

		while (low < high)
			if (least_end[(low + high) / 2] <= size)
				low = (low + high) / 2 + 1;
			else
				high = (low + high) / 2;
		least_end[low] = size;
		longest = max_int(longest, low + 1);
	}
	arena_free(&scratch);
	return leaves - longest;
}

void advise_on_placement(const struct topology *listed, struct findings *findings)
{
	struct arena scratch = {0};
	struct report repeats = {.arena = &scratch};
	const struct topology *tree = listed->kind == TOPOLOGY_TREE
					      ? topology_from_file(&scratch, listed, &repeats)
					      : NULL;
	int leaves = tree ? topology_leaf_count(tree) : 0,
	    astray = tree ? leaves_out_of_order(tree) : 0;

	/* Under a single switch all leaves are equally close. */
	bool has_levels = tree && tree->group_count > leaves + 1;

	if (has_levels && astray > LEAVES_THAT_MAY_DRIFT && astray * DRIFT_DIVISOR >= leaves)
		findings_add(
			findings, listed->place, SEVERITY_NOTE,
			"%d of %d leaves are out of order by size; unless ranks decide the order, "
			"--order size would probably place jobs closer together",
			astray, leaves);
	if (leaves > 1 && tree->group_count > leaves &&
	    !releases_since(findings->releases, SLURM_24_05_3))
		findings_add(findings, listed->place, SEVERITY_NOTE,
			     "before Slurm 24.05.3 a right tree can place jobs worse than none; "
			     "see topopipe-placement(7)");
	arena_free(&scratch);
}
