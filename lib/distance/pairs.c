/*
 * Ends that are on the same switches are one class, searched from once. The search runs over the
 * switches and a sink for each class of `to`. The class's switches lead to its sink and the sink
 * leads nowhere, so the first arrival is by the nearest adapter, and no path passes through a host.
 */
#include "distance/pairs.h"

struct pair_search {
	struct lists switches, peers; /* by end */
	int *subnet_of;		      /* by switch */
	int *class_of;		      /* by end */
	struct lists classes;	      /* their ends; those in `to` come first */
	int first_sink, sink_count;   /* class c has the vertex first_sink + c */
	int extra_hops;		      /* a distance, less the wave's hops at the sink */

	struct wave *wave;
	struct ints batch; /* by source of the wave: its class */
	int *source_of;	   /* by class, or NONE */

	int *table; /* for pairs_row(): the hops by source, then by sink */
	int *answer;
};

/* An end that is cabled straight to another is like no other. */
static int compare_ends(const void *context, int a, int b)
{
	const struct pairs *pairs = context;
	const struct pair_search *search = pairs->search;
	int alone_a = lists_get(&search->peers, a).count > 0 ? a : NONE;
	int alone_b = lists_get(&search->peers, b).count > 0 ? b : NONE;

	if (pairs->is_to[a] != pairs->is_to[b])
		return pairs->is_to[b] - pairs->is_to[a];
	if (pairs->is_from[a] != pairs->is_from[b])
		return pairs->is_from[b] - pairs->is_from[a];
	if (alone_a != alone_b)
		return alone_a - alone_b;
	return ints_compare(lists_get(&search->switches, a), lists_get(&search->switches, b));
}

static void classify(struct arena *arena, const struct pairs *pairs)
{
	struct pair_search *search = pairs->search;
	int count = pairs->names.count, *order = ints_sequence(arena, count), classes = 0;

	ints_sort(order, count, compare_ends, pairs);
	search->class_of = ints_filled(arena, count, 0);
	for (int i = 0; i < count; i++) {
		classes += i == 0 || compare_ends(pairs, order[i - 1], order[i]) != 0;
		search->class_of[order[i]] = classes - 1;
		if (pairs->is_to[order[i]])
			search->sink_count = classes;
	}
	search->classes = lists_group(arena, classes, search->class_of, NULL, count);
}

static int example_of(const struct pair_search *search, int c)
{
	return lists_get(&search->classes, c).at[0];
}

static struct wave *wave_with_sinks(struct arena *arena, const struct pair_search *search,
				    const struct lists *neighbours)
{
	struct arena scratch = {0};
	struct lists *steps = arena_alloc(arena, 1, sizeof *steps);
	struct entries entries = {0};

	for (int s = 0; s < neighbours->count; s++)
		for (int i = neighbours->start[s]; i < neighbours->start[s + 1]; i++)
			entries_add(&scratch, &entries, s, neighbours->values[i]);
	for (int c = 0; c < search->sink_count; c++) {
		struct ints switches = lists_get(&search->switches, example_of(search, c));

		for (int i = 0; i < switches.count; i++)
			entries_add(&scratch, &entries, switches.at[i], search->first_sink + c);
	}
	*steps = entries_group(arena, search->first_sink + search->sink_count, &entries);
	arena_free(&scratch);
	return wave_create(arena, steps);
}

static bool *mark(struct arena *arena, struct ints ends, int count)
{
	bool *marked = arena_alloc(arena, count, sizeof *marked);

	for (int i = 0; i < ends.count; i++)
		marked[ends.at[i]] = true;
	return marked;
}

struct pairs *pairs_create(struct arena *arena, const struct network *network, bool hosts,
			   struct ints from, struct ints to)
{
	struct pairs *pairs = arena_alloc(arena, 1, sizeof *pairs);
	struct pair_search *search = pairs->search = arena_alloc(arena, 1, sizeof *search);
	const struct entities *all_hosts = &network->graph->hosts;
	int count = hosts ? all_hosts->count : network->names.count;

	pairs->kind = hosts ? KIND_HOST : network->kind;
	pairs->names = hosts ? (struct strings){all_hosts->index.at, count} : network->names;
	pairs->titles = hosts ? pairs->names : network->titles;
	pairs->from = from;
	pairs->to = to;
	pairs->is_from = mark(arena, pairs->from, count);
	pairs->is_to = mark(arena, pairs->to, count);

	search->switches = hosts ? network->plugs : single_sources(arena, count);
	search->peers = hosts ? network->peers : lists_group(arena, count, NULL, NULL, 0);
	search->first_sink = network->names.count;
	search->extra_hops = hosts ? 1 : -1; /* a host's own cable; no cable to a switch's sink */
	search->subnet_of = ints_filled(arena, network->names.count, 0);
	lists_components(&network->neighbours, search->subnet_of);
	classify(arena, pairs);
	search->wave = wave_with_sinks(arena, search, &network->neighbours);
	search->table = arena_alloc(arena, search->sink_count, WAVE_WIDTH * sizeof *search->table);
	search->batch.at = ints_filled(arena, WAVE_WIDTH, 0);
	search->source_of = ints_filled(arena, search->classes.count, NONE);
	search->answer = ints_filled(arena, pairs->to.count, 0);
	return pairs;
}

static void empty_batch(struct pair_search *search)
{
	while (search->batch.count > 0)
		search->source_of[search->batch.at[--search->batch.count]] = NONE;
}

/* Returns false where the batch has no room for it. */
static bool add_to_batch(struct pair_search *search, int c)
{
	if (search->source_of[c] == NONE && search->batch.count < WAVE_WIDTH) {
		search->source_of[c] = search->batch.count;
		search->batch.at[search->batch.count++] = c;
	}
	return search->source_of[c] != NONE;
}

/* A class starts at its switches, and at the sinks of its peers, which are as near as those. */
static void start_batch(const struct pair_search *search)
{
	struct arena scratch = {0};
	struct entries starts = {0};

	for (int source = 0; source < search->batch.count; source++) {
		int end = example_of(search, search->batch.at[source]);
		struct ints switches = lists_get(&search->switches, end);
		struct ints peers = lists_get(&search->peers, end);

		for (int i = 0; i < switches.count; i++)
			entries_add(&scratch, &starts, source, switches.at[i]);
		for (int i = 0; i < peers.count; i++)
			if (search->class_of[peers.at[i]] < search->sink_count)
				entries_add(&scratch, &starts, source,
					    search->first_sink + search->class_of[peers.at[i]]);
	}
	struct lists sources = entries_group(&scratch, search->batch.count, &starts);

	wave_start(search->wave, &sources, 0);
	arena_free(&scratch);
}

/* Searches from as many ends of `from`, beginning at `position`, as make WAVE_WIDTH classes. */
static void fill_table(const struct pairs *pairs, int position)
{
	struct pair_search *search = pairs->search;
	struct wave *wave = search->wave;

	empty_batch(search);
	while (position < pairs->from.count &&
	       add_to_batch(search, search->class_of[pairs->from.at[position]]))
		position++;
	for (int i = 0; i < search->batch.count * search->sink_count; i++)
		search->table[i] = UNREACHABLE;
	for (start_batch(search); wave->front.count > 0; wave_advance(wave)) {
		for (int i = 0; i < wave->front.count; i++) {
			int sink = wave->front.at[i] - search->first_sink;
			uint64_t rows = sink < 0 ? 0 : wave->arrived[wave->front.at[i]];

			while (rows)
				search->table[take_source(&rows) * search->sink_count + sink] =
					wave->hops + search->extra_hops;
		}
	}
}

const int *pairs_row(const struct pairs *pairs, int position)
{
	struct pair_search *search = pairs->search;
	int from = pairs->from.at[position], c = search->class_of[from];

	if (search->source_of[c] == NONE)
		fill_table(pairs, position);

	const int *row = search->table + search->source_of[c] * search->sink_count;

	for (int i = 0; i < pairs->to.count; i++) {
		int to = pairs->to.at[i];

		search->answer[i] = to == from ? 0 : row[search->class_of[to]];
	}
	return search->answer;
}

/* Classes that compare equal have as many pairs with any sink, and are counted by bits. */
static int compare_weights(const struct pair_search *search, int a, int b)
{
	int more = lists_get(&search->classes, a).count - lists_get(&search->classes, b).count;

	return more != 0 ? more : (a < search->sink_count) - (b < search->sink_count);
}

static int subnet_of_class(const struct pair_search *search, int c)
{
	struct ints switches = lists_get(&search->switches, example_of(search, c));

	return switches.count > 0 ? search->subnet_of[switches.at[0]] : NONE;
}

/* A search costs as much as the subnets of its sources, so it should have few. */
static int compare_for_batches(const void *context, int a, int b)
{
	int order = compare_weights(context, a, b);

	return order != 0 ? order : subnet_of_class(context, a) - subnet_of_class(context, b);
}

/*
 * Adds, to `halves` by hops, twice the pairs between the batch and all of `to`. Two ends that are
 * each in both `from` and `to` meet twice, and add one each time.
 */
static void count_batch(const struct pairs *pairs, int64_t *halves)
{
	const struct pair_search *search = pairs->search;
	struct ints typical = lists_get(&search->classes, search->batch.at[0]);
	struct wave *wave = search->wave;

	for (start_batch(search); wave->front.count > 0; wave_advance(wave)) {
		for (int i = 0; i < wave->front.count; i++) {
			int sink = wave->front.at[i] - search->first_sink;

			if (sink < 0)
				continue;

			struct ints ends = lists_get(&search->classes, sink);
			uint64_t sources = wave->arrived[wave->front.at[i]];
			int own = search->source_of[sink];
			int partners = typical.count * __builtin_popcountll(sources) -
				       (own != NONE && (sources >> own & 1));
			bool twice = pairs->is_to[typical.at[0]] && pairs->is_from[ends.at[0]];

			halves[wave->hops + search->extra_hops] +=
				(int64_t)ends.count * partners * (twice ? 1 : 2);
		}
	}
}

struct histogram pairs_histogram(struct arena *arena, const struct pairs *pairs)
{
	struct pair_search *search = pairs->search;
	int most_hops = search->first_sink + 1;
	int64_t *counts = arena_alloc(arena, most_hops + 1, sizeof *counts), both = 0;
	struct ints classes = {0};

	for (int c = 0; c < search->classes.count; c++)
		if (pairs->is_from[example_of(search, c)])
			ints_add(arena, &classes, c);
	ints_sort(classes.at, classes.count, compare_for_batches, search);
	for (int first = 0, next = 0; first < classes.count; first = next) {
		empty_batch(search);
		while (next < classes.count &&
		       compare_weights(search, classes.at[first], classes.at[next]) == 0 &&
		       add_to_batch(search, classes.at[next]))
			next++;
		count_batch(pairs, counts);
	}
	empty_batch(search);
	for (int i = 0; i < pairs->from.count; i++)
		both += pairs->is_to[pairs->from.at[i]];

	int64_t all = (int64_t)pairs->from.count * pairs->to.count - both * (both + 1) / 2;
	struct histogram histogram = {.pairs = all, .unreachable = all, .at_hops = counts};

	for (int hops = 0; hops <= most_hops; hops++) {
		counts[hops] /= 2;
		histogram.unreachable -= counts[hops];
		if (counts[hops] > 0)
			histogram.diameter = hops;
	}
	return histogram;
}
