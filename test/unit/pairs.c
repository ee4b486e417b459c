/* Distances against Floyd and Warshall's, on random graphs. */
#include "unit.h"

#include "distance/pairs.h"

enum { GRAPHS = 120, MOST_SWITCHES = 150, MOST_HOSTS = 150, FAR = 1000000 };

/* Switches come first, then hosts; both are named so that they keep these numbers. */
static int hops[MOST_SWITCHES + MOST_HOSTS][MOST_SWITCHES + MOST_HOSTS];
static int switch_count, host_count;

static struct end new_port(struct graph *graph, int vertex)
{
	static int serial;
	char id[NODE_ID_SIZE];

	serial = serial % PORT_LIMIT + 1;
	if (vertex < switch_count)
		return (struct end){vertex, serial};

	const char *tags =
		tags_set(&arena, NO_TAGS, "host", graph->hosts.at[vertex - switch_count].name);

	return (struct end){graph_add(graph, KIND_ADAPTER, node_id(id, KIND_ADAPTER, serial), tags),
			    1};
}

static void cable(struct graph *graph, int a, int b)
{
	struct end first = new_port(graph, a);

	graph_add_link(graph, first, new_port(graph, b), NO_TAGS);
	hops[a][b] = hops[b][a] = a != b;
}

/*
 * From dust to dense, with loops, parallel cables, and hosts on several switches, none or a host.
 */
static struct graph *random_graph(void)
{
	struct graph *graph = graph_create(&arena);
	char id[NODE_ID_SIZE];

	switch_count = 1 + random_below(1 + random_below(MOST_SWITCHES));
	host_count = 1 + random_below(MOST_HOSTS);
	for (int a = 0; a < switch_count + host_count; a++)
		for (int b = 0; b < switch_count + host_count; b++)
			hops[a][b] = a == b ? 0 : FAR;
	for (int s = 0; s < switch_count; s++)
		graph_add(graph, KIND_SWITCH, node_id(id, KIND_SWITCH, s), NO_TAGS);
	for (int host = 0; host < host_count; host++)
		graph_add(graph, KIND_HOST, arena_printf(&arena, "n%d", host), NO_TAGS);
	for (int left = random_below(3 * switch_count); left > 0; left--)
		cable(graph, random_below(switch_count), random_below(switch_count));
	for (int left = random_below(2 * host_count); left > 0; left--)
		cable(graph, switch_count + random_below(host_count), random_below(switch_count));
	for (int left = random_below(5); left > 0; left--)
		cable(graph, switch_count + random_below(host_count),
		      switch_count + random_below(host_count));
	assert_true(graph_normalize(graph, &(struct report){.arena = &arena}));
	return graph;
}

/* Only switches are gone through. */
static void floyd_warshall(void)
{
	for (int via = 0; via < switch_count; via++)
		for (int a = 0; a < switch_count + host_count; a++)
			for (int b = 0; b < switch_count + host_count; b++)
				hops[a][b] = min_int(hops[a][b], hops[a][via] + hops[via][b]);
}

static struct ints random_ends(int count)
{
	struct ints ends = {0};
	int thinning = 1 + random_below(3);

	for (int end = 0; end < count; end++)
		if (random_below(thinning) == 0)
			ints_add(&arena, &ends, end);
	return ends;
}

static void check_rows(const struct pairs *pairs, int first)
{
	for (int i = 0; i < pairs->from.count; i++) {
		const int *row = pairs_row(pairs, i);

		for (int k = 0; k < pairs->to.count; k++) {
			int expected = hops[first + pairs->from.at[i]][first + pairs->to.at[k]];

			assert_int_equal(row[k], expected == FAR ? UNREACHABLE : expected);
		}
	}
}

static void check_histogram(const struct pairs *pairs, int first)
{
	struct histogram got = pairs_histogram(&arena, pairs);
	int at_hops[MOST_SWITCHES + 2] = {0}, total = 0, unreachable = 0, diameter = 0;

	for (int a = 0; a < pairs->names.count; a++) {
		for (int b = 0; b < a; b++) {
			int expected = hops[first + a][first + b];

			if (!(pairs->is_from[a] && pairs->is_to[b]) &&
			    !(pairs->is_from[b] && pairs->is_to[a]))
				continue;
			total++;
			++*(expected == FAR ? &unreachable : &at_hops[expected]);
			diameter = max_int(diameter, expected == FAR ? 0 : expected);
		}
	}
	assert_int_equal(got.pairs, total);
	assert_int_equal(got.unreachable, unreachable);
	assert_int_equal(got.diameter, diameter);
	for (int i = 0; i <= diameter; i++)
		assert_int_equal(got.at_hops[i], at_hops[i]);
}

static void check_plain_searches(const struct lists *neighbours)
{
	int sources[] = {random_below(switch_count), random_below(switch_count)};
	const int *got = distances_from(&arena, neighbours, (struct ints){sources, 2});

	for (int a = 0; a < switch_count; a++) {
		int expected = min_int(hops[sources[0]][a], hops[sources[1]][a]);

		assert_int_equal(got[a], expected == FAR ? UNREACHABLE : expected);
	}
}

static void distances_are_those_of_floyd_and_warshall(void **state)
{
	for (int round = 0; round < GRAPHS; round++) {
		const struct network *network = network_create(&arena, random_graph(), false,
							       &(struct report){.arena = &arena});

		floyd_warshall();
		check_plain_searches(&network->neighbours);
		for (int hosts = 0; hosts <= 1; hosts++) {
			int count = hosts ? host_count : switch_count;
			struct ints from = random_ends(count), to = random_ends(count);
			const struct pairs *pairs = pairs_create(&arena, network, hosts, from, to);

			check_rows(pairs, hosts ? switch_count : 0);
			check_histogram(pairs, hosts ? switch_count : 0);
		}
		free_arena(state);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(distances_are_those_of_floyd_and_warshall),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
