/* match_plan(): a plan knows names and labels, and a scan may know only GUIDs and port numbers. */
#include "base/parse.h"
#include "same/hosts.h"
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

	for (int i = 0; i < nodes->count && chassis.at; i++)
		if (chassis_of[i] != NONE && match[chassis_of[i]] != NONE)
			directors[i] = chassis.at[chassis_of[i]];
	return directors;
}

/* The devices of one graph that have a name of their own. */
struct named_devices {
	struct names names;
	int *device; /* by name, or NONE where several switches share it */
};

static struct named_devices find_devices(struct arena *arena, struct side *side,
					 const struct renames *renames)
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
		const char *own = directors[i] ? directors[i] : name_of(arena, node);
		int name =
			names_add(&named.names, node->host == NONE ? own : renamed(renames, own));
		int *bearer = &named.device[name];

		side->is_director[i] = directors[i];
		if (name == count)
			*bearer = i;
		else if (*bearer != NONE && (directors[i] || node->host != NONE))
			side->device[i] = *bearer;
		else if (*bearer != NONE && graph->nodes.at[*bearer].host == NONE)
			*bearer = NONE; /* switches that share a name go by their IDs */
	}
	for (int plug = 0; plug < plug_count; plug++)
		devices[plug] = plug_device(side, plug);
	side->plugs = lists_group(arena, graph->nodes.count, devices, NULL, plug_count);
	return named;
}

/* A plan may call a switch that has no name by its GUID: "S-0002c90300000a00" or "0x2c90300000a00".
 */
static int find_by_id(const struct entities *scan, const struct entity *planned)
{
	const char *name = tags_get_or(planned->tags, "name", "");
	char id[NODE_ID_SIZE];
	uint64_t guid;
	int same = entities_find(scan, planned->name);

	take(&name, "s-");
	if (same == NONE && planned->kind == KIND_SWITCH && parse_guid(name, &guid))
		return entities_find(scan, node_id(id, KIND_SWITCH, guid));
	return same;
}

/* A switch with one GUID in both graphs is the same whatever it is called now. */
static void pair_devices(struct arena *arena, struct side *sides, const struct renames *renames)
{
	const struct entities *plan = &sides[PLANNED].graph->nodes,
			      *scan = &sides[SCANNED].graph->nodes;
	struct named_devices planned = find_devices(arena, &sides[PLANNED], renames);
	struct named_devices scanned = find_devices(arena, &sides[SCANNED], renames);
	const int *match = match_hosts(
		arena, (struct strings){planned.names.at, planned.names.count}, &scanned.names);

	for (int i = 0; i < plan->count; i++) {
		int same = find_by_id(scan, &plan->at[i]);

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

/* A switch may have no name in the scan, or another. Then its cables tell which it is. */
static void pair_other_names(struct arena *arena, struct side *sides, int spellings)
{
	struct side *plan = &sides[PLANNED];
	struct ints lacking = {0};

	for (int node = 0; node < plan->graph->nodes.count; node++)
		if (is_unmatched_switch(plan, node))
			ints_add(arena, &lacking, node);
	for (int round = 0; round < REPLACEMENT_ROUNDS && pair_replaced_switches(sides); round++)
		pair_ports_by_label(sides, spellings);
	for (int i = 0; i < lacking.count; i++)
		if (!is_unmatched_switch(plan, lacking.at[i]))
			ints_add(arena, &plan->known_by_cables, lacking.at[i]);
}

void match_by_names(struct arena *arena, struct side *sides, const struct renames *renames)
{
	pair_devices(arena, sides, renames);

	int spellings = spell_ports(arena, sides);

	pair_by_rule(sides, THING_PLUG, by_guid);
	pair_ports_by_label(sides, spellings);
	pair_other_names(arena, sides, spellings);
	pair_ports_by_cable(sides);
	pair_links(sides);
}
