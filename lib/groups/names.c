/* Names of groups that are distinct, and that a scheduler reads as they are. */
#include "groups/match.h"

/* The hex digits and dashes of a UUID. */
enum { UUID_LENGTH = 36 };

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

const char *uuid_of_value(struct arena *arena, const char *value)
{
	return strspn(value, "0123456789abcdefABCDEF-") >= UUID_LENGTH
		       ? arena_copy(arena, value, UUID_LENGTH)
		       : NULL;
}

/* A UUID means nothing to people, and a domain may get a new one. */
const char *group_name_of_value(struct arena *arena, const char *tag, const char *value,
				const char *first_host)
{
	return uuid_of_value(arena, value) ? arena_printf(arena, "%s-%s", tag, first_host) : value;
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

void groups_name(struct topology *topology, const struct name_rules *rules, struct names *taken,
		 struct report *report)
{
	struct arena *arena = topology->arena;
	struct names stems = {.arena = arena};
	bool *named = arena_alloc(arena, topology->group_count, sizeof *named);
	int *numbers = ints_filled(arena, topology->group_count, 1);

	for (int origin = NAME_GIVEN; origin >= NAME_MADE; origin--)
		for (int g = 0; g < topology->group_count; g++)
			if ((int)topology->groups[g].origin == origin)
				named[g] = rules->is_valid(topology->groups[g].name) &&
					   claim(taken, topology->groups[g].name);
	for (int g = 0; g < topology->group_count; g++) {
		if (named[g])
			continue;

		const char *old = topology->groups[g].name, *stem = rules->mend(arena, old);

		topology->groups[g].name =
			claim_like(taken, stem, &numbers[names_add(&stems, stem)]);
		if (!rules->is_valid(old))
			report_warn(report, rules->warning, NULL, "'%.80s' is written as %s", old,
				    topology->groups[g].name);
	}
}
