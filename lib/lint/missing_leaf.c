/* missing-leaf */
#include "base/hostlist.h"
#include "lint/rail_patterns.h"

/* What most hosts of a leaf have on its own switches. */
struct leaf_summary {
	int switches, cables;
	struct strings devices;
};

static struct leaf_summary summarize(struct arena *arena, const struct pattern *pattern)
{
	struct leaf_summary summary = {.devices = usual_devices(arena, pattern, NONE, NONE)};

	for (int rail = 0; rail < pattern->switches.count; rail++) {
		summary.switches += pattern->cables[rail] > 0;
		summary.cables += pattern->cables[rail];
	}
	return summary;
}

static void report_leaf(struct linter *linter, int leaf, struct ints hosts,
			const struct leaf_summary *own, const struct leaf_summary *usual)
{
	struct arena *arena = linter->arena;
	struct strings lacking = {0};

	for (int i = 0; i < usual->devices.count; i++) {
		bool has = false;

		for (int k = 0; k < own->devices.count; k++)
			has |= strcmp(own->devices.at[k], usual->devices.at[i]) == 0;
		if (!has)
			strings_add(arena, &lacking, usual->devices.at[i]);
	}

	int missing = usual->cables - own->cables;
	bool are_named = lacking.count == missing;
	struct lint_finding *finding = lint_add(
		linter,
		"the group of %s is on %d leaf switch%s, but most groups are on %d; expected a "
		"leaf for %s",
		lint_hosts(linter, hosts), own->switches, own->switches == 1 ? "" : "es",
		usual->switches, are_named ? hostlist_string(arena, lacking) : "each rail");

	lint_identify(linter, finding, linter->group_names[leaf]);
	finding->extent = arena_printf(arena, "%d", own->switches);
	lint_count_in_key(linter, finding, own->switches);
	for (int i = 0; i < hosts.count; i++) {
		lint_blame_host(linter, finding, hosts.at[i]);
		for (int k = 0; k < missing; k++)
			lint_repair_adapter(linter, finding, hosts.at[i],
					    are_named ? lacking.at[k] : NULL,
					    (struct end){NONE, NONE});
	}
}

/*
 * A leaf is compared with those of its tree with as many switches or up to twice as many, so that
 * CPU and service racks are not held to the rails of GPU racks. It is at fault where most have
 * more.
 */
static void compare_leaves(struct linter *linter, const struct leaf_summary *summaries,
			   struct ints leaves)
{
	int with[2 * MOST_RAILS + 1] = {0}, example[2 * MOST_RAILS + 1] = {0}; /* by switch count */

	for (int i = leaves.count - 1; i >= 0; i--) {
		with[summaries[leaves.at[i]].switches]++;
		example[summaries[leaves.at[i]].switches] = leaves.at[i];
	}
	for (int i = 0; i < leaves.count; i++) {
		const struct leaf_summary *own = &summaries[leaves.at[i]];
		int larger = 0, usual = own->switches + 1;

		for (int switches = own->switches + 1; switches <= 2 * own->switches; switches++) {
			larger += with[switches];
			usual = with[switches] >= with[usual] ? switches : usual;
		}
		if (larger >= with[own->switches] && larger > 0 &&
		    summaries[example[usual]].cables > own->cables)
			report_leaf(linter, leaves.at[i], linter->patterns[leaves.at[i]].hosts, own,
				    &summaries[example[usual]]);
	}
}

void check_missing_leaves(struct linter *linter)
{
	struct arena *arena = linter->arena;
	const struct folding *folding = linter->folding;
	int *roots = ints_filled(arena, folding->leaf_count, NONE);
	struct leaf_summary *summaries = arena_alloc(arena, folding->leaf_count, sizeof *summaries);

	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		if (linter->patterns[leaf].hosts.count == 0)
			continue;
		summaries[leaf] = summarize(arena, &linter->patterns[leaf]);
		roots[leaf] = folding_root(folding, leaf);
	}

	struct lists leaves = lists_group(arena, folding->count, roots, NULL, folding->leaf_count);

	for (int root = 0; root < folding->count; root++)
		compare_leaves(linter, summaries, lists_get(&leaves, root));
}
