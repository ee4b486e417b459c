/* graph_fold(): folds, trims the tree as asked, and writes it into the graph. */
#include "base/hostlist.h"
#include "fold/private.h"
static struct ints find_roots(const struct folding *folding)
{
	struct ints roots = {0};

	for (int g = 0; g < folding->count; g++)
		if (!folding->groups[g].dropped && folding->groups[g].parent == NONE)
			ints_add(folding->arena, &roots, g);
	return roots;
}

/*
 * Unseen uplinks are not absent ones, so the roots that may have some become one. If one of them is
 * higher than all others, it takes those: a root above it would be a level that nobody saw.
 */
static void join_unseen(struct folding *folding)
{
	struct ints roots = {0};
	int highest = 0, root = NONE;

	for (int s = 0; s < folding->cabling->switch_count; s++)
		if (folding->is_silent[s] && folding->owner[s] != NONE)
			ints_add(folding->arena, &roots, folding_root(folding, folding->owner[s]));
	ints_sort_unique(&roots);
	if (roots.count < 2)
		return;
	for (int i = 0; i < roots.count; i++) {
		int level = folding->groups[roots.at[i]].level;

		if (level >= highest)
			root = level > highest ? roots.at[i] : NONE;
		highest = max_int(highest, level);
	}
	if (root == NONE)
		root = folding_add_group(folding, ORIGIN_UNSEEN);
	for (int i = 0; i < roots.count; i++)
		if (roots.at[i] != root)
			folding_adopt(folding, root, roots.at[i]);
	folding_close_gaps(folding);
}

static void trim_tree(struct folding *folding, const struct fold_options *options)
{
	/* A cut makes islands that no job can span, so it follows real borders only. */
	if (options->cut)
		folding_drop_regions(folding);
	for (int g = 0; options->cut && g < folding->count; g++)
		folding->groups[g].dropped |= folding->groups[g].level > options->cut_level;
	folding_close_gaps(folding);

	struct ints roots = find_roots(folding);

	if (options->one_root && roots.count > 1) {
		int root = folding_add_group(folding, ORIGIN_ASKED);

		for (int i = 0; i < roots.count; i++)
			folding_adopt(folding, root, roots.at[i]);
	}
	for (int g = 0; options->levels > 0 && g < folding->count; g++)
		folding->groups[g].dropped |= folding->groups[g].parent != NONE &&
					      folding->groups[g].level >= options->levels - 1;
	folding_close_gaps(folding);
}

static void note_roots(const struct folding *folding, const struct fold_options *options,
		       const char **names, struct report *report)
{
	struct ints roots = find_roots(folding);
	struct strings all = {0}, meshes = {0};

	for (int i = 0; i < roots.count; i++)
		strings_add(folding->arena, &all, names[roots.at[i]]);
	for (int g = 0; g < folding->count; g++)
		if (folding->groups[g].mesh && !folding->groups[g].dropped)
			strings_add(folding->arena, &meshes, names[g]);
	strings_sort_unique(&all);
	strings_sort_unique(&meshes);
	if (meshes.count > 0)
		report_note(
			report,
			"the fabric under %s is no tree: its leaves are cabled to each other, as "
			"in a torus or dragonfly, so Slurm gets only an outline of it; "
			"hilbert-rank keeps near hosts together",
			hostlist_brief(folding->arena, meshes));
	if (all.count > 1)
		report_note(report, "the tree has %d roots (%s), so no job can span them%s",
			    all.count, hostlist_brief(folding->arena, all),
			    options->cut ? "" : "; no cable joins them, but --one-root does");
}

static void note_uncabled(const struct folding *folding, struct report *report)
{
	const struct entities *hosts = &folding->cabling->graph->hosts;
	struct strings names = {0};

	for (int host = 0; host < hosts->count; host++)
		if (folding->leaf_of[host] == NONE)
			strings_add(folding->arena, &names, hosts->at[host].name);
	if (names.count > 0)
		report_note(report, "%d host%s with no cable to a switch %s in no leaf: %s",
			    names.count, plural(names.count), names.count == 1 ? "is" : "are",
			    hostlist_brief(folding->arena, names));
}

static const char *group_tags(struct arena *arena, const struct fold_group *group)
{
	const char *tags = tags_set_int(arena, NO_TAGS, "level", group->level);

	if (group->mesh || group->origin == ORIGIN_REGION)
		tags = tags_set(arena, tags, "shape", group->mesh ? "mesh" : "region");
	return group->position > 0 ? tags_set_int(arena, tags, "position", group->position) : tags;
}

static void add_records(struct graph *graph, const struct folding *folding, const char **names)
{
	int *virtual_of = ints_filled(folding->arena, folding->count, NONE);
	int *by_switch = ints_filled(folding->arena, folding->cabling->switch_count, NONE);
	struct lists hosts = folding_hosts(folding);

	remove_virtuals(graph);
	for (int g = 0; g < folding->count; g++)
		if (!folding->groups[g].dropped)
			virtual_of[g] = graph_add(graph, KIND_VIRTUAL, names[g],
						  group_tags(graph->arena, &folding->groups[g]));
	for (int g = 0; g < folding->count; g++)
		if (!folding->groups[g].dropped && folding->groups[g].parent != NONE)
			graph_add_member(graph, virtual_of[folding->groups[g].parent], KIND_VIRTUAL,
					 virtual_of[g], NO_TAGS);
	for (int g = 0; g < folding->count; g++)
		for (int i = hosts.start[g]; i < hosts.start[g + 1]; i++)
			graph_add_member(graph, virtual_of[g], KIND_HOST, hosts.values[i], NO_TAGS);
	for (int s = 0; s < folding->cabling->switch_count; s++)
		if (folding_holder(folding, s) != NONE)
			by_switch[s] = virtual_of[folding_holder(folding, s)];
	add_switch_members(graph, folding->cabling, by_switch);
}

bool graph_fold(struct graph *graph, const struct fold_options *options, struct report *report)
{
	struct arena scratch = {0};
	struct folding *folding = folding_for_tree(&scratch, cabling_create(&scratch, graph));
	const bool *strays = options->explanation ? folding_find_strays(folding) : NULL;

	join_unseen(folding);
	trim_tree(folding, options);

	const char **names = options->described
				     ? folding_fill_names(folding, folding_described_names(folding))
				     : folding_names(folding);

	if (options->explanation)
		folding_explain(folding, names, strays, options->explanation);
	note_roots(folding, options, names, report);
	note_uncabled(folding, report);
	add_records(graph, folding, names);
	arena_free(&scratch);
	return graph_normalize_tree(graph, report);
}

bool graph_ensure_tree(struct graph *graph, struct report *report)
{
	return graph_has_tree(graph) || graph_fold(graph, &(struct fold_options){0}, report);
}
