#include "slurm/nodes/node_counts.h"

/* Whether `item` is in a list with commas, which may be NULL. */
static bool is_listed(const char *list, const char *item)
{
	size_t length = strlen(item);

	for (const char *at = list; at; at = strchr(at, ',')) {
		at += *at == ',';
		if (strncmp(at, item, length) == 0 && (!at[length] || at[length] == ','))
			return true;
	}
	return false;
}

/* By host: whether it counts. */
static bool *select_hosts(struct arena *arena, const struct entities *hosts,
			  struct strings partitions, struct report *report)
{
	bool *selected = arena_alloc(arena, hosts->count, sizeof *selected);

	for (int h = 0; h < hosts->count; h++)
		selected[h] = partitions.count == 0;
	for (int i = 0; i < partitions.count; i++) {
		bool found = false;

		for (int h = 0; h < hosts->count; h++)
			if (is_listed(tags_get(hosts->at[h].tags, "partitions"), partitions.at[i]))
				found = selected[h] = true;
		if (!found) {
			report_error(
				report,
				"no node is in partition '%.80s'; 'sinfo -as' lists the partitions",
				partitions.at[i]);
			return NULL;
		}
	}
	return selected;
}

/* An idle node that is powered down starts for a job; one that does not respond takes none. */
static bool is_idle(const char *state)
{
	return strcmp(state, "idle") == 0 || strcmp(state, "idle~") == 0;
}

/* Hosts with one key are identical. */
static const char *hardware_key(struct text *key, const char *tags)
{
	static const char *const compared[] = {"cpus", "memory_mib", "features", "gres"};

	key->length = 0;
	for (int i = 0; i < COUNT_OF(compared); i++) {
		text_add(key, tags_get_or(tags, compared[i], ""));
		text_add_char(key, '\n');
	}
	return text_string(key);
}

static void fill_rows(struct arena *arena, struct leaf_counts *leaf, const struct entities *hosts,
		      struct ints members)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	struct text key = {.arena = &scratch};

	ints_sort_unique(&members);
	for (int i = 0; i < members.count; i++) {
		const struct entity *host = &hosts->at[members.at[i]];
		const char *state = tags_get(host->tags, "state");
		int index = names_add(&keys, hardware_key(&key, host->tags));

		if (index == leaf->row_count) {
			leaf->rows = arena_grow(arena, leaf->rows, ++leaf->row_count,
						sizeof *leaf->rows);
			leaf->rows[index] = (struct node_row){.tags = host->tags};
		}

		struct node_row *row = &leaf->rows[index];

		strings_add(arena, &row->nodes, host->name);
		row->idle = state && row->idle != NONE ? row->idle + is_idle(state) : NONE;
		leaf->idle = state && leaf->idle != NONE ? leaf->idle + is_idle(state) : NONE;
	}
	leaf->nodes = members.count;
	arena_free(&scratch);
}

struct node_counts *count_nodes_by_leaf(struct arena *arena, const struct topology *conf,
					const struct graph *nodes, struct strings partitions,
					struct report *report)
{
	const struct entities *hosts = &nodes->hosts;
	struct node_counts *counts = arena_alloc(arena, 1, sizeof *counts);
	bool *selected = select_hosts(arena, hosts, partitions, report);
	bool *placed = arena_alloc(arena, hosts->count, sizeof *placed);
	struct ints unplaced = {0};

	if (!selected)
		return NULL;
	counts->kind = conf->kind;
	counts->leaves = arena_alloc(arena, conf->group_count, sizeof *counts->leaves);
	for (int i = 0; i < conf->group_count; i++) {
		const struct group *entry = &conf->groups[i];
		struct leaf_counts leaf = {.name = entry->name};
		struct ints members = {0};

		for (int k = 0; k < entry->nodes.count; k++) {
			int host = entities_find(hosts, entry->nodes.at[k]);

			if (host == NONE)
				strings_add(arena, &leaf.unknown, entry->nodes.at[k]);
			else
				placed[host] = true;
			if (host != NONE && selected[host])
				ints_add(arena, &members, host);
		}
		strings_sort_unique(&leaf.unknown);
		fill_rows(arena, &leaf, hosts, members);
		if (members.count > 0 || (partitions.count == 0 && !entry->child_list))
			counts->leaves[counts->count++] = leaf;
	}
	for (int h = 0; h < hosts->count; h++)
		if (selected[h] && !placed[h])
			ints_add(arena, &unplaced, h);
	fill_rows(arena, &counts->unplaced, hosts, unplaced);
	return counts;
}
