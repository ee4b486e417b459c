/*
 * No two switches are further apart than by way of a landmark. So the hops from a few landmarks
 * show, for nearly every pair, that it is no further apart than some pair that is known, and only
 * the switches of the other pairs need a search. The choice of landmarks affects the time alone.
 */
#include "stat/private.h"

#include <string.h>

#include "base/names.h"
#include "distance/distance.h"

/* One search serves so many, and they leave a thousandth of a 3D torus in doubt. */
enum { LANDMARKS = WAVE_WIDTH };

struct diameter_search {
	struct arena scratch;
	struct wave *wave;
	int (*hops)[LANDMARKS]; /* by switch */
	int diameter;		/* the most hops found so far */
	int farthest;		/* a switch that is so far from another */
	bool *is_doubted;	/* by switch: it may be further than that from another */
	struct ints doubted;
};

/* Searches from each of `switches`, and keeps the hops where those are the landmarks. */
static void search(struct diameter_search *s, struct ints switches, bool are_landmarks)
{
	struct lists sources = single_sources(&s->scratch, switches.count);
	struct wave *wave = s->wave;

	sources.values = switches.at;
	for (int first = 0; first < sources.count; first += WAVE_WIDTH) {
		for (wave_start(wave, &sources, first); wave->front.count > 0; wave_advance(wave)) {
			if (wave->hops > s->diameter) {
				s->diameter = wave->hops;
				s->farthest = wave->front.at[0];
			}
			for (int i = 0; are_landmarks && i < wave->front.count; i++)
				for (uint64_t left = wave->arrived[wave->front.at[i]]; left;)
					s->hops[wave->front.at[i]][take_source(&left)] = wave->hops;
		}
	}
}

static void swap(int *a, int *b)
{
	int kept = *a;

	*a = *b;
	*b = kept;
}

/* Moves to the front, and returns, the switches that no landmark puts near enough to `most`. */
static struct ints keep_distant(const struct diameter_search *s, struct ints switches,
				const int *most)
{
	struct ints kept = {switches.at, 0};

	for (int i = 0; i < switches.count; i++) {
		const int *hops = s->hops[switches.at[i]];
		int k = 0;

		if (s->is_doubted[switches.at[i]])
			continue;
		while (k < LANDMARKS && hops[k] + most[k] > s->diameter)
			k++;
		if (k == LANDMARKS)
			swap(&kept.at[kept.count++], &switches.at[i]);
	}
	return kept;
}

/* Doubts those of `switches` that may be too far from one of `group`. It reorders both. */
static void doubt(struct diameter_search *s, struct ints switches, struct ints group)
{
	int least[LANDMARKS], most[LANDMARKS] = {0}, widest = 0, near = 0;

	memcpy(least, s->hops[group.at[0]], sizeof least);
	for (int i = 0; i < group.count; i++) {
		for (int k = 0; k < LANDMARKS; k++) {
			least[k] = min_int(least[k], s->hops[group.at[i]][k]);
			most[k] = max_int(most[k], s->hops[group.at[i]][k]);
		}
	}
	switches = keep_distant(s, switches, most);
	for (int k = 1; k < LANDMARKS; k++)
		if (most[k] - least[k] > most[widest] - least[widest])
			widest = k;
	if (switches.count == 0 || least[widest] == most[widest]) {
		for (int i = 0; i < switches.count; i++) {
			s->is_doubted[switches.at[i]] = true;
			ints_add(&s->scratch, &s->doubted, switches.at[i]);
		}
		return;
	}
	for (int i = 0; i < group.count; i++)
		if (2 * s->hops[group.at[i]][widest] <= least[widest] + most[widest])
			swap(&group.at[near++], &group.at[i]);
	doubt(s, switches, (struct ints){group.at, near});
	doubt(s, switches, (struct ints){group.at + near, group.count - near});
}

int exact_diameter(const struct lists *neighbours)
{
	int count = neighbours->count, landmarks[LANDMARKS];
	struct diameter_search s = {0};

	s.wave = wave_create(&s.scratch, neighbours);
	s.hops = arena_alloc(&s.scratch, count, sizeof *s.hops);
	s.is_doubted = arena_alloc(&s.scratch, count, sizeof *s.is_doubted);
	for (int k = 0; k < LANDMARKS; k++)
		landmarks[k] = (int)(hash_number(k) % (uint64_t)count);
	search(&s, (struct ints){landmarks, LANDMARKS}, true);
	search(&s, (struct ints){(int[]){s.farthest}, 1}, false);
	doubt(&s, (struct ints){ints_sequence(&s.scratch, count), count},
	      (struct ints){ints_sequence(&s.scratch, count), count});
	search(&s, s.doubted, false);
	arena_free(&s.scratch);
	return s.diameter;
}
