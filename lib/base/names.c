#include "base/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

struct name_slot {
	uint32_t hash; /* never 0 in a used slot */
	int id;
};

void strings_add(struct arena *arena, struct strings *strings, const char *string)
{
	strings->at = arena_grow(arena, strings->at, (size_t)strings->count + 1, sizeof string);
	strings->at[strings->count++] = string;
}

static int compare_strings(const void *a, const void *b)
{
	return natural_compare(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort_unique(struct strings *strings)
{
	int kept = 0;

	if (strings->count > 1)
		qsort(strings->at, strings->count, sizeof *strings->at, compare_strings);
	for (int i = 0; i < strings->count; i++)
		if (kept == 0 || strcmp(strings->at[i], strings->at[kept - 1]) != 0)
			strings->at[kept++] = strings->at[i];
	strings->count = kept;
}

uint64_t hash_number(uint64_t value)
{
	static const char seed; /* its address is randomised */

	value = (value ^ (uintptr_t)&seed) * 0x9e3779b97f4a7c15;
	value = (value ^ value >> 32) * 0xd6e8feb86659fd93;
	return value ^ value >> 32;
}

static uint32_t hash_string(const char *string)
{
	size_t length = strlen(string);
	uint64_t hash = length, word;

	for (; length >= sizeof word; length -= sizeof word, string += sizeof word) {
		memcpy(&word, string, sizeof word);
		hash = hash_number(hash ^ word);
	}
	for (word = 0; *string; string++)
		word = word << 8 | (unsigned char)*string;
	return (uint32_t)hash_number(hash ^ word) | 1U << 31;
}

/* The slot that holds `name`, or the empty one where it belongs. NULL matches nothing. */
static struct name_slot *find_slot(const struct names *names, const char *name, uint32_t hash)
{
	for (uint32_t i = hash;; i++) {
		struct name_slot *slot = &names->slots[i & (names->slot_count - 1)];

		if (slot->hash == 0 ||
		    (slot->hash == hash && name && strcmp(names->at[slot->id], name) == 0))
			return slot;
	}
}

static void rehash(struct names *names, uint32_t slot_count)
{
	struct name_slot *old = names->slots;
	uint32_t old_count = names->slot_count;

	names->slots = arena_alloc(names->arena, slot_count, sizeof *old);
	names->slot_count = slot_count;
	for (uint32_t i = 0; i < old_count; i++)
		if (old[i].hash != 0 && old[i].id >= 0)
			*find_slot(names, NULL, old[i].hash) = old[i];
}

static const char *copy_to_pool(struct names *names, const char *name)
{
	enum { MOST_POOL_BYTES = 32 * 1024 };
	size_t size = strlen(name) + 1;

	if (size > names->pool_room) {
		names->pool_room = size + (size_t)min_int(names->count, MOST_POOL_BYTES / 8) * 8;
		names->pool = arena_alloc(names->arena, names->pool_room, 1);
	}
	names->pool += size;
	names->pool_room -= size;
	return memcpy(names->pool - size, name, size);
}

int names_add(struct names *names, const char *name)
{
	enum { LARGE_TABLE = 1 << 16 }; /* below it, rehashing costs more than spare slots do */
	uint32_t hash = hash_string(name), growth = names->slot_count < LARGE_TABLE ? 8 : 2;

	if ((uint32_t)names->count * 2 >= names->slot_count)
		rehash(names, names->slot_count ? names->slot_count * growth : 16);

	struct name_slot *slot = find_slot(names, name, hash);

	if (slot->hash == 0) {
		*slot = (struct name_slot){hash, names->count++};
		names->at = arena_grow(names->arena, names->at, names->count, sizeof name);
		names->at[slot->id] = copy_to_pool(names, name);
	}
	return slot->id;
}

int names_find(const struct names *names, const char *name)
{
	if (names->count == 0)
		return NONE;

	const struct name_slot *slot = find_slot(names, name, hash_string(name));

	return slot->hash != 0 ? slot->id : NONE;
}

void names_renumber(struct names *names, const int *new_ids, int count)
{
	const char **old = names->at;

	names->at = arena_grow(names->arena, NULL, count, sizeof *old);
	for (int id = 0; id < names->count; id++)
		if (new_ids[id] >= 0)
			names->at[new_ids[id]] = old[id];
	for (uint32_t i = 0; i < names->slot_count; i++)
		if (names->slots[i].hash != 0)
			names->slots[i].id = new_ids[names->slots[i].id];
	if (count < names->count)
		rehash(names, names->slot_count);
	names->count = count;
}

struct names names_of(struct arena *arena, struct strings strings)
{
	struct names set = {.arena = arena};

	set.at = arena_grow(arena, NULL, strings.count, sizeof *set.at);
	for (int i = 0; i < strings.count; i++)
		names_add(&set, strings.at[i]);
	return set;
}
