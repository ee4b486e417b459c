/*
 * One set of numbers for the devices and ports of a plan and of a scan.
 *
 * A plan knows names and labels, and a scan GUIDs and port numbers; both may spell a name in their
 * own way. What is the same device or port in both gets the same number.
 */
#ifndef TOPOPIPE_LINT_PLAN_ENDS_H
#define TOPOPIPE_LINT_PLAN_ENDS_H

#include "graph/cabling.h"

enum version { PLANNED, SCANNED };

/* A device is a host, a switch, or a whole director where the other graph has that as one. */
struct plan_device {
	int node[2];	/* by version: one of its nodes that has a cable, or NONE */
	bool has_chips; /* it is a director */
};

struct plan_ends {
	const struct graph *graph[2];
	int *device_of[2]; /* by version and node */
	int *port_of[2];   /* by version and crossing: the port that it starts from */
	int *crossing[2];  /* by version and port: the one that starts there, or NONE */
	struct plan_device *devices;
	int device_count;
};

struct plan_ends *match_plan_ends(struct arena *arena, const struct graph *plan,
				  const struct graph *scan);

/* The device that a crossing starts from. */
static inline int device_at(const struct plan_ends *ends, enum version version, int crossing)
{
	return ends->device_of[version][crossing_start(ends->graph[version], crossing).node];
}

/* The crossing of the other graph that starts from the same port, or NONE. */
static inline int counterpart(const struct plan_ends *ends, enum version version, int crossing)
{
	return ends->crossing[!version][ends->port_of[version][crossing]];
}

#endif
