/*
 * Which jobs a block topology refuses. test/slurm-blocks.bats holds this against slurmctld.
 *
 * A job must fit in one block of the smallest size that is not below its own, or past the largest
 * size, in the whole file. The blocks of the next smaller size are that block's parts, and the job
 * may use only as many parts as it would need if they were full. Slurm 26.05 takes the fullest
 * parts first, and has these quirks:
 *
 * - Where the job may use all parts, only the total of nodes counts.
 * - Past the largest size, a last part that lacks base blocks does not count.
 * - It gives up where it has emptied a part that has an empty base block, and needs more nodes.
 *   Its second try, on fewer nodes, succeeds in a few such cases, which are not modelled.
 */
#include "slurm/block_sizes.h"

/* Without BlockSizes, the largest block has so many base blocks. */
enum { DEFAULT_SPAN = 16 };

/* Enough to show the pattern, on one line. */
enum { RANGES_SHOWN = 12 };

/* The jobs that are larger than one size and fit the next. A span is a number of base blocks. */
struct level {
	int base, part_span, span;
	bool is_top;
	int least, most; /* nodes of those jobs */
	bool *runs;	 /* by size of job */
};

struct part {
	int nodes;
	bool has_empty_block;
};

/* Of equal parts, Slurm takes the last. */
static int fullest_first(const void *context, int a, int b)
{
	const struct part *parts = context;

	return parts[a].nodes != parts[b].nodes ? parts[b].nodes - parts[a].nodes : b - a;
}

/* `block` has the nodes of each base block in one block of the level. */
static void mark_jobs_in(const struct level *level, struct ints block)
{
	struct arena scratch = {0};
	int count = (block.count + level->part_span - 1) / level->part_span, total = 0;
	struct part *parts = arena_alloc(&scratch, count, sizeof *parts);
	int *order = ints_sequence(&scratch, count);
	struct ints counted = {0};

	for (int b = 0; b < block.count; b++) {
		parts[b / level->part_span].nodes += block.at[b];
		parts[b / level->part_span].has_empty_block |= block.at[b] == 0;
		total += block.at[b];
	}
	ints_sort(order, count, fullest_first, parts);
	for (int i = 0; i < count; i++)
		if (!level->is_top || order[i] < block.count / level->part_span)
			ints_add(&scratch, &counted, parts[order[i]].nodes);

	int64_t part_size = (int64_t)level->base * level->part_span;
	int offered = 0, taken = 0;
	bool is_stuck = false;

	for (int used = 1; (used - 1) * part_size < min_int(total, level->most); used++) {
		if (used <= counted.count)
			offered += counted.at[used - 1];
		if (used <= count && !is_stuck) {
			taken += parts[order[used - 1]].nodes;
			is_stuck = parts[order[used - 1]].has_empty_block;
		}

		bool may_use_all = used * level->part_span == level->span;
		int largest = may_use_all ? total : min_int(offered, taken);

		for (int64_t n = (used - 1) * part_size + 1; n <= used * part_size && n <= largest;
		     n++)
			if (n >= level->least)
				level->runs[n] = true;
	}
	arena_free(&scratch);
}

static bool has_size(struct ints sizes, int64_t size)
{
	for (int i = 0; i < sizes.count; i++)
		if (sizes.at[i] == size)
			return true;
	return false;
}

static int first_count(struct ints counts)
{
	for (int b = 0; b < counts.count; b++)
		if (counts.at[b] > 0)
			return counts.at[b];
	return 1;
}

struct ints refused_job_sizes(struct arena *arena, struct ints counts, struct ints sizes)
{
	struct arena scratch = {0};
	struct ints refused = {0};
	int total = 0;

	if (sizes.count == 0)
		sizes = block_sizes_doubling(&scratch, first_count(counts), DEFAULT_SPAN);
	for (int b = 0; b < counts.count; b++)
		total += counts.at[b];

	struct level level = {sizes.at[0], 1, .least = 1,
			      .runs = arena_alloc(&scratch, total + 1, sizeof(bool))};

	for (int span = 1; level.least <= total; span *= 2) {
		int64_t size = (int64_t)level.base * span;

		level.is_top = span > SPAN_LIMIT;
		if (!level.is_top && !has_size(sizes, size))
			continue;
		level.span = level.is_top ? counts.count : span;
		level.most = level.is_top || size > total ? total : (int)size;
		for (int b = 0; b < counts.count; b += level.span)
			mark_jobs_in(&level, (struct ints){counts.at + b,
							   min_int(level.span, counts.count - b)});
		level.part_span = span;
		level.least = level.most + 1;
	}
	for (int n = 1; n <= total; n++)
		if (!level.runs[n])
			ints_add(arena, &refused, n);
	arena_free(&scratch);
	return refused;
}

const char *refused_job_words(struct arena *arena, struct ints refused)
{
	struct text text = {.arena = arena};
	int next = 0;

	text_add(&text, "jobs of ");
	for (int range = 0; next < refused.count && range < RANGES_SHOWN; range++) {
		int first = next++;

		while (next < refused.count && refused.at[next] == refused.at[next - 1] + 1)
			next++;
		if (first > 0)
			text_add(&text, next == refused.count ? " or " : ", ");
		text_printf(&text, "%d", refused.at[first]);
		if (next - first > 1)
			text_printf(&text, " to %d", refused.at[next - 1]);
	}
	text_add(&text, " nodes");
	if (next < refused.count)
		text_printf(&text, ", and %d larger size%s up to %d,", refused.count - next,
			    plural(refused.count - next), refused.at[refused.count - 1]);
	text_add(&text, " will be refused unless they give --segment");
	return text_string(&text);
}
