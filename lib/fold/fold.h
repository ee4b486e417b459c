/* Folding a fabric's cabling into the tree that Slurm is told. */
#ifndef TOPOPIPE_FOLD_H
#define TOPOPIPE_FOLD_H

#include "graph/cabling.h"
#include "graph/tree.h"

/* All zeros is the default. They apply in this order. */
struct fold_options {
	bool cut; /* drop everything above `cut_level`, where leaves are 0 */
	int cut_level;
	bool one_root;	/* join all roots under one more */
	int levels;	/* keep this many, the root among them; 0 keeps all */
	bool described; /* name groups as their switches' descriptions do, where they can be */
	struct strings *explanation; /* where not NULL, gets what was decided and why */
};

/*
 * Replaces the virtual, member and trunk records of a normalized graph, and normalizes it again.
 *
 * Every host that is cabled to a switch gets one leaf, and every virtual switch a level and at most
 * one parent. A leaf stands for the switches that serve its hosts, or for none where they sit on an
 * upper switch. A switch that leads to no host is nobody's member. The root of a fabric whose
 * leaves are cabled to each other in loops has shape=mesh; fold/mesh.h describes its regions.
 */
bool graph_fold(struct graph *graph, const struct fold_options *options, struct report *report);

/* Folds with the defaults, unless the graph has a tree. */
bool graph_ensure_tree(struct graph *graph, struct report *report);

/* The same by netloc's rule: switches with identical neighbours are one. It gives no levels. */
bool graph_fold_exact(struct graph *graph, struct strings *explanation, struct report *report);

/*
 * By switch, its tier: 0 for a leaf, 1 for a spine, 2 for a core, and so on.
 *
 * Tiers describe the cabling, so they are the same whatever tree the graph holds: --levels, or a
 * virtual switch that stands for no hardware, changes levels and leaves tiers alone. A switch with
 * no hosts today has the tier that its cables suggest. The tier is NONE where they suggest nothing,
 * as in a fabric with no adapters.
 *
 * This costs one fold; a caller that has a `struct folding` reads its `tier`.
 */
const int *switch_tiers(struct arena *arena, const struct cabling *cabling);

/* Whether a cable from one switch to another leads up. Either may be NONE. */
static inline bool is_uplink(const int *tier, int from, int to)
{
	return from != NONE && to != NONE && tier[from] != NONE && tier[to] > tier[from];
}

/* Whether a virtual switch, which may be NONE, has shape=region and is neither leaf nor root. */
bool is_mesh_region(const struct tree *tree, int virtual);

/* By virtual switch: the nearest above it that is no region, or NONE. */
int *parents_above_regions(struct arena *arena, const struct tree *tree);

#endif
