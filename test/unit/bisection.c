/* graph-stat's bisection against every way to halve the hosts of small random fabrics. */
#include <math.h>

#include "fold/fold.h"
#include "stat/summary.h"
#include "unit.h"

enum { FABRICS = 300 };

static void add_cable(struct graph *graph, int a, int b, int gbps)
{
	int port = graph->links.count + 1;

	graph_add_link(graph, (struct end){a, port}, (struct end){b, port},
		       tags_set_int(&arena, NO_TAGS, "gbps", gbps));
}

/* Two levels, whose uplinks are all alike in every other fabric. */
static struct graph *random_fabric(bool even)
{
	struct graph *graph = graph_create(&arena);
	int spines = 1 + random_below(2), leaves = 2 + random_below(3), gbps = 1 + random_below(4);

	for (int s = 0; s < spines + leaves; s++)
		graph_add(graph, KIND_SWITCH, arena_printf(&arena, "S-%d", s), NO_TAGS);
	for (int leaf = spines; leaf < spines + leaves; leaf++) {
		for (int spine = 0; spine < spines; spine++)
			add_cable(graph, leaf, spine, even ? gbps : 1 + random_below(4));
		for (int n = even ? 2 : 1 + random_below(2); n > 0; n--) {
			const char *name = arena_printf(&arena, "n%d-%d", leaf, n);
			const char *tags = tags_set(&arena, NO_TAGS, "host", name);

			add_cable(graph, leaf,
				  graph_add(graph, KIND_ADAPTER, arena_printf(&arena, "H-%s", name),
					    tags),
				  4);
		}
	}
	return graph;
}

/* Each bit of `side` puts one node on one side of the cut. */
static double narrowest_bisection(const struct graph *graph)
{
	double least = INFINITY;

	for (unsigned side = 0; side < 1U << graph->nodes.count; side++) {
		int hosts = 0;
		double cut = 0;

		for (int node = 0; node < graph->nodes.count; node++)
			hosts += graph->nodes.at[node].host != NONE && side >> node & 1;
		for (int i = 0; hosts == graph->hosts.count / 2 && i < graph->links.count; i++) {
			const struct link *link = &graph->links.at[i];

			if ((side >> link->a.node ^ side >> link->b.node) & 1)
				cut += tags_real(link->tags, "gbps");
		}
		if (hosts == graph->hosts.count / 2)
			least = fmin(least, cut);
	}
	return least;
}

static void is_a_bound_and_exact_where_it_says_so(void **state)
{
	int exact = 0, loose = 0;

	for (int i = 0; i < FABRICS; i++, free_arena(state)) {
		struct report report = {.arena = &arena};
		struct graph *graph = random_fabric(i % 2);

		assert_true(graph_normalize(graph, &report) && graph_ensure_tree(graph, &report));

		const struct network_figures *network =
			summary_create(&arena, graph, NULL, &report)->networks;
		double truth = narrowest_bisection(graph);

		assert_true(network->bisection >= truth);
		assert_true(!network->bisection_is_exact || network->bisection == truth);
		exact += network->bisection_is_exact;
		loose += network->bisection > truth;
	}
	assert_true(exact > FABRICS / 4);
	assert_true(loose > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(is_a_bound_and_exact_where_it_says_so)};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
