/*
 * Levels on a mesh, torus, hypercube or HyperX. Its cabling has none, but Slurm keeps a job
 * together only where the tree tells near leaves from far ones. So it is divided into compact
 * regions.
 */
#ifndef TOPOPIPE_MESH_H
#define TOPOPIPE_MESH_H

#include "fold/mesh_grid.h"
#include "fold/private.h"

struct mesh {
	struct ints switches;	      /* ascending; the grid numbers them by their place here */
	const struct mesh_grid *grid; /* NULL for any other fabric, such as a ring or a dragonfly */
};

/* Looks at the switches of one fabric whose leaves have no parents yet. */
struct mesh mesh_find(struct arena *arena, const struct folding *folding, struct ints switches);

/*
 * Puts regions between the leaves and their root, which must be their parent, and gives regions and
 * leaves positions in which each is near the last.
 */
void mesh_divide(struct arena *arena, struct folding *folding, const struct mesh *mesh);

#endif
