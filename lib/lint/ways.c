/* lint_keep_hosts() */
#include "distance/distance.h"
#include "graph/cabling.h"
#include "lint/lint.h"

/* What the traffic between some hosts may use. */
struct ways {
	const struct cabling *cabling;
	struct names names;
	bool *chosen; /* by host */
	struct ints hosts;
	bool *has_host, *used; /* by switch: a chosen host is on it; a way passes it */
	bool *stepped;	       /* by position in the lists of neighbours: a way takes this step */
};

/* Marks the switches of each host that are nearest to the source. */
static void mark_goals(const struct ways *ways, const int *hops, bool *leads)
{
	for (int i = 0; i < ways->hosts.count; i++) {
		struct ints plugs = lists_get(&ways->cabling->plugs, ways->hosts.at[i]);
		int least = UNREACHABLE;

		for (int k = 0; k < plugs.count; k++)
			least = min_int(least, hops[plugs.at[k]]);
		for (int k = 0; least != UNREACHABLE && k < plugs.count; k++)
			leads[plugs.at[k]] |= hops[plugs.at[k]] == least;
	}
}

/* Goes back from the goals towards the source, by every step that comes nearer. */
static void mark_ways_from(struct ways *ways, int source)
{
	struct arena scratch = {0};
	const struct lists *neighbours = &ways->cabling->neighbours;
	const int *hops = distances_from(&scratch, neighbours, (struct ints){&source, 1});
	bool *leads = arena_alloc(&scratch, neighbours->count, sizeof *leads);
	struct ints queue = {0};

	mark_goals(ways, hops, leads);
	for (int s = 0; s < neighbours->count; s++)
		if (leads[s])
			ints_add(&scratch, &queue, s);
	for (int next = 0; next < queue.count; next++) {
		int s = queue.at[next];

		ways->used[s] = true;
		for (int i = neighbours->start[s]; i < neighbours->start[s + 1]; i++) {
			int nearer = neighbours->values[i];

			if (hops[nearer] != hops[s] - 1)
				continue;
			ways->stepped[i] = true;
			if (!leads[nearer])
				ints_add(&scratch, &queue, nearer);
			leads[nearer] = true;
		}
	}
	arena_free(&scratch);
}

static struct ways find_ways(struct arena *arena, const struct graph *graph, struct strings names)
{
	const struct cabling *cabling = cabling_create(arena, graph);
	int count = cabling->switch_count;
	struct ways ways = {
		cabling,
		names_of(arena, names),
		arena_alloc(arena, graph->hosts.count, sizeof(bool)),
		.has_host = arena_alloc(arena, count, sizeof(bool)),
		.used = arena_alloc(arena, count, sizeof(bool)),
		.stepped = arena_alloc(arena, cabling->neighbours.start[count], sizeof(bool))};

	for (int host = 0; host < graph->hosts.count; host++) {
		struct ints plugs = lists_get(&cabling->plugs, host);

		if (names_find(&ways.names, graph->hosts.at[host].name) == NONE)
			continue;
		ways.chosen[host] = true;
		ints_add(arena, &ways.hosts, host);
		for (int k = 0; k < plugs.count; k++)
			ways.has_host[plugs.at[k]] = true;
	}
	for (int s = 0; s < count; s++)
		if (ways.has_host[s])
			mark_ways_from(&ways, s);
	return ways;
}

static bool is_stepped(const struct ways *ways, int from, int to)
{
	const struct lists *neighbours = &ways->cabling->neighbours;
	int i = ints_find(lists_get(neighbours, from), to);

	return i != NONE && ways->stepped[neighbours->start[from] + i];
}

static bool uses_any(const struct ways *ways, struct ints links)
{
	for (int i = 0; i < links.count; i++) {
		const struct link *link = &ways->cabling->graph->links.at[links.at[i]];
		int a = ways->cabling->switch_of[link->a.node],
		    b = ways->cabling->switch_of[link->b.node];

		if (a != NONE && b != NONE && (is_stepped(ways, a, b) || is_stepped(ways, b, a)))
			return true;
	}
	return false;
}

static bool passes_all(const struct ways *ways, struct ints nodes)
{
	for (int i = 0; i < nodes.count; i++) {
		int s = ways->cabling->switch_of[nodes.at[i]];

		if (s == NONE || !ways->used[s])
			return false;
	}
	return nodes.count > 0;
}

static bool matters(const struct ways *ways, const struct lint_finding *finding)
{
	for (int i = 0; i < finding->hosts.count; i++)
		if (ways->chosen[finding->hosts.at[i]])
			return true;
	for (int i = 0; i < finding->absent.count; i++)
		if (names_find(&ways->names, finding->absent.at[i]) != NONE)
			return true;
	if (finding->links.count + finding->remaining.count > 0)
		return uses_any(ways, finding->links) || uses_any(ways, finding->remaining);
	return finding->hosts.count == 0 && passes_all(ways, finding->nodes);
}

/* One finding may have the bad cables of a whole subnet. */
static void drain_only_chosen(const struct ways *ways, struct lint_finding *finding)
{
	int kept = 0;

	for (int i = 0; i < finding->drain.count; i++)
		if (ways->chosen[finding->drain.at[i]])
			finding->drain.at[kept++] = finding->drain.at[i];
	finding->drain.count = kept;
	kept = 0;
	for (int i = 0; i < finding->absent.count; i++)
		if (names_find(&ways->names, finding->absent.at[i]) != NONE)
			finding->absent.at[kept++] = finding->absent.at[i];
	finding->absent.count = kept;
}

void lint_keep_hosts(struct lint_findings *findings, struct strings names)
{
	if (findings->count == 0)
		return;

	struct arena scratch = {0};
	struct ways ways = find_ways(&scratch, findings->graph, names);
	int kept = 0;

	for (int i = 0; i < findings->count; i++)
		if (matters(&ways, &findings->at[i]))
			findings->at[kept++] = findings->at[i];
	for (int i = 0; i < kept; i++)
		drain_only_chosen(&ways, &findings->at[i]);
	findings->count = kept;
	arena_free(&scratch);
}
