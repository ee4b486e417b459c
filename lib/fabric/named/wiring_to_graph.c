/* From named devices and labelled ports to a graph's IDs and port numbers. */
#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/evidence.h"
#include "fabric/named/spelling.h"

/* Half of the numbers that are kept for odd labels, so that a free one is soon found. */
enum { DEVICE_PORT_LIMIT = 8192 };

struct wiring_writer {
	const struct wiring *wiring;
	struct graph *graph;
	struct end *ends; /* by end of a cable: that of its link */
	struct text tags, key;
	struct guid_map taken; /* nodes, and their ports' numbers */
};

/* Returns false where it was taken already. */
static bool take_port(struct wiring_writer *writer, struct end end)
{
	int count = (int)writer->taken.count;

	return guid_map_add(&writer->taken, (uint64_t)end.node << 16 | end.port, count) == count;
}

static int by_label(const void *wiring, int a, int b)
{
	return natural_compare(wiring_plug(wiring, a).label, wiring_plug(wiring, b).label);
}

/* Labels such as Gi1/0/1 and Te1/0/1 give one number, which the first in their order keeps. */
static struct end free_port(struct wiring_writer *writer, int node, const char *label)
{
	const int range = PORT_LIMIT + 1 - FIRST_HASHED_PORT;
	struct end end = {node, port_from_label(label)};
	uint64_t hash = guid_from_name(label, NULL);
	int at = (int)(hash % range), step = (int)(hash / range % range) | 1;

	for (; !take_port(writer, end); at = (at + step) % range)
		end.port = FIRST_HASHED_PORT + at;
	return end;
}

static int add_node(struct wiring_writer *writer, enum kind kind, uint64_t guid)
{
	char id[NODE_ID_SIZE];

	return graph_add(writer->graph, kind, node_id(id, kind, guid),
			 tags_take(writer->graph->arena, &writer->tags));
}

static void add_switch(struct wiring_writer *writer, int device, struct ints ends)
{
	const struct wiring *wiring = writer->wiring;

	tags_append(&writer->tags, "answered", wiring->devices[device].answered ? "1" : NULL);
	tags_append(&writer->tags, "desc", wiring->names.shown[device]);
	tags_append(&writer->tags, "fabric", wiring->fabric);
	tags_append(&writer->tags, "name", wiring->names.shown[device]);

	int node =
		add_node(writer, KIND_SWITCH, guid_from_name(wiring->names.keys.at[device], NULL));

	ints_sort(ends.at, ends.count, by_label, wiring);
	for (int i = 0; i < ends.count; i++) {
		const char *label = wiring_plug(wiring, ends.at[i]).label;

		writer->ends[ends.at[i]] = free_port(writer, node, label);
		tags_append(&writer->tags, "label", label);
		graph_add_port(writer->graph, writer->ends[ends.at[i]],
			       tags_take(writer->graph->arena, &writer->tags));
	}
}

static void add_host_record(struct wiring_writer *writer, const char *name,
			    const struct device *host)
{
	tags_append(&writer->tags, "answered", host->answered ? "1" : NULL);
	tags_append(&writer->tags, "has_management", host->has_management ? "1" : NULL);
	graph_add(writer->graph, KIND_HOST, name, tags_take(writer->graph->arena, &writer->tags));
}

static void add_host(struct wiring_writer *writer, int device, struct ints ends)
{
	const struct wiring *wiring = writer->wiring;
	const char *name = wiring->names.shown[device];
	bool is_named = is_host_name(name) && !wiring->devices[device].nameless;

	if (!is_named)
		report_warn(wiring->report, "hosts whose names cannot be Slurm's",
			    "their ports are nameless adapters", "\"%.60s\"", name);
	else if (wiring->is_heard)
		add_host_record(writer, name, &wiring->devices[device]);
	for (int i = 0; i < ends.count; i++) {
		const char *label = wiring_plug(wiring, ends.at[i]).label;

		if (!is_named)
			tags_append(&writer->tags, "desc",
				    arena_printf(wiring->arena, "%s %s", name, label));
		tags_append(&writer->tags, "dev", label);
		tags_append(&writer->tags, "host", is_named ? name : NULL);
		tags_append(&writer->tags, "name", name);
		writer->key.length = 0;
		text_add_lasting_key(&writer->key, label);

		uint64_t guid =
			guid_from_name(wiring->names.keys.at[device], text_string(&writer->key));

		writer->ends[ends.at[i]] = (struct end){add_node(writer, KIND_ADAPTER, guid), 1};
	}
}

static bool add_devices(struct wiring_writer *writer, const struct lists *ends)
{
	const struct wiring *wiring = writer->wiring;

	for (int device = 0; device < wiring->device_count; device++) {
		struct ints own = lists_get(ends, device);

		if (own.count > DEVICE_PORT_LIMIT)
			return report_error(
				wiring->report,
				"%.80s has %d cables, past the limit of %d on one device",
				wiring->names.shown[device], own.count, DEVICE_PORT_LIMIT);
		if (own.count > 0 && wiring->devices[device].kind == KIND_SWITCH)
			add_switch(writer, device, own);
		else if (own.count > 0)
			add_host(writer, device, own);
	}
	return true;
}

static void add_link(struct graph *graph, const struct cable *cable, const struct end ends[2])
{
	graph_add_link(graph, ends[0], ends[1], cable->tags);
	for (int side = 0; side < 2; side++)
		if (cable->end_tags[side] && *cable->end_tags[side])
			graph_add_port(graph, ends[side], cable->end_tags[side]);
}

static bool choose_cables(struct wiring *wiring, const struct wiring_options *options)
{
	struct arena scratch = {0};
	struct evidence evidence = evidence_create(&scratch, wiring);

	leave_out_guests(&evidence);

	bool ok = find_hosts(&evidence, options->hosts) &&
		  leave_out_management(&evidence, options->management) && check_hosts(&evidence) &&
		  check_dpus(&evidence);

	arena_free(&scratch);
	return ok;
}

bool wiring_to_graph(struct wiring *wiring, const struct wiring_options *options,
		     struct graph *graph)
{
	if (!choose_cables(wiring, options))
		return false;

	struct arena scratch = {0};
	struct lists ends = wiring_ends(&scratch, wiring);
	struct wiring_writer writer = {
		.wiring = wiring,
		.graph = graph,
		.ends = arena_alloc(&scratch, wiring->cable_count, 2 * sizeof(struct end)),
		.tags.arena = &scratch,
		.key.arena = &scratch,
		.taken.arena = &scratch,
	};
	bool ok = add_devices(&writer, &ends);

	for (int end = 0; ok && end < 2 * wiring->cable_count; end += 2)
		if (!wiring->cables[end / 2].left_out)
			add_link(graph, &wiring->cables[end / 2], &writer.ends[end]);
	arena_free(&scratch);
	if (!ok || !graph_normalize(graph, wiring->report))
		return false;
	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].implied = false; /* so that grep finds them */
	return true;
}
