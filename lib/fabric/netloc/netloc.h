/* netloc's nodes files, IB-SUBNET-nodes.txt. */
#ifndef TOPOPIPE_NETLOC_H
#define TOPOPIPE_NETLOC_H

#include "base/input.h"
#include "graph/graph.h"
#include "graph/rate.h"

#define NETLOC_NDAT_ADVICE                                                                         \
	"netloc's older .ndat files cannot be read, so give the ib-raw/ that they came from to "   \
	"ib-extract"

/* What one file says of itself. */
struct netloc_subnet {
	const char *prefix;
	struct strings partitions; /* groups of hosts by name, not Slurm's */
};

/* A switch, or one port of an adapter. */
struct netloc_node {
	uint64_t guid;
	enum kind kind;
	int subnet, lid;
	struct ints partitions;
	const char *description, *host;
};

/* One direction of a cable. */
struct netloc_link {
	struct end start, finish;
	int reverse; /* the other direction */
	struct rate rate;
	struct ints partitions;
};

/*
 * Start one as `struct netloc netloc = {.arena = arena}`. Its parts refer to each other by index.
 */
struct netloc {
	struct arena *arena;
	struct netloc_subnet *subnets;
	struct netloc_node *nodes;
	struct netloc_link *links;
	int subnet_count, node_count, link_count;
	struct ints steps;		  /* the links of each path, then NONE */
	struct strings hwloc_directories; /* as seen from the working directory */
};

/* Reads a file, or several that cat has joined. Refuses one that is cut short or inconsistent. */
bool netloc_read(struct netloc *netloc, struct input *input);

/* Adds the nodes, ports and cables to a graph from merge_start(). */
void netloc_add_fabric(const struct netloc *netloc, struct graph *graph);

/*
 * Once that graph is normalized, with the final names of hosts and adapters: adds the paths between
 * hosts and the routes that all paths imply, tags hosts with their partitions, and normalizes
 * again.
 */
bool netloc_add_paths(const struct netloc *netloc, struct graph *graph, struct report *report);

#endif
