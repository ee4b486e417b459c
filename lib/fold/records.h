/* What the fold and netloc's rule share in writing their result into the graph. */
#ifndef TOPOPIPE_FOLD_RECORDS_H
#define TOPOPIPE_FOLD_RECORDS_H

#include "graph/cabling.h"

/* Drops all virtual, member and trunk records. The graph stays normalized. */
void remove_virtuals(struct graph *graph);

/*
 * Makes each switch a member of virtual_of[switch], unless that is NONE, and adds a trunk for the
 * cables between each two virtual switches.
 */
void add_switch_members(struct graph *graph, const struct cabling *cabling, const int *virtual_of);

#endif
