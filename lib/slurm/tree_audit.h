/* Holding what Slurm is told against the tree that the cables make. */
#ifndef TOPOPIPE_TREE_AUDIT_H
#define TOPOPIPE_TREE_AUDIT_H

#include "graph/tree.h"
#include "slurm/topology.h"

/*
 * Adds findings for hosts that are missing or under the wrong leaf and, in a tree, for levels that
 * are missing or invented. `told` is the tree of `conf`. Where `configured` is not NULL, only those
 * hosts can be missing. Names of switches play no part.
 */
void tree_audit(const struct topoconf *conf, const struct tree *told, const struct tree *cabled,
		const struct strings *configured, struct findings *findings);

#endif
