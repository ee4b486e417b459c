#include "lint/plan_ends.h"

#include "base/parse.h"
#include "fabric/named/spelling.h"
#include "graph/port_words.h"
#include "lint/chassis.h"

struct matcher {
	struct arena *arena;
	struct plan_ends *ends;
	struct names devices, ports; /* by key */
	struct names whole;	     /* the switches that either graph knows only by name */
	struct names host_ports;     /* all that the scan calls hosts' ports */
	bool *names_agree;	     /* by device: both graphs have some port of one name */
};

static const char *device_key(struct arena *arena, const char *name)
{
	return name_key(arena, arena_copy(arena, name, short_name_length(name)));
}

/* Whether it is a chip of a director that the other graph has as one switch. */
static bool is_part(const struct matcher *matcher, const struct entity *node, struct chip *chip)
{
	return node_has_guid(node) && read_chip(matcher->arena, node, chip) &&
	       names_find(&matcher->whole, device_key(matcher->arena, chip->chassis)) != NONE;
}

static const char *name_of(struct arena *arena, const struct entity *node)
{
	const char *label = node_label(arena, node);
	struct chip chip;

	if (label == node->name && node->kind != KIND_ADAPTER)
		label = tags_get_or(node->tags, "desc", label);
	if (node_has_guid(node) && read_chip(arena, node, &chip) && chip.number > 1)
		label = arena_printf(arena, "%s-u%d", label, chip.number);
	return device_key(arena, label);
}

/* By node: the key of its device. Switches that share a name go by their IDs. */
static const char **find_keys(const struct matcher *matcher, const struct graph *graph)
{
	struct arena *arena = matcher->arena;
	const char **keys = arena_alloc(arena, graph->nodes.count, sizeof *keys);
	struct names names = {.arena = arena};
	int *bearers = ints_filled(arena, graph->nodes.count, 0),
	    *name = ints_filled(arena, graph->nodes.count, NONE);

	for (int i = 0; i < graph->nodes.count; i++) {
		const struct entity *node = &graph->nodes.at[i];
		struct chip chip;

		if (is_part(matcher, node, &chip)) {
			keys[i] = device_key(arena, chip.chassis);
			continue;
		}
		keys[i] = name_of(arena, node);
		if (node->host != NONE)
			continue;
		name[i] = names_add(&names, keys[i]);
		bearers[name[i]]++;
	}
	for (int i = 0; i < graph->nodes.count; i++)
		if (name[i] != NONE && bearers[name[i]] > 1)
			keys[i] = graph->nodes.at[i].name;
	return keys;
}

/* A switch with one GUID in both graphs is the same whatever it is called now. */
static void number_devices(struct matcher *matcher)
{
	struct plan_ends *ends = matcher->ends;
	const struct graph *plan = ends->graph[PLANNED], *scan = ends->graph[SCANNED];
	const char **keys[] = {find_keys(matcher, plan), find_keys(matcher, scan)};

	for (int i = 0; i < plan->nodes.count; i++) {
		int same = entities_find(&scan->nodes, plan->nodes.at[i].name);

		if (same != NONE &&
		    (plan->nodes.at[i].host == NONE || scan->nodes.at[same].host == NONE))
			keys[PLANNED][i] = keys[SCANNED][same];
	}
	for (enum version version = PLANNED; version <= SCANNED; version++) {
		ends->device_of[version] =
			ints_filled(matcher->arena, ends->graph[version]->nodes.count, 0);
		for (int i = 0; i < ends->graph[version]->nodes.count; i++)
			ends->device_of[version][i] =
				names_add(&matcher->devices, keys[version][i]);
	}
	ends->device_count = matcher->devices.count;
}

static void describe_devices(struct matcher *matcher)
{
	struct plan_ends *ends = matcher->ends;
	struct chip chip;

	ends->devices = arena_alloc(matcher->arena, ends->device_count, sizeof *ends->devices);
	for (int i = 0; i < ends->device_count; i++)
		ends->devices[i] = (struct plan_device){{NONE, NONE}};
	for (enum version version = PLANNED; version <= SCANNED; version++) {
		const struct graph *graph = ends->graph[version];

		for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
			struct plan_device *device =
				&ends->devices[device_at(ends, version, crossing)];
			int node = crossing_start(graph, crossing).node;

			if (device->node[version] != NONE)
				continue;
			device->node[version] = node;
			device->has_chips |= is_part(matcher, &graph->nodes.at[node], &chip);
		}
	}
}

enum { MOST_NUMBERS = 3 };

/* Returns how many numbers the label has, or 0 where they are too many. */
static int read_numbers(const char *label, int numbers[MOST_NUMBERS])
{
	int count = 0;

	while (*(label += strcspn(label, "0123456789")))
		if (count == MOST_NUMBERS || !take_number(&label, PORT_LIMIT, &numbers[count++]))
			return 0;
	return count;
}

/* The scan's number for a label: "IB1/7" is 7, and with two ports a cage, "4/1" and "1/4/1" are. */
static int port_on_panel(const char *label, int otherwise)
{
	int numbers[MOST_NUMBERS], count = read_numbers(label, numbers);

	if (count == 2 && numbers[0] == 1)
		return numbers[1];
	if (count < 2 || numbers[count - 1] < 1 || numbers[count - 1] > 2 ||
	    (count == 3 && numbers[0] != 1))
		return otherwise;
	return 2 * (numbers[count - 2] - 1) + numbers[count - 1];
}

static const char *switch_port_key(const struct matcher *matcher, enum version version,
				   struct end end)
{
	const struct plan_ends *ends = matcher->ends;
	const struct graph *graph = ends->graph[version], *other = ends->graph[!version];
	const struct plan_device *device = &ends->devices[ends->device_of[version][end.node]];
	const char *label = port_own_name(graph, end);
	bool other_has_guid = device->node[!version] != NONE &&
			      node_has_guid(&other->nodes.at[device->node[!version]]);
	int numbers[MOST_NUMBERS], count = label ? read_numbers(label, numbers) : 0;
	struct chip chip;

	if (device->has_chips && is_part(matcher, &graph->nodes.at[end.node], &chip))
		return arena_printf(matcher->arena, "%c%d/%d/%d", chip.board, chip.slot,
				    chip.number, end.port);
	if (device->has_chips && count > 1) /* the blade, perhaps the chip, and the port */
		return arena_printf(matcher->arena, "l%d/%d/%d", numbers[0],
				    count > 2 ? numbers[1] : 1, numbers[count - 1]);
	if (!label && !other_has_guid)
		return port_label(matcher->arena, graph, end);
	return arena_printf(matcher->arena, "%d",
			    label && other_has_guid ? port_on_panel(label, end.port) : end.port);
}

static const char *host_port_key(struct arena *arena, const struct graph *graph, struct end end)
{
	const struct entity *node = &graph->nodes.at[end.node];
	const char *device = label_key(arena, tags_get_or(node->tags, "dev", node->name));

	return end.port == 1 ? device : arena_printf(arena, "%s/%d", device, end.port);
}

static void number_ports(struct matcher *matcher, enum version version)
{
	struct plan_ends *ends = matcher->ends;
	const struct graph *graph = ends->graph[version];
	struct text key = {.arena = matcher->arena};
	struct names taken = {.arena = matcher->arena};

	ends->port_of[version] = ints_filled(matcher->arena, 2 * graph->links.count, 0);
	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		struct end end = crossing_start(graph, crossing);
		bool of_host = graph->nodes.at[end.node].kind == KIND_ADAPTER;
		const char *port = of_host ? host_port_key(matcher->arena, graph, end)
					   : switch_port_key(matcher, version, end);

		if (of_host && version == SCANNED)
			names_add(&matcher->host_ports, port);
		key.length = 0;
		text_printf(&key, "%d %s", device_at(ends, version, crossing), port);
		if (names_add(&taken, text_string(&key)) != crossing) { /* two ports of one name */
			text_printf(&key, "\t%d %d", version, crossing);
			names_add(&taken, text_string(&key));
		}
		ends->port_of[version][crossing] = names_add(&matcher->ports, text_string(&key));
	}
}

/* Whether a planned host's port has a name that tells which of the scanned ones it is not. */
static bool is_comparable(const struct matcher *matcher, int planned, int scanned)
{
	const struct graph *plan = matcher->ends->graph[PLANNED],
			   *scan = matcher->ends->graph[SCANNED];
	struct end end = crossing_start(plan, planned);

	return plan->nodes.at[end.node].kind != KIND_ADAPTER ||
	       matcher->names_agree[device_at(matcher->ends, PLANNED, planned)] ||
	       (tags_get(scan->nodes.at[crossing_start(scan, scanned).node].tags, "dev") &&
		names_find(&matcher->host_ports, host_port_key(matcher->arena, plan, end)) != NONE);
}

static void pair_if_free(struct matcher *matcher, int planned, int scanned)
{
	struct plan_ends *ends = matcher->ends;

	if (counterpart(ends, PLANNED, planned) != NONE ||
	    counterpart(ends, SCANNED, scanned) != NONE ||
	    device_at(ends, PLANNED, planned) != device_at(ends, SCANNED, scanned) ||
	    is_comparable(matcher, planned, scanned))
		return;
	ends->crossing[PLANNED][ends->port_of[PLANNED][planned]] = NONE;
	ends->port_of[PLANNED][planned] = ends->port_of[SCANNED][scanned];
	ends->crossing[PLANNED][ends->port_of[PLANNED][planned]] = planned;
}

/*
 * A plan may say "1" or "ib0" where the scan has "mlx5_0". Such a port is the one of its host that
 * is on the planned switch port, or else any that is left.
 */
static void pair_unlike_names(struct matcher *matcher)
{
	struct plan_ends *ends = matcher->ends;
	int planned_count = 2 * ends->graph[PLANNED]->links.count,
	    scanned_count = 2 * ends->graph[SCANNED]->links.count;
	int *last = ints_filled(matcher->arena, ends->device_count, NONE); /* of those left */
	int *previous = ints_filled(matcher->arena, scanned_count, NONE);

	matcher->names_agree = arena_alloc(matcher->arena, ends->device_count, sizeof(bool));
	for (int planned = 0; planned < planned_count; planned++)
		matcher->names_agree[device_at(ends, PLANNED, planned)] |=
			counterpart(ends, PLANNED, planned) != NONE;
	for (int planned = 0; planned < planned_count; planned++)
		if (counterpart(ends, PLANNED, planned ^ 1) != NONE)
			pair_if_free(matcher, planned, counterpart(ends, PLANNED, planned ^ 1) ^ 1);
	for (int scanned = 0; scanned < scanned_count; scanned++) {
		if (counterpart(ends, SCANNED, scanned) != NONE)
			continue;
		previous[scanned] = last[device_at(ends, SCANNED, scanned)];
		last[device_at(ends, SCANNED, scanned)] = scanned;
	}
	for (int planned = 0; planned < planned_count; planned++) {
		int *scanned = &last[device_at(ends, PLANNED, planned)];

		if (*scanned == NONE || counterpart(ends, PLANNED, planned) != NONE)
			continue;
		pair_if_free(matcher, planned, *scanned);
		if (counterpart(ends, PLANNED, planned) != NONE)
			*scanned = previous[*scanned];
	}
}

struct plan_ends *match_plan_ends(struct arena *arena, const struct graph *plan,
				  const struct graph *scan)
{
	struct plan_ends *ends = arena_alloc(arena, 1, sizeof *ends);
	struct matcher matcher = {arena, ends, {arena}, {arena}, {arena}, {arena}};

	*ends = (struct plan_ends){{plan, scan}};
	for (enum version version = PLANNED; version <= SCANNED; version++)
		for (int i = 0; i < ends->graph[version]->nodes.count; i++) {
			const struct entity *node = &ends->graph[version]->nodes.at[i];

			if (node->kind == KIND_SWITCH && !node_has_guid(node))
				names_add(&matcher.whole, name_of(arena, node));
		}
	number_devices(&matcher);
	describe_devices(&matcher);
	number_ports(&matcher, PLANNED);
	number_ports(&matcher, SCANNED);
	for (enum version version = PLANNED; version <= SCANNED; version++) {
		ends->crossing[version] = ints_filled(arena, matcher.ports.count, NONE);
		for (int crossing = 0; crossing < 2 * ends->graph[version]->links.count; crossing++)
			ends->crossing[version][ends->port_of[version][crossing]] = crossing;
	}
	pair_unlike_names(&matcher);
	return ends;
}
