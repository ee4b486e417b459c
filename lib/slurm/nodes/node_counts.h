/* What sits under each leaf of Slurm's topology: its nodes, in sets that are identical. */
#ifndef TOPOPIPE_NODE_COUNTS_H
#define TOPOPIPE_NODE_COUNTS_H

#include "graph/graph.h"
#include "slurm/topology.h"

struct census_row {
	struct strings nodes;
	const char *tags; /* of one of them: cpus, memory_mib, features and gres hold for all */
	int idle;	  /* NONE where their state is not known */
};

struct census_leaf {
	const char *name; /* NULL for the nodes under no switch */
	struct census_row *rows;
	int row_count;
	int nodes, idle;	/* of all rows */
	struct strings unknown; /* listed, but not Slurm's: the leaf is out of date */
};

struct census {
	enum topology_kind kind;
	struct census_leaf *leaves; /* in the topology's order */
	int count;
	struct census_leaf unplaced;
};

/*
 * `nodes` is a normalized graph from sinfo. Where `partitions` is not empty, only their nodes
 * count, and only leaves that have some. Fails where one of them has no node.
 */
struct census *census_take(struct arena *arena, const struct topology *conf,
			   const struct graph *nodes, struct strings partitions,
			   struct report *report);

#endif
