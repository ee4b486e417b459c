#include "lint/chassis.h"

/* A system GUID on more chips than the largest directors have is a placeholder. */
enum { MOST_CHIPS = 128 };

const int *find_chassis(struct arena *arena, const struct cabling *cabling)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	int count = cabling->switch_count, *chassis = ints_filled(arena, count, NONE);
	int *chips = ints_filled(&scratch, count, 0);

	for (int s = 0; s < count; s++) {
		const struct entity *node = &cabling->graph->nodes.at[cabling->node_of[s]];
		struct chip chip;
		const char *key = read_chip(&scratch, node, &chip)
					  ? chip.chassis
					  : tags_get(node->tags, "sysimgguid");

		if (!key)
			continue;
		chassis[s] = names_add(&keys, key);
		chips[chassis[s]]++;
	}
	for (int s = 0; s < count; s++)
		if (chassis[s] != NONE && (chips[chassis[s]] < 2 || chips[chassis[s]] > MOST_CHIPS))
			chassis[s] = NONE;
	arena_free(&scratch);
	return chassis;
}

bool is_inner_chip(const struct cabling *cabling, const int *chassis, int s)
{
	struct ints neighbours = lists_get(&cabling->neighbours, s);

	for (int i = 0; i < neighbours.count; i++)
		if (chassis[neighbours.at[i]] != chassis[s])
			return false;
	return chassis[s] != NONE;
}
