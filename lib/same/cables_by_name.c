/* MATCH_NAMES: a plan knows names and labels, and a scan may know only GUIDs and port numbers. */
#include "base/parse.h"
#include "graph/port_words.h"
#include "same/hosts.h"
#include "same/labels.h"
#include "same/pairing.h"

/* The name by which the other graph may know a node's device. */
static const char *name_of(struct arena *arena, const struct entity *node)
{
	const char *label = node_label(arena, node);
	struct chip chip;

	if (label == node->name && node->kind != KIND_ADAPTER)
		label = tags_get_or(node->tags, "desc", label);
	if (node_has_guid(node) && read_chip(arena, node, &chip) && chip.number > 1)
		label = arena_printf(arena, "%s-u%d", label, chip.number);
	return label;
}

/* By node: the name of its director, where the other graph has that as one switch; else NULL. */
static const char **find_directors(struct arena *arena, const struct side *side)
{
	const struct entities *nodes = &side->graph->nodes, *others = &side->other->graph->nodes;
	const char **directors = arena_alloc(arena, nodes->count, sizeof *directors);
	struct names whole = {.arena = arena}, chassis = {.arena = arena};
	int *chassis_of = ints_filled(arena, nodes->count, NONE);
	struct chip chip;

	for (int i = 0; i < others->count; i++)
		if (others->at[i].kind == KIND_SWITCH && !node_has_guid(&others->at[i]))
			names_add(&whole, name_of(arena, &others->at[i]));
	for (int i = 0; i < nodes->count; i++)
		if (node_has_guid(&nodes->at[i]) && read_chip(arena, &nodes->at[i], &chip))
			chassis_of[i] = names_add(&chassis, chip.chassis);

	const int *match = match_hosts(arena, (struct strings){chassis.at, chassis.count}, &whole);

	for (int i = 0; i < nodes->count; i++)
		if (chassis_of[i] != NONE && match[chassis_of[i]] != NONE)
			directors[i] = chassis.at[chassis_of[i]];
	return directors;
}

/* The devices of one graph that have a name of their own. */
struct named_devices {
	struct names names;
	int *device; /* by name, or NONE where several switches share it */
};

static struct named_devices find_devices(struct arena *arena, struct side *side)
{
	const struct graph *graph = side->graph;
	const char **directors = find_directors(arena, side);
	struct named_devices named = {{arena}, ints_filled(arena, graph->nodes.count, NONE)};
	int plug_count = thing_count(side, THING_PLUG),
	    *devices = ints_filled(arena, plug_count, 0);

	side->device = ints_sequence(arena, graph->nodes.count);
	side->is_director = arena_alloc(arena, graph->nodes.count, sizeof(bool));
	for (int i = 0; i < graph->nodes.count; i++) {
		const struct entity *node = &graph->nodes.at[i];
		int count = named.names.count;
		int name =
			names_add(&named.names, directors[i] ? directors[i] : name_of(arena, node));

		side->is_director[i] = directors[i];
		if (name == count)
			named.device[name] = i;
		else if (named.device[name] != NONE && (directors[i] || node->host != NONE))
			side->device[i] = named.device[name];
		else
			named.device[name] = NONE;
	}
	for (int plug = 0; plug < plug_count; plug++)
		devices[plug] = plug_device(side, plug);
	side->plugs = lists_group(arena, graph->nodes.count, devices, NULL, plug_count);
	return named;
}

/* A switch with one GUID in both graphs is the same whatever it is called now. */
static void pair_devices(struct arena *arena, struct side *sides)
{
	const struct entities *plan = &sides[PLANNED].graph->nodes,
			      *scan = &sides[SCANNED].graph->nodes;
	struct named_devices planned = find_devices(arena, &sides[PLANNED]);
	struct named_devices scanned = find_devices(arena, &sides[SCANNED]);
	const int *match = match_hosts(
		arena, (struct strings){planned.names.at, planned.names.count}, &scanned.names);

	for (int i = 0; i < plan->count; i++) {
		int same = entities_find(scan, plan->at[i].name);

		if (same != NONE && plan->at[i].host == NONE && scan->at[same].host == NONE)
			set_match(sides, THING_NODE, sides[PLANNED].device[i],
				  sides[SCANNED].device[same]);
	}
	for (int name = 0; name < planned.names.count; name++)
		if (match[name] != NONE && planned.device[name] != NONE &&
		    scanned.device[match[name]] != NONE)
			set_match(sides, THING_NODE, planned.device[name],
				  scanned.device[match[name]]);
	for (int i = 0; i < plan->count; i++) {
		int same = sides[PLANNED].match[THING_NODE][i];

		if (same != NONE &&
		    (sides[PLANNED].is_director[i] || sides[SCANNED].is_director[same]))
			sides[PLANNED].is_director[i] = sides[SCANNED].is_director[same] = true;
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

static const char *switch_port_key(struct arena *arena, const struct side *side, int plug)
{
	struct end end = plug_end(side, plug);
	int device = plug_device(side, plug);
	const char *label = port_own_name(side->graph, end);
	bool other_has_guid =
		node_has_guid(&side->other->graph->nodes.at[side->match[THING_NODE][device]]);
	int numbers[MOST_NUMBERS], count = label ? read_numbers(label, numbers) : 0;
	struct chip chip;

	if (side->is_director[device] && !label && read_chip(arena, plug_node(side, plug), &chip))
		return arena_printf(arena, "%c%d/%d/%d", chip.board, chip.slot, chip.number,
				    end.port);
	if (side->is_director[device] && count > 1) /* the blade, perhaps the chip, and the port */
		return arena_printf(arena, "l%d/%d/%d", numbers[0], count > 2 ? numbers[1] : 1,
				    numbers[count - 1]);
	if (!label && !other_has_guid)
		return port_label(arena, side->graph, end);
	return arena_printf(arena, "%d",
			    label && other_has_guid ? port_on_panel(label, end.port) : end.port);
}

static const char *host_port_key(struct arena *arena, const struct side *side, int plug)
{
	const struct entity *node = plug_node(side, plug);
	const char *device = label_key(arena, tags_get_or(node->tags, "dev", node->name));
	int port = plug_end(side, plug).port;

	return port == 1 ? device : arena_printf(arena, "%s/%d", device, port);
}

static bool by_label(const struct side *side, int plug, struct text *key)
{
	return key_add_number(key, shared_number(side, THING_NODE, plug_device(side, plug))) &&
	       key_add_word(key, (plug_node(side, plug)->kind == KIND_ADAPTER
					  ? host_port_key
					  : switch_port_key)(key->arena, side, plug));
}

/* An adapter with one GUID in both graphs is the same while one of them lacks its host's name. */
static bool by_guid(const struct side *side, int plug, struct text *key)
{
	const struct entity *node = plug_node(side, plug);
	int same = node->kind == KIND_ADAPTER
			   ? entities_find(&side->other->graph->nodes, node->name)
			   : NONE;

	return same != NONE &&
	       (node->host == NONE || side->other->graph->nodes.at[same].host == NONE) &&
	       key_add_word(key, node->name) && key_add_number(key, plug_end(side, plug).port);
}

/* Pairs two ports of a host, unless the planned one has a name that tells which it is not. */
static void pair_if_unlike(struct side *sides, const struct names *scanned_names, int planned,
			   int scanned)
{
	const struct side *plan = &sides[PLANNED], *scan = &sides[SCANNED];

	if (plug_node(plan, planned)->kind == KIND_ADAPTER &&
	    !(tags_get(plug_node(scan, scanned)->tags, "dev") &&
	      names_find(scanned_names, host_port_key(scanned_names->arena, plan, planned)) !=
		      NONE))
		set_match(sides, THING_PLUG, planned, scanned);
}

/*
 * A plan may say "1" or "ib0" where the scan has "mlx5_0". Such a port is the one of its host that
 * is on the planned switch port, or else any that is left.
 */
static void pair_unlike_names(struct side *sides, const struct names *scanned_names, int device)
{
	const int *match = sides[PLANNED].match[THING_PLUG];
	int same = sides[PLANNED].match[THING_NODE][device];
	struct ints planned = lists_get(&sides[PLANNED].plugs, device),
		    scanned = lists_get(&sides[SCANNED].plugs, same);

	for (int i = 0; i < planned.count; i++)
		if (match[planned.at[i]] != NONE)
			return;
	for (int i = 0; i < planned.count; i++) {
		int far = match[far_plug(planned.at[i])];

		if (far != NONE && plug_device(&sides[SCANNED], far_plug(far)) == same)
			pair_if_unlike(sides, scanned_names, planned.at[i], far_plug(far));
	}
	for (int i = 0; i < planned.count; i++)
		for (int k = scanned.count - 1; k >= 0 && match[planned.at[i]] == NONE; k--)
			pair_if_unlike(sides, scanned_names, planned.at[i], scanned.at[k]);
}

void match_by_names(struct arena *arena, struct side *sides)
{
	struct names scanned_names = {.arena = arena};

	pair_devices(arena, sides);
	pair_by_rule(sides, THING_PLUG, by_label);
	pair_by_rule(sides, THING_PLUG, by_guid);
	for (int plug = 0; plug < thing_count(&sides[SCANNED], THING_PLUG); plug++)
		if (plug_node(&sides[SCANNED], plug)->kind == KIND_ADAPTER)
			names_add(&scanned_names, host_port_key(arena, &sides[SCANNED], plug));
	for (int device = 0; device < sides[PLANNED].graph->nodes.count; device++)
		if (sides[PLANNED].match[THING_NODE][device] != NONE)
			pair_unlike_names(sides, &scanned_names, device);
	pair_links(sides);
}
