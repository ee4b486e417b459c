/*
 * The networks that hosts are on, and how two of them compare.
 *
 * A network here is the switches to which hosts' ports of one name lead at one rate, so each rail
 * is one. Every host shows those two facts by itself. The cables between switches, and how many
 * hosts a switch has, depend on who answered, and so play no part in making a network.
 */
#ifndef TOPOPIPE_NETWORKS_H
#define TOPOPIPE_NETWORKS_H

#include <limits.h>

#include "base/guid_map.h"
#include "fabric/named/evidence.h"

/* Rates are in Mb/s. lldpd has no name for the fastest ones. */
enum { NO_RATE = 0, UNNAMED_RATE = INT_MAX };

/* No job's traffic is meant for a cable of this rate, where its host has a better one. */
enum { GIGABIT = 1000 };

#define MANAGES_WORDS "BMCs or switches' management ports are cabled to it"

struct host_network {
	const char *port; /* as the hosts call it */
	struct label_facts label;
	int rate, best_rate; /* the second is the best that a port of this name has anywhere */
	struct ints switches, hosts;
	struct ints rivalries;	  /* those that it is in */
	int rails;		  /* the most cables that a host has to it and its twins */
	bool manages;		  /* BMCs, or switches' management ports, are cabled to it */
	bool is_next_to_managing; /* it is cabled to a switch that has only those */
	bool has_choice;	  /* one of its hosts has another switch */
	bool has_answer;	  /* from one of its hosts */
	const char *why;	  /* it is left out; or NULL */
};

static inline bool is_known_rate(int rate)
{
	return rate != NO_RATE && rate != UNNAMED_RATE;
}

static inline bool is_gigabit(const struct host_network *network)
{
	return network->rate != NO_RATE && network->rate <= GIGABIT;
}

/* Two networks that have hosts in common. */
struct rivalry {
	int sides[2];
	enum { RIVALRY_SETTLED, RIVALRY_WON, RIVALRY_OPEN } state; /* settled: both stay */
	int loser;						   /* of one that is won */
	struct weighing weighing;
};

struct networks {
	const struct evidence *evidence;
	struct wiring *wiring;
	struct arena *arena;
	struct lists uplinks;	  /* by switch: its ends of cables from hosts */
	struct lists switches_of; /* by host, each once */
	struct lists hosts_of;	  /* by switch, each once */
	bool *is_named;		  /* by switch: --management names it, and it is in no network */
	int *part_of;		  /* by switch: the switches that cables connect it to, as a set */
	int *pod_of;		  /* likewise, by only the cables of switches that have hosts */
	int *trunks;		  /* by switch: how many cables lead to other switches */
	int *managed;	 /* by switch: how many BMCs and switches' management ports it has */
	bool has_gaps;	 /* some switch did not answer */
	int *network_of; /* by switch, or NONE */

	struct host_network *at;
	int count;
	int *twins; /* disjoint sets of networks that are rails of one fabric, or halves of a bond
		     */
	struct rivalry *rivalries;
	int rivalry_count;
	struct guid_map rivalry_of;
	int *mark; /* by device: working room */
	int last_mark;
};

/* Whether this end is on a switch, and the other on a host. */
bool is_host_uplink(const struct wiring *wiring, int end);

/* Whether this end is a switch's own management port, or a host's BMC. */
bool is_managed_at(const struct evidence *evidence, int end);

/* Whether this cable joins two switches by ordinary ports. */
bool is_trunk(const struct networks *networks, int end);

/* Counts hosts. What is known only by one port such as eth0 may be a BMC or a silent switch. */
struct headcount {
	int hosts, others;
	bool has_answer;
};

/* `end` is the host's. */
void headcount_add(struct headcount *count, const struct networks *networks, int end);
int headcount_total(struct headcount count);

/* Fills in all up to `has_gaps`. The caller may then set `is_named`. */
struct networks networks_survey(const struct evidence *evidence);

/* Fills in the rest, but for `twins`, `rails` and the outcome of rivalries. */
void networks_find(struct networks *networks);

/* NULL where the two have no host in common. */
struct rivalry *networks_rivalry(const struct networks *networks, int a, int b);

/* How two networks group the hosts that they have in common. */
struct groupings {
	bool same_leaves;   /* but for very few hosts */
	bool nearly_same;   /* as many leaves, with some hosts exchanged */
	bool same_pods;	    /* as far as uplinks are known */
	bool share_spines;  /* their leaves hang from the same switches */
	bool is_coarser[2]; /* by side: its switches each gather several whole leaves of the other
			     */
};

struct groupings networks_compare(struct networks *networks, const struct rivalry *rivalry);

/* Fills in `twins` and `rails`, and gives a network without a rate that of its twins. */
void networks_find_twins(struct networks *networks);

/* Gives a `why` to the networks that lose. Returns a rivalry that the user must settle, or NULL. */
const struct rivalry *networks_judge_rivals(struct networks *networks);

/* Then the same for those without rivals. Returns false, with two in `doubt`, for such a question.
 */
bool networks_judge_loners(struct networks *networks, int doubt[2]);

/* Fails with the question which of two networks carries the jobs, and the option for each answer.
 */
bool networks_ask(struct networks *networks, const int sides[2]);

/* Leaves out the cables of switches that are named, or whose network has a `why`, and says so. */
void networks_leave_out(struct networks *networks);

#endif
