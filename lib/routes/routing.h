/*
 * The forwarding tables of a normalized graph, and the ports of hosts that routes run between.
 *
 * A route leads from a source port to one LID of a target port, which is on another host and in
 * the same subnet. The view goes stale when the graph is normalized again.
 */
#ifndef TOPOPIPE_ROUTING_H
#define TOPOPIPE_ROUTING_H

#include <stdio.h>

#include "graph/cabling.h"

/* A host's port that has a LID. */
struct endpoint {
	int host;
	struct end end;
	const char *guid;
	int lid, lid_count; /* LMC gives a port several LIDs in a row */
	int crossing;	    /* out of the port; NONE where routes lead to it but no cable does */
	int first_switch;   /* at the other end of that cable, or NONE */
	int subnet;	    /* as in struct cabling; two adapters back to back have their own */
};

struct routing {
	const struct graph *graph;
	const struct cabling *cabling;
	struct endpoint *endpoints; /* in order of host, then of adapter and port */
	int endpoint_count;
	const bool *from, *to;	       /* by host: whether routes start there, and end there */
	struct lists sources, targets; /* by subnet: those hosts' endpoints, ascending */

	/* Private. */
	struct lid_table *tables; /* by switch */
	int *crossing_of;	  /* by route record, or NONE */
};

/*
 * Fails where the graph lacks routes or cables, or a route record is malformed or contradicts
 * another. `from` and `to` are kept, not copied.
 */
struct routing *routing_create(struct arena *arena, const struct graph *graph, const bool *from,
			       const bool *to, struct report *report);

/* ROUTE_DEAD: the port has no cable, or leads to an adapter or router that is not the target. */
enum route_status { ROUTE_OK, ROUTE_LOOP, ROUTE_MISSING, ROUTE_DEAD, ROUTE_STATUS_COUNT };

/* What a switch does with a packet. */
struct hop {
	enum route_status status; /* never ROUTE_LOOP */
	int port;		  /* NONE with ROUTE_MISSING */
	int crossing;		  /* with ROUTE_OK */
	int next;		  /* the switch that this leads to; NONE where the route ends */
};

/* Where the switch numbered `at` sends `lid`, which is one of the target's. */
struct hop routing_hop(const struct routing *routing, int at, const struct endpoint *target,
		       int lid);

/*
 * By crossing: how many of the routes that arrive take it. Warns of those that do not arrive, by
 * switch, and notes the hosts that have no route at all. The routes to one LID form a tree, which
 * is walked once, so the time grows with LIDs times switches and not with pairs of hosts.
 */
int64_t *load_count(struct arena *arena, const struct routing *routing, struct report *report);

/* Sets routes_ab= and routes_ba= on every link, and notes the hottest for its rate. */
void load_tag_links(struct graph *graph, const int64_t *load, struct report *report);

/*
 * Writes a graph of one record for each route, each as it is followed, in order of source host,
 * target port, source port and LID. Stops early where the stream fails, which the caller checks.
 */
void paths_write(const struct routing *routing, FILE *file);

#endif
