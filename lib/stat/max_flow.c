/* Dinic's algorithm. Arc 2i runs along edge i from a to b, and arc 2i + 1 back. */
#include "stat/private.h"

struct flow {
	int source, sink;
	struct lists arcs; /* by the vertex that they leave */
	int *tail;	   /* by arc */
	double *room;	   /* by arc */
	int *depth;	   /* by vertex: the fewest arcs with room from the source, or NONE */
	int *next; /* by vertex: the position in `arcs` of its first arc still worth trying */
	int *path; /* arcs from the source; also the queue of find_depths() */
};

/* Returns whether the sink can still be reached. */
static bool find_depths(struct flow *flow)
{
	int *queue = flow->path, count = 1;

	for (int vertex = 0; vertex < flow->arcs.count; vertex++) {
		flow->depth[vertex] = NONE;
		flow->next[vertex] = flow->arcs.start[vertex];
	}
	queue[0] = flow->source;
	flow->depth[flow->source] = 0;
	for (int done = 0; done < count; done++) {
		struct ints arcs = lists_get(&flow->arcs, queue[done]);

		for (int i = 0; i < arcs.count; i++) {
			int head = flow->tail[arcs.at[i] ^ 1];

			if (flow->room[arcs.at[i]] > 0 && flow->depth[head] == NONE) {
				flow->depth[head] = flow->depth[queue[done]] + 1;
				queue[count++] = head;
			}
		}
	}
	return flow->depth[flow->sink] != NONE;
}

/* An arc with room that leads one step deeper, or NONE. */
static int next_arc(struct flow *flow, int vertex)
{
	for (; flow->next[vertex] < flow->arcs.start[vertex + 1]; flow->next[vertex]++) {
		int arc = flow->arcs.values[flow->next[vertex]];

		if (flow->room[arc] > 0 && flow->depth[flow->tail[arc ^ 1]] > flow->depth[vertex])
			return arc;
	}
	return NONE;
}

/* Finds a shortest path with room, and returns its length, or 0 where there is none. */
static int find_path(struct flow *flow)
{
	int length = 0;

	for (int vertex = flow->source; vertex != flow->sink;) {
		int arc = next_arc(flow, vertex);

		if (arc != NONE) {
			flow->path[length++] = arc;
			vertex = flow->tail[arc ^ 1];
		} else if (length == 0) {
			break;
		} else {
			vertex = flow->tail[flow->path[--length]];
			flow->next[vertex]++;
		}
	}
	return length;
}

static double fill_path(struct flow *flow, int length)
{
	double amount = flow->room[flow->path[0]];

	for (int i = 1; i < length; i++)
		if (flow->room[flow->path[i]] < amount)
			amount = flow->room[flow->path[i]];
	for (int i = 0; i < length; i++) {
		flow->room[flow->path[i]] -= amount;
		flow->room[flow->path[i] ^ 1] += amount;
	}
	return amount;
}

double max_flow(const struct flow_edge *edges, int edge_count, int vertex_count, int source,
		int sink)
{
	struct arena scratch = {0};
	struct flow flow = {source,
			    sink,
			    .tail = ints_filled(&scratch, 2 * edge_count, 0),
			    .room = arena_alloc(&scratch, edge_count, 2 * sizeof(double)),
			    .depth = ints_filled(&scratch, vertex_count, 0),
			    .next = ints_filled(&scratch, vertex_count, 0),
			    .path = ints_filled(&scratch, vertex_count, 0)};
	double total = 0;

	for (int arc = 0; arc < 2 * edge_count; arc++) {
		flow.tail[arc] = arc % 2 ? edges[arc / 2].b : edges[arc / 2].a;
		flow.room[arc] = edges[arc / 2].capacity;
	}
	flow.arcs = lists_group(&scratch, vertex_count, flow.tail, NULL, 2 * edge_count);
	while (find_depths(&flow))
		for (int length; (length = find_path(&flow)) > 0;)
			total += fill_path(&flow, length);
	arena_free(&scratch);
	return total;
}
