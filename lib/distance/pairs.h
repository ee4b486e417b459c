/*
 * The distances between two sets of hosts, or of switches, in memory that is linear in the network.
 * Whichever they are, they are called ends here.
 */
#ifndef TOPOPIPE_PAIRS_H
#define TOPOPIPE_PAIRS_H

#include "distance/distance.h"
#include "distance/network.h"

struct pairs {
	enum kind kind;	       /* of the ends */
	struct strings names;  /* by end */
	struct strings titles; /* by end: what people call it; mostly the very same string */
	struct ints from, to;  /* ends, ascending */
	bool *is_from, *is_to; /* by end */
	struct pair_search *search;
};

/* `from` and `to` are results of network_find(). */
struct pairs *pairs_create(struct arena *arena, const struct network *network, bool hosts,
			   struct ints from, struct ints to);

/*
 * The hops, or UNREACHABLE, from from.at[position] to each of `to`; valid until the next call. It
 * is fastest to ask for each position in turn.
 */
const int *pairs_row(const struct pairs *pairs, int position);

/* Of the unordered pairs of two different ends, one in `from` and one in `to`. */
struct histogram {
	int64_t pairs, unreachable;
	int diameter;	  /* the most hops of a pair that a path joins, or 0 */
	int64_t *at_hops; /* from 0 to `diameter` */
};

struct histogram pairs_histogram(struct arena *arena, const struct pairs *pairs);

#endif
