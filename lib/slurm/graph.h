/* Between a graph and a topology. */
#ifndef TOPOPIPE_SLURM_GRAPH_H
#define TOPOPIPE_SLURM_GRAPH_H

#include "graph/tree.h"
#include "slurm/topology.h"

/*
 * The normalized topology of a graph's virtual switches, whatever Slurm may think of it. Its nodes
 * are the graph's hosts, with the same indexes.
 */
struct topology *topology_from_tree(struct arena *arena, const struct tree *tree,
				    struct report *report);

/*
 * The hosts of `tree`, which is the graph's own topology, in one leaf for each value of a tag. The
 * tree's upper groups stand above those leaves.
 */
struct topology *topology_from_tag(const struct topology *tree, const struct graph *graph,
				   const char *tag, struct report *report);

/*
 * A normalized graph with a virtual switch for each group of a listed topology, and their hosts and
 * members. Fails on a cycle, and on a group with no name.
 */
struct graph *topology_to_graph(struct arena *arena, const struct topology *listed,
				struct report *report);

#endif
