/* The figures of each network of a graph, as graph-stat(1) defines them. */
#ifndef TOPOPIPE_SUMMARY_H
#define TOPOPIPE_SUMMARY_H

#include <stdio.h>

#include "graph/cabling.h"

/* Ratios are shown in three digits, so those that differ by a lesser factor count as equal. */
#define LEAST_VISIBLE 1.01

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
	double bandwidth; /* of the cables that leave them */
};

/* The cables that leave a virtual switch and all below it. */
struct cut {
	int virtual_switch;
	double oversubscription, bandwidth;
	struct ints hosts; /* those below it that meet no higher oversubscription */
};

struct cuts {
	struct cut *at;
	int count;
};

struct network_figures {
	const char *type;	     /* "InfiniBand" and so on, or NULL */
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

	/* Bandwidths are in Gb/s, or in cables where `counts_cables`. */
	bool counts_cables; /* the rate of some cable is unknown */
	double host_bandwidth;
	double bisection; /* 0 where there are no two hosts on switches */
	bool bisection_is_exact;
	double bisection_ratio; /* the oversubscription of the cut that gave that figure */

	double oversubscription; /* of most hosts; 0 where no cable leads up, as in a torus */
	int usual_hosts;	 /* those with no more than that */
	bool some_are_better;
	struct cuts cuts;    /* those that are oversubscribed, worst first */
	int exception_count; /* so many of them are worse than what most hosts have */
};

struct summary {
	const struct graph *graph;
	const struct cabling *cabling;
	const bool *chosen;		  /* by host, or NULL for all */
	struct network_figures *networks; /* by label, then by first switch */
	int network_count;
	struct strings uncabled_hosts, uncabled_switches; /* in no network */
};

/*
 * Levels come from the tree that the graph has, if any. A graph with no cables is one network.
 * With `chosen`, which is kept, no other host or adapter counts, nor a network without those hosts.
 * Fails as tree_create() does.
 */
struct summary *summary_create(struct arena *arena, const struct graph *graph, const bool *chosen,
			       struct report *report);

/* The highest oversubscription of any cut that was measured, and at least 1. */
double worst_oversubscription(const struct network_figures *network);

/* What the cable of a crossing adds to a bandwidth of its network. */
static inline double cable_bandwidth(const struct graph *graph,
				     const struct network_figures *network, int crossing)
{
	return network->counts_cables ? 1 : tags_real(graph->links.at[crossing / 2].tags, "gbps");
}

/* `full` adds every connection, by host and by switch. The caller checks the stream. */
void summary_write_text(const struct summary *summary, bool full, FILE *file);
void summary_write_json(const struct summary *summary, bool full, FILE *file);

#endif
