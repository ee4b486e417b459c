/*
 * Hops between switches, by breadth-first search from many sources at once.
 *
 * `neighbours` lists, for each switch, those one hop away, as in struct cabling. A source is a set
 * of switches, such as those of a multi-rail host, and is as near as its nearest.
 */
#ifndef TOPOPIPE_DISTANCE_H
#define TOPOPIPE_DISTANCE_H

#include <limits.h>
#include <stdint.h>

#include "base/ints.h"

enum {
	WAVE_WIDTH = 64,      /* sources in one search: a bit of a word each */
	UNREACHABLE = INT_MAX /* the hops to where no path leads */
};

/*
 * A search under way. Bit i of a set stands for source first + i. To visit all pairs:
 *
 *	for (int first = 0; first < sources->count; first += WAVE_WIDTH)
 *		for (wave_start(wave, sources, first); wave->front.count > 0; wave_advance(wave))
 *			...
 *
 * A search costs in proportion to what it reaches, and may be left at any step.
 */
struct wave {
	int hops;	   /* from the sources to the front */
	struct ints front; /* the switches that some source reaches in exactly `hops` */
	uint64_t *arrived; /* by switch of the front: those sources */
	uint64_t *seen;	   /* by switch: the sources within `hops` */

	/* Private. */
	const struct lists *neighbours;
	struct ints touched; /* all switches that have been seen */
	struct ints reached; /* those of the step under way */
	uint64_t *brought;   /* by switch: the sources of that step */
};

struct wave *wave_create(struct arena *arena, const struct lists *neighbours);

/* Starts anew, at 0 hops, from up to WAVE_WIDTH lists of `sources`, beginning with `first`. */
void wave_start(struct wave *wave, const struct lists *sources, int first);

/* Goes one hop further. The front is empty once all is reached. */
void wave_advance(struct wave *wave);

/* Removes the lowest bit of a set that has one, and returns its number. */
static inline int take_source(uint64_t *sources)
{
	int bit = __builtin_ctzll(*sources);

	*sources &= *sources - 1;
	return bit;
}

/* Sources that are the switches from 0 to count - 1, each alone. */
struct lists single_sources(struct arena *arena, int count);

/* By switch: the hops from one source, or UNREACHABLE. */
int *distances_from(struct arena *arena, const struct lists *neighbours, struct ints source);

#endif
