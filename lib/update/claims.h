/*
 * Whose adapter is it? Root on a node sets its adapters' descriptions, and so can give them any
 * name. Where it is known which adapters a host has, one node cannot move another that way.
 */
#ifndef TOPOPIPE_UPDATE_CLAIMS_H
#define TOPOPIPE_UPDATE_CLAIMS_H

#include "graph/graph.h"

/*
 * Gives an adapter of `scan` its known name back, or none, with a warning, where it claims:
 *
 * - a host that still answers, unless it is new hardware cabled beside that host's other adapters
 *   or those of its leaf-mates;
 * - a host that is off, while its own node would be left with no adapter.
 *
 * A node's adapter that has lost its name, as while it boots, keeps it too. A name from a map is
 * always believed. `is_node` says by known host whether Slurm has it. Both graphs are normalized,
 * and share an arena.
 */
bool claims_check(struct graph *scan, const struct graph *known, const bool *is_node,
		  struct report *report);

#endif
