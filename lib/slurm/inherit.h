/* Carrying names and places over from the file that is in use. */
#ifndef TOPOPIPE_INHERIT_H
#define TOPOPIPE_INHERIT_H

#include "slurm/layout.h"

/*
 * Names each group of a normalized layout after the previous one that is mostly the same, and gives
 * each seat that has no leaf its previous one. Groups that the fabric lacks today come back where
 * they were, with any switch that is needed to hold them. Groups called by one of `foreign` are
 * passed over. The layout is normalized again.
 */
void layout_inherit(struct layout *layout, const struct layout *previous,
		    const struct names *foreign, struct report *report);

#endif
