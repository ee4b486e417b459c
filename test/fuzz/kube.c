/*
 * A list of nodes gives a graph or a reason. Whatever labels the nodes have, kube-emit writes valid
 * JSON for a fixed fabric and for their own graph, and a second run changes nothing.
 */
#include "fuzz.h"

#include "graph/format.h"
#include "graph/tree.h"
#include "kube/labels.h"

static const char fabric[] = "host\tcn1\tnvlink=a\nhost\tcn2\tnvlink=a\nhost\tcn3\nhost\tcn5\n"
			     "virtual\ta\tlevel=0\nvirtual\tb\tlevel=0\nvirtual\ttop\tlevel=1\n"
			     "member\ta\thost\tcn1\nmember\ta\thost\tcn2\n"
			     "member\tb\thost\tcn3\nmember\tb\thost\tcn5\n"
			     "member\ttop\tvirtual\ta\nmember\ttop\tvirtual\tb\n";

static struct graph *read_fabric(struct report *report)
{
	struct graph *graph = graph_create(report->arena);
	struct input input;

	open_bytes(&input, fabric, strlen(fabric), report);
	require(graph_read(graph, &input) && graph_normalize(graph, report));
	input_close(&input);
	return graph;
}

/* The output lists nodes with their labels, so it reads as a cluster. */
static void require_settled(struct text *first, struct graph *graph,
			    const struct kube_options *options)
{
	struct report report = {.arena = first->arena};
	struct cluster *cluster = cluster_create(first->arena, (struct strings){0});
	struct text second = {.arena = first->arena};
	struct input input;

	open_bytes(&input, first->bytes, first->length, &report);
	require(cluster_read(cluster, &input));
	input_close(&input);
	require(options->format->write(&second, cluster, graph, options, &report));
	require(strcmp(text_string(first), text_string(&second)) == 0);
}

static void emit(const struct cluster *cluster, struct graph *graph)
{
	for (const struct kube_format *format = kube_formats; format->name; format++) {
		struct report report = {.arena = cluster->arena};
		struct text text = {.arena = cluster->arena};
		struct kube_options options = {
			format, key_sets, .max_change = 100,
			.slurm = {emit_format_named("yaml"), .releases = ALL_RELEASES}};
		bool ok = format->write(&text, cluster, graph, &options, &report);

		require(ok == !report.error);
		if (ok && format == kube_formats)
			require_settled(&text, graph, &options);
	}
}

static void fuzz(struct arena *arena, struct input *input)
{
	const char *keys[] = {"topology.k8s.aws/network-node-layer-3",
			      "topology.k8s.aws/network-node-layer-2",
			      "topology.k8s.aws/network-node-layer-1"};
	struct cluster *cluster = cluster_create(
		arena, (struct strings){keys, holds_byte(input, 'w') ? COUNT_OF(keys) : 0});
	struct report report = {.arena = arena};
	bool ok = cluster_read(cluster, input);

	require(ok == !input->report->error);
	if (!ok)
		return;
	emit(cluster, read_fabric(&report));

	struct graph *graph = cluster_to_graph(cluster, true, false, &report);

	require(!graph == !!report.error);
	if (!graph)
		return;
	require(graph->hosts.count == cluster->count && tree_create(arena, graph, &report));
	emit(cluster, graph);
}
