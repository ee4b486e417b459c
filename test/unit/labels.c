/* kube-emit's labels on random, ragged trees: they are true, and they hold still. */
#include "unit.h"

#include "kube/labels.h"

enum { ROUNDS = 300, SWITCHES = 30, HOSTS = 60, LEVELS = 4 };

/* Switches come before their children. A host is on a switch that has none. */
struct site {
	int switch_count, parent[SWITCHES], name[SWITCHES];
	struct ints leaves;
	int leaf[HOSTS];
	bool is_node[HOSTS], is_off[HOSTS];
	const char *labels[HOSTS], *values[HOSTS][2 * LEVELS];
	int depth;
};

static const char *host_name(int host)
{
	return arena_printf(&arena, "cn%d", host);
}

static void cable_at_random(struct site *site)
{
	int depth[SWITCHES] = {0};
	bool has_children[SWITCHES] = {false};

	site->switch_count = 1 + random_below(SWITCHES);
	site->leaves = (struct ints){0};
	for (int s = 0; s < site->switch_count; s++) {
		int parent = s == 0 || random_below(20) == 0 ? NONE : random_below(s);

		if (parent != NONE && depth[parent] == LEVELS - 1)
			parent = site->parent[parent];
		site->parent[s] = parent;
		site->name[s] = random_below(1000) * SWITCHES + s;
		if (parent != NONE) {
			depth[s] = depth[parent] + 1;
			has_children[parent] = true;
		}
	}
	for (int s = 0; s < site->switch_count; s++)
		if (!has_children[s])
			ints_add(&arena, &site->leaves, s);
	for (int h = 0; h < HOSTS; h++)
		site->leaf[h] = site->leaves.at[random_below(site->leaves.count)];
}

static bool is_below(const struct site *site, int host, int top)
{
	int at = site->leaf[host];

	while (at != NONE && at != top)
		at = site->parent[at];
	return at != NONE;
}

static struct graph *scan(const struct site *site, struct report *report)
{
	struct graph *graph = graph_create(&arena);

	for (int s = 0; s < site->switch_count; s++) {
		graph_add(graph, KIND_VIRTUAL, arena_printf(&arena, "sw%d", site->name[s]),
			  tags_set_int(&arena, NO_TAGS, "level", 0));
		if (site->parent[s] != NONE)
			graph_add_member(graph, site->parent[s], KIND_VIRTUAL, s, NO_TAGS);
	}
	for (int h = 0; h < HOSTS; h++)
		if (!site->is_off[h])
			graph_add_member(graph, site->leaf[h], KIND_HOST,
					 graph_add(graph, KIND_HOST, host_name(h), NO_TAGS),
					 NO_TAGS);
	assert_true(graph_normalize(graph, report));
	return graph;
}

/* Plans the labels, and gives them to the nodes. */
static void label(struct site *site)
{
	struct report report = {.arena = &arena};
	struct cluster *cluster = cluster_create(&arena, (struct strings){0});
	struct kube_options options = {.keys = key_sets, .max_change = 100};
	struct labels labels;

	cluster->nodes = arena_alloc(&arena, HOSTS, sizeof *cluster->nodes);
	for (int h = 0; h < HOSTS; h++)
		if (site->is_node[h]) {
			names_add(&cluster->index, host_name(h));
			cluster->nodes[cluster->count++] = (struct kube_node){
				host_name(h), "uid", site->labels[h] ? site->labels[h] : NO_TAGS};
		}

	struct labels old = labels_read(cluster, key_sets);

	assert_true(labels_plan(&labels, &old, scan(site, &report), &options, &report));
	assert_in_range(labels.depth, 1, 2 * LEVELS);
	site->depth = labels.depth;
	for (int h = 0, n = 0; h < HOSTS; n += site->is_node[h++]) {
		site->labels[h] = site->is_node[h] ? NO_TAGS : NULL;
		for (int tier = 0; tier < labels.depth && site->is_node[h]; tier++) {
			site->values[h][tier] = labels.tiers[tier][n];
			site->labels[h] =
				tags_set(&arena, site->labels[h], tier_key(&arena, key_sets, tier),
					 labels.tiers[tier][n]);
		}
	}
}

/* Host 0 is always a node, and always answers. */
static struct site labelled_site(void)
{
	struct site site = {0};
	int share = 1 + random_below(3);

	arena_free(&arena);
	cable_at_random(&site);
	for (int h = 0; h < HOSTS; h++)
		site.is_node[h] = h == 0 || random_below(share) == 0;
	label(&site);
	return site;
}

static const char *value(const struct site *site, int host, int tier)
{
	const char *found = site->values[host][tier];

	assert_non_null(found);
	return found;
}

/* The nodes below a switch, a bit each. */
static uint64_t nodes_below(const struct site *site, int top)
{
	uint64_t set = 0;

	for (int h = 0; h < HOSTS; h++)
		set |= (uint64_t)(site->is_node[h] && is_below(site, h, top)) << h;
	return set;
}

/* The sets of nodes that share a value are those that share a switch. */
static void assert_true_to_cabling(const struct site *site)
{
	struct names switches = {.arena = &arena}, groups = {.arena = &arena};

	for (int s = 0; s < site->switch_count; s++)
		if (nodes_below(site, s) != 0)
			names_add(&switches,
				  arena_printf(&arena, "%jx", (uintmax_t)nodes_below(site, s)));
	for (int tier = 0; tier < site->depth; tier++) {
		struct names values = {.arena = &arena};
		uint64_t sets[HOSTS] = {0};

		for (int h = 0; h < HOSTS; h++)
			if (site->is_node[h])
				sets[names_add(&values, value(site, h, tier))] |= (uint64_t)1 << h;
		for (int i = 0; i < values.count; i++)
			names_add(&groups, arena_printf(&arena, "%jx", (uintmax_t)sets[i]));
	}
	assert_int_equal(groups.count, switches.count);
	for (int i = 0; i < groups.count; i++)
		assert_int_not_equal(names_find(&switches, groups.at[i]), NONE);
}

/* All nodes that both have, but for `moved`. */
static void assert_unchanged(const struct site *before, const struct site *after, int moved)
{
	assert_true(after->depth >= before->depth);
	for (int h = 0; h < HOSTS; h++)
		for (int tier = 0; tier < before->depth; tier++)
			if (before->is_node[h] && after->is_node[h] && h != moved)
				assert_string_equal(value(before, h, tier), value(after, h, tier));
}

static void assert_settled(const struct site *site)
{
	struct site again = *site;

	assert_true_to_cabling(site);
	label(&again);
	assert_int_equal(again.depth, site->depth);
	assert_unchanged(site, &again, NONE);
}

static void are_true_and_sort_alike_in_each_tier(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site site = labelled_site();

		assert_settled(&site);
		for (int a = 0; a < HOSTS; a++)
			for (int b = 0; b < HOSTS && site.is_node[a] && round % 10 == 0; b++)
				for (int tier = 1; tier < site.depth && site.is_node[b]; tier++)
					if (strcmp(value(&site, a, tier), value(&site, b, tier)) <
					    0)
						assert_true(strcmp(value(&site, a, tier - 1),
								   value(&site, b, tier - 1)) < 0);
	}
}

static void stay_when_a_scan_misses_hosts_and_switches(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site before = labelled_site(), site = before;
		int silent = random_below(site.switch_count), share = 1 + random_below(10);

		for (int h = 1; h < HOSTS; h++)
			site.is_off[h] = is_below(&site, h, silent) || random_below(share) == 0;
		label(&site);
		assert_int_equal(site.depth, before.depth);
		assert_unchanged(&before, &site, NONE);
	}
}

static void stay_when_switches_get_other_names(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site before = labelled_site(), site = before;

		for (int s = 0; s < site.switch_count; s++)
			site.name[s] = before.name[(s + 1) % site.switch_count];
		label(&site);
		assert_unchanged(&before, &site, NONE);
	}
}

static void stay_when_nodes_leave_and_join_the_cluster(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site before = labelled_site(), site = before;
		int gone = random_below(site.switch_count);

		for (int h = 1; h < HOSTS; h++)
			site.is_node[h] = round % 2 ? site.is_node[h] && !is_below(&site, h, gone)
						    : site.is_node[h] || random_below(2) == 0;
		label(&site);
		assert_settled(&site);
		assert_unchanged(&before, &site, NONE);
	}
}

/* One move in some thousands does change more: in a pod of two or three nodes, it is ambiguous. */
static void change_only_on_a_node_that_moves(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site before = labelled_site(), site = before;

		site.leaf[0] = site.leaf[random_below(HOSTS)];
		label(&site);
		assert_settled(&site);
		assert_unchanged(&before, &site, 0);
	}
}

static void follow_new_cabling_and_never_lose_a_tier(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct site site = labelled_site();
		int depth = site.depth;

		cable_at_random(&site);
		label(&site);
		assert_true(site.depth >= depth);
		assert_settled(&site);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(are_true_and_sort_alike_in_each_tier),
		cmocka_unit_test(stay_when_a_scan_misses_hosts_and_switches),
		cmocka_unit_test(stay_when_switches_get_other_names),
		cmocka_unit_test(stay_when_nodes_leave_and_join_the_cluster),
		cmocka_unit_test(change_only_on_a_node_that_moves),
		cmocka_unit_test(follow_new_cabling_and_never_lose_a_tier),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
