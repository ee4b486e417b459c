#include "diff/matching.h"

/* A round finds the replaced switches of one more level, and no fabric has more levels. */
enum { REPLACEMENT_ROUNDS = 5 };

/* A rule spells what a thing shares with its match, or returns false where it does not apply. */
typedef bool rule(const struct side *side, int index, struct text *key);

static int count_of(const struct side *side, enum thing thing)
{
	const struct graph *graph = side->graph;

	return (int[]){graph->nodes.count, graph->hosts.count, 2 * graph->links.count,
		       graph->links.count}[thing];
}

static void set_match(struct side *sides, enum thing thing, int old, int new)
{
	if (sides[OLD].match[thing][old] != NONE || sides[NEW].match[thing][new] != NONE)
		return;
	sides[OLD].match[thing][old] = new;
	sides[NEW].match[thing][new] = old;
}

/* Pairs the things that have no match yet and have equal keys; several with one key, in order. */
static void pair(struct side *sides, enum thing thing, rule *spell)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	struct text key = {.arena = &scratch};
	int count = count_of(&sides[OLD], thing);
	int *first = ints_filled(&scratch, count, NONE); /* by key */
	int *next = ints_filled(&scratch, count, NONE);

	for (int old = count - 1; old >= 0; old--, key.length = 0) {
		if (sides[OLD].match[thing][old] != NONE || !spell(&sides[OLD], old, &key))
			continue;

		int id = names_add(&keys, text_string(&key));

		next[old] = first[id];
		first[id] = old;
	}
	for (int new = 0; new < count_of(&sides[NEW], thing); new ++, key.length = 0) {
		if (sides[NEW].match[thing][new] != NONE || !spell(&sides[NEW], new, &key))
			continue;

		int id = names_find(&keys, text_string(&key));

		if (id == NONE || first[id] == NONE)
			continue;
		set_match(sides, thing, first[id], new);
		first[id] = next[first[id]];
	}
	arena_free(&scratch);
}

static bool add_word(struct text *key, const char *word)
{
	text_add(key, word ? word : "");
	text_add_char(key, '\n');
	return word;
}

static bool add_number(struct text *key, int number)
{
	text_add_number(key, (unsigned)number);
	text_add_char(key, '\n');
	return number != NONE;
}

/* A number that a thing shares with its match, or NONE where it has none. */
static int shared(const struct side *side, enum thing thing, int index)
{
	int match = side->match[thing][index];

	return match == NONE || side->age == OLD ? match : index;
}

const char *plug_guid(const struct side *side, int plug)
{
	const struct port *port = ports_find(&side->graph->ports, plug_end(side, plug));

	return port ? tags_get(port->tags, "guid") : NULL;
}

static bool by_id(const struct side *side, int node, struct text *key)
{
	return add_word(key, side->graph->nodes.at[node].name);
}

static bool by_name(const struct side *side, int host, struct text *key)
{
	return add_word(key, side->graph->hosts.at[host].name);
}

static bool by_port_guid(const struct side *side, int plug, struct text *key)
{
	return plug_node(side, plug)->kind != KIND_SWITCH && add_word(key, plug_guid(side, plug));
}

static bool by_port(const struct side *side, int plug, struct text *key)
{
	struct end end = plug_end(side, plug);

	return add_number(key, shared(side, THING_NODE, end.node)) && add_number(key, end.port);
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
	       add_number(key, shared(side, THING_PLUG, far_plug(plug))) &&
	       add_word(key, tags_get_or(node->tags, "host", ""));
}

/* ...or is the same device of the same host. */
static bool by_device(const struct side *side, int plug, struct text *key)
{
	const struct entity *node = plug_node(side, plug);

	return node->host != NONE && add_word(key, tags_get(node->tags, "host")) &&
	       add_word(key, tags_get_or(node->tags, "dev", "")) &&
	       add_number(key, plug_end(side, plug).port);
}

/* Where no device was renamed, the device counts before the cable, which may have been swapped. */
static bool by_kept_device(const struct side *side, int plug, struct text *key)
{
	int host = plug_node(side, plug)->host;

	return host != NONE && side->keeps_devices[host] && by_device(side, plug, key);
}

static bool add_unordered(struct text *key, int a, int b)
{
	return add_number(key, min_int(a, b)) && add_number(key, max_int(a, b));
}

static bool by_plugs(const struct side *side, int link, struct text *key)
{
	return add_unordered(key, shared(side, THING_PLUG, 2 * link),
			     shared(side, THING_PLUG, 2 * link + 1));
}

static bool by_nodes(const struct side *side, int link, struct text *key)
{
	return add_unordered(key, shared(side, THING_NODE, side->graph->links.at[link].a.node),
			     shared(side, THING_NODE, side->graph->links.at[link].b.node));
}

static void pair_plugs(struct side *sides)
{
	pair(sides, THING_PLUG, by_port);
	pair(sides, THING_PLUG, by_kept_device);
	pair(sides, THING_PLUG, by_cable);
	pair(sides, THING_PLUG, by_device);
}

bool is_unmatched_switch(const struct side *side, int node)
{
	return side->graph->nodes.at[node].kind == KIND_SWITCH &&
	       side->match[THING_NODE][node] == NONE;
}

/* The new switch that has at least half of the cables of this old one, or NONE. */
static int find_replacement(const struct side *old, int node)
{
	struct arena scratch = {0};
	struct ints links = lists_get(&old->cabling->links, node), votes = {0};
	int found = NONE;

	for (int i = 0; i < links.count; i++) {
		int far = 2 * links.at[i] + (old->graph->links.at[links.at[i]].a.node == node);
		int match = old->match[THING_PLUG][far];
		int replacement = match == NONE ? NONE : plug_end(old->other, far_plug(match)).node;

		if (replacement != NONE && is_unmatched_switch(old->other, replacement))
			ints_add(&scratch, &votes, replacement);
	}
	ints_sort(votes.at, votes.count, NULL, NULL);
	for (int i = 0, half = (links.count + 1) / 2; half > 0 && i + half <= votes.count; i++)
		if (votes.at[i] == votes.at[i + half - 1])
			found = votes.at[i];
	arena_free(&scratch);
	return found;
}

static bool pair_replaced_switches(struct side *sides)
{
	bool any = false;

	for (int node = 0; node < sides[OLD].graph->nodes.count; node++) {
		int replacement = is_unmatched_switch(&sides[OLD], node)
					  ? find_replacement(&sides[OLD], node)
					  : NONE;

		if (replacement != NONE)
			set_match(sides, THING_NODE, node, replacement);
		any |= replacement != NONE;
	}
	return any;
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

struct side *match_graphs(struct arena *arena, const struct graph *old, const struct graph *new)
{
	struct side *sides = arena_alloc(arena, 2, sizeof *sides);

	sides[OLD] = (struct side){OLD, old, cabling_create(arena, old), &sides[NEW]};
	sides[NEW] = (struct side){NEW, new, cabling_create(arena, new), &sides[OLD]};
	for (struct side *side = sides; side < sides + 2; side++) {
		side->keeps_devices = arena_alloc(arena, side->graph->hosts.count, sizeof(bool));
		for (enum thing thing = 0; thing < THING_COUNT; thing++)
			side->match[thing] = ints_filled(arena, count_of(side, thing), NONE);
	}
	pair(sides, THING_NODE, by_id);
	pair(sides, THING_HOST, by_name);
	find_kept_devices(sides);
	pair(sides, THING_PLUG, by_port_guid);
	pair_plugs(sides);
	for (int round = 0; round < REPLACEMENT_ROUNDS && pair_replaced_switches(sides); round++)
		pair_plugs(sides);
	pair(sides, THING_LINK, by_plugs);
	for (int plug = 0; plug < 2 * old->links.count; plug++)
		if (sides[OLD].match[THING_PLUG][plug] != NONE)
			follow_plug(sides, plug, sides[OLD].match[THING_PLUG][plug]);
	pair(sides, THING_LINK, by_nodes);
	return sides;
}
