/*
 * What Slurm is told: the virtual switches of a normalized graph, arranged for walking.
 *
 * graph-virtualize gives each switch one parent and each host one leaf. A file read by
 * topoconf2graph may give several, so `parent` and `leaf_of` name the first. Lists are ascending.
 * The view goes stale when the graph is normalized again.
 */
#ifndef TOPOPIPE_TREE_H
#define TOPOPIPE_TREE_H

#include "graph/graph.h"

struct tree {
	const struct graph *graph;

	/* By virtual switch. */
	struct lists children; /* virtual switches */
	struct lists hosts;    /* its own hosts, not its children's */
	struct lists switches; /* the nodes that it stands for */
	int *parent;	       /* or NONE */
	int *level;	       /* 0 without children, else one above its highest child */

	int *leaf_of;  /* by host, or NONE */
	int *owner_of; /* by node: the virtual switch that stands for it, or NONE */

	struct ints roots;
	struct ints order; /* all virtual switches, depth first, children before parents */
};

/* Fails where a virtual switch is below itself. */
struct tree *tree_create(struct arena *arena, const struct graph *graph, struct report *report);

/* Whether the graph has a tree: virtual switches with levels, which --exact does not give. */
bool graph_has_tree(const struct graph *graph);

#endif
