/* Properties of folding, on small random fabrics. */
#include "unit.h"

#include <stdlib.h>

#include "fold/fold.h"
#include "graph/tree.h"

enum { FABRICS = 2000, TREES = 1000, MOST_CABLES = 8192 };

struct cable {
	int host; /* or NONE, for a cable from the switch `from` */
	int from, to;
};

struct plan {
	int hosts, switches, count;
	struct cable cables[MOST_CABLES];
};

static void plug(struct plan *plan, int host, int to)
{
	plan->cables[plan->count++] = (struct cable){host, NONE, to};
}

static void join(struct plan *plan, int from, int to)
{
	plan->cables[plan->count++] = (struct cable){NONE, from, to};
}

static void add_random_cables(struct plan *plan)
{
	plan->switches = 2 + random_below(10);
	plan->hosts = 2 + random_below(20);
	for (int i = random_below(3 * plan->switches); i > 0; i--)
		join(plan, random_below(plan->switches), random_below(plan->switches));
	for (int host = 0, most = 1 + random_below(3); host < plan->hosts; host++)
		for (int i = random_below(most); i >= 0; i--)
			plug(plan, host, random_below(plan->switches));
}

/* Leaves of one size, so that there are ties, each on a few line chips. */
static void add_director(struct plan *plan)
{
	int lines = 3 + random_below(6), size = 1 + random_below(3), uplinks = 1 + random_below(3);

	plan->switches = 1 + lines;
	for (int line = 1; line <= lines; line++)
		join(plan, line, 0);
	for (int leaves = 3 + random_below(10); leaves > 0; leaves--, plan->switches++) {
		for (int i = 0; i < uplinks; i++)
			join(plan, plan->switches, 1 + random_below(lines));
		for (int i = 0; i < size; i++)
			plug(plan, plan->hosts++, plan->switches);
	}
}

static void add_pods(struct plan *plan)
{
	int spines = 1 + random_below(3), rails = 1 + random_below(2), size = 1 + random_below(4);

	plan->switches = spines; /* the cores */
	for (int pods = 1 + random_below(3); pods > 0; pods--) {
		int first = plan->switches;

		for (int i = 0; i < spines; i++)
			join(plan, plan->switches++, i);
		for (int leaves = 1 + random_below(4); leaves > 0; leaves--, plan->hosts += size) {
			for (int rail = 0; rail < rails; rail++, plan->switches++) {
				for (int i = 0; i < spines; i++)
					join(plan, plan->switches, first + i);
				for (int i = 0; i < size; i++)
					plug(plan, plan->hosts + i, plan->switches);
			}
		}
	}
}

/* One more cable a host, to switches that are alone, joined to each other, or in the fabric. */
static void add_storage(struct plan *plan)
{
	int count = 1 + random_below(4), way = random_below(3);

	for (int host = 0; host < plan->hosts; host++)
		plug(plan, host, plan->switches + host % count);
	for (int i = 0; way > 0 && i < count; i++)
		join(plan, plan->switches + i, way == 1 ? 0 : plan->switches + count);
	plan->switches += count + 1;
}

static void add_fault(struct plan *plan)
{
	int kind = random_below(4), where = random_below(plan->switches);
	struct cable *cable = &plan->cables[random_below(plan->count)];

	if (kind == 0 && plan->count > 1)
		*cable = plan->cables[--plan->count];
	else if (kind == 1)
		cable->to = where;
	else if (kind == 2)
		join(plan, where, random_below(plan->switches));
	else
		plug(plan, plan->hosts++, where);
}

static struct plan random_plan(void)
{
	static void (*const shapes[])(struct plan *) = {add_random_cables, add_director, add_pods};
	struct plan plan = {0};

	shapes[random_below(COUNT_OF(shapes))](&plan);
	if (random_below(4) == 0)
		add_storage(&plan);
	for (int faults = random_below(5); faults > 0; faults--)
		add_fault(&plan);
	return plan;
}

/* What all groups of one level of a tree have in common. */
struct level {
	int switches, most_children, parallel_cables;
	bool in_planes; /* a child's switch is cabled to only some of these, as in a folded Clos */
};

/* Returns the first of the group's switches, and adds them to `uppers` unless it is a leaf. */
static int add_group(struct plan *plan, const struct level *level, int height, int leaf_size,
		     struct ints *uppers)
{
	int first = plan->switches;

	plan->switches += level->switches;
	for (int i = leaf_size - random_below(2); height == 0 && i > 0; i--, plan->hosts++)
		for (int rail = 0; rail < level->switches; rail++)
			plug(plan, plan->hosts, first + rail);
	if (height == 0)
		return first;
	for (int s = 0; s < level->switches; s++)
		ints_add(&arena, uppers, first + s);
	for (int i = 2 + random_below(level->most_children - 1); i > 0; i--) {
		int child = add_group(plan, level - 1, height - 1, leaf_size, uppers);

		for (int s = 0; s < level->switches; s++)
			for (int below = 0; below < level[-1].switches; below++)
				for (int n = 0; n < level->parallel_cables; n++)
					if (!level->in_planes || s % level[-1].switches == below)
						join(plan, child + below, first + s);
	}
	return first;
}

/* Returns its upper switches. */
static struct ints add_tree(struct plan *plan, int level_count)
{
	struct level levels[5] = {{.switches = 1 + random_below(2)}};
	struct ints uppers = {0};

	for (int i = 1; i < level_count; i++) {
		bool in_planes = i > 1 && random_below(3) == 0;

		levels[i] = (struct level){
			.switches = in_planes ? levels[i - 1].switches * (1 + random_below(2))
					      : 1 + random_below(4),
			.most_children = 2 + random_below(level_count < 4 ? 4 : 2),
			.parallel_cables = 1 + random_below(2),
			.in_planes = in_planes,
		};
	}
	add_group(plan, &levels[level_count - 1], level_count - 1, 6 + random_below(6), &uppers);
	return uppers;
}

/* A host or two on an upper switch. Some have a second cable, to the next one. */
static void add_servers(struct plan *plan, struct ints uppers, int at)
{
	bool is_dual = random_below(4) == 0;

	for (int n = 1 + random_below(is_dual ? 1 : 2); n > 0; n--, plan->hosts++) {
		plug(plan, plan->hosts, uppers.at[at]);
		if (is_dual)
			plug(plan, plan->hosts, uppers.at[(at + 1) % uppers.count]);
	}
}

static int *shuffled(int count)
{
	int *order = ints_filled(&arena, count, 0);

	for (int i = 0; i < count; i++) {
		int other = random_below(i + 1);

		order[i] = order[other];
		order[other] = i;
	}
	return order;
}

static int add_switch(struct graph *graph, int id, int name)
{
	const char *tags = tags_set(&arena, NO_TAGS, "desc", arena_printf(&arena, "sw%d", name));

	return graph_add(graph, KIND_SWITCH, arena_printf(&arena, "S-%d", id), tags);
}

/*
 * Names, port numbers and the IDs of adapters are new each time; `ids` has those of the switches.
 * A host's tag `number` says which it is.
 */
static struct graph *build(const struct plan *plan, const int *ids)
{
	struct graph *graph = graph_create(&arena);
	int *hosts = shuffled(plan->hosts), *switches = shuffled(plan->switches);
	int *cables = shuffled(plan->count);

	for (int s = 0; s < plan->switches; s++)
		switches[s] = add_switch(graph, ids[s], switches[s]);
	for (int i = 0; i < plan->count; i++) {
		struct cable cable = plan->cables[cables[i]];
		struct end near = {NONE, 1};

		if (cable.host == NONE) {
			near = (struct end){switches[cable.from], 2 * i + 1};
		} else {
			const char *host = arena_printf(&arena, "n%d", hosts[cable.host]);
			const char *tags = tags_set_int(&arena, NO_TAGS, "dev", random_below(3));

			graph_add(graph, KIND_HOST, host,
				  tags_set_int(&arena, NO_TAGS, "number", cable.host));
			near.node = graph_add(graph, KIND_ADAPTER, arena_printf(&arena, "H-%d", i),
					      tags_set(&arena, tags, "host", host));
		}
		graph_add_link(graph, near, (struct end){switches[cable.to], 2 * i + 2}, NO_TAGS);
	}
	return graph;
}

static int by_value(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(uint64_t));
}

/* A set of hosts is known by the sum of these, which no other set has but by a rare chance. */
static uint64_t mark_of(int host)
{
	uint64_t mark = (uint64_t)(host + 1) * 0x9e3779b97f4a7c15U;

	return (mark ^ mark >> 29) * (mark | 1);
}

/*
 * Folds, checks that the result is a tree of all hosts, and spells out the groups that it makes of
 * the first `host_count` hosts.
 */
static const char *shape_of(struct graph *graph, int host_count)
{
	struct report report = {.arena = &arena};
	struct text shape = {.arena = &arena};

	assert_true(graph_normalize(graph, &report));
	assert_true(graph_fold(graph, &(struct fold_options){0}, &report));

	const struct tree *tree = tree_create(&arena, graph, &report);
	uint64_t *below = arena_alloc(&arena, graph->virtuals.count, sizeof *below);
	bool *has_host = arena_alloc(&arena, graph->virtuals.count, sizeof *has_host);

	assert_non_null(tree);
	for (int host = 0; host < graph->hosts.count; host++) {
		assert_int_not_equal(tree->leaf_of[host], NONE);
		assert_int_equal(tree->level[tree->leaf_of[host]], 0);

		int number = tags_int(graph->hosts.at[host].tags, "number", 0);

		for (int v = tree->leaf_of[host]; v != NONE; v = tree->parent[v]) {
			has_host[v] = true;
			below[v] += number < host_count ? mark_of(number) : 0;
		}
	}
	for (int v = 0; v < graph->virtuals.count; v++) {
		assert_true(has_host[v]);
		assert_int_not_equal(lists_get(&tree->children, v).count, 1);
		/* A symmetric mesh can be halved in several ways, all as good. */
		if (tags_have(graph->virtuals.at[v].tags, "shape", "region"))
			below[v] = 0;
	}
	qsort(below, graph->virtuals.count, sizeof *below, by_value);
	for (int v = 0; v < graph->virtuals.count; v++)
		if (below[v] != 0)
			text_printf(&shape, "%llx ", (unsigned long long)below[v]);
	return text_string(&shape);
}

static void names_never_change_the_shape(void **state)
{
	int changed = 0;

	for (int i = 0; i < FABRICS; i++) {
		struct plan plan = random_plan();
		const int *ids = shuffled(plan.switches);

		changed += strcmp(shape_of(build(&plan, ids), plan.hosts),
				  shape_of(build(&plan, ids), plan.hosts)) != 0;
		free_arena(state);
	}
	assert_int_equal(changed, 0);
}

/* They do choose for a host that has equal cables to two equal fabrics, so here there is one. */
static void ids_never_change_the_shape_of_one_fabric(void **state)
{
	for (int tried = 0; tried < FABRICS; free_arena(state)) {
		struct plan plan = random_plan();
		struct graph *graph = build(&plan, shuffled(plan.switches));
		const char *shape = shape_of(graph, plan.hosts);

		if (tree_create(&arena, graph, NULL)->roots.count > 1)
			continue;
		assert_string_equal(shape,
				    shape_of(build(&plan, shuffled(plan.switches)), plan.hosts));
		tried++;
	}
}

static void hosts_on_upper_switches_never_change_the_others_groups(void **state)
{
	int changed = 0;

	for (int i = 0; i < TREES; i++, free_arena(state)) {
		struct plan plan = {0};
		struct ints uppers = add_tree(&plan, 2 + i % 4);
		const int *ids = shuffled(plan.switches), *order = shuffled(uppers.count);
		int hosts = plan.hosts, chosen = 1 + random_below(i % 5 ? 4 : uppers.count);
		const char *shape = shape_of(build(&plan, ids), hosts);

		for (int k = 0; k < min_int(chosen, uppers.count); k++)
			add_servers(&plan, uppers, order[k]);
		changed += strcmp(shape, shape_of(build(&plan, ids), hosts)) != 0;
	}
	assert_int_equal(changed, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_never_change_the_shape),
		cmocka_unit_test(ids_never_change_the_shape_of_one_fabric),
		cmocka_unit_test(hosts_on_upper_switches_never_change_the_others_groups),
	};

	return cmocka_run_group_tests_name("fold", tests, NULL, free_arena);
}
