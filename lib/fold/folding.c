/* The steps of a fold, in their order. */
#include "fold/private.h"

static bool is_leaf(const struct folding *folding, int group)
{
	return group != NONE && group < folding->leaf_count;
}

/* The root with most hosts above any of the leaves. Only here does the least ID break a tie. */
static int largest_root(const struct folding *folding, struct ints leaves)
{
	int best = NONE;

	for (int i = 0; i < leaves.count; i++) {
		int root = folding_root(folding, leaves.at[i]);

		if (best == NONE || folding->groups[root].hosts > folding->groups[best].hosts)
			best = root;
	}
	return best;
}

/*
 * A leaf between others goes where those meet, and its hosts are counted there already. Between two
 * fabrics it would be a root of its own, useless to any job, so it goes into the larger.
 */
static void place_leaves_between(struct folding *folding)
{
	for (int leaf = 0; leaf < folding->between.count; leaf++) {
		struct ints sides = lists_get(&folding->between, leaf);
		int root = largest_root(folding, sides), *parent = &folding->groups[leaf].parent;

		for (int i = 0; i < sides.count; i++)
			if (folding_root(folding, sides.at[i]) == root)
				*parent = *parent == NONE
						  ? sides.at[i]
						  : folding_meet(folding, *parent, sides.at[i]);
	}
}

/* A leaf needs a host and no leaf above it, and any other group two children with hosts. */
static void drop_needless_groups(struct folding *folding)
{
	int *children = ints_filled(folding->arena, folding->count, 0);

	for (int host = 0; host < folding->cabling->graph->hosts.count; host++)
		for (int g = folding->leaf_of[host]; g != NONE && children[g]++ == 0;)
			g = folding->groups[g].parent;
	for (int g = 0; g < folding->count; g++)
		folding->groups[g].dropped = children[g] < (is_leaf(folding, g) ? 1 : 2) ||
					     is_leaf(folding, folding->groups[g].parent);
}

static void find_silent(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;

	folding->is_silent = arena_alloc(folding->arena, cabling->switch_count, sizeof(bool));
	for (int s = 0; s < cabling->switch_count; s++) {
		const char *tags = cabling->graph->nodes.at[cabling->node_of[s]].tags;

		folding->is_silent[s] =
			tags_have(tags, "fabric", "ethernet") && !tags_get(tags, "answered");
	}
}

static void list_peers(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	struct lists *peers = &folding->peers;
	struct ints values = {ints_filled(folding->arena, 2 * cabling->graph->links.count, 0), 0};

	peers->count = cabling->switch_count;
	peers->start = ints_filled(folding->arena, peers->count + 1, 0);
	peers->values = values.at;
	for (int s = 0; s < peers->count; s++) {
		int node = cabling->node_of[s];
		struct ints links = lists_get(&cabling->links, node);

		for (int i = 0; i < links.count; i++) {
			struct end far = link_far(&cabling->graph->links.at[links.at[i]], node);

			if (far.node != node && cabling->switch_of[far.node] != NONE)
				values.at[values.count++] = cabling->switch_of[far.node];
		}
		peers->start[s + 1] = values.count;
	}
}

/* A fabric is a mesh where most of its leaves' cables go to other leaves, and make a loop. */
static void mark_meshes(struct folding *folding)
{
	const struct cabling *cabling = folding->cabling;
	int *sideways = ints_filled(folding->arena, folding->count, 0); /* less those that go up */
	int *linked = ints_sequence(folding->arena, cabling->switch_count);

	for (int s = 0; s < cabling->switch_count; s++) {
		struct ints neighbours = lists_get(&cabling->neighbours, s);
		int leaf = folding_holder(folding, s), root = folding_root(folding, leaf);

		for (int i = 0; is_leaf(folding, leaf) && i < neighbours.count; i++) {
			int other = neighbours.at[i], holder = folding_holder(folding, other);

			if (holder == NONE || holder == leaf)
				continue;
			sideways[root] += is_leaf(folding, holder) ? 1 : -1;
			if (is_leaf(folding, holder) && s < other && !sets_join(linked, s, other))
				folding->groups[root].mesh = true;
		}
	}
	for (int g = 0; g < folding->count; g++)
		folding->groups[g].mesh &= sideways[g] > 0;
}

static struct folding *fold(struct arena *arena, const struct cabling *cabling, bool ties_by_device)
{
	struct folding *folding = arena_alloc(arena, 1, sizeof *folding);

	folding->arena = arena;
	folding->cabling = cabling;
	folding->ties_by_device = ties_by_device;
	folding->dead_end = arena_alloc(arena, cabling->switch_count, sizeof(bool));
	find_silent(folding);
	list_peers(folding);
	folding_find_leaves(folding);
	folding_add_levels(folding);
	place_leaves_between(folding);
	drop_needless_groups(folding);
	folding_find_tiers(folding);
	folding_close_gaps(folding);
	mark_meshes(folding);
	return folding;
}

struct folding *folding_for_tree(struct arena *arena, const struct cabling *cabling)
{
	return fold(arena, cabling, false);
}

struct folding *folding_create(struct arena *arena, const struct cabling *cabling)
{
	struct folding *folding = fold(arena, cabling, true);

	folding_drop_regions(folding);
	return folding;
}

const int *switch_tiers(struct arena *arena, const struct cabling *cabling)
{
	struct arena scratch = {0};
	int *tier = ints_filled(arena, cabling->switch_count, NONE);

	memcpy(tier, folding_for_tree(&scratch, cabling)->tier,
	       cabling->switch_count * sizeof *tier);
	arena_free(&scratch);
	return tier;
}
