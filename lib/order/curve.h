/*
 * A space-filling order of switches, found from their cables alone.
 *
 * As Hilbert's curve does, it halves the fabric, goes through the half that it is in, then through
 * the other. No shape is recognised and no coordinates are recovered, so odd sizes, open edges and
 * missing cables need no special case. Time is close to linear.
 */
#ifndef TOPOPIPE_CURVE_H
#define TOPOPIPE_CURVE_H

#include "base/ints.h"

/*
 * By switch: its position in an order where those that are close are few hops apart. `neighbours`
 * is as in struct cabling. Each connected part is one run, in order of their least switches.
 */
int *curve_positions(struct arena *arena, const struct lists *neighbours);

#endif
