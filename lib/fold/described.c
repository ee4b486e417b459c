/* folding_described_names(): the name that a group's switches have in common. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "base/tally.h"
#include "fold/private.h"

/* A stem is a switch's name, or its start up to a separator or a number: LG01-03, LG01, LG. */
struct stems {
	struct arena *arena;
	struct names names;
	struct lists of_switch;
	bool *is_word; /* by stem: some name ends there, or has a separator */
};

static bool is_separator(char c)
{
	return c == '-' || c == '_';
}

static bool ends_stem(const char *name, size_t length)
{
	char last = name[length - 1], next = name[length];

	return !is_separator(last) &&
	       (!next || is_separator(next) || (is_letter(last) && is_digit(next)));
}

static struct stems list_stems(struct arena *arena, const struct cabling *cabling)
{
	struct stems stems = {arena, {.arena = arena}};
	struct entries entries = {0};
	struct ints words = {0};

	for (int s = 0; s < cabling->switch_count; s++) {
		const char *name =
			switch_name(arena, &cabling->graph->nodes.at[cabling->node_of[s]]);

		for (size_t length = 1; name && name[length - 1]; length++) {
			if (!ends_stem(name, length))
				continue;

			int stem = names_add(&stems.names, arena_copy(arena, name, length));

			entries_add(arena, &entries, s, stem);
			if (!is_digit(name[length]))
				ints_add(arena, &words, stem);
		}
	}
	stems.of_switch = entries_group(arena, cabling->switch_count, &entries);
	stems.is_word = arena_alloc(arena, stems.names.count, sizeof(bool));
	for (int i = 0; i < words.count; i++)
		stems.is_word[words.at[i]] = true;
	return stems;
}

/* By group: the stems of most of its switches, so that one replaced switch renames nothing. */
static struct lists common_stems(const struct folding *folding, const struct stems *stems)
{
	struct lists switches = folding_switches(folding);
	struct tally uses = tally_create(stems->arena, stems->names.count);
	struct entries common = {0};

	for (int g = 0; g < folding->count; g++) {
		struct ints own = lists_get(&switches, g);

		tally_clear(&uses);
		for (int i = 0; i < own.count; i++) {
			struct ints list = lists_get(&stems->of_switch, own.at[i]);

			for (int k = 0; k < list.count; k++)
				tally_add(&uses, list.at[k], 1);
		}
		for (int i = 0; i < uses.ids.count; i++)
			if (is_most(uses.sum[uses.ids.at[i]], own.count))
				entries_add(stems->arena, &common, g, uses.ids.at[i]);
	}
	return entries_group(stems->arena, folding->count, &common);
}

/* Of the groups that a stem describes, the one above all others, as a director's top is. */
static int owner_among(const struct folding *folding, struct ints groups)
{
	int top = groups.count > 0 ? groups.at[0] : NONE;

	for (int i = 1; i < groups.count; i++)
		top = folding_meet(folding, top, groups.at[i]);
	return ints_find(groups, top) == NONE ? NONE : top;
}

/* Whole words first, so that rack1-rail0 and rack1-rail1 are rack1; then the longer. */
static bool is_better(const struct stems *stems, int stem, const char *name)
{
	int rival = name ? names_find(&stems->names, name) : NONE;

	if (rival == NONE || stems->is_word[stem] != stems->is_word[rival])
		return rival == NONE || stems->is_word[stem];
	return strlen(stems->names.at[stem]) > strlen(name);
}

const char **folding_described_names(const struct folding *folding)
{
	struct arena *arena = folding->arena;
	const char **names = arena_alloc(arena, folding->count, sizeof *names);
	struct stems stems = list_stems(arena, folding->cabling);
	struct lists common = common_stems(folding, &stems);
	struct lists groups = lists_invert(arena, &common, stems.names.count);

	for (int stem = 0; stem < stems.names.count; stem++) {
		int owner = owner_among(folding, lists_get(&groups, stem));

		if (owner != NONE && is_switch_name(stems.names.at[stem]) &&
		    is_better(&stems, stem, names[owner]))
			names[owner] = stems.names.at[stem];
	}
	return names;
}
