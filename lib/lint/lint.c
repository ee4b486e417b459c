/* Running the checks, and choosing which of their findings to tell. */
#include "base/parse.h"
#include "lint/chassis.h"
#include "lint/plan.h"
#include "lint/rail_patterns.h"
#include "lint/siblings.h"

static const int *find_first_switches(struct arena *arena, const struct cabling *cabling)
{
	int *first = ints_filled(arena, cabling->subnet_count, NONE);

	for (int s = cabling->switch_count - 1; s >= 0; s--)
		first[cabling->subnet_of[s]] = cabling->node_of[s];
	return first;
}

/* Leaves in `linter->findings` each fault on its own, in the order of the checks. */
static void run_checks(struct linter *linter)
{
	struct arena *arena = linter->arena;
	struct lint_findings *findings = &linter->findings;
	int kept = 0;

	linter->keys.arena = linter->common_places.arena = linter->key.arena = arena;
	linter->cabling = cabling_create(arena, linter->graph);
	linter->shown = with_node_names(arena, linter->graph, &linter->options);
	linter->folding = folding_create(arena, linter->cabling);
	linter->group_names = folding_names(linter->folding);
	linter->strays = folding_find_strays(linter->folding);
	linter->chassis = find_chassis(arena, linter->cabling);
	linter->first_of_subnet = find_first_switches(arena, linter->cabling);
	linter->patterns = find_patterns(linter);
	linter->uplinks = find_siblings(linter);
	linter->plan = linter->options.plan ? plan_compare(linter) : NULL;
	for (linter->check = lint_checks; linter->check->code; linter->check++)
		linter->check->run(linter);
	for (int i = 0; i < findings->count; i++) {
		struct lint_finding *finding = &findings->at[i];

		ints_sort_unique(&finding->nodes);
		ints_sort_unique(&finding->hosts);
		ints_sort_unique(&finding->drain);
		if (linter->plan && plan_overrules(linter, finding))
			continue;
		finish_key(linter, finding);
		findings->at[kept++] = *finding;
	}
	findings->count = kept;
}

static const char *state_of(struct arena *arena, const struct lint_finding *finding)
{
	return arena_printf(arena, "%s\n%s", finding->identity, finding->extent);
}

/* What the baseline has already. Its counters have not grown since itself. */
static struct names find_known(struct arena *arena, const struct lint_options *options)
{
	struct arena scratch = {0};
	struct names known = {.arena = arena};
	struct linter linter = {&scratch,
				options->baseline,
				{options->plan, .counted = options->baseline,
				 .renames = options->renames, .nodes = options->nodes}};

	if (options->baseline)
		run_checks(&linter);
	for (int i = 0; i < linter.findings.count; i++)
		names_add(&known, state_of(&scratch, &linter.findings.at[i]));
	arena_free(&scratch);
	return known;
}

/* Keeps the members that the baseline lacks. */
static void keep_news(const struct linter *linter, const struct names *known, struct ints *members)
{
	int kept = 0;

	for (int i = 0; i < members->count; i++)
		if (known->count == 0 ||
		    names_find(known, state_of(known->arena,
					       &linter->findings.at[members->at[i]])) == NONE)
			members->at[kept++] = members->at[i];
	members->count = kept;
}

static bool is_ignored(const struct linter *linter, const struct lint_finding *finding)
{
	for (int i = 0; i < linter->options.ignored.count; i++)
		if (finding->check == &lint_checks[linter->options.ignored.at[i]])
			return true;
	return false;
}

/* Sets the finding aside if its key is among `keys`. */
static bool set_aside(struct linter *linter, const struct names *keys,
		      const struct lint_finding *finding)
{
	struct lint_findings *all = &linter->findings;

	if (names_find(keys, finding->key) == NONE)
		return false;
	all->accepted =
		arena_grow(linter->arena, all->accepted, ++all->accepted_count, sizeof *finding);
	all->accepted[all->accepted_count - 1] = *finding;
	return true;
}

/* Makes the finding of one cause, as far as it is new. False where there is nothing to tell. */
static bool tell_cause(struct linter *linter, const struct names *keys, const struct names *known,
		       struct ints members, struct lint_finding *finding)
{
	int count = members.count;

	*finding = linter->findings.at[members.at[0]];
	if (count > 1) {
		*finding = join_findings(linter, members);
		finish_key(linter, finding);
	}
	if (set_aside(linter, keys, finding) || is_ignored(linter, finding))
		return false;
	keep_news(linter, known, &members);
	if (members.count == 1) {
		*finding = linter->findings.at[members.at[0]];
	} else if (members.count > 1 && members.count < count) {
		const char *key = finding->key; /* that of the whole, which later scans have too */

		*finding = join_findings(linter, members);
		finding->key = key;
	}
	return members.count > 0;
}

/* One finding for each cause. An accepted fault stays so when others like it come. */
static struct lint_findings choose_findings(struct linter *linter, const struct names *known)
{
	struct lint_findings *all = &linter->findings;
	struct names keys = names_of(linter->arena, linter->options.accepted);
	int kept = 0;

	for (int i = 0; i < all->count; i++)
		if (!set_aside(linter, &keys, &all->at[i]))
			all->at[kept++] = all->at[i];
	all->count = kept;

	struct lists causes = find_causes(linter);
	struct lint_findings chosen = {arena_alloc(linter->arena, all->count, sizeof *chosen.at)};

	for (int first = 0; first < causes.count; first++) {
		struct ints members = lists_get(&causes, first);

		if (members.count > 0 &&
		    tell_cause(linter, &keys, known, members, &chosen.at[chosen.count]))
			chosen.count++;
	}
	return chosen;
}

static void find_stale_keys(struct linter *linter)
{
	struct strings *stale = &linter->findings.stale_keys;
	struct text list = {.arena = linter->arena};

	for (int i = 0; i < linter->options.accepted.count; i++)
		if (names_find(&linter->keys, linter->options.accepted.at[i]) == NONE)
			strings_add(linter->arena, stale, linter->options.accepted.at[i]);
	strings_sort_unique(stale);
	for (int i = 0; i < stale->count; i++)
		text_printf(&list, "%s%s", i > 0 ? ", " : "", stale->at[i]);
	if (stale->count > 0 && linter->options.report)
		report_note(
			linter->options.report,
			"accepted keys that match nothing any more (%d): %s; you can delete them",
			stale->count, text_string(&list));
}

static int worst_first(const void *findings, int first, int second)
{
	const struct lint_finding *a = (const struct lint_finding *)findings + first;
	const struct lint_finding *b = (const struct lint_finding *)findings + second;

	if (a->severity != b->severity)
		return (int)a->severity - (int)b->severity;
	if (a->check != b->check)
		return (int)(a->check - b->check);
	if (a->weight != b->weight)
		return a->weight > b->weight ? -1 : 1;
	return natural_compare(a->message, b->message);
}

struct lint_findings graph_lint_with(struct arena *arena, const struct graph *graph,
				     struct lint_options options)
{
	struct arena scratch = {0};
	struct names known = find_known(&scratch, &options);
	struct linter linter = {arena, graph, options};
	struct lint_findings *all = &linter.findings;

	if (!options.counted)
		linter.options.counted = options.baseline;
	run_checks(&linter);
	if (options.plan) {
		add_planned_ends(&linter);
		rename_absent_hosts(&linter);
		all->plan = with_node_names(arena, options.plan, &options);
	}

	struct lint_findings chosen = choose_findings(&linter, &known);

	drop_symptoms(&linter, &chosen);

	int *order = ints_sequence(&scratch, chosen.count);

	ints_sort(order, chosen.count, worst_first, chosen.at);
	for (all->count = 0; all->count < chosen.count; all->count++)
		all->at[all->count] = chosen.at[order[all->count]];
	all->graph = linter.shown;
	all->nodes = options.nodes;
	all->has_namesake = find_namesakes(arena, all->graph);
	find_stale_keys(&linter);
	arena_free(&scratch);
	return *all;
}

struct lint_findings graph_lint(struct arena *arena, const struct graph *graph)
{
	return graph_lint_with(arena, graph, (struct lint_options){0});
}
