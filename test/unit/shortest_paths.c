/* The diameter and the pruned switches of random fabrics, against Floyd and Warshall. */
#include "unit.h"

#include "edit/select_private.h"
#include "stat/private.h"

enum { GRAPHS = 200, MOST = 200, RAILS = 3, FAR = 2 * MOST };

static int switch_count, host_count;
static int hops[MOST][MOST];
static int plugs[MOST][RAILS]; /* by host, with repeats */
static int reach[MOST][MOST];  /* by host and switch */

static void cable(struct graph *graph, int a, int b)
{
	int port = 2 * graph->links.count + 1;

	graph_add_link(graph, (struct end){a, port}, (struct end){b, port + 1}, NO_TAGS);
}

static void join(struct graph *graph, int a, int b)
{
	cable(graph, a, b);
	hops[a][b] = hops[b][a] = a != b;
}

/* From chains to bushes, with few or many loops. Switches are numbered as they are made. */
static void add_switches(struct graph *graph, bool connected)
{
	int span = 1 + random_below(random_below(2) ? 3 : MOST);
	char id[NODE_ID_SIZE];

	switch_count = 1 + random_below(MOST);
	for (int a = 0; a < switch_count; a++) {
		for (int b = 0; b < switch_count; b++)
			hops[a][b] = a == b ? 0 : FAR;
		graph_add(graph, KIND_SWITCH, node_id(id, KIND_SWITCH, a), NO_TAGS);
	}
	for (int a = 1; a < switch_count; a++)
		if (connected || random_below(20) > 0)
			join(graph, a, a - 1 - random_below(min_int(a, span)));
	for (int loops = random_below(random_below(2) ? 4 : 2 * switch_count); loops > 0; loops--)
		join(graph, random_below(switch_count), random_below(switch_count));
	for (int by = 0; by < switch_count; by++)
		for (int a = 0; a < switch_count; a++)
			for (int b = 0; b < switch_count; b++)
				hops[a][b] = min_int(hops[a][b], hops[a][by] + hops[by][b]);
}

static void add_hosts(struct graph *graph)
{
	int most_rails = 1 + random_below(RAILS);
	char id[NODE_ID_SIZE];

	host_count = 1 + random_below(random_below(2) ? 5 : MOST);
	for (int host = 0; host < host_count; host++) {
		const char *tags = tags_set_int(&arena, NO_TAGS, "host", host);
		int adapter = graph_add(graph, KIND_ADAPTER, node_id(id, KIND_ADAPTER, host), tags);
		int rails = 1 + random_below(most_rails), *own = plugs[host];

		for (int i = 0; i < RAILS; i++) {
			own[i] = i < rails ? random_below(switch_count) : own[0];
			cable(graph, adapter, own[i]);
		}
		for (int at = 0; at < switch_count; at++) {
			reach[host][at] = FAR;
			for (int i = 0; i < RAILS; i++)
				reach[host][at] = min_int(reach[host][at], hops[own[i]][at]);
		}
	}
}

static const struct cabling *normalize(struct graph *graph)
{
	assert_true(graph_normalize(graph, &(struct report){.arena = &arena}));
	return cabling_create(&arena, graph);
}

static void the_diameter_is_exact(void **state)
{
	for (int round = 0; round < GRAPHS; round++) {
		struct graph *graph = graph_create(&arena);
		int diameter = 0;

		add_switches(graph, true);
		for (int a = 0; a < switch_count; a++)
			for (int b = 0; b < a; b++)
				diameter = max_int(diameter, hops[a][b]);
		assert_int_equal(exact_diameter(&normalize(graph)->neighbours), diameter);
		free_arena(state);
	}
}

static void mark_needed(int host, bool *needed)
{
	bool is_alone = true;

	for (int other = 0; other < host_count; other++) {
		int apart = FAR;

		for (int i = 0; i < RAILS; i++)
			apart = min_int(apart, reach[host][plugs[other][i]]);
		if (other == host || apart == FAR)
			continue;
		is_alone = false;
		for (int at = 0; at < switch_count; at++)
			needed[at] |= reach[host][at] + reach[other][at] == apart;
	}
	for (int i = 0; i < RAILS; i++)
		needed[plugs[host][i]] |= is_alone;
}

static void pruning_keeps_just_the_shortest_paths(void **state)
{
	for (int round = 0; round < GRAPHS; round++) {
		struct graph *graph = graph_create(&arena);
		bool needed[MOST] = {0};

		add_switches(graph, false);
		add_hosts(graph);
		for (int host = 0; host < host_count; host++)
			mark_needed(host, needed);

		const struct cabling *cabling = normalize(graph);

		prune_switches(graph, cabling);
		for (int at = 0; at < switch_count; at++)
			assert_int_equal(graph->nodes.at[cabling->node_of[at]].removed,
					 !needed[at]);
		free_arena(state);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_diameter_is_exact),
		cmocka_unit_test(pruning_keeps_just_the_shortest_paths),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
