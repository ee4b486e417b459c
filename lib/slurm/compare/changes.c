#include "slurm/compare/changes.h"

#include "base/hostlist.h"
#include "groups/guards.h"
#include "groups/match.h"
#include "slurm/block_sizes.h"

void changes_add(struct changes *changes, struct topology_change change)
{
	changes->at = arena_grow(changes->arena, changes->at, changes->count + 1, sizeof change);
	changes->at[changes->count++] = change;
}

static void add(struct changes *changes, const struct topology *topology,
		enum topology_change_kind kind, const char *name, const char *from, const char *to)
{
	changes_add(changes, (struct topology_change){kind, name, from, to, topology});
}

static const char *name_of(const struct topology *topology, int group, const char *otherwise)
{
	return group == NONE ? otherwise : topology->groups[group].name;
}

static void diff_nodes(struct changes *changes, const struct match *match)
{
	const struct topology *old = match->old.topology, *new = match->new.topology;

	for (int n = 0; n < new->node_count; n++) {
		const struct node *node = &new->nodes[n];
		const char *to = name_of(new, node->leaf, UNPLACED);

		if (topology_find_node(old, node->name) == NONE)
			add(changes, new, CHANGE_ADDED_NODE, node->name, NULL, to);
		else if (!match_became(match, match->was[n], node->leaf))
			add(changes, new, CHANGE_MOVED_NODE, node->name,
			    name_of(old, match->was[n], UNPLACED), to);
	}
	for (int n = 0; n < old->node_count; n++)
		if (topology_find_node(new, old->nodes[n].name) == NONE)
			add(changes, new, CHANGE_REMOVED_NODE, old->nodes[n].name,
			    name_of(old, old->nodes[n].leaf, UNPLACED), NULL);
}

/* scontrol sorts the nodes of a torus. */
static bool node_order_counts(const struct topology *topology)
{
	return topology->kind == TOPOLOGY_RING ||
	       (topology->kind == TOPOLOGY_TORUS && !topology->shown);
}

/* Whether the nodes that two groups both have are listed in another order. */
static bool is_reordered(struct arena *arena, const struct match *match, int old_group,
			 int new_group)
{
	const struct topology *new = match->new.topology;
	struct names before = names_of(arena, match->old.topology->groups[old_group].nodes);
	struct names now = names_of(arena, new->groups[new_group].nodes);
	int latest = NONE;

	for (int i = 0; i < now.count; i++) {
		int position = names_find(&before, now.at[i]);

		if (position == NONE || topology_find_node(new, now.at[i]) == NONE)
			continue;
		if (position < latest)
			return true;
		latest = position;
	}
	return false;
}

static void diff_groups(struct arena *scratch, struct changes *changes, const struct match *match)
{
	const struct topology *old = match->old.topology, *new = match->new.topology;
	int latest = NONE;

	for (int g = 0; g < new->group_count; g++) {
		const struct group *now = &new->groups[g];
		int partner = match->new.partner[g];

		if (partner == NONE) {
			add(changes, new, now->parent == NONE ? CHANGE_NEW_ROOT : CHANGE_NEW_CHILD,
			    now->name, NULL, name_of(new, now->parent, NULL));
			continue;
		}
		const struct group *was = &old->groups[partner];

		if (strcmp(was->name, now->name) != 0)
			add(changes, new, CHANGE_RENAMED_GROUP, NULL, was->name, now->name);
		if (!match_became(match, was->parent, now->parent))
			add(changes, new, CHANGE_MOVED_GROUP, now->name,
			    name_of(old, was->parent, "the top"),
			    name_of(new, now->parent, "the top"));
		if (new->kind == TOPOLOGY_BLOCK
			    ? partner < latest
			    : node_order_counts(old) && node_order_counts(new) &&
				      is_reordered(scratch, match, partner, g))
			add(changes, new, CHANGE_REORDERED_GROUP, now->name, NULL, NULL);
		latest = partner;
	}
	for (int g = 0; g < old->group_count; g++)
		if (match->old.partner[g] == NONE)
			add(changes, new, CHANGE_REMOVED_GROUP, old->groups[g].name, NULL, NULL);
}

void topology_diff(struct changes *changes, const struct topology *old, const struct topology *new)
{
	struct arena scratch = {0};
	const struct match *match = match_topologies(&scratch, old, new);

	diff_nodes(changes, match);
	diff_groups(&scratch, changes, match);
	arena_free(&scratch);
}

/* Slurm shows no size past the first that covers all blocks. */
static const char *sizes_string(struct arena *arena, const struct topology *listed, bool as_shown)
{
	struct ints sizes = listed->block_sizes;

	while (as_shown && sizes.count > 1 &&
	       sizes.at[sizes.count - 2] >= (long)sizes.at[0] * listed->group_count)
		sizes.count--;
	return sizes.count > 0 ? block_sizes_string(arena, sizes) : "the default";
}

/* Whether the leaves that both have come in another order. */
static bool has_reordered_leaves(struct arena *arena, const struct topology *old,
				 const struct topology *new)
{
	const struct match *match = match_topologies(arena, old, new);

	for (int g = 0, latest = NONE; g < new->group_count &&new->groups[g].level == 0; g++) {
		if (match->new.partner[g] != NONE && match->new.partner[g] < latest)
			return true;
		latest = max_int(latest, match->new.partner[g]);
	}
	return false;
}

/* The nodes and switches that are listed more than once, of which normalizing keeps one place. */
static const char *repeats_string(struct arena *arena, const struct topology *conf)
{
	struct names seen[] = {{.arena = arena}, {.arena = arena}};
	struct strings repeats = {0};

	for (int i = 0; i < conf->group_count; i++) {
		const struct strings lists[] = {conf->groups[i].nodes, conf->groups[i].children};

		for (int kind = 0; kind < COUNT_OF(lists); kind++)
			for (int k = 0; k < lists[kind].count; k++) {
				int count = seen[kind].count;

				if (names_add(&seen[kind], lists[kind].at[k]) != count)
					strings_add(arena, &repeats, lists[kind].at[k]);
			}
	}
	strings_sort_unique(&repeats);
	return repeats.count > 0 ? hostlist_string(arena, repeats) : "nothing";
}

static void diff_field(struct changes *changes, const struct topology *topology,
		       enum topology_change_kind kind, const char *old, const char *new)
{
	if (strcmp(old, new) != 0)
		add(changes, topology, kind, NULL, old, new);
}

/* Compares what normalizing loses or leaves alone. The changes are in `in`. */
static void diff_form(struct changes *changes, const struct topology *in,
		      const struct topology *old, const struct topology *new)
{
	struct arena *arena = changes->arena;
	bool shown = old->shown || new->shown;

	if (!shown)
		diff_field(changes, in, CHANGE_TOPOLOGY_NAME, old->name, new->name);
	diff_field(changes, in, CHANGE_TOPOLOGY_KIND, topology_noun(old->kind),
		   topology_noun(new->kind));
	/* Slurm shows sizes since 24.11, and then also those that it chose itself. */
	if (!shown || (old->block_sizes.count > 0 && new->block_sizes.count > 0))
		diff_field(changes, in, CHANGE_BLOCK_SIZES, sizes_string(arena, old, shown),
			   sizes_string(arena, new, shown));
	diff_field(changes, in, CHANGE_REPEATS, repeats_string(arena, old),
		   repeats_string(arena, new));
}

static bool is_yaml(struct topologies file)
{
	return file.count > 0 && file.at[0].from_yaml;
}

/* The topology of `other` that has the same use as `topology` has in `own`, or NULL. */
static const struct topology *counterpart(struct topologies own, const struct topology *topology,
					  struct topologies other, struct change_scope scope)
{
	const struct topology *usual = topologies_get(other, NULL);

	/* topology.conf and what scontrol shows have no names. */
	if (scope.only)
		return is_yaml(other) ? topologies_get(other, scope.only) : usual;
	if (!is_yaml(own) || !is_yaml(other))
		return topology->secondary ? NULL : usual;
	if (topologies_get(other, topology->name))
		return topologies_get(other, topology->name);
	return !topology->secondary && usual && !topologies_get(own, usual->name) ? usual : NULL;
}

static bool is_in_scope(const struct topology *listed, struct change_scope scope)
{
	return !scope.only || !listed->from_yaml || strcmp(listed->name, scope.only) == 0;
}

static struct topology *normalized(const struct topology *listed, struct change_scope scope,
				   struct report *report)
{
	struct topology *topology = topology_from_file(report->arena, listed, report);

	if (topology && scope.nodes)
		topology_keep_nodes(topology, *scope.nodes);
	return topology;
}

/* An empty block does count where it fills a place in a larger one. */
static bool empty_leaves_count(const struct topology *listed)
{
	return listed->kind != TOPOLOGY_TREE &&
	       !(listed->kind == TOPOLOGY_BLOCK && listed->block_sizes.count == 1);
}

/* No command takes a switch or block out of a running Slurm, and an empty one does no harm. */
static void drop_empty_leaves(struct topology *topology)
{
	for (int g = 0; g < topology->group_count; g++)
		topology->groups[g].spare = false;
	topology_normalize(topology);
}

static bool compare(struct changes *changes, const struct topology *old_listed,
		    const struct topology *new_listed, struct change_scope scope,
		    struct report *report)
{
	struct topology *old = normalized(old_listed, scope, report);
	struct topology *new = normalized(new_listed, scope, report);

	if (!old || !new)
		return false;
	if ((old->shown || new->shown) && !empty_leaves_count(old_listed) &&
	    !empty_leaves_count(new_listed)) {
		drop_empty_leaves(old);
		drop_empty_leaves(new);
	}
	if (!scope.nodes)
		diff_form(changes, new, old_listed, new_listed);
	if (scope.leaf_order && new->kind == TOPOLOGY_TREE &&
	    has_reordered_leaves(changes->arena, old, new))
		add(changes, new, CHANGE_LEAF_ORDER, NULL, NULL, NULL);
	topology_diff(changes, old, new);
	return true;
}

static void diff_default(struct changes *changes, struct topologies old, struct topologies new,
			 struct change_scope scope)
{
	const struct topology *was = topologies_get(old, NULL), *now = topologies_get(new, NULL);

	if (is_yaml(old) && is_yaml(new) && now && is_in_scope(now, scope) && !scope.nodes &&
	    counterpart(new, now, old, (struct change_scope){0}) != was)
		add(changes, NULL, CHANGE_DEFAULT_TOPOLOGY, NULL, was ? was->name : "none",
		    now->name);
}

bool topologies_diff(struct changes *changes, struct topologies old, struct topologies new,
		     struct change_scope scope, struct report *report)
{
	diff_default(changes, old, new, scope);
	for (int i = 0; i < new.count; i++) {
		const struct topology *before = counterpart(new, &new.at[i], old, scope);

		if (!is_in_scope(&new.at[i], scope))
			continue;
		if (before && !compare(changes, before, &new.at[i], scope, report))
			return false;
		if (!before && !scope.nodes)
			add(changes, NULL, CHANGE_NEW_TOPOLOGY, NULL, NULL, new.at[i].name);
	}
	for (int i = 0; i < old.count && !scope.nodes; i++)
		if (is_in_scope(&old.at[i], scope) && !counterpart(old, &old.at[i], new, scope))
			add(changes, NULL, CHANGE_REMOVED_TOPOLOGY, NULL, old.at[i].name, NULL);
	return true;
}

bool topologies_guard(struct topologies old, struct topologies new, struct change_scope scope,
		      int max_change, bool keep_shape, struct report *report)
{
	struct report own = {.arena = report->arena}; /* topologies_diff() tells of faults */

	for (int i = 0; i < old.count && !own.error; i++) {
		const struct topology *now = counterpart(old, &old.at[i], new, scope);

		if (!is_in_scope(&old.at[i], scope))
			continue;
		/* slurmctld does not start where a partition asks for a topology that is gone. */
		if (keep_shape && (!now || strcmp(now->name, old.at[i].name) != 0))
			return report_error(
				report,
				"the topology '%.80s' would be lost, and partitions may name it; "
				"keep it with --topology, --with-block or --with-flat",
				old.at[i].name);

		struct topology *before = now ? normalized(&old.at[i], scope, &own) : NULL;
		struct topology *after = now ? normalized(now, scope, &own) : NULL;

		if (before && after && guard_leaves(before, after, max_change, &own) && keep_shape)
			guard_shape(before, after, &own);
	}
	return !own.error || report_error(report, "%s", own.error);
}
