/* Any tree with any previous file gives a file that loads, loses no node and then holds still. */
#include "unit.h"

#include "slurm/compare/changes.h"
#include "slurm/read/topologies.h"
#include "slurm/write/writer.h"

enum { ROUNDS = 3000, HOSTS = 24, SWITCHES = 10 };

static const struct emit_options defaults;

/* Few names, so that they clash between graphs; children come first, so there is no cycle. */
static struct graph *random_graph(struct report *report)
{
	static const char *const names[] = {"a",   "b",	  "c",	      "d",	 "e",	"top",
					    "a-2", "a b", "unplaced", "a-hosts", "a_b", "9"};
	struct graph *graph = graph_create(&arena);
	int count = 1 + random_below(SWITCHES), first = random_below(COUNT_OF(names));
	int run = 1 + random_below(6), absent = 2 + random_below(6);

	for (int v = 0; v < count; v++)
		graph_add(graph, KIND_VIRTUAL, names[(first + v) % COUNT_OF(names)], NO_TAGS);
	for (int v = 0; v + 1 < count; v++)
		for (int parents = (random_below(8) + 5) / 6; parents > 0; parents--)
			graph_add_member(graph, count - 1 - random_below((count - v) / 2),
					 KIND_VIRTUAL, v, NO_TAGS);
	for (int h = 0; h < HOSTS; h++) {
		int leaf = random_below(8) == 0 ? random_below(count) : h / run % count;

		if (random_below(absent) > 0)
			graph_add_member(graph, leaf, KIND_HOST,
					 graph_add(graph, KIND_HOST, arena_printf(&arena, "n%d", h),
						   NO_TAGS),
					 NO_TAGS);
	}
	assert_true(graph_normalize(graph, report));
	return graph;
}

/* Writes the topology, has Slurm's rules judge it, and reads it back. */
static struct topology *through_file(const struct topology *topology, struct report *report)
{
	struct findings findings = {&arena, ALL_RELEASES};
	struct text text = {.arena = &arena};
	struct topologies file;

	print_conf(&text, topology, &defaults);
	assert_true(topologies_scan_text(text_string(&text), "file", &findings, &file, report));

	const struct topology *conf = file.at;

	slurm_check(conf, NULL, &findings);
	assert_false(findings_are_fatal(&findings));
	assert_int_equal(findings.totals[SEVERITY_WARNING], 0);
	for (int i = 0; i < conf->group_count; i++)
		assert_int_not_equal(conf->groups[i].children.count, 1);
	return topology_from_file(&arena, conf, report);
}

static const char *changes(const struct topology *old, const struct topology *new)
{
	struct changes found = {&arena};

	topology_diff(&found, old, new);
	return found.count > 0 ? changes_lines(found, false).at[0] : "";
}

static void keeps_places_and_holds_still(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		struct report report = {.arena = &arena};
		const struct graph *today = random_graph(&report);
		const struct topology *old =
			plan_tree(&(struct plan){&defaults, random_graph(&report)}, &report);
		struct plan plan = {&defaults, today,
				    .previous = old ? through_file(old, &report) : NULL};
		const struct topology *new = plan_tree(&plan, &report);

		if (!old || !new)
			continue;
		new = through_file(new, &report);
		for (int s = 0; s < old->node_count; s++) {
			int node = topology_find_node(new, old->nodes[s].name);

			assert_int_not_equal(node, NONE);
			assert_true(plan.previous->nodes[s].leaf == NONE ||
				    new->nodes[node].leaf != NONE);
		}
		plan.previous = new;
		assert_string_equal(changes(new, through_file(plan_tree(&plan, &report), &report)),
				    "");
	}
}

static void missing_hosts_change_nothing(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		struct report report = {.arena = &arena};
		struct graph *graph = random_graph(&report);
		const struct topology *old = plan_tree(&(struct plan){&defaults, graph}, &report);
		struct plan plan = {&defaults, graph,
				    .previous = old ? through_file(old, &report) : NULL};
		int kept = 1 + random_below(4);

		for (int h = 0; h < graph->hosts.count; h++)
			graph->hosts.at[h].removed = random_below(5) >= kept;
		assert_true(graph_normalize(graph, &report));

		const struct topology *new = plan_tree(&plan, &report);

		if (new)
			assert_string_equal(changes(plan.previous, through_file(new, &report)), "");
	}
}

/* Writes blocks, has that release's rules judge them, and reads them back into the plan. */
static const char *write_blocks(struct plan *plan, const struct graph *graph, struct report *report)
{
	plan->graph = graph;

	const struct topology *blocks = plan_blocks(plan, report);
	struct findings findings = {&arena, plan->options->releases};
	struct text text = {.arena = &arena};
	struct topologies file;

	if (!blocks)
		return NULL;
	print_conf(&text, blocks, plan->options);
	assert_true(topologies_scan_text(text_string(&text), "file", &findings, &file, report));
	slurm_check(file.at, NULL, &findings);
	assert_false(findings_are_fatal(&findings));
	plan->previous = topology_from_file(&arena, file.at, report);
	return text_string(&text);
}

static void blocks_load_and_hold_still(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		struct report report = {.arena = &arena};
		struct emit_options options = {emit_format_named("block"), .no_comments = true,
					       .drop_unknown = round % 4 > 1};
		struct plan plan = {&options};
		const struct graph *today = random_graph(&report);

		assert_true(parse_releases(round % 2 ? "24.11" : "25.05", &options.releases));
		write_blocks(&plan, random_graph(&report), &report);

		const char *first = write_blocks(&plan, today, &report);

		if (first)
			assert_string_equal(write_blocks(&plan, today, &report), first);
	}
}

/* Such as "default:top:a", for a leaf of a normalized topology. */
static const char *path_to(const struct topology *topology, int group)
{
	const char *path = "";

	for (; group != NONE; group = topology->groups[group].parent)
		path = arena_printf(&arena, ":%s%s", topology->groups[group].name, path);
	return arena_printf(&arena, "%s%s", DEFAULT_TOPOLOGY, path);
}

static bool has_group(const struct topology *topology, const char *name)
{
	for (int g = 0; g < topology->group_count; g++)
		if (strcmp(topology->groups[g].name, name) == 0)
			return true;
	return false;
}

static void pinned_names_stay_in_a_file_that_loads(void **state)
{
	for (int round = 0; round < ROUNDS; round++, free_arena(state)) {
		struct report report = {.arena = &arena};
		struct emit_options options = {emit_format_named("yaml"), .drop_unknown = true};
		struct topology *(*make)(const struct plan *, struct report *) =
			round % 2 ? plan_tree : plan_blocks;
		struct plan plan = {&options, random_graph(&report)};
		const struct topology *old = make(&plan, &report);

		if (!old)
			continue;

		int leaf = random_below(topology_leaf_count(old));

		strings_add(&arena, &options.pinned, path_to(old, leaf));
		strings_add(&arena, &options.pinned, "default:never:seen");
		strings_add(&arena, &options.pinned, "default2:foreign");
		plan = (struct plan){&options, random_graph(&report), .listed = old,
				     .previous = old};

		const struct topology *new = make(&plan, &report);
		struct findings findings = {&arena, {SLURM_25_05, SLURM_FUTURE}};
		struct text text = {.arena = &arena};

		if (!new)
			continue;
		for (int g = leaf; g != NONE; g = old->groups[g].parent)
			assert_true(has_group(new, old->groups[g].name));
		assert_true(has_group(new, "never"));
		assert_false(has_group(new, "foreign"));
		print_conf(&text, new, &options);
		assert_true(topologies_check_text(text_string(&text), "file", NULL, &findings,
						  &report));
		assert_false(findings_are_fatal(&findings));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(keeps_places_and_holds_still),
		cmocka_unit_test(missing_hosts_change_nothing),
		cmocka_unit_test(blocks_load_and_hold_still),
		cmocka_unit_test(pinned_names_stay_in_a_file_that_loads),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
