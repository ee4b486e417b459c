#include "graph/tree.h"

static struct lists list_members(struct arena *arena, const struct graph *graph, enum kind kind)
{
	struct arena scratch = {0};
	int count = graph->members.count;
	int *parents = ints_filled(&scratch, count, 0), *children = ints_filled(&scratch, count, 0);

	for (int i = 0; i < count; i++) {
		parents[i] = graph->members.at[i].kind == kind ? graph->members.at[i].parent : NONE;
		children[i] = graph->members.at[i].child;
	}

	struct lists lists = lists_group(arena, graph->virtuals.count, parents, children, count);

	arena_free(&scratch);
	return lists;
}

static int *first_holders(struct arena *arena, const struct lists *lists, int count)
{
	int *holder = ints_filled(arena, count, NONE);

	for (int key = lists->count - 1; key >= 0; key--)
		for (int i = lists->start[key]; i < lists->start[key + 1]; i++)
			holder[lists->values[i]] = key;
	return holder;
}

/* A search with a stack of its own, since the input decides how deep the tree is. */
struct search {
	int *stack;
	int *visited; /* by switch: how many of its children are done; NONE before it is reached */
};

/* Gives levels to all below `top`. Returns NONE, or a switch that is below itself. */
static int descend(struct tree *tree, const struct search *search, int top)
{
	int depth = 0;

	search->stack[0] = top;
	search->visited[top] = 0;
	while (depth >= 0) {
		int at = search->stack[depth];
		struct ints children = lists_get(&tree->children, at);

		if (search->visited[at] == children.count) {
			tree->level[at] = 0;
			for (int i = 0; i < children.count; i++)
				tree->level[at] =
					max_int(tree->level[at], tree->level[children.at[i]] + 1);
			tree->order.at[tree->order.count++] = at;
			depth--;
			continue;
		}
		int child = children.at[search->visited[at]++];

		if (search->visited[child] == NONE) {
			search->visited[child] = 0;
			search->stack[++depth] = child;
		} else if (tree->level[child] == NONE) {
			return child;
		}
	}
	return NONE;
}

struct tree *tree_create(struct arena *arena, const struct graph *graph, struct report *report)
{
	struct tree *tree = arena_alloc(arena, 1, sizeof *tree);
	int count = graph->virtuals.count, looped = NONE;
	struct search search = {ints_filled(arena, count, 0), ints_filled(arena, count, NONE)};

	tree->graph = graph;
	tree->children = list_members(arena, graph, KIND_VIRTUAL);
	tree->hosts = list_members(arena, graph, KIND_HOST);
	tree->switches = list_members(arena, graph, KIND_SWITCH);
	tree->parent = first_holders(arena, &tree->children, count);
	tree->leaf_of = first_holders(arena, &tree->hosts, graph->hosts.count);
	tree->owner_of = first_holders(arena, &tree->switches, graph->nodes.count);
	tree->level = ints_filled(arena, count, NONE);
	tree->order.at = ints_filled(arena, count, 0);
	for (int v = 0; v < count; v++)
		if (tree->parent[v] == NONE)
			ints_add(arena, &tree->roots, v);
	for (int i = 0; i < tree->roots.count && looped == NONE; i++)
		looped = descend(tree, &search, tree->roots.at[i]);
	for (int v = 0; v < count && looped == NONE; v++)
		if (search.visited[v] == NONE)
			looped = descend(tree, &search, v);
	if (looped == NONE)
		return tree;
	report_error(report,
		     "virtual switch %.80s is below itself; mend its member records, or fold the "
		     "graph again with graph-virtualize",
		     graph->virtuals.at[looped].name);
	return NULL;
}

bool graph_has_tree(const struct graph *graph)
{
	for (int v = 0; v < graph->virtuals.count; v++)
		if (tags_get(graph->virtuals.at[v].tags, "level"))
			return true;
	return false;
}
