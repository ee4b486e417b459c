/* Keeping part of a graph, by the rules of graph-select(1). */
#ifndef TOPOPIPE_SELECT_H
#define TOPOPIPE_SELECT_H

#include "graph/graph.h"

/* What stays meets every criterion, and any one value of each. All zeros keeps everything. */
struct selection {
	const struct strings *hosts; /* NULL is all hosts, and an empty list none */
	struct strings drop_hosts;
	struct strings match;		      /* globs for host names */
	struct strings where;		      /* host tags, as key=value; each key is a criterion */
	struct strings devices, drop_devices; /* globs for dev= */
	struct strings subnets;
	struct strings under; /* switches, virtual or not; a graph with no tree is folded */
	bool prune;
};

/* Changes a normalized graph and normalizes it. Fails on a subnet or virtual switch that it lacks.
 */
bool graph_select(struct graph *graph, const struct selection *selection, struct report *report);

/* Sets `marked`, by host, for each of `names`. Those that are no host go to `unknown`. */
void mark_hosts(struct arena *arena, const struct graph *graph, struct strings names, bool *marked,
		struct strings *unknown);

#endif
