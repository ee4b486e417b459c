/* BlockSizes: the size of a base block, then those of aggregates of consecutive blocks. */
#ifndef TOPOPIPE_SLURM_BLOCKS_H
#define TOPOPIPE_SLURM_BLOCKS_H

#include "slurm/topology.h"

/* Reads a list such as "16,64". Returns NULL, or why Slurm would refuse it. */
const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes);

/*
 * The sizes for a flat topology: those `given`, with a warning where a block is below their base.
 * Without any, the size of the smallest block, doubled for as long as there are enough blocks.
 * Like Slurm, it counts only those that are among Slurm's `nodes`, unless that is NULL.
 */
struct ints block_sizes_choose(const struct topology *blocks, const struct strings *nodes,
			       struct ints given, struct report *report);

#endif
