/* Lists of strings, and tables that turn each distinct string into an integer id. */
#ifndef TOPOPIPE_NAMES_H
#define TOPOPIPE_NAMES_H

#include <stdint.h>

#include "base/arena.h"
#include "base/ints.h"

/* All zeros is empty. */
struct strings {
	const char **at;
	int count;
};

/* Appends `string` itself, not a copy. */
void strings_add(struct arena *arena, struct strings *strings, const char *string);

/* Sorts in natural order and drops repeats. */
void strings_sort_unique(struct strings *strings);

/* Ids count up from 0 in order of arrival. Start one as `struct names names = {.arena = arena}`. */
struct names {
	struct arena *arena;
	const char **at; /* each id's string, owned by the arena */
	int count;
	struct name_slot *slots;
	uint32_t slot_count;
	char *pool; /* the strings lie close together, which makes sorting and finding faster */
	size_t pool_room;
};

/* The id of `name`, which is copied and added where new. */
int names_add(struct names *names, const char *name);

struct names names_of(struct arena *arena, struct strings strings);

/* The id of `name`, or NONE. */
int names_find(const struct names *names, const char *name);

/*
 * Gives each name the id new_ids[id], or forgets it where that is negative; `count` names remain.
 */
void names_renumber(struct names *names, const int *new_ids, int count);

/* Mixes all bits of `value`, differently in each run, so that no input can crowd a hash table. */
uint64_t hash_number(uint64_t value);

#endif
