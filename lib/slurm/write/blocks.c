#include "slurm/write/blocks.h"

#include <limits.h>

#include "base/hostlist.h"
#include "base/parse.h"

/* Slurm's largest aggregate holds 2^15 base blocks. */
enum { AGGREGATE_LIMIT = 1 << 15 };

const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes)
{
	do {
		int size;

		if (!take_number(&list, HOSTLIST_NAME_LIMIT, &size) || size == 0)
			return "give numbers from 1 to 1000000, such as 16,64";
		ints_add(arena, sizes, size);

		int blocks = size / sizes->at[0];

		if (sizes->count > 1 && size <= sizes->at[sizes->count - 2])
			return "each size must be larger than the one before";
		if (size % sizes->at[0] != 0 || (blocks & (blocks - 1)) != 0 ||
		    blocks > AGGREGATE_LIMIT)
			return "each size must be the first times a power of two, up to 32768";
	} while (take(&list, ","));
	return *skip_blanks(list) ? "give numbers with commas between them, such as 16,64" : NULL;
}

static int *count_nodes(struct arena *arena, const struct topology *blocks,
			const struct strings *nodes)
{
	struct names known = names_of(arena, nodes ? *nodes : (struct strings){0});
	int *counts = ints_filled(arena, blocks->group_count, 0);

	for (int n = 0; n < blocks->node_count; n++)
		if (blocks->nodes[n].leaf != NONE &&
		    (!nodes || names_find(&known, blocks->nodes[n].name) != NONE))
			counts[blocks->nodes[n].leaf]++;
	return counts;
}

struct ints block_sizes_choose(const struct topology *blocks, const struct strings *nodes,
			       struct ints given, struct report *report)
{
	struct ints sizes = {0}, counts = {0};
	const int *count_of = count_nodes(report->arena, blocks, nodes);
	int least = INT_MAX, smallest = NONE;

	for (int b = 0; b < blocks->group_count; b++) {
		int count = count_of[b];

		if (lists_get(&blocks->members, b).count == 0)
			continue;
		if (count < (given.count > 0 ? given.at[0] : 1))
			report_warn(report, "blocks below the base size",
				    "Slurm 24.05 and 24.11 refuse them", "%s has %d",
				    blocks->groups[b].name, count);
		if (count == 0)
			continue;
		if (count < least) {
			least = count;
			smallest = b;
		}
		if (strcmp(blocks->groups[b].name, UNPLACED) != 0)
			ints_add(report->arena, &counts, count);
	}
	if (given.count > 0 || counts.count == 0)
		return given;
	ints_sort(counts.at, counts.count, NULL, NULL);
	if (2 * least <= counts.at[counts.count / 2])
		report_warn(report, "small blocks that set the base size",
			    "leave their nodes out, or from Slurm 25.05 on give --block-sizes",
			    "%s has %d where the median is %d", blocks->groups[smallest].name,
			    least, counts.at[counts.count / 2]);
	for (int n = 1; n <= min_int(counts.count, AGGREGATE_LIMIT); n *= 2)
		ints_add(report->arena, &sizes, least * n);
	return sizes;
}
