#include "groups/match.h"

#include "base/guid_map.h"

/* What matching knows of one side. */
struct sets {
	uint64_t *key;		/* by group: the sum of its shared nodes' hashes */
	struct guid_map lowest; /* by key: the lowest group that has it */
	int *up; /* by group: the next above it that is within MATCH_LEVEL_LIMIT or a root; or NONE
		  */
};

static struct match_side start_side(struct arena *arena, const struct topology *topology)
{
	int count = topology->group_count;

	return (struct match_side){topology, ints_filled(arena, count, 0),
				   ints_filled(arena, count, NONE),
				   ints_filled(arena, count, NONE)};
}

static struct sets start_sets(struct arena *arena, const struct topology *topology)
{
	const struct group *groups = topology->groups;
	struct sets sets = {arena_alloc(arena, topology->group_count, sizeof *sets.key),
			    {.arena = arena},
			    ints_filled(arena, topology->group_count, NONE)};

	for (int g = topology->group_count - 1; g >= 0; g--) {
		int parent = groups[g].parent;
		bool is_deep = parent != NONE && groups[parent].level > MATCH_LEVEL_LIMIT &&
			       groups[parent].parent != NONE;

		sets.up[g] = is_deep ? sets.up[parent] : parent;
	}
	return sets;
}

/* Passes the counts and keys of the leaves up. */
static void sum_up(struct match_side *side, struct sets *sets)
{
	for (int g = 0; g < side->topology->group_count; g++) {
		int parent = side->topology->groups[g].parent;

		if (side->shared[g] > 0)
			guid_map_add(&sets->lowest, sets->key[g], g);
		if (parent != NONE) {
			side->shared[parent] += side->shared[g];
			sets->key[parent] += sets->key[g];
		}
	}
}

static void find_same(struct match_side *side, const struct sets *own, const struct sets *other)
{
	for (int g = 0; g < side->topology->group_count; g++)
		if (side->shared[g] > 0)
			side->same[g] = guid_map_find(&other->lowest, own->key[g]);
}

/* Finds the shared nodes, and lists for each old group the new leaf of each one below it. */
static struct lists trace_nodes(struct arena *arena, struct match *match, struct sets *old_sets,
				struct sets *new_sets)
{
	const struct topology *old = match->old.topology, *new = match->new.topology;
	struct entries leaves = {0};

	for (int n = 0; n < new->node_count; n++) {
		int known = topology_find_node(old, new->nodes[n].name), leaf = new->nodes[n].leaf;
		int was = match->was[n] = known == NONE ? NONE : old->nodes[known].leaf;

		if (!topology_is_place(old, was) || leaf == NONE)
			continue;
		match->old.shared[was]++;
		match->new.shared[leaf]++;
		old_sets->key[was] += hash_number((uint64_t)n + 1);
		new_sets->key[leaf] += hash_number((uint64_t)n + 1);
		for (int g = was; g != NONE; g = old_sets->up[g])
			entries_add(arena, &leaves, g, leaf);
	}
	return entries_group(arena, old->group_count, &leaves);
}

/* From 0 to 1: the nodes that two groups have in common, of those that either has. */
static double likeness(const struct match *match, int old_group, int new_group, int overlap)
{
	return (double)overlap /
	       (match->old.shared[old_group] + match->new.shared[new_group] - overlap);
}

/*
 * Prefers a group that has most of the nodes, then the most alike, then its namesake, then the
 * lowest. A leaf that was split goes on as its largest part, not as the switch above them all.
 */
static void find_closest(struct match *match, int group, struct ints leaves, const int *up,
			 int *tally)
{
	const struct group *groups = match->new.topology->groups;
	bool is_leaf = match->old.topology->groups[group].level == 0;
	const char *name = match->old.topology->groups[group].name;
	double best = 0;

	if (leaves.count == 0 && match->old.same[group] != NONE) {
		match->closest[group] = match->old.same[group];
		match->overlap[group] = match->old.shared[group];
	}
	for (int i = 0; i < leaves.count; i++)
		for (int g = leaves.at[i]; g != NONE; g = up[g])
			tally[g]++;
	for (int i = 0; i < leaves.count; i++)
		for (int g = leaves.at[i]; g != NONE && tally[g] > 0; g = up[g]) {
			double score = likeness(match, group, g, tally[g]) +
				       (2 * tally[g] >= leaves.count);

			match->joined[group] |= tally[g] == leaves.count;
			if ((score > best ||
			     (score == best && strcmp(groups[g].name, name) == 0)) &&
			    (groups[g].level == 0 || !is_leaf)) {
				best = score;
				match->closest[group] = g;
				match->overlap[group] = tally[g];
			}
			tally[g] = 0;
		}
}

static void pair(struct match *match, int old_group, int new_group)
{
	int rival = match->new.partner[new_group];

	if ((match->old.topology->groups[old_group].level == 0) !=
	    (match->new.topology->groups[new_group].level == 0))
		return;
	if (rival != NONE)
		match->old.partner[rival] = NONE;
	match->old.partner[old_group] = new_group;
	match->new.partner[new_group] = old_group;
}

static void pair_by_nodes(struct match *match, int group)
{
	int closest = match->closest[group], overlap = match->overlap[group];

	if (closest == NONE || 2 * overlap < match->old.shared[group] ||
	    2 * overlap < match->new.shared[closest])
		return;

	int rival = match->new.partner[closest];
	double own = likeness(match, group, closest, overlap);
	double other = rival == NONE ? 0 : likeness(match, rival, closest, match->overlap[rival]);

	if (own > other || (own == other && strcmp(match->old.topology->groups[group].name,
						   match->new.topology->groups[closest].name) == 0))
		pair(match, group, closest);
}

static void pair_by_names(struct arena *arena, struct match *match)
{
	const struct topology *old = match->old.topology, *new = match->new.topology;
	struct names names = {.arena = arena};
	struct ints unpaired = {0};

	for (int g = 0; g < new->group_count; g++)
		if (match->new.partner[g] == NONE &&
		    names_add(&names, new->groups[g].name) == unpaired.count)
			ints_add(arena, &unpaired, g);
	for (int g = 0; g < old->group_count && unpaired.count > 0; g++) {
		int id = names_find(&names, old->groups[g].name);

		if (match->old.partner[g] == NONE && id != NONE)
			pair(match, g, unpaired.at[id]);
	}
}

struct match *match_topologies(struct arena *arena, const struct topology *old,
			       const struct topology *new)
{
	struct arena scratch = {0};
	struct match *match = arena_alloc(arena, 1, sizeof *match);
	struct sets old_sets = start_sets(&scratch, old), new_sets = start_sets(&scratch, new);
	int *tally = ints_filled(&scratch, new->group_count, 0);

	*match = (struct match){
		.old = start_side(arena, old),
		.new = start_side(arena, new),
		.was = ints_filled(arena, new->node_count, NONE),
		.closest = ints_filled(arena, old->group_count, NONE),
		.overlap = ints_filled(arena, old->group_count, 0),
		.joined = arena_alloc(arena, old->group_count, sizeof(bool)),
	};

	struct lists leaves = trace_nodes(&scratch, match, &old_sets, &new_sets);

	sum_up(&match->old, &old_sets);
	sum_up(&match->new, &new_sets);
	find_same(&match->old, &old_sets, &new_sets);
	find_same(&match->new, &new_sets, &old_sets);
	for (int g = 0; g < old->group_count; g++) {
		find_closest(match, g, lists_get(&leaves, g), new_sets.up, tally);
		pair_by_nodes(match, g);
	}
	pair_by_names(&scratch, match);
	arena_free(&scratch);
	return match;
}

bool match_is_close(const struct match *match, int old_group)
{
	int partner = match->old.partner[old_group];

	return partner != NONE && partner == match->closest[old_group] &&
	       2 * match->overlap[old_group] >
		       max_int(match->old.shared[old_group], match->new.shared[partner]);
}

bool match_adds_level(const struct match_side *side, int group)
{
	struct ints children = lists_get(&side->topology->children, group);
	int largest = 0;

	for (int i = 0; i < children.count; i++)
		largest = max_int(largest, side->shared[children.at[i]]);
	return side->shared[group] > largest;
}
