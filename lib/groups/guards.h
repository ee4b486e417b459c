/* Whether a change between two normalized topologies looks like a bad scan. */
#ifndef TOPOPIPE_GROUPS_GUARDS_H
#define TOPOPIPE_GROUPS_GUARDS_H

#include "groups/topology.h"

/* In percent. Moving nodes by hand stays below it, and a scan with mixed-up names does not. */
enum { DEFAULT_MAX_CHANGE = 10 };

/*
 * Fails where more than `percent` of the nodes that have a place in both would get other
 * leaf-mates, which is to say that their two leaves are not mostly the same.
 */
bool guard_leaves(const struct topology *old, const struct topology *new, int percent,
		  struct report *report);

/*
 * guard_leaves() for blocks that are domains. Nodes that are only split up or joined again within
 * the size of one old block do not count.
 */
bool guard_domains(const struct topology *old, const struct topology *new, int percent,
		   struct report *report);

/*
 * Fails where the tree above the nodes that keep their leaf-mates would be split, or would lose a
 * switch or a level. Both topologies are cut down to those nodes.
 */
bool guard_shape(struct topology *old, struct topology *new, struct report *report);

/* Fails unless the nodes that have a place in both are grouped exactly alike. */
bool guard_groups(const struct topology *old, const struct topology *new, struct report *report);

/* Fails where trees that were apart, which no job could span, would be under one switch. */
bool guard_islands(const struct topology *old, const struct topology *new, struct report *report);

#endif
