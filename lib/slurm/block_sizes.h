/* BlockSizes: the size of a base block, then those of larger blocks of consecutive base blocks. */
#ifndef TOPOPIPE_SLURM_BLOCK_SIZES_H
#define TOPOPIPE_SLURM_BLOCK_SIZES_H

#include "slurm/topology.h"

/* Slurm's largest block holds so many base blocks. */
enum { SPAN_LIMIT = 1 << 15 };

/* slurmctld crashes on a larger base size. */
enum { BASE_SIZE_LIMIT = 65535 };

/* Reads a list such as "16,64". Returns NULL, or why Slurm would refuse it. */
const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes);

/* The reverse. */
const char *block_sizes_string(struct arena *arena, struct ints sizes);

/* `base`, doubled up to that of `top` blocks. */
struct ints block_sizes_doubling(struct arena *arena, int base, int top);

/*
 * The sizes of the jobs that Slurm refuses on an idle cluster unless they give --segment, in
 * ascending order. `counts` has the nodes of each block, in the file's order. `sizes` are valid, or
 * else there are none and Slurm's default applies.
 */
struct ints refused_job_sizes(struct arena *arena, struct ints counts, struct ints sizes);

/* "jobs of 109 to 144 nodes will be refused unless they give --segment", for at least one size. */
const char *refused_job_words(struct arena *arena, struct ints refused);

#endif
