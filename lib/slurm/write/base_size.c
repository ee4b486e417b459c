/* The base size that suits a set of blocks, where Slurm lets a block be short of it. */
#include "slurm/write/writer.h"

/* Blocks may be short of the base size by this part of all their nodes. */
enum { SHORTFALL_DIVISOR = 10 };

enum { NVL72_TRAYS = 18 };

/* That of most leaves, or else the largest that half of them have and the rest miss by little. */
static int usual_leaf(struct ints counts)
{
	long total = 0, below = 0;
	int usual = counts.at[0], median = counts.at[counts.count / 2], alike = 0;

	for (int i = 0; i < counts.count; i++) {
		total += counts.at[i];
		alike += counts.at[i] == median;
	}
	if (alike > counts.count - alike)
		return median;
	for (int i = 0; i <= counts.count / 2; below += counts.at[i++]) {
		long shortfall = (long)i * counts.at[i] - below;

		if (shortfall < counts.at[i] || shortfall * SHORTFALL_DIVISOR < total)
			usual = counts.at[i];
	}
	return usual;
}

/*
 * Trays that are off make a rack look smaller, never larger. So this starts from the rack that the
 * middle node is in, and goes up to a larger one where the smaller racks may well be of its kind:
 * they lack few nodes, or about as many as have no domain. Kinds of NVLink rack differ by a factor
 * of two or more, so there any smaller difference is trays that are off.
 */
static int full_rack(struct ints racks, int outside, bool is_nvlink)
{
	long total = 0, below = 0;
	int usual = 0, full = 0;

	for (int i = 0; i < racks.count; i++)
		total += racks.at[i];
	for (int i = 0; i < racks.count; below += racks.at[i++]) {
		long shortfall = (long)i * racks.at[i] - below;
		long slack = total / SHORTFALL_DIVISOR;

		if (2 * below <= total)
			full = usual = racks.at[i];
		else if (shortfall <= slack || (is_nvlink && racks.at[i] < 2 * usual) ||
			 (shortfall <= outside + slack && outside <= 2 * shortfall))
			full = racks.at[i];
	}
	/* Among NVL72 racks, one with a few trays more does not make all the others short. */
	if (is_nvlink && racks.at[(racks.count - 1) / 2] <= NVL72_TRAYS && full < 2 * NVL72_TRAYS)
		return min_int(full, NVL72_TRAYS);
	return full;
}

/* The nodes of each rack that has some, ascending. The cliques of one UUID are one rack. */
static struct ints count_racks(struct arena *arena, const struct topology *tree, const int *known)
{
	struct names ids = {.arena = arena};
	struct ints racks = {ints_filled(arena, tree->group_count, 0), 0};

	for (int g = 0; g < tree->group_count; g++) {
		const struct group *group = &tree->groups[g];

		if (known[g] > 0)
			racks.at[names_add(&ids, group->uuid ? group->uuid : group->name)] +=
				known[g];
	}
	racks.count = ids.count;
	ints_sort(racks.at, racks.count, NULL, NULL);
	return racks;
}

int base_size(const struct topology *tree, const int *known, int outside, bool is_by_tag)
{
	struct arena scratch = {0};
	struct ints racks = count_racks(&scratch, tree, known);
	bool is_nvlink = false;
	int base = 1;

	for (int g = 0; g < tree->group_count; g++)
		is_nvlink |= tree->groups[g].uuid != NULL;

	int most = racks.count == 0 ? 1
		   : is_by_tag	    ? full_rack(racks, outside, is_nvlink)
				    : usual_leaf(racks);

	/* Where every rack is split into cliques, no block is a full rack. */
	for (int g = 0; g < tree->group_count; g++)
		base = max_int(base, min_int(known[g], most));
	arena_free(&scratch);
	return base;
}
