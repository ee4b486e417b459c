#include "slurm/compare/changes.h"

#include "base/hostlist.h"
#include "groups/guards.h"
#include "groups/match.h"
#include "slurm/write/block_sizes.h"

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

static const char *name_of(const struct topology *topology, int group, const char *otherwise)
{
	return group == NONE ? otherwise : topology->groups[group].name;
}

static void diff_nodes(struct account *account, const struct match *match)
{
	struct arena *arena = account->sentences.arena;
	const struct topology *old = match->old.topology, *new = match->new.topology;

	for (int n = 0; n < new->node_count; n++) {
		const struct node *node = &new->nodes[n];
		const char *to = name_of(new, node->leaf, UNPLACED);

		if (topology_find_node(old, node->name) == NONE)
			say(account, "added", node->name, arena_printf(arena, " to %s", to));
		else if (!match_became(match, match->was[n], node->leaf))
			say(account, "moved", node->name,
			    arena_printf(arena, " from %s to %s",
					 name_of(old, match->was[n], UNPLACED), to));
	}
	for (int n = 0; n < old->node_count; n++)
		if (topology_find_node(new, old->nodes[n].name) == NONE)
			say(account, "removed", old->nodes[n].name,
			    arena_printf(arena, " from %s",
					 name_of(old, old->nodes[n].leaf, UNPLACED)));
}

/* scontrol sorts the nodes of a torus. */
static bool node_order_counts(const struct topology *topology)
{
	return topology->kind == TOPOLOGY_RING ||
	       (topology->kind == TOPOLOGY_TORUS && !topology->shown);
}

/* Whether the nodes that two groups both have are listed in another order. */
static bool is_reordered(struct arena *arena, const struct match *match, int old_group,
			 int new_group)
{
	const struct topology *new = match->new.topology;
	struct names before = names_of(arena, match->old.topology->groups[old_group].nodes);
	struct names now = names_of(arena, new->groups[new_group].nodes);
	int latest = NONE;

	for (int i = 0; i < now.count; i++) {
		int position = names_find(&before, now.at[i]);

		if (position == NONE || topology_find_node(new, now.at[i]) == NONE)
			continue;
		if (position < latest)
			return true;
		latest = position;
	}
	return false;
}

static void diff_groups(struct account *account, const struct match *match)
{
	struct arena *arena = account->sentences.arena;
	const struct topology *old = match->old.topology, *new = match->new.topology;
	const char *noun = topology_noun(new->kind);
	int latest = NONE;

	for (int g = 0; g < new->group_count; g++) {
		const struct group *now = &new->groups[g];
		int partner = match->new.partner[g];
		const char *parent = name_of(new, now->parent, "the top");

		if (partner == NONE) {
			say(account, arena_printf(arena, "new %s", noun), now->name,
			    now->parent == NONE ? "" : arena_printf(arena, " under %s", parent));
			continue;
		}
		const struct group *was = &old->groups[partner];

		if (strcmp(was->name, now->name) != 0)
			say(account, "renamed", was->name,
			    arena_printf(arena, " to %s", now->name));
		if (!match_became(match, was->parent, now->parent))
			say(account, "moved switch", now->name,
			    arena_printf(arena, " from %s to %s",
					 name_of(old, was->parent, "the top"), parent));
		if (new->kind == TOPOLOGY_BLOCK && partner < latest)
			say(account, "reordered block", now->name, "");
		if (node_order_counts(old) && node_order_counts(new) &&
		    is_reordered(arena, match, partner, g))
			say(account, arena_printf(arena, "reordered %s", noun), now->name, "");
		latest = partner;
	}
	for (int g = 0; g < old->group_count; g++)
		if (match->old.partner[g] == NONE)
			say(account, arena_printf(arena, "removed %s", noun), old->groups[g].name,
			    "");
}

void topology_diff(struct text *text, const struct topology *old, const struct topology *new)
{
	struct arena scratch = {0};
	struct account account = {.sentences.arena = &scratch};
	const struct match *match = match_topologies(&scratch, old, new);

	diff_nodes(&account, match);
	diff_groups(&account, match);
	add_account(text, &account);
	arena_free(&scratch);
}

static const char *sizes_string(struct arena *arena, struct ints sizes)
{
	return sizes.count > 0 ? block_sizes_string(arena, sizes) : "the default";
}

/* Whether the leaves that both have come in another order. */
static bool has_reordered_leaves(struct arena *arena, const struct topology *old,
				 const struct topology *new)
{
	const struct match *match = match_topologies(arena, old, new);

	for (int g = 0, latest = NONE; g < new->group_count &&new->groups[g].level == 0; g++) {
		if (match->new.partner[g] != NONE && match->new.partner[g] < latest)
			return true;
		latest = max_int(latest, match->new.partner[g]);
	}
	return false;
}

/* The nodes and switches that are listed more than once, of which normalizing keeps one place. */
static const char *repeats_string(struct arena *arena, const struct topology *conf)
{
	struct names seen[] = {{.arena = arena}, {.arena = arena}};
	struct strings repeats = {0};

	for (int i = 0; i < conf->group_count; i++) {
		const struct strings lists[] = {conf->groups[i].nodes, conf->groups[i].children};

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

/* Compares what normalizing loses or leaves alone. */
static void diff_form(struct text *text, const struct topology *old, const struct topology *new)
{
	struct arena *arena = text->arena;

	diff_field(text, "the topology's name", old->name, new->name);
	diff_field(text, "the kind", topology_noun(old->kind), topology_noun(new->kind));
	diff_field(text, "BlockSizes", sizes_string(arena, old->block_sizes),
		   sizes_string(arena, new->block_sizes));
	diff_field(text, "what is listed twice", repeats_string(arena, old),
		   repeats_string(arena, new));
}

/* The topology of `file` that has the same use as `topology`, or NULL. */
static const struct topology *counterpart(struct topologies file, const struct topology *topology)
{
	const struct topology *found =
		topologies_get(file, topology->secondary ? topology->name : NULL);

	return found && found->secondary == topology->secondary ? found : NULL;
}

static bool compare(struct text *text, const struct topology *old_listed,
		    const struct topology *new_listed, const struct change_options *options,
		    struct report *report)
{
	struct topology *old = topology_from_file(text->arena, old_listed, report);
	struct topology *new = topology_from_file(text->arena, new_listed, report);
	size_t start = text->length, heading;

	if (!old || !new)
		return false;
	if (new->secondary && !options->only)
		text_printf(text, "in topology %s:\n", escaped(text->arena, new->name));
	heading = text->length;
	if (options->nodes) {
		topology_keep_nodes(old, *options->nodes);
		topology_keep_nodes(new, *options->nodes);
	} else if (!old->shown && !new->shown) {
		diff_form(text, old_listed, new_listed);
	}
	if (options->leaf_order && new->kind == TOPOLOGY_TREE &&
	    has_reordered_leaves(text->arena, old, new))
		text_add(text, "reordered the leaves\n");
	topology_diff(text, old, new);
	if (text->length == heading)
		text->length = start;
	return guard_leaves(old, new, options->max_change, report) &&
	       (!options->keep_shape || guard_shape(old, new, report));
}

/* slurmctld does not start where a partition asks for a topology that is gone. */
static bool keeps_names(struct topologies old, struct topologies new, struct report *report)
{
	for (int i = 0; i < old.count; i++) {
		const struct topology *now = counterpart(new, &old.at[i]);

		if (!now || strcmp(now->name, old.at[i].name) != 0)
			return report_error(
				report,
				"the topology '%.80s' would be lost, and partitions may name it; "
				"keep it with --topology, --with-block or --with-flat",
				old.at[i].name);
	}
	return true;
}

/* A file with just the entry of this name, or with none. What scontrol shows has no name. */
static struct topologies just(struct topologies file, const char *name)
{
	const struct topology *entry = topologies_get(file, name);

	if (file.count > 0 && !file.at[0].from_yaml)
		return file;
	return (struct topologies){entry ? &file.at[entry - file.at] : NULL, entry != NULL};
}

bool topologies_diff(struct text *text, struct topologies old, struct topologies new,
		     const struct change_options *options, struct report *report)
{
	if (options->only) {
		old = just(old, options->only);
		new = just(new, options->only);
		if (old.count > 0 && new.count > 0)
			return compare(text, old.at, new.at, options, report);
	}
	if (options->keep_shape && !keeps_names(old, new, report))
		return false;
	for (int i = 0; i < new.count; i++) {
		const struct topology *before = counterpart(old, &new.at[i]);

		if (before && !compare(text, before, &new.at[i], options, report))
			return false;
		if (!before && !options->nodes)
			text_printf(text, "new topology %s\n",
				    escaped(text->arena, new.at[i].name));
	}
	for (int i = 0; i < old.count && !options->nodes; i++)
		if (!counterpart(new, &old.at[i]))
			text_printf(text, "removed topology %s\n",
				    escaped(text->arena, old.at[i].name));
	return true;
}
