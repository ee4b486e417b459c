/* A table from 64-bit keys, such as GUIDs, to ids. */
#ifndef TOPOPIPE_GUID_MAP_H
#define TOPOPIPE_GUID_MAP_H

#include <stdint.h>

#include "base/ints.h"

/* Start one as `struct guid_map map = {.arena = arena}`. */
struct guid_map {
	struct arena *arena;
	struct guid_slot *slots;
	uint32_t count, slot_count;
};

/* The id of `key`, or NONE. */
int guid_map_find(const struct guid_map *map, uint64_t key);

/* Gives `key` this id unless it has one. Returns the id that it now has. */
int guid_map_add(struct guid_map *map, uint64_t key, int id);

#endif
