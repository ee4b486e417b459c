#include "slurm/write/group_names.h"

#include "base/hostlist.h"
#include "base/parse.h"

/* Slurm refuses a longer name, and one whose last digits overflow 64 bits. */
enum { NAME_LIMIT = 64, TAIL_LIMIT = 18 };

/* Leaves room for a mark at each end and a number. */
enum { MENDED_LENGTH = NAME_LIMIT - 16 };

/* Names that people have chosen may go beyond is_switch_name(), with a dot or a first digit. */
static bool is_loadable(const char *name)
{
	size_t length = strlen(name), tail = 0;

	while (tail < length && is_digit(name[length - 1 - tail]))
		tail++;
	return is_host_name(name) && length <= NAME_LIMIT && tail <= TAIL_LIMIT;
}

static const char *mend_name(struct arena *arena, const char *name)
{
	char *mended =
		arena_printf(arena, "%s%.*s", is_letter(*name) ? "" : "n", MENDED_LENGTH, name);

	for (char *at = mended; *at; at++)
		if (!is_letter(*at) && !is_digit(*at) && *at != '-')
			*at = '_';
	return is_loadable(mended) ? mended : arena_printf(arena, "%s_", mended);
}

static bool claim(struct names *taken, const char *name)
{
	int count = taken->count;

	return names_add(taken, name) == count;
}

/* Claims `stem`, or else the first free one of stem-2, stem-3... after `*number`. */
static const char *claim_like(struct names *taken, const char *stem, int *number)
{
	const char *name = stem;

	while (!claim(taken, name))
		name = arena_printf(taken->arena, "%s-%d", stem, ++*number);
	return name;
}

const char *name_claim(struct names *taken, const char *stem)
{
	return claim_like(taken, stem, &(int){1});
}

void groups_rename(struct topology *topology, const struct renames *renames)
{
	for (int g = 0; g < topology->group_count; g++) {
		struct group *group = &topology->groups[g];
		const char *name = renamed(renames, group->name);

		if (name != group->name && group->origin != NAME_GIVEN) {
			group->name = name;
			group->origin = NAME_GIVEN;
		}
	}
}

void groups_name(struct topology *topology, struct names *taken, struct report *report)
{
	struct arena *arena = topology->arena;
	struct names stems = {.arena = arena};
	bool *named = arena_alloc(arena, topology->group_count, sizeof *named);
	int *numbers = ints_filled(arena, topology->group_count, 1);

	for (int origin = NAME_GIVEN; origin >= NAME_MADE; origin--)
		for (int g = 0; g < topology->group_count; g++)
			if ((int)topology->groups[g].origin == origin)
				named[g] = is_loadable(topology->groups[g].name) &&
					   claim(taken, topology->groups[g].name);
	for (int g = 0; g < topology->group_count; g++) {
		if (named[g])
			continue;

		const char *old = topology->groups[g].name, *stem = mend_name(arena, old);

		topology->groups[g].name =
			claim_like(taken, stem, &numbers[names_add(&stems, stem)]);
		if (!is_loadable(old))
			report_warn(report, "names that Slurm would misread", NULL,
				    "'%.80s' is written as %s", old, topology->groups[g].name);
	}
}
