#include "base/guid_map.h"

#include "base/names.h"

struct guid_slot {
	uint64_t key;
	int id;
	bool used;
};

static struct guid_slot *find_slot(const struct guid_map *map, uint64_t key)
{
	for (uint64_t i = hash_number(key);; i++) {
		struct guid_slot *slot = &map->slots[i & (map->slot_count - 1)];

		if (!slot->used || slot->key == key)
			return slot;
	}
}

int guid_map_find(const struct guid_map *map, uint64_t key)
{
	const struct guid_slot *slot = map->count > 0 ? find_slot(map, key) : NULL;

	return slot && slot->used ? slot->id : NONE;
}

static void enlarge(struct guid_map *map)
{
	enum { LARGE_TABLE = 1 << 16 }; /* below it, moving keys costs more than spare slots do */
	struct guid_map old = *map;
	uint32_t growth = old.slot_count < LARGE_TABLE ? 8 : 2;

	map->slot_count = old.slot_count ? old.slot_count * growth : 16;
	map->slots = arena_alloc(map->arena, map->slot_count, sizeof *map->slots);
	for (uint32_t i = 0; i < old.slot_count; i++)
		if (old.slots[i].used)
			*find_slot(map, old.slots[i].key) = old.slots[i];
}

int guid_map_add(struct guid_map *map, uint64_t key, int id)
{
	if (map->count >= map->slot_count - map->slot_count / 4)
		enlarge(map);

	struct guid_slot *slot = find_slot(map, key);

	if (!slot->used) {
		*slot = (struct guid_slot){key, id, true};
		map->count++;
	}
	return slot->id;
}
