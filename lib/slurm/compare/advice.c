/* What Slurm loads, and places jobs with less well than it could. */
#include "slurm/block_sizes.h"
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

static void advise_on_tree(const struct topology *listed, struct findings *findings)
{
	struct arena scratch = {0};
	struct report repeats = {.arena = &scratch};
	const struct topology *tree = topology_from_file(&scratch, listed, &repeats);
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

static void advise_on_blocks(const struct topology *listed, const struct strings *configured,
			     struct findings *findings)
{
	struct arena scratch = {0};
	struct names known = names_of(&scratch, configured ? *configured : (struct strings){0});
	struct names seen = {.arena = &scratch};
	struct ints counts = {0}, sizes = listed->block_sizes;

	for (int b = 0; b < listed->group_count; b++) {
		struct strings nodes = listed->groups[b].nodes;
		int before = seen.count;

		for (int i = 0; i < nodes.count; i++)
			if (!configured || names_find(&known, nodes.at[i]) != NONE)
				names_add(&seen, nodes.at[i]);
		ints_add(&scratch, &counts, seen.count - before);
	}

	struct ints refused = refused_job_sizes(&scratch, counts, sizes);
	struct ints base = {sizes.at, 1};
	bool base_is_better =
		sizes.count > 1 && refused_job_sizes(&scratch, counts, base).count < refused.count;

	if (refused.count > 0)
		findings_add(findings, sizes.count > 0 ? listed->sizes_place : listed->place,
			     SEVERITY_WARNING, "%s; %s", refused_job_words(&scratch, refused),
			     sizes.count == 0
				     ? "give the size of a full block as the only block size"
			     : base_is_better ? "remove the larger block sizes"
					      : "fill the short blocks, or lower the base size");
	arena_free(&scratch);
}

void advise_on_placement(const struct topology *listed, const struct strings *configured,
			 struct findings *findings)
{
	if (listed->kind == TOPOLOGY_TREE)
		advise_on_tree(listed, findings);
	else if (listed->kind == TOPOLOGY_BLOCK && !topology_has_features(listed))
		advise_on_blocks(listed, configured, findings);
}
