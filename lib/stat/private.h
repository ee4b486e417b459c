/* The parts of a summary that have files of their own. */
#ifndef TOPOPIPE_STAT_PRIVATE_H
#define TOPOPIPE_STAT_PRIVATE_H

#include "base/ints.h"
#include "graph/tree.h"
#include "stat/summary.h"

/*
 * Sets the levels and oversubscription of every network, whose hosts, crossings and rates are
 * known. `tier` is from switch_tiers().
 */
void summarise_levels(struct arena *arena, struct summary *summary, const struct tree *tree,
		      const int *tier);

/* Sets the bisection of every network. `tier` is from switch_tiers(). */
void summarise_bisections(struct summary *summary, const struct tree *tree, const int *tier);

/* The most hops between two switches. There is at least one, and paths join them all. */
int exact_diameter(const struct lists *neighbours);

/* It carries its capacity in either direction. */
struct flow_edge {
	int a, b;
	double capacity;
};

double max_flow(const struct flow_edge *edges, int edge_count, int vertex_count, int source,
		int sink);

#endif
