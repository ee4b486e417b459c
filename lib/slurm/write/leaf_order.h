/*
 * The order of a tree's lines.
 *
 * To add a leaf to a job, Slurm goes through the leaves in the file's order, and prefers a closer
 * one only where that fits the rest of the job. With the smallest leaves first it does so most
 * often.
 */
#ifndef TOPOPIPE_SLURM_LEAF_ORDER_H
#define TOPOPIPE_SLURM_LEAF_ORDER_H

#include "slurm/write/emit.h"

/*
 * Orders a normalized tree, unless it has ranks. By default the groups of `previous`, which may be
 * NULL, keep their order, and each new one follows the group that it would follow in a fresh file.
 */
void order_leaves(struct topology *tree, enum leaf_order order, const struct topology *previous);

/* The fewest leaves that must move to put a normalized tree's leaves in order of size. */
int leaves_out_of_order(const struct topology *tree);

#endif
