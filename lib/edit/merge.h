/*
 * One graph from several that describe one cluster, by the rules of graph-merge(1).
 *
 * Start with merge_start(), add the sources in order with graph_read(), hwloc_read() or
 * graph_add() and the like, without normalizing, and end with merge_finish().
 */
#ifndef TOPOPIPE_MERGE_H
#define TOPOPIPE_MERGE_H

#include "graph/graph.h"

/* An empty graph whose records may disagree. */
struct graph *merge_start(struct arena *arena);

/*
 * Joins the adapters that share a port GUID, decides what was in dispute, and normalizes. An
 * adapter's host_from= says how far to trust its host=: "desc" least, then "regex" or none, then
 * any other, such as "map" and "hwloc". Conflicts that matter become warnings.
 */
bool merge_finish(struct graph *graph, struct report *report);

#endif
