#include "distance/distance.h"

struct wave *wave_create(struct arena *arena, const struct lists *neighbours)
{
	struct wave *wave = arena_alloc(arena, 1, sizeof *wave);
	int count = neighbours->count;

	wave->neighbours = neighbours;
	wave->seen = arena_alloc(arena, count, sizeof *wave->seen);
	wave->arrived = arena_alloc(arena, count, sizeof *wave->arrived);
	wave->brought = arena_alloc(arena, count, sizeof *wave->brought);
	wave->front.at = ints_filled(arena, count, 0);
	wave->reached.at = ints_filled(arena, count + 1, 0);
	wave->touched.at = ints_filled(arena, count, 0);
	return wave;
}

/* Brings `sources` to each of `switches`. It has no branch, as all the time is spent here. */
static void reach(struct wave *wave, struct ints switches, uint64_t sources)
{
	int count = wave->reached.count;

	for (int i = 0; i < switches.count; i++) {
		int at = switches.at[i];

		wave->reached.at[count] = at;
		count += !wave->brought[at];
		wave->brought[at] |= sources;
	}
	wave->reached.count = count;
}

/* Makes a front of the switches that were brought a source which is new to them. */
static void turn(struct wave *wave)
{
	wave->front.count = 0;
	for (int i = 0; i < wave->reached.count; i++) {
		int at = wave->reached.at[i];

		wave->arrived[at] = wave->brought[at] & ~wave->seen[at];
		if (wave->arrived[at])
			wave->front.at[wave->front.count++] = at;
		if (!wave->seen[at])
			wave->touched.at[wave->touched.count++] = at;
		wave->seen[at] |= wave->brought[at];
		wave->brought[at] = 0;
	}
	wave->reached.count = 0;
}

void wave_start(struct wave *wave, const struct lists *sources, int first)
{
	while (wave->touched.count > 0)
		wave->seen[wave->touched.at[--wave->touched.count]] = 0;
	for (int i = 0; i < WAVE_WIDTH && first + i < sources->count; i++)
		reach(wave, lists_get(sources, first + i), UINT64_C(1) << i);
	turn(wave);
	wave->hops = 0;
}

void wave_advance(struct wave *wave)
{
	for (int i = 0; i < wave->front.count; i++) {
		int at = wave->front.at[i];

		reach(wave, lists_get(wave->neighbours, at), wave->arrived[at]);
	}
	turn(wave);
	wave->hops++;
}

struct lists single_sources(struct arena *arena, int count)
{
	int *sequence = ints_sequence(arena, count + 1);

	return (struct lists){count, sequence, sequence};
}

int *distances_from(struct arena *arena, const struct lists *neighbours, struct ints source)
{
	struct arena scratch = {0};
	struct wave *wave = wave_create(&scratch, neighbours);
	const struct lists sources = {1, (int[]){0, source.count}, source.at};
	int *hops = ints_filled(arena, neighbours->count, UNREACHABLE);

	for (wave_start(wave, &sources, 0); wave->front.count > 0; wave_advance(wave))
		for (int i = 0; i < wave->front.count; i++)
			hops[wave->front.at[i]] = wave->hops;
	arena_free(&scratch);
	return hops;
}
