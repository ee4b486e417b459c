/* Which axis each cable of a mesh runs along. */
#ifndef TOPOPIPE_MESH_AXES_H
#define TOPOPIPE_MESH_AXES_H

#include "base/ints.h"

/* A hypercube of so many axes has more switches than a subnet has addresses. */
enum { MOST_AXES = 16 };

/* Parallel cables between two switches count as one. */
struct axis_cable {
	int ends[2];
	int axis; /* or NONE */
};

struct cable_axes {
	int axis_count; /* 0 where no four switches are cabled in a square */
	int count;
	struct axis_cable *cables;
};

/*
 * `neighbours` is as in struct cabling. A ring of four is a square, and so counts as two axes. A
 * cable that is on no square gets no axis. Only cables that are there count as evidence, so a
 * missing one leaves others without an axis at worst.
 */
struct cable_axes find_cable_axes(struct arena *arena, const struct lists *neighbours);

#endif
