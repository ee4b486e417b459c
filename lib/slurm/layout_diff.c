#include "slurm/layout_diff.h"

#include "base/hostlist.h"
#include "slurm/kinship.h"

/* Gathers the names that one sentence is about, so that it is said once. */
struct account {
	struct names sentences; /* "VERB\tREST", which is printed around a hostlist */
	struct strings names;
	struct ints said; /* by name: its sentence */
};

static void say(struct account *account, const char *verb, const char *name, const char *rest)
{
	struct arena *arena = account->sentences.arena;

	strings_add(arena, &account->names, name);
	ints_add(arena, &account->said,
		 names_add(&account->sentences, arena_printf(arena, "%s\t%s", verb, rest)));
}

static void add_account(struct text *text, const struct account *account)
{
	struct arena *arena = account->sentences.arena;
	struct lists lists = lists_group(arena, account->sentences.count, account->said.at, NULL,
					 account->said.count);

	for (int i = 0; i < account->sentences.count; i++) {
		const char *sentence = account->sentences.at[i], *rest = strchr(sentence, '\t');
		struct ints which = lists_get(&lists, i);
		struct strings names = {0};

		for (int k = 0; k < which.count; k++)
			strings_add(arena, &names, account->names.at[which.at[k]]);
		strings_sort_unique(&names);
		text_add_escaped(text,
				 arena_printf(arena, "%.*s %s%s", (int)(rest - sentence), sentence,
					      hostlist_string(arena, names), rest + 1));
		text_add_char(text, '\n');
	}
}

static const char *name_of(const struct layout *layout, int group, const char *otherwise)
{
	return group == NONE ? otherwise : layout->groups[group].name;
}

/* Whether an old group, or NONE, has become a new one. */
static bool became(const struct kinship *kinship, int old_group, int new_group)
{
	return old_group == NONE ? new_group == NONE
				 : new_group != NONE && kinship->heir[old_group] == new_group;
}

static void diff_nodes(struct account *account, const struct kinship *kinship)
{
	struct arena *arena = account->sentences.arena;
	const struct layout *old = kinship->old, *new = kinship->new;

	for (int s = 0; s < new->seat_count; s++) {
		const struct seat *seat = &new->seats[s];
		const char *to = name_of(new, seat->leaf, UNPLACED);

		if (layout_find_seat(old, seat->node) == NONE)
			say(account, "added", seat->node, arena_printf(arena, " to %s", to));
		else if (!became(kinship, kinship->was[s], seat->leaf))
			say(account, "moved", seat->node,
			    arena_printf(arena, " from %s to %s",
					 name_of(old, kinship->was[s], UNPLACED), to));
	}
	for (int s = 0; s < old->seat_count; s++)
		if (layout_find_seat(new, old->seats[s].node) == NONE)
			say(account, "removed", old->seats[s].node,
			    arena_printf(arena, " from %s",
					 name_of(old, old->seats[s].leaf, UNPLACED)));
}

static void diff_groups(struct account *account, const struct kinship *kinship, bool ordered)
{
	struct arena *arena = account->sentences.arena;
	const struct layout *old = kinship->old, *new = kinship->new;
	int latest = NONE;

	for (int g = 0; g < new->group_count; g++) {
		const struct group *now = &new->groups[g];
		int forebear = kinship->forebear[g];
		const char *parent = name_of(new, now->parent, "the top");

		if (forebear == NONE) {
			say(account, ordered ? "new block" : "new switch", now->name,
			    now->parent == NONE ? "" : arena_printf(arena, " under %s", parent));
			continue;
		}
		const struct group *was = &old->groups[forebear];

		if (strcmp(was->name, now->name) != 0)
			say(account, "renamed", was->name,
			    arena_printf(arena, " to %s", now->name));
		if (!became(kinship, was->parent, now->parent))
			say(account, "moved switch", now->name,
			    arena_printf(arena, " from %s to %s",
					 name_of(old, was->parent, "the top"), parent));
		if (ordered && forebear < latest)
			say(account, "reordered block", now->name, "");
		latest = forebear;
	}
	for (int g = 0; g < old->group_count; g++)
		if (kinship->heir[g] == NONE)
			say(account, ordered ? "removed block" : "removed switch",
			    old->groups[g].name, "");
}

void layout_diff(struct text *text, const struct layout *old, const struct layout *new,
		 bool ordered)
{
	struct arena scratch = {0};
	struct account account = {.sentences.arena = &scratch};
	const struct kinship *kinship = kinship_find(&scratch, old, new);

	diff_nodes(&account, kinship);
	diff_groups(&account, kinship, ordered);
	add_account(text, &account);
	arena_free(&scratch);
}

static const char *sizes_string(struct arena *arena, struct ints sizes)
{
	struct text text = {.arena = arena};

	for (int i = 0; i < sizes.count; i++)
		text_printf(&text, "%s%d", i > 0 ? "," : "", sizes.at[i]);
	return sizes.count > 0 ? text_string(&text) : "the default";
}

/* The nodes and switches that are listed more than once, of which a layout keeps one place. */
static const char *repeats_string(struct arena *arena, const struct topoconf *conf)
{
	struct names seen[] = {{.arena = arena}, {.arena = arena}};
	struct strings repeats = {0};

	for (int i = 0; i < conf->count; i++) {
		const struct strings lists[] = {conf->entries[i].nodes, conf->entries[i].children};

		for (int kind = 0; kind < COUNT_OF(lists); kind++)
			for (int k = 0; k < lists[kind].count; k++) {
				int count = seen[kind].count;

				if (names_add(&seen[kind], lists[kind].at[k]) != count)
					strings_add(arena, &repeats, lists[kind].at[k]);
			}
	}
	strings_sort_unique(&repeats);
	return repeats.count > 0 ? hostlist_string(arena, repeats) : "nothing";
}

static void diff_field(struct text *text, const char *field, const char *old, const char *new)
{
	if (strcmp(old, new) != 0)
		text_printf(text, "changed %s from %s to %s\n", field, escaped(text->arena, old),
			    escaped(text->arena, new));
}

void topoconf_diff_form(struct text *text, const struct topoconf *old, const struct topoconf *new)
{
	struct arena *arena = text->arena;

	diff_field(text, "the topology's name", old->name, new->name);
	diff_field(text, "the kind", topology_noun(old->kind), topology_noun(new->kind));
	diff_field(text, "BlockSizes", sizes_string(arena, old->block_sizes),
		   sizes_string(arena, new->block_sizes));
	diff_field(text, "what is listed twice", repeats_string(arena, old),
		   repeats_string(arena, new));
}

void layout_keep_nodes(struct layout *layout, struct strings nodes)
{
	struct names wanted = names_of(layout->arena, nodes);
	int count = layout->seat_count;

	layout->seat_count = 0;
	for (int s = 0; s < count; s++)
		if (names_find(&wanted, layout->seats[s].node) != NONE)
			layout_add_seat(layout, layout->seats[s]);
	for (int g = 0; g < layout->group_count; g++)
		layout->groups[g].spare = false;
	layout_normalize(layout);
}

/* Sorts the nodes that have a place in both by whether they keep most of their leaf-mates. */
static void sort_by_mates(const struct layout *old, const struct layout *new,
			  struct strings *steady, struct strings *disturbed)
{
	const struct kinship *kinship = kinship_find(new->arena, old, new);

	for (int s = 0; s < new->seat_count; s++) {
		int was = kinship->was[s], now = new->seats[s].leaf;

		if (layout_is_place(old, was) && layout_is_place(new, now))
			strings_add(new->arena,
				    became(kinship, was, now) && kinship_is_close(kinship, was)
					    ? steady
					    : disturbed,
				    new->seats[s].node);
	}
}

bool layout_check_mates(const struct layout *old, const struct layout *new, int percent,
			struct report *report)
{
	struct strings steady = {0}, disturbed = {0};

	sort_by_mates(old, new, &steady, &disturbed);

	int total = steady.count + disturbed.count;

	return 100 * disturbed.count <= percent * total ||
	       report_error(report,
			    "%d of %d nodes would get other leaf-mates, more than the %d%% of "
			    "--max-change: %.200s",
			    disturbed.count, total, percent,
			    hostlist_brief(report->arena, disturbed));
}

static int *depths(const struct layout *layout)
{
	int *depth = ints_filled(layout->arena, layout->group_count, 0);

	for (int g = layout->group_count - 1; g >= 0; g--)
		if (layout->groups[g].parent != NONE)
			depth[g] = depth[layout->groups[g].parent] + 1;
	return depth;
}

bool layout_check_shape(struct layout *old, struct layout *new, struct report *report)
{
	struct strings steady = {0}, disturbed = {0};

	sort_by_mates(old, new, &steady, &disturbed);
	layout_keep_nodes(old, steady);
	layout_keep_nodes(new, steady);

	const struct kinship *kinship = kinship_find(new->arena, old, new);
	const int *old_depth = depths(old), *new_depth = depths(new);

	for (int g = old->group_count - 1; g >= 0; g--) {
		const struct group *group = &old->groups[g];

		if (group->parent == NONE && kinship->overlap[g] < kinship->old_shared[g])
			return report_error(
				report,
				"the tree would be split: no switch would join all that "
				"is under %.80s",
				group->name);
		if (!kinship_is_close(kinship, g))
			return report_error(report,
					    "the tree would be flattened or regrouped: no switch "
					    "would be like %.80s",
					    group->name);
		if (group->level == 0 && new_depth[kinship->heir[g]] < old_depth[g])
			return report_error(report,
					    "the tree would be flattened: %.80s would lose a level "
					    "above it",
					    group->name);
	}
	return true;
}
