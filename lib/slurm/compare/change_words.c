#include "base/hostlist.h"
#include "slurm/compare/changes.h"

/* %n stands for the names, %f and %t for `from` and `to`, and %g for a word such as "switch". */
static const char *const sentences[] = {
	[CHANGE_NEW_TOPOLOGY] = "new topology %t",
	[CHANGE_REMOVED_TOPOLOGY] = "removed topology %f",
	[CHANGE_DEFAULT_TOPOLOGY] = "changed the cluster's default topology from %f to %t",
	[CHANGE_TOPOLOGY_NAME] = "changed the topology's name from %f to %t",
	[CHANGE_TOPOLOGY_KIND] = "changed the kind from %f to %t",
	[CHANGE_BLOCK_SIZES] = "changed BlockSizes from %f to %t",
	[CHANGE_REPEATS] = "changed what is listed twice from %f to %t",
	[CHANGE_LEAF_ORDER] = "reordered the leaves",
	[CHANGE_ADDED_NODE] = "added %n to %t",
	[CHANGE_MOVED_NODE] = "moved %n from %f to %t",
	[CHANGE_REMOVED_NODE] = "removed %n from %f",
	[CHANGE_NEW_ROOT] = "new %g %n",
	[CHANGE_NEW_CHILD] = "new %g %n under %t",
	[CHANGE_RENAMED_GROUP] = "renamed %f to %t",
	[CHANGE_MOVED_GROUP] = "moved %g %n from %f to %t",
	[CHANGE_REORDERED_GROUP] = "reordered %g %n",
	[CHANGE_REMOVED_GROUP] = "removed %g %n",
};

static const char *sentence(struct arena *arena, const struct topology_change *change,
			    const char *names)
{
	struct text text = {.arena = arena};

	for (const char *at = sentences[change->kind]; *at; at++) {
		if (*at != '%')
			text_add_char(&text, *at);
		else if (*++at == 'g')
			text_add(&text, topology_noun(change->topology->kind));
		else
			text_add_escaped(&text, *at == 'n'   ? names
						: *at == 'f' ? change->from
							     : change->to);
	}
	return text_string(&text);
}

/* Adds the lines for changes that are all in one topology. */
static void add_lines(struct arena *arena, struct strings *lines,
		      const struct topology_change *changes, int count)
{
	struct arena scratch = {0};
	struct names distinct = {.arena = &scratch};
	struct entries said = {0};

	for (int i = 0; i < count; i++)
		entries_add(&scratch, &said,
			    names_add(&distinct, sentence(&scratch, &changes[i], "")), i);

	struct lists alike = entries_group(&scratch, distinct.count, &said);

	for (int s = 0; s < distinct.count; s++) {
		struct ints which = lists_get(&alike, s);
		struct strings names = {0};

		for (int i = 0; i < which.count && changes[which.at[i]].name; i++)
			strings_add(&scratch, &names, changes[which.at[i]].name);
		strings_sort_unique(&names);
		strings_add(
			arena, lines,
			sentence(arena, &changes[which.at[0]], hostlist_string(&scratch, names)));
	}
	arena_free(&scratch);
}

struct strings changes_lines(struct changes changes, bool headings)
{
	struct arena *arena = changes.arena;
	struct strings lines = {0};
	bool has_heading = false;

	for (int first = 0, end = 0; first < changes.count; first = end) {
		const struct topology *topology = changes.at[first].topology;

		while (end < changes.count && changes.at[end].topology == topology)
			end++;
		has_heading |= headings && topology && topology->secondary;
		if (has_heading && topology)
			strings_add(arena, &lines,
				    arena_printf(arena, "in topology %s:",
						 escaped(arena, topology->name)));
		add_lines(arena, &lines, &changes.at[first], end - first);
	}
	return lines;
}
