/* MATCH_HARDWARE: what was replaced, renamed or plugged in elsewhere between two scans. */
#include "same/pairing.h"

static bool by_port_guid(const struct side *side, int plug, struct text *key)
{
	return plug_node(side, plug)->kind != KIND_SWITCH &&
	       key_add_word(key, plug_guid(side, plug));
}

/* The device names of a host's adapters, or none where one has no name of its own. */
static struct strings devices_of(struct arena *arena, const struct side *side, int host)
{
	struct ints adapters = lists_get(&side->cabling->adapters, host);
	struct strings names = {0};

	for (int i = 0; i < adapters.count; i++)
		if (tags_get(side->graph->nodes.at[adapters.at[i]].tags, "dev"))
			strings_add(arena, &names,
				    tags_get(side->graph->nodes.at[adapters.at[i]].tags, "dev"));
	strings_sort_unique(&names);
	return names.count == adapters.count ? names : (struct strings){0};
}

static void find_kept_devices(struct side *sides)
{
	for (int old = 0; old < sides[OLD].graph->hosts.count; old++) {
		struct arena scratch = {0};
		int new = sides[OLD].match[THING_HOST][old];

		if (new == NONE)
			continue;

		struct strings before = devices_of(&scratch, &sides[OLD], old);
		struct strings after = devices_of(&scratch, &sides[NEW], new);
		bool same = before.count > 0 && before.count == after.count;

		for (int i = 0; same && i < before.count; i++)
			same = strcmp(before.at[i], after.at[i]) == 0;
		sides[OLD].keeps_devices[old] = sides[NEW].keeps_devices[new] = same;
		arena_free(&scratch);
	}
}

/* A replaced adapter is on the same cable, for the same host or for none... */
static bool by_cable(const struct side *side, int plug, struct text *key)
{
	const struct entity *node = plug_node(side, plug);

	return node->kind != KIND_SWITCH &&
	       key_add_number(key, shared_number(side, THING_PLUG, far_plug(plug))) &&
	       key_add_word(key, tags_get_or(node->tags, "host", ""));
}

/* ...or is the same device of the same host. */
static bool by_device(const struct side *side, int plug, struct text *key)
{
	const struct entity *node = plug_node(side, plug);

	return node->host != NONE && key_add_word(key, tags_get(node->tags, "host")) &&
	       key_add_word(key, tags_get_or(node->tags, "dev", "")) &&
	       key_add_number(key, plug_end(side, plug).port);
}

/* Where no device was renamed, the device counts before the cable, which may have been swapped. */
static bool by_kept_device(const struct side *side, int plug, struct text *key)
{
	int host = plug_node(side, plug)->host;

	return host != NONE && side->keeps_devices[host] && by_device(side, plug, key);
}

static bool by_nodes(const struct side *side, int link, struct text *key)
{
	int a = shared_number(side, THING_NODE, side->graph->links.at[link].a.node);
	int b = shared_number(side, THING_NODE, side->graph->links.at[link].b.node);

	return key_add_number(key, min_int(a, b)) && key_add_number(key, max_int(a, b));
}

static void pair_plugs(struct side *sides)
{
	pair_ports(sides);
	pair_by_rule(sides, THING_PLUG, by_kept_device);
	pair_by_rule(sides, THING_PLUG, by_cable);
	pair_by_rule(sides, THING_PLUG, by_device);
}

static bool joins_matched_switches(const struct side *side, int plug)
{
	for (int i = 0; i < 2; i++, plug = far_plug(plug))
		if (plug_node(side, plug)->kind != KIND_SWITCH ||
		    is_unmatched_switch(side, plug_end(side, plug).node))
			return false;
	return true;
}

/*
 * A renamed host has an adapter of a host that is gone. A moved cable has one end where it was:
 * the adapter's, if it has one, since another adapter on a switch's port is another cable.
 */
static void follow_plug(struct side *sides, int old, int new)
{
	const struct entity *was = plug_node(&sides[OLD], old), *is = plug_node(&sides[NEW], new);

	if (was->host != NONE && is->host != NONE)
		set_match(sides, THING_HOST, was->host, is->host);
	if (was->kind != KIND_SWITCH ||
	    (joins_matched_switches(&sides[OLD], old) && joins_matched_switches(&sides[NEW], new)))
		set_match(sides, THING_LINK, old / 2, new / 2);
}

void match_by_hardware(struct arena *arena, struct side *sides)
{
	for (struct side *side = sides; side < sides + 2; side++)
		side->keeps_devices = arena_alloc(arena, side->graph->hosts.count, sizeof(bool));
	pair_ids(sides);
	find_kept_devices(sides);
	pair_by_rule(sides, THING_PLUG, by_port_guid);
	pair_plugs(sides);
	for (int round = 0; round < REPLACEMENT_ROUNDS && pair_replaced_switches(sides); round++)
		pair_plugs(sides);
	pair_links(sides);
	for (int plug = 0; plug < thing_count(&sides[OLD], THING_PLUG); plug++)
		if (sides[OLD].match[THING_PLUG][plug] != NONE)
			follow_plug(sides, plug, sides[OLD].match[THING_PLUG][plug]);
	pair_by_rule(sides, THING_LINK, by_nodes);
}
