/* Slurm's nodes, from sinfo. sinfo2hosts(1) describes the forms and the tags. */
#ifndef TOPOPIPE_SINFO_H
#define TOPOPIPE_SINFO_H

#include "base/input.h"
#include "graph/graph.h"

/*
 * Adds a host for each node in saved output: a table, or JSON, which is handed to jq. A node that
 * is there already gains partitions, and its other tags are replaced. Normalize the graph
 * afterwards.
 */
bool sinfo_read(struct graph *graph, struct input *input);

/* The same, from one run of sinfo. */
bool sinfo_run(struct graph *graph, struct report *report);

#endif
