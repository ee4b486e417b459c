/* BlockSizes: the size of a base block, then those of aggregates of consecutive blocks. */
#ifndef TOPOPIPE_BLOCK_SIZES_H
#define TOPOPIPE_BLOCK_SIZES_H

#include "graph/layout.h"

/* Reads a list such as "16,64". Returns NULL, or why Slurm would refuse it. */
const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes);

/*
 * The sizes for a flat layout: those `given`, with a warning where a block is below their base.
 * Without any, the size of the smallest block, doubled for as long as there are enough blocks.
 */
struct ints block_sizes_choose(const struct layout *blocks, struct ints given,
			       struct report *report);

#endif
