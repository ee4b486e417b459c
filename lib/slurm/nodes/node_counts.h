/* What sits under each leaf of Slurm's topology: its nodes, in sets that are identical. */
#ifndef TOPOPIPE_NODE_COUNTS_H
#define TOPOPIPE_NODE_COUNTS_H

#include <stdio.h>

#include "graph/graph.h"
#include "slurm/topology.h"

struct node_row {
	struct strings nodes;
	const char *tags; /* of one of them: cpus, memory_mib, features and gres hold for all */
	int idle;	  /* NONE where their state is not known */
};

struct leaf_counts {
	const char *name; /* NULL for the nodes under no switch */
	struct node_row *rows;
	int row_count;
	int nodes, idle;	/* of all rows */
	struct strings unknown; /* listed, but not Slurm's: the leaf is out of date */
};

struct node_counts {
	enum topology_kind kind;
	struct leaf_counts *leaves; /* in the topology's order */
	int count;
	struct leaf_counts unplaced;
};

/*
 * `nodes` is a normalized graph from sinfo. Where `partitions` is not empty, only their nodes
 * count, and only leaves that have some. Fails where one of them has no node.
 */
struct node_counts *count_nodes_by_leaf(struct arena *arena, const struct topology *conf,
					const struct graph *nodes, struct strings partitions,
					struct report *report);

/* A table for each leaf. */
void node_counts_write(const struct node_counts *counts, FILE *file);

/* As schemas/switch-report.schema.json describes. */
void node_counts_write_json(const struct node_counts *counts, FILE *file);

#endif
