/* Whatever devices and ports are called, a match is mutual, and a graph agrees with itself. */
#include "unit.h"

#include "lint/lint.h"
#include "same/cables.h"

enum { ROUNDS = 1500, NODES = 10, PORTS = 4, CABLES = 14 };

static const char *const names[] = {"cn1", "cn01", "CN1-ib", "cn2", "cn2.site", "leaf1", "core"};
static const char *const descriptions[] = {"leaf1",
					   "LEAF01",
					   "leaf2",
					   "",
					   "MF0;core:CS/L01/U1",
					   "MF0;core:CS/L01/U2",
					   "MF0;core:CS/S01/U1"};
static const char *const labels[] = {"1",
				     "2",
				     "1.0",
				     "swp1",
				     "swp2",
				     "swp1.100",
				     "Ethernet0",
				     "eth0",
				     "Ethernet4",
				     "etp2",
				     "1/1",
				     "1/2",
				     "2/1",
				     "1-Jan",
				     "bond0",
				     "?",
				     "",
				     "bmc",
				     "mlx5_0",
				     "mlx5_1",
				     "400GE1/0/1",
				     "Blade 1_Port 2/1",
				     "02:00:00:00:00:01",
				     "99999999999"};

#define ONE_OF(array) ((array)[random_below(COUNT_OF(array))])

static const char *maybe(const char *tags, const char *key, const char *value)
{
	return random_below(6) > 0 ? tags_set(&arena, tags, key, value) : tags;
}

static void add_random_node(struct graph *graph, int number, bool has_guid)
{
	enum kind kind = number < NODES / 2 ? KIND_ADAPTER : KIND_SWITCH;
	const char *name = ONE_OF(names),
		   *tags = has_guid ? NO_TAGS : tags_set(&arena, NO_TAGS, "name", name);
	char id[NODE_ID_SIZE];

	if (kind == KIND_ADAPTER)
		tags = maybe(maybe(tags, "host", name), "dev", ONE_OF(labels));
	else
		tags = maybe(maybe(tags, "desc", ONE_OF(descriptions)), "fabric", "ethernet");
	graph_add(graph, kind, node_id(id, kind, number + NODES * random_below(2)), tags);
	for (int port = 1; port <= PORTS && kind == KIND_SWITCH && !has_guid; port++)
		graph_add_port(graph, (struct end){number, port},
			       maybe(NO_TAGS, "label", ONE_OF(labels)));
}

static struct graph *random_graph(void)
{
	struct graph *graph = graph_create(&arena);
	bool has_guids = random_below(2), taken[NODES * PORTS] = {0};

	for (int node = 0; node < NODES; node++)
		add_random_node(graph, node, has_guids);
	for (int i = 0; i < CABLES; i++) {
		int a = random_below(NODES * PORTS), b = random_below(NODES * PORTS);

		if (a == b || taken[a] || taken[b])
			continue;
		taken[a] = taken[b] = true;
		graph_add_link(graph, (struct end){a / PORTS, 1 + a % PORTS},
			       (struct end){b / PORTS, 1 + b % PORTS}, NO_TAGS);
	}
	assert_true(graph_normalize(graph, &(struct report){.arena = &arena}));
	return graph;
}

enum { WAYS = 3 };

static const struct side *match(const struct graph *old, const struct graph *new, int way)
{
	if (way == 0)
		return match_plan(&arena, old, new, NULL);
	return match_graphs(&arena, old, new, way == 1 ? MATCH_IDS : MATCH_HARDWARE);
}

static void assert_mutual(const struct side *side, enum thing thing, int count)
{
	for (int i = 0; i < count; i++)
		if (side->match[thing][i] != NONE)
			assert_int_equal(side->other->match[thing][side->match[thing][i]], i);
}

static void matches_are_mutual(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		const struct graph *old = random_graph(), *new = random_graph();

		for (int way = 0; way < WAYS; way++) {
			const struct side *sides = match(old, new, way);

			for (const struct side *side = sides; side < sides + 2; side++) {
				assert_mutual(side, THING_NODE, side->graph->nodes.count);
				assert_mutual(side, THING_PLUG, 2 * side->graph->links.count);
				assert_mutual(side, THING_LINK, side->graph->links.count);
			}
		}
		graph_lint_with(&arena, new,
				(struct lint_options){.plan = old,
						      .report = &(struct report){.arena = &arena}});
	}
}

static void a_graph_agrees_with_itself(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		const struct graph *graph = random_graph();

		for (int way = 0; way < WAYS; way++) {
			const struct side *sides = match(graph, graph, way);

			for (int link = 0; link < graph->links.count; link++)
				assert_int_equal(sides[OLD].match[THING_LINK][link], link);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(matches_are_mutual),
		cmocka_unit_test(a_graph_agrees_with_itself),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
