/* The figures of each network of a graph, as graph-stat(1) defines them. */
#ifndef TOPOPIPE_SUMMARY_H
#define TOPOPIPE_SUMMARY_H

#include "graph/cabling.h"

/* The cables of one width and speed. */
struct rate_figures {
	const char *tags; /* of one of them */
	int cables;
};

/* The hosts that have so many cables. */
struct rail_figures {
	int rails, hosts;
};

/* The virtual switches of one level. */
struct level_figures {
	int level, virtuals;
	int least_hosts, most_hosts; /* below one of them */
	double oversubscription;     /* bandwidth down over bandwidth up; 0 where none goes up */
	double worst;		     /* the same for one of them */
	int worst_virtual;
};

struct network {
	const char *subnet;	     /* the label of its switches or ports, or NULL */
	struct ints hosts, switches; /* switches as nodes */
	struct ints by_host;	     /* the crossings out of its hosts, by host, adapter and port */
	struct ints by_switch;	     /* those out of its switches, by switch and port */
	int adapters, nameless, routers, cables;
	int free_ports; /* NONE where no switch says how many it has */
	int diameter;	/* NONE where there is no cable to a switch */

	struct rate_figures *rates;   /* fastest first */
	struct rail_figures *rails;   /* most first */
	struct level_figures *levels; /* from the leaves up */
	int rate_count, rail_count, level_count;
};

struct summary {
	const struct graph *graph;
	struct network *networks; /* by label, then by first switch */
	int network_count;
	struct strings uncabled_hosts, uncabled_switches; /* in no network */
};

/*
 * Levels come from the tree that the graph has, if any. A graph with no cables is one network.
 * Fails as tree_create() does.
 */
struct summary *summary_create(struct arena *arena, const struct graph *graph,
			       struct report *report);

#endif
