/*
 * Levels on a mesh, torus, hypercube or HyperX. Its cabling has none, but Slurm keeps a job
 * together only where the tree tells near leaves from far ones. So it is divided into compact
 * regions.
 */
#ifndef TOPOPIPE_MESH_H
#define TOPOPIPE_MESH_H

#include "fold/mesh_grid.h"
#include "graph/tree.h"

struct folding;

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

/* Leaves only the groups that the cabling has. */
void folding_drop_regions(struct folding *folding);

/* Whether a virtual switch, which may be NONE, has shape=region and is neither leaf nor root. */
bool is_mesh_region(const struct tree *tree, int virtual);

/* By virtual switch: the nearest above it that is no region, or NONE. */
int *parents_above_regions(struct arena *arena, const struct tree *tree);

#endif
