/* How most hosts of each leaf are cabled, to which the rail checks hold the others. */
#ifndef TOPOPIPE_LINT_RAIL_PATTERNS_H
#define TOPOPIPE_LINT_RAIL_PATTERNS_H

#include "lint/checks.h"

/* One cable of a host. */
struct rail_plug {
	int host, link, adapter;
	int role;   /* its device and port, or NONE */
	int rail;   /* which of its leaf's switches it is on; their count for any other switch */
	int proper; /* the rail that it belongs on instead, or NONE */
};

struct pattern {
	struct ints hosts, switches;
	struct rail_plug *plugs; /* by host */
	int *first_plug;	 /* by position in `hosts`, and one more */
	struct names roles;	 /* "mlx5_0" or "mlx5_0 port 2" */
	int *rail_of_role;	 /* where most hosts have it, or NONE */
	int *cables;		 /* by rail: how many most hosts have there */
	int total;
};

/* By leaf. One whose hosts are on an upper switch has no hosts here. */
struct pattern *find_patterns(struct linter *linter);

/* Whether the host at this position is held to the pattern, and is not another kind of host. */
bool follows_pattern(const struct pattern *pattern, int h);

/* The devices that most hosts have on a rail, less those of host `h`. Either may be NONE. */
struct strings usual_devices(struct arena *arena, const struct pattern *pattern, int rail, int h);

#endif
