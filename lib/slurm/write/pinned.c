/*
 * The switches and blocks that nodes name in a Topology= of their own. slurmctld does not start on
 * a file that lacks the first name of such a path.
 */
#include "slurm/write/writer.h"

struct pinning {
	struct topology *topology;
	struct names names;  /* of its groups, by index */
	struct names former; /* of the groups of the file in use */
	struct names extra;  /* of the hand-written ones */
};

/* The names after the topology's own, or none where the path is for another topology. */
static struct strings split_path(struct arena *arena, const char *path, const char *topology)
{
	struct strings names = {0};
	size_t length = strlen(topology);

	if (strncmp(path, topology, length) != 0)
		return names;
	for (path += length; *path == ':'; path += length) {
		length = strcspn(++path, ":");
		strings_add(arena, &names, arena_copy(arena, path, length));
	}
	return names;
}

/* Slurm makes the later switches of a path itself, so those matter only where the file had them. */
static bool needs_mending(const struct pinning *pinning, struct strings path)
{
	bool lacks = false;

	for (int i = 0; i < path.count; i++) {
		if (!slurm_name_rules.is_valid(path.at[i]) ||
		    names_find(&pinning->extra, path.at[i]) != NONE)
			return false;
		lacks |= names_find(&pinning->names, path.at[i]) == NONE &&
			 (i == 0 || names_find(&pinning->former, path.at[i]) != NONE);
	}
	return lacks;
}

static bool is_below(const struct topology *topology, int group, int above)
{
	while (group != NONE && group != above)
		group = topology->groups[group].parent;
	return group != NONE;
}

/* From the leaf up: each missing switch goes right above the one before. */
static void add_path(struct pinning *pinning, struct strings path)
{
	struct topology *topology = pinning->topology;
	bool child_is_new = false;

	for (int i = path.count - 1, child = NONE; i >= 0; i--) {
		int group = names_add(&pinning->names, path.at[i]);
		bool is_new = group == topology->group_count;

		if (is_new) {
			topology_add_group(topology, pinning->names.at[group],
					   child == NONE ? NONE : topology->groups[child].parent);
			topology->groups[group].about = "named by a node's own Topology=";
			topology->groups[group].level = child != NONE;
			if (child != NONE)
				topology->groups[child].parent = group;
		} else if (child_is_new && topology->groups[child].parent == NONE &&
			   topology->groups[group].level > 0 && !is_below(topology, group, child)) {
			topology->groups[child].parent = group;
		}
		child = group;
		child_is_new = is_new;
	}
}

/* topology_normalize() would drop a switch that has only one child. */
static void sort_by_level(struct arena *arena, struct topology *topology)
{
	struct group *groups = topology->groups;
	int count = topology->group_count, *order = ints_sequence(arena, count);
	uint64_t *levels = arena_alloc(arena, count, sizeof *levels);

	for (int g = 0; g < count; g++)
		for (int at = g; groups[at].parent != NONE; at = groups[at].parent) {
			struct group *parent = &groups[groups[at].parent];

			parent->level = max_int(parent->level, groups[at].level + 1);
		}
	for (int g = 0; g < count; g++)
		levels[g] = (uint64_t)groups[g].level;
	ints_sort_by_keys(order, count, levels);
	topology_arrange(topology, (struct ints){order, count});
}

void keep_pinned(struct topology *topology, const struct plan *plan)
{
	struct arena *arena = topology->arena;
	struct pinning pinning = {topology,
				  {.arena = arena},
				  {.arena = arena},
				  names_of(arena, plan->options->extra.names)};
	struct strings paths = plan->options->pinned;
	int count = topology->group_count;

	for (int g = 0; g < count && paths.count > 0; g++)
		names_add(&pinning.names, topology->groups[g].name);
	for (int g = 0; plan->listed && g < plan->listed->group_count && paths.count > 0; g++)
		names_add(&pinning.former, plan->listed->groups[g].name);
	for (int i = 0; i < paths.count; i++) {
		struct strings path = split_path(arena, paths.at[i], topology->name);

		if (topology->kind == TOPOLOGY_BLOCK)
			path.count = min_int(path.count, 1);
		if (needs_mending(&pinning, path))
			add_path(&pinning, path);
	}
	if (topology->group_count > count)
		sort_by_level(arena, topology);
}
