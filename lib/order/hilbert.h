/* Hilbert's curve through a grid of any dimension, oriented as Slurm's is. */
#ifndef TOPOPIPE_HILBERT_H
#define TOPOPIPE_HILBERT_H

#include <stdint.h>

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

#endif
