/*
 * Filling in what a scan missed from what was known before.
 *
 * A switch that is silent vanishes from a scan with all that is behind it, and so does a host that
 * is off. Folding what is left can give another tree, although no cable has moved.
 */
#ifndef TOPOPIPE_RECALL_H
#define TOPOPIPE_RECALL_H

#include "graph/graph.h"

/* Marks a node or host that the scan lacked, or a dead cable between two nodes that answered. */
#define SILENT_TAG "silent"

static inline bool is_silent(const char *tags)
{
	return tags_get(tags, SILENT_TAG) != NULL;
}

enum recall_scope {
	RECALL_DEVICES, /* those that did not answer and were cabled to the rest, with their cables
			 */
	RECALL_ALL,	/* also dead cables, whole fabrics, and hosts that never had a cable */
};

/*
 * Fails where a fabric of `known` has lost more than `percent` of the hosts that were not silent;
 * for RECALL_ALL, only if at least that share of all hosts is missing from some fabric. Both graphs
 * are normalized.
 */
bool recall_check_loss(const struct graph *scan, const struct graph *known, enum recall_scope scope,
		       int percent, struct report *report);

/*
 * Adds to `scan` the nodes of `known` that it lacks, with their cables, and normalizes it again.
 * The scan wins: nothing comes back on a port that has another cable now, for a host that has been
 * cabled anew, or for what has been replaced. It warns only of what was not silent already.
 * The graphs share an arena.
 */
bool recall_silent(struct graph *scan, const struct graph *known, enum recall_scope scope,
		   struct report *report);

#endif
