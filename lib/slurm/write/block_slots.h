/*
 * The order of blocks. Slurm makes each aggregate of 2, 4, 8... consecutive blocks, counted from
 * the first. So that none holds part of one pod and part of another, a pod starts at a multiple of
 * its size, and pads, which are empty blocks, fill the gaps.
 *
 * The blocks are the leaves of a normalized tree, and the pods its upper groups. A list of slots
 * has those leaves in order, with NONE for a pad.
 */
#ifndef TOPOPIPE_SLURM_BLOCK_SLOTS_H
#define TOPOPIPE_SLURM_BLOCK_SLOTS_H

#include "slurm/topology.h"

/* Slots for aggregates of up to `top` blocks, a power of two. No pad comes last. */
struct ints slots_fresh(struct arena *arena, const struct topology *tree, int top);

/* The largest `top`, up to the number of leaves, for which those are at most `most`. */
int slots_largest_top(const struct topology *tree, int most);

/* Appends pads up to a multiple of `size`. */
void slots_pad(struct arena *arena, struct ints *slots, int size);

/*
 * Adds the leaves that `slots` lacks. Each takes a pad of its pod; the rest are appended, pod by
 * pod with pads between. A `top` of 1 adds no pad.
 */
void slots_add_new(struct arena *arena, struct ints *slots, const struct topology *tree, int top);

/* Whether some aggregate of up to `top` blocks holds part of a pod, and a block from outside it. */
bool slots_mix_pods(struct ints slots, const struct topology *tree, int top);

#endif
