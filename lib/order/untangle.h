/* Local repair of an order of switches, by reversing runs of it (2-opt). */
#ifndef TOPOPIPE_UNTANGLE_H
#define TOPOPIPE_UNTANGLE_H

#include "base/ints.h"

/*
 * Starts from the order 0, 1, 2... of connected switches, and returns one in which a job that takes
 * some in a row spans fewer hops. Switches move only a little, so the order's large shape stays.
 */
int *untangled_order(struct arena *arena, const struct lists *neighbours);

#endif
