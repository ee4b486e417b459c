/* The uplinks of each switch, and the switches that should have as many: its siblings. */
#ifndef TOPOPIPE_LINT_SIBLINGS_H
#define TOPOPIPE_LINT_SIBLINGS_H

#include "base/tally.h"
#include "lint/checks.h"

struct uplinks {
	struct linter *linter;
	struct lists links, peers; /* by switch: its uplinks, and their upper ends in order */
	struct lists below;	   /* by switch: the lower end of each uplink to it */
	struct lists siblings;	   /* by its first switch: a set of siblings */
	int *lower;		   /* by link */
	struct ints *hosts_below;  /* by switch, once asked for */
	int *best;		   /* by switch: the sibling that sets the standard */
	struct tally shared, wanted, own;
};

struct uplinks *find_siblings(struct linter *linter);

static inline int count_uplinks(const struct uplinks *uplinks, int s)
{
	return lists_get(&uplinks->links, s).count;
}

/* The group in which a switch is held to the others of its tier and subnet, or NONE. */
int find_pod(const struct uplinks *uplinks, int s);

/* The switches that hang from most of what one hangs from. */
struct similar {
	int better;	       /* how many have more uplinks */
	struct ints identical; /* those with the very same, itself too */
};

/* Leaves the cables of `s` in `own`, and those of the better ones in `wanted`. */
struct similar find_similar(struct uplinks *uplinks, int s);

/* The ports that have an uplink on `best` and nothing on `s`. */
struct ints find_empty_ports(const struct uplinks *uplinks, int s, int best);

/* The same, but none unless the uplinks that `s` has are on ports that `best` uses for them too. */
struct ints find_lost_uplink_ports(const struct uplinks *uplinks, int s, int best);

/* The empty ports of `s` on which a switch that is laid out like it has a cable to `peer`. */
struct ints find_ports_towards(const struct uplinks *uplinks, int s, int peer);

/* Adds "; no link on port 7" for the lost uplinks' ports. */
void add_empty_ports(struct uplinks *uplinks, int s, int best, struct text *text);

/* Each adds what these switches have themselves: their uplinks, or their hosts. */
void add_remaining(const struct uplinks *uplinks, struct ints switches, struct ints *links);
void add_hosts_on(struct uplinks *uplinks, struct ints switches, struct ints *hosts);

/* The hosts on these switches, and on all that hangs from them. The caller must not change it. */
struct ints find_hosts_below(struct uplinks *uplinks, struct ints switches);

/* The switch from which a cable leads up, or NONE. */
static inline int lower_end(const struct uplinks *uplinks, int link)
{
	return uplinks->lower[link];
}

#endif
