/* Local repair of an order of switches, by reversing runs of it (2-opt). */
#include "order/private.h"

#include <stdlib.h>
#include <string.h>

#include "distance/distance.h"

enum {
	JOB_SPAN = 32,	 /* switches; for larger jobs only the order's large shape matters */
	STRETCH = 256,	 /* switches worked on at a time, which keeps the time linear */
	FAR = 64,	 /* hops past which no search goes: twice a job's span on a chain */
	PASS_LIMIT = 16, /* over one stretch; a handful is usual */
};

/* A part of the order, whose switches are numbered from 0. */
struct stretch {
	int count;
	int first, end; /* what may move: all whose surroundings are in the stretch */
	int order[STRETCH];
	uint8_t hops[STRETCH][STRETCH];
	int weight[JOB_SPAN]; /* what a hop costs between switches this far apart in the order */
};

/* Fills in `hops`. `number` has the stretch's number for each of its switches, else NONE. */
static void measure(struct stretch *stretch, struct wave *wave, const struct lists *switches,
		    const int *number)
{
	memset(stretch->hops, FAR, sizeof stretch->hops);
	for (int first = 0; first < stretch->count; first += WAVE_WIDTH) {
		int unknown = stretch->count * min_int(WAVE_WIDTH, stretch->count - first);

		for (wave_start(wave, switches, first); unknown > 0 && wave->hops < FAR;
		     wave_advance(wave)) {
			for (int i = 0; i < wave->front.count; i++) {
				int at = wave->front.at[i];
				uint64_t sources = number[at] == NONE ? 0 : wave->arrived[at];

				for (; sources; unknown--)
					stretch->hops[number[at]][first + take_source(&sources)] =
						(uint8_t)wave->hops;
			}
		}
	}
}

/* The hops between two positions; 0 where the first is off the end. */
static int hops_between(const struct stretch *stretch, int a, int b)
{
	return a < 0 || a >= stretch->count ? 0
					    : stretch->hops[stretch->order[a]][stretch->order[b]];
}

/* What reversing the run from `near` to `far` adds to its cost with the switches beyond `near`. */
static int added_cost(const struct stretch *stretch, int near, int far)
{
	int inward = near < far ? 1 : -1, length = abs(far - near) + 1, cost = 0;
	int beyond = near < far ? near : stretch->count - 1 - near;
	const int *order = stretch->order;

	for (int out = 1; out < JOB_SPAN && out <= beyond; out++) {
		const uint8_t *hops = stretch->hops[order[near - inward * out]];

		for (int in = 0; in < min_int(length, JOB_SPAN - out); in++)
			cost += stretch->weight[out + in] *
				(hops[order[far - inward * in]] - hops[order[near + inward * in]]);
	}
	return cost;
}

/* Only a reversal that makes one of its two new joints a single hop is worth adding up. */
static bool gains(const struct stretch *stretch, int first, int last)
{
	return min_int(hops_between(stretch, first - 1, last),
		       hops_between(stretch, last + 1, first)) <= 1 &&
	       added_cost(stretch, first, last) + added_cost(stretch, last, first) < 0;
}

/* Makes each reversal that gains. Returns whether there was one. */
static bool improve(struct stretch *stretch)
{
	bool changed = false;

	for (int first = stretch->first; first < stretch->end; first++) {
		for (int last = first + 1; last < stretch->end; last++) {
			if (!gains(stretch, first, last))
				continue;
			for (int a = first, b = last; a < b; a++, b--) {
				int swapped = stretch->order[a];

				stretch->order[a] = stretch->order[b];
				stretch->order[b] = swapped;
			}
			changed = true;
		}
	}
	return changed;
}

int *untangled_order(struct arena *arena, const struct lists *neighbours)
{
	struct wave *wave = wave_create(arena, neighbours);
	struct stretch *stretch = arena_alloc(arena, 1, sizeof *stretch);
	struct lists switches = {0, ints_sequence(arena, STRETCH + 1),
				 ints_filled(arena, STRETCH, 0)};
	int count = neighbours->count;
	int *order = ints_sequence(arena, count), *number = ints_filled(arena, count, NONE);

	/* Jobs of each order of size count alike, and the larger has more pairs to share that. */
	for (int apart = 1; apart < JOB_SPAN; apart++)
		stretch->weight[apart] = JOB_SPAN * (JOB_SPAN - apart) / apart;
	for (int start = 0, end = 0; end < count; start += STRETCH / 2) {
		end = min_int(start + STRETCH, count);
		stretch->count = switches.count = end - start;
		stretch->first = start == 0 ? 0 : JOB_SPAN;
		stretch->end = end == count ? stretch->count : stretch->count - JOB_SPAN;
		for (int i = 0; i < stretch->count; i++) {
			switches.values[i] = order[start + i];
			stretch->order[i] = number[order[start + i]] = i;
		}
		measure(stretch, wave, &switches, number);
		for (int pass = 0; pass < PASS_LIMIT && improve(stretch); pass++)
			continue;
		for (int i = 0; i < stretch->count; i++) {
			order[start + i] = switches.values[stretch->order[i]];
			number[order[start + i]] = NONE;
		}
	}
	return order;
}
