#include "same/pairing.h"

int thing_count(const struct side *side, enum thing thing)
{
	const struct graph *graph = side->graph;

	return (int[]){graph->nodes.count, graph->hosts.count, 2 * graph->links.count,
		       graph->links.count}[thing];
}

void set_match(struct side *sides, enum thing thing, int old, int new)
{
	if (sides[OLD].match[thing][old] != NONE || sides[NEW].match[thing][new] != NONE)
		return;
	sides[OLD].match[thing][old] = new;
	sides[NEW].match[thing][new] = old;
}

void pair_by_rule(struct side *sides, enum thing thing, match_rule *spell)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	struct text key = {.arena = &scratch};
	int count = thing_count(&sides[OLD], thing);
	int *first = ints_filled(&scratch, count, NONE); /* by key */
	int *next = ints_filled(&scratch, count, NONE);

	for (int old = count - 1; old >= 0; old--, key.length = 0) {
		if (sides[OLD].match[thing][old] != NONE || !spell(&sides[OLD], old, &key))
			continue;

		int id = names_add(&keys, text_string(&key));

		next[old] = first[id];
		first[id] = old;
	}
	for (int new = 0; new < thing_count(&sides[NEW], thing); new ++, key.length = 0) {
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

bool key_add_word(struct text *key, const char *word)
{
	text_add(key, word ? word : "");
	text_add_char(key, '\n');
	return word;
}

bool key_add_number(struct text *key, int number)
{
	text_add_number(key, (unsigned)number);
	text_add_char(key, '\n');
	return number != NONE;
}

int shared_number(const struct side *side, enum thing thing, int index)
{
	int match = side->match[thing][index];

	return match == NONE || side->age == OLD ? match : index;
}

const char *plug_guid(const struct side *side, int plug)
{
	const struct port *port = ports_find(&side->graph->ports, plug_end(side, plug));

	return port ? tags_get(port->tags, "guid") : NULL;
}

static void pair_entities(struct side *sides, enum thing thing, const struct entities *old,
			  const struct entities *new)
{
	for (int i = 0; i < old->count; i++) {
		int same = entities_find(new, old->at[i].name);

		if (same != NONE)
			set_match(sides, thing, i, same);
	}
}

void pair_ids(struct side *sides)
{
	pair_entities(sides, THING_NODE, &sides[OLD].graph->nodes, &sides[NEW].graph->nodes);
	pair_entities(sides, THING_HOST, &sides[OLD].graph->hosts, &sides[NEW].graph->hosts);
}

static bool by_port(const struct side *side, int plug, struct text *key)
{
	struct end end = plug_end(side, plug);

	return key_add_number(key, shared_number(side, THING_NODE, end.node)) &&
	       key_add_number(key, end.port);
}

void pair_ports(struct side *sides)
{
	pair_by_rule(sides, THING_PLUG, by_port);
}

void pair_links(struct side *sides)
{
	const int *match = sides[OLD].match[THING_PLUG];

	for (int plug = 0; plug < thing_count(&sides[OLD], THING_PLUG); plug += 2)
		if (match[plug] != NONE && match[far_plug(plug)] == far_plug(match[plug]))
			set_match(sides, THING_LINK, plug / 2, match[plug] / 2);
}

/* A chip of a director that counts as one device has no partner of its own. */
static bool lacks_partner(const struct side *side, int node)
{
	return is_unmatched_switch(side, node) && !(side->is_director && side->is_director[node]);
}

/*
 * The new switch that has at least half of the cables of this old one, or NONE. Of a plan's leaf
 * only the hosts' cables count, since the scan may know the spines by other names too, or not at
 * all.
 */
static int find_replacement(const struct side *old, int node)
{
	struct arena scratch = {0};
	struct ints links = lists_get(&old->cabling->links, node), votes = {0};
	bool by_hosts = old->ports &&
			lists_get(&old->cabling->hosts, old->cabling->switch_of[node]).count > 0;
	int found = NONE, count = 0;

	for (int i = 0; i < links.count; i++) {
		int far = 2 * links.at[i] + (old->graph->links.at[links.at[i]].a.node == node);
		int match = old->match[THING_PLUG][far];
		int replacement = match == NONE ? NONE : plug_end(old->other, far_plug(match)).node;

		count += !by_hosts || plug_node(old, far)->kind == KIND_ADAPTER;
		if (replacement != NONE && lacks_partner(old->other, replacement))
			ints_add(&scratch, &votes, replacement);
	}
	ints_sort(votes.at, votes.count, NULL, NULL);
	for (int i = 0, half = (count + 1) / 2; half > 0 && i + half <= votes.count; i++)
		if (votes.at[i] == votes.at[i + half - 1])
			found = votes.at[i];
	arena_free(&scratch);
	return found;
}

bool pair_replaced_switches(struct side *sides)
{
	bool any = false;

	for (int node = 0; node < sides[OLD].graph->nodes.count; node++) {
		int replacement = lacks_partner(&sides[OLD], node)
					  ? find_replacement(&sides[OLD], node)
					  : NONE;

		if (replacement != NONE)
			set_match(sides, THING_NODE, node, replacement);
		any |= replacement != NONE;
	}
	return any;
}
