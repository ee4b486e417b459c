/* What changes for Slurm between two layouts, and whether that looks like a bad scan. */
#ifndef TOPOPIPE_LAYOUT_DIFF_H
#define TOPOPIPE_LAYOUT_DIFF_H

#include "slurm/layout.h"

/*
 * Adds a line for each change between two normalized layouts: nodes added, removed and moved, and
 * groups added, removed, renamed and moved. With `ordered`, the order of the leaves counts too.
 */
void layout_diff(struct text *text, const struct layout *old, const struct layout *new,
		 bool ordered);

/* The same for what a layout does not hold: a topology's kind, name, block sizes and repeats. */
void topoconf_diff_form(struct text *text, const struct topoconf *old, const struct topoconf *new);

/* Takes the nodes that are not in `nodes` out of a layout, and with them its empty leaves. */
void layout_keep_nodes(struct layout *layout, struct strings nodes);

/*
 * Fails where more than `percent` of the nodes that have a place in both would get other
 * leaf-mates, which is to say that their two leaves are not mostly the same.
 */
bool layout_check_mates(const struct layout *old, const struct layout *new, int percent,
			struct report *report);

/*
 * Fails where the tree above the nodes that keep their leaf-mates would be split, or would lose a
 * switch or a level. Both layouts are cut down to those nodes.
 */
bool layout_check_shape(struct layout *old, struct layout *new, struct report *report);

#endif
