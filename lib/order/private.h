/* The orders from which ranks are made. */
#ifndef TOPOPIPE_ORDER_PRIVATE_H
#define TOPOPIPE_ORDER_PRIVATE_H

#include <stdint.h>

#include "base/ints.h"
#include "graph/graph.h"

enum { HILBERT_AXIS_LIMIT = 8, HILBERT_BIT_LIMIT = 64 };

struct point {
	int axes;
	uint64_t at[HILBERT_AXIS_LIMIT];
};

/*
 * How far along the curve `point` is, in a grid whose coordinates have `bits` bits each. All
 * together have at most HILBERT_BIT_LIMIT. The number of bits changes the curve's orientation.
 */
uint64_t hilbert_number(struct point point, int bits);

/*
 * By switch: its position in an order where those that are close are few hops apart. `neighbours`
 * is as in struct cabling. Each connected part is one run, in order of their least switches.
 */
int *curve_positions(struct arena *arena, const struct lists *neighbours);

/*
 * Starts from the order 0, 1, 2... of connected switches, and returns one in which a job that takes
 * some in a row spans fewer hops. Switches move only a little, so the order's large shape stays.
 */
int *untangled_order(struct arena *arena, const struct lists *neighbours);

/*
 * All hosts of a normalized graph. Each virtual switch of its tree is one run, a mesh's regions
 * aside; a graph with no tree is folded for the purpose, and left as it was. Siblings whose leaves
 * are cabled to each other follow curve_positions(), and others come in order of their first host.
 * Hosts in no leaf come last, with a warning. An NVLink domain is one run, and that counts for more
 * than the tree. Fails where a virtual switch is below itself.
 */
int *order_by_cabling(struct arena *arena, struct graph *graph, struct report *report);

#endif
