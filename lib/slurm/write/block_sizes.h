/* BlockSizes: the size of a base block, then those of aggregates of consecutive blocks. */
#ifndef TOPOPIPE_SLURM_BLOCK_SIZES_H
#define TOPOPIPE_SLURM_BLOCK_SIZES_H

#include "slurm/topology.h"

/* Slurm's largest aggregate holds so many base blocks. */
enum { AGGREGATE_LIMIT = 1 << 15 };

/* Reads a list such as "16,64". Returns NULL, or why Slurm would refuse it. */
const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes);

/* The reverse. */
const char *block_sizes_string(struct arena *arena, struct ints sizes);

/*
 * The base size where blocks may be short of it: that of most, or else the largest that half of
 * them have and that the rest miss by little. `counts` are the blocks' nodes, ascending; there is
 * at least one.
 */
int block_sizes_usual(struct ints counts);

/* `base`, doubled up to that of `top` blocks. */
struct ints block_sizes_doubling(struct arena *arena, int base, int top);

#endif
