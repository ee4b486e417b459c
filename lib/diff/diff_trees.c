/* diff_trees(): a fabric against a tree that has no cables, such as a scheduler's. */
#include "base/guid_map.h"
#include "base/hostlist.h"
#include "diff/diff.h"
#include "groups/match.h"

/* A copy of the tree, for reading only, whose hosts are spelled as in `other`. */
static const struct tree *respelled(struct arena *arena, const struct tree *tree,
				    const struct graph *other)
{
	struct tree *copy = arena_alloc(arena, 1, sizeof *copy);
	struct strings names =
		respell_hosts(arena, renamed_hosts(arena, tree->graph, NULL), &other->hosts.index);
	struct graph *graph = graph_with_host_names(arena, tree->graph, names);

	graph->hosts.index = names_of(arena, names);
	*copy = *tree;
	copy->graph = graph;
	return copy;
}

static const struct topology *topology_of(struct arena *arena, const struct tree *tree)
{
	struct report ignored = {.arena = arena}; /* topoconf-emit has the same to say */
	struct topology *topology = topology_link_tree(arena, tree, &ignored);

	topology_resolve(topology, &ignored);
	return topology;
}

/* One change for the hosts that went from one leaf to another. */
static void add_moves(struct arena *arena, struct diff *diff, const struct match *match)
{
	const struct topology *old = match->old.topology, *new = match->new.topology;
	struct guid_map moves = {.arena = arena};
	struct entries nodes = {0};

	for (int n = 0; n < new->node_count; n++) {
		int was = match->was[n], is = new->nodes[n].leaf;

		if (was != NONE && is != NONE && !match_became(match, was, is))
			entries_add(
				arena, &nodes,
				guid_map_add(&moves, (uint64_t)was << 32 | is, (int)moves.count),
				n);
	}

	struct lists moved = entries_group(arena, (int)moves.count, &nodes);

	diff->changes = arena_alloc(arena, moved.count, sizeof(struct change *));
	for (; diff->count < moved.count; diff->count++) {
		struct ints own = lists_get(&moved, diff->count);
		struct change *change = diff->changes[diff->count] =
			arena_alloc(arena, 1, sizeof *change);
		struct strings names = {0};

		for (int i = 0; i < own.count; i++) {
			strings_add(arena, &names, new->nodes[own.at[i]].name);
			for (enum age age = OLD; age <= NEW; age++)
				ints_add(
					arena, &change->of[age].hosts,
					entities_find(&diff->sides[age].graph->hosts, names.at[i]));
		}
		change->type = HOST_MOVED;
		change->message = arena_printf(arena, "host moved: %s from leaf %s to leaf %s",
					       hostlist_string(arena, names),
					       old->groups[match->was[own.at[0]]].name,
					       new->groups[new->nodes[own.at[0]].leaf].name);
	}
}

struct diff *diff_trees(struct arena *arena, const struct tree *trees[2])
{
	struct diff *diff = arena_alloc(arena, 1, sizeof *diff);
	enum age bare = trees[OLD]->graph->links.count == 0 ? OLD : NEW;

	trees[bare] = respelled(arena, trees[bare], trees[!bare]->graph);
	diff->sides = match_graphs(arena, trees[OLD]->graph, trees[NEW]->graph, MATCH_IDS);
	add_moves(arena, diff,
		  match_topologies(arena, topology_of(arena, trees[OLD]),
				   topology_of(arena, trees[NEW])));
	return diff;
}
