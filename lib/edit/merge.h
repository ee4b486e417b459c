/*
 * One graph from several that describe one cluster, by the rules of graph-merge(1).
 *
 * Start with merge_start(), add the sources in order with graph_read(), hwloc_read() or
 * graph_add() and the like, without normalizing, and end with merge_finish().
 */
#ifndef TOPOPIPE_MERGE_H
#define TOPOPIPE_MERGE_H

#include "same/hosts.h"

/* An empty graph whose records may disagree. */
struct graph *merge_start(struct arena *arena);

/*
 * Joins the adapters that share a port GUID, decides what was in dispute, and normalizes. An
 * adapter's host_from= says how far to trust its host=: "desc" least, then "regex" or none, then
 * any other, such as "map" and "hwloc". Conflicts that matter become warnings.
 */
bool merge_finish(struct graph *graph, struct report *report);

/*
 * Gives the hosts of `graph` the tags that they have in `tags`, however that spells them, and adds
 * the hosts that it lacks. `renames` may be NULL. Fails where a tag gets two values. Both graphs
 * are normalized, and share an arena.
 */
bool merge_host_tags(struct graph *graph, const struct graph *tags, const struct renames *renames,
		     struct report *report);

#endif
