/* Graphs with routes: the load on the links adds up to the hops of the paths that arrive. */
#include "fuzz.h"

#include "fold/fold.h"
#include "graph/format.h"
#include "routes/routing.h"
#include "stat/summary.h"

static int64_t sum_hops(struct arena *arena, const struct routing *routing, struct report *report)
{
	struct graph *paths = graph_create(arena);
	struct input input;
	char *bytes;
	size_t size;
	FILE *file = open_memstream(&bytes, &size);
	int64_t sum = 0;

	paths_write(routing, file);
	fclose(file);
	open_bytes(&input, bytes, size, report);
	require(graph_read(paths, &input));
	input_close(&input);
	free(bytes);
	for (int i = 0; i < paths->others.count; i++)
		if (tags_have(paths->others.at[i].tags, "status", "ok"))
			sum += tags_int(paths->others.at[i].tags, "hops", 0);
	return sum;
}

static void summarise(struct arena *arena, const struct graph *graph, struct report *report)
{
	const struct summary *summary = summary_create(arena, graph, NULL, report);
	FILE *file = fopen("/dev/null", "w");

	if (summary) {
		summary_write_text(summary, true, file);
		summary_write_json(summary, true, file);
	}
	fclose(file);
}

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct report *report = input->report;

	if (!graph_read(graph, input) || !graph_normalize(graph, report))
		return;

	bool *all = memset(arena_alloc(arena, graph->hosts.count, 1), true, graph->hosts.count);
	const struct routing *routing = routing_create(arena, graph, all, all, report);

	if (routing) {
		const int64_t *load = load_count(arena, routing, report);
		int64_t sum = 0;

		for (int i = 0; i < 2 * graph->links.count; i++)
			sum += load[i];
		require(sum == sum_hops(arena, routing, report));
	}
	if (graph_ensure_tree(graph, report))
		summarise(arena, graph, report);
}
