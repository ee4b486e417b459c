/* What graph-dist measures: a normalized graph's switches, how they are joined, and their hosts. */
#ifndef TOPOPIPE_NETWORK_H
#define TOPOPIPE_NETWORK_H

#include "graph/graph.h"

struct network {
	const struct graph *graph;
	enum kind kind;		 /* of its switches: KIND_SWITCH or KIND_VIRTUAL */
	struct strings names;	 /* by switch: its ID, or a virtual switch's name */
	struct strings titles;	 /* the same, but the name where the ID was made from one */
	struct lists neighbours; /* by switch */
	struct lists hosts;	 /* by switch */
	struct lists plugs;	 /* by host: its switches, ascending, each once */
	struct lists peers;	 /* by host: the hosts cabled straight to it */

	struct names labels;   /* all that a switch may be called */
	struct lists labelled; /* by label: its switches */
};

/*
 * The physical switches and their cables, or the virtual switches with `tree` and where the graph
 * has those and no cables. Fails where a virtual switch is below itself.
 */
struct network *network_create(struct arena *arena, const struct graph *graph, bool tree,
			       struct report *report);

/* Whether one of `names` is a host's. */
bool network_has_host(const struct network *network, struct strings names);

/*
 * Finds the switches that `names` name, ascending and each once. With `hosts` it finds hosts, and a
 * switch's name stands for those on it. No names stand for all. Fails on a name that
 * stands for nothing.
 */
bool network_find(struct arena *arena, const struct network *network, struct strings names,
		  bool hosts, struct ints *found, struct report *report);

#endif
