/* The most that can flow between two vertices, which is also the narrowest cut between them. */
#ifndef TOPOPIPE_MAX_FLOW_H
#define TOPOPIPE_MAX_FLOW_H

#include "base/ints.h"

/* It carries its capacity in either direction. */
struct flow_edge {
	int a, b;
	double capacity;
};

double max_flow(const struct flow_edge *edges, int edge_count, int vertex_count, int source,
		int sink);

#endif
