/* From a tree to blocks: their sizes and order, for the releases of Slurm that must load them. */
#ifndef TOPOPIPE_SLURM_BLOCKS_H
#define TOPOPIPE_SLURM_BLOCKS_H

#include "slurm/write/emit.h"

/*
 * Turns the leaves of a normalized tree into blocks, with any pads. The sizes and order of
 * `in_use`, which may be NULL, are kept where Slurm takes them. Returns how many slots may follow
 * for the nodes that have no leaf: 0 where those must be left out, else one for their block and the
 * rest for pads.
 */
int blocks_arrange(struct topology *tree, const struct topology *in_use,
		   const struct emit_options *options, struct report *report);

/* Appends pads until there are `count` blocks. */
void blocks_pad(struct topology *blocks, int count, const struct emit_options *options);

#endif
