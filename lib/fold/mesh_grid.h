/* The coordinates of a mesh's switches, found from their cables alone. */
#ifndef TOPOPIPE_MESH_GRID_H
#define TOPOPIPE_MESH_GRID_H

#include "graph/cabling.h"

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

enum axis_wiring {
	AXIS_LINE,
	AXIS_RING,
	AXIS_ALL_TO_ALL, /* as in a HyperX, or a ring of three */
};

struct grid_axis {
	enum axis_wiring wiring;
	int size;
	int *at; /* by switch: its coordinate */
};

struct mesh_grid {
	int axis_count;
	struct grid_axis axes[MOST_AXES];
	int volume; /* the number of points, with a switch or without */
};

/*
 * The grid of connected switches that are a mesh, torus, hypercube or HyperX of two axes or more,
 * and wider than a strip of three; else NULL. `neighbours` is as in struct cabling.
 *
 * A few missing cables change no coordinate. Where the grid is symmetric, the switches with the
 * least numbers set its origin, its directions and the order of its axes. A switch that hangs from
 * the grid shares its neighbour's point.
 */
const struct mesh_grid *mesh_grid_find(struct arena *arena, const struct lists *neighbours);

/* Such neighbours for one subnet's switches, given ascending and numbered by their place there. */
struct lists cables_among(struct arena *arena, const struct cabling *cabling, struct ints switches);

/* A number below `volume` for each point. */
int mesh_grid_point(const struct mesh_grid *grid, int switch_number);

#endif
