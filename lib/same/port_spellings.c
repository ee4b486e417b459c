/* What a plan and a scan call each port, and from a planned label back to a port of the scan. */
#include <strings.h>

#include "base/parse.h"
#include "graph/port_words.h"
#include "same/pairing.h"

struct speller {
	struct arena *arena;
	struct names texts, keys; /* labels as they came, and as they are compared */
	struct names forms, values;
	struct port_spelling **by_text, **by_key;
	struct text text;
};

/* What sort of port has a label. Each sort has spellings of its own. */
enum sort { OF_HOST = 'h', OF_SWITCH = 's', AN_INDEX = 'i', A_DESCRIPTION = 'd' };

static void read_values(struct speller *speller, struct port_spelling *spelling)
{
	const int *numbers = spelling->parts.numbers, count = spelling->parts.count;
	struct text all = {.arena = speller->arena};

	for (int i = 0; i < count; i++)
		text_printf(&all, "%d/", numbers[i]);
	for (enum reading reading = 0; reading < READING_COUNT; reading++)
		spelling->values[reading] = count == 1 ? numbers[0] : NONE;
	if (count != 1)
		spelling->values[READ_ALL] =
			PORT_LIMIT + 1 + names_add(&speller->values, text_string(&all));
	if (count < 2)
		return;

	int cage = numbers[count - 2], last = numbers[count - 1];

	spelling->values[READ_LAST] = last;
	spelling->values[READ_CAGE] = cage;
	if (cage > 0 && cage <= PORT_LIMIT / 2 && (last == 1 || last == 2))
		spelling->values[READ_TWIN] = 2 * (cage - 1) + last;
}

static struct port_spelling *add_spelling(struct speller *speller, enum sort sort,
					  const char *label)
{
	struct arena *arena = speller->arena;
	struct label_parts parts = label_split(arena, label);
	int count = speller->keys.count;
	int id = names_add(&speller->keys, arena_printf(arena, "%c%s", sort, parts.key));

	if (id < count)
		return speller->by_key[id];
	speller->by_key =
		arena_grow(arena, speller->by_key, (size_t)id + 1, sizeof(struct port_spelling *));

	struct port_spelling *spelling = speller->by_key[id] =
		arena_alloc(arena, 1, sizeof *spelling);

	*spelling = (struct port_spelling){id, parts, NONE, .is_index = sort == AN_INDEX};
	if (parts.form && sort != A_DESCRIPTION)
		spelling->form =
			names_add(&speller->forms, arena_printf(arena, "%c%s", sort, parts.form));
	read_values(speller, spelling);
	return spelling;
}

/* The text is the sort and then the label. */
static struct port_spelling *find_spelling(struct speller *speller, const char *text)
{
	int count = speller->texts.count, id = names_add(&speller->texts, text);

	if (id == count) {
		speller->by_text = arena_grow(speller->arena, speller->by_text, (size_t)id + 1,
					      sizeof(struct port_spelling *));
		speller->by_text[id] = add_spelling(speller, (enum sort)text[0], text + 1);
	}
	return speller->by_text[id];
}

/* A switch that sends a MAC address for a port may describe that port as "to-cn01". */
static bool names_far_device(const struct side *side, int plug, const char *label)
{
	const char *name = tags_get_or(plug_node(side, far_plug(plug))->tags, "name", "");
	size_t length = strcspn(name, ".");

	for (const char *at = label; length > 2 && *at; at++)
		if (strncasecmp(at, name, length) == 0)
			return true;
	return false;
}

/* "Blade 16_Port 2/20" is port 20 of chip 2 on line board 16. The chip may be left out. */
static void add_director_label(struct text *text, const struct side *side, int plug)
{
	struct arena scratch = {0};
	struct end end = plug_end(side, plug);
	const char *label = port_label(&scratch, side->graph, end);
	struct label_parts parts = label_split(&scratch, label);
	struct chip chip;

	if (node_has_guid(plug_node(side, plug)) &&
	    read_chip(&scratch, plug_node(side, plug), &chip))
		text_printf(text, "%c%d/%d/%d", chip.board, chip.slot, chip.number, end.port);
	else if (parts.count > 1)
		text_printf(text, "l%d/%d/%d", parts.numbers[0],
			    parts.count > 2 ? parts.numbers[1] : 1, parts.numbers[parts.count - 1]);
	else
		text_add(text, label);
	arena_free(&scratch);
}

static void add_sort_and_label(struct text *text, const struct side *side, int plug)
{
	const struct entity *node = plug_node(side, plug);
	struct end end = plug_end(side, plug);
	const char *label = port_own_name(side->graph, end), *device = tags_get(node->tags, "dev");

	if (node->kind == KIND_ADAPTER) {
		text_add_char(text, device ? OF_HOST : A_DESCRIPTION);
		text_add(text, device ? device : node->name);
		if (end.port != 1)
			text_printf(text, "/%d", end.port);
	} else if (side->is_director[plug_device(side, plug)]) {
		text_add_char(text, OF_SWITCH);
		add_director_label(text, side, plug);
	} else if (!label) {
		/* Two scans agree on a port's number, and a person reads the panel. */
		bool is_in_both = entities_find(&side->other->graph->nodes, node->name) != NONE;

		text_add_char(text, OF_SWITCH);
		if (is_in_both)
			text_add_number(text, end.port);
		else
			text_add(text, port_label(text->arena, side->graph, end));
	} else if (is_from_lldp(node) && !label[strspn(label, "0123456789")]) {
		text_printf(text, "%c%s", AN_INDEX, label);
	} else {
		/* A switch's eth0 is not on its panel, where Ethernet0 may be. */
		bool describes = strcasecmp(label, "eth0") == 0 ||
				 (is_from_lldp(node) && names_far_device(side, plug, label));

		text_add_char(text, describes ? A_DESCRIPTION : OF_SWITCH);
		text_add(text, label);
	}
}

int spell_ports(struct arena *arena, struct side *sides)
{
	struct speller speller = {arena, {arena}, {arena}, {arena}, {arena}, .text.arena = arena};

	for (struct side *side = sides; side < sides + 2; side++) {
		side->ports =
			arena_alloc(arena, thing_count(side, THING_PLUG), sizeof *side->ports);
		for (int plug = 0; plug < thing_count(side, THING_PLUG); plug++) {
			speller.text.length = 0;
			add_sort_and_label(&speller.text, side, plug);

			struct port_spelling *spelling =
				find_spelling(&speller, text_string(&speller.text));

			spelling->uses[side->age]++;
			side->ports[plug] = (struct named_port){spelling, NONE, spelling->id};
		}
	}
	return speller.keys.count;
}

static struct end end_on_director(const struct side *scan, int device, struct label_parts parts)
{
	struct arena scratch = {0};
	struct ints plugs = lists_get(&scan->plugs, device);
	struct end end = {NONE, NONE};
	struct chip chip;

	for (int i = 0; i < plugs.count && parts.count == 3 && end.node == NONE; i++)
		if (read_chip(&scratch, plug_node(scan, plugs.at[i]), &chip) && chip.board == 'l' &&
		    chip.slot == parts.numbers[0] && chip.number == parts.numbers[1])
			end = (struct end){plug_end(scan, plugs.at[i]).node, parts.numbers[2]};
	arena_free(&scratch);
	return end;
}

/* The number of an empty port, if the ports with cables show how the scan numbers such labels. */
static int empty_port(const struct side *plan, int plug, int device)
{
	const struct side *scan = plan->other;
	struct named_port port = plan->ports[plug];
	struct ints plugs = lists_get(&scan->plugs, device);
	bool has_guid = node_has_guid(&scan->graph->nodes.at[device]), is_known = false;

	for (int i = 0; i < plugs.count; i++) {
		struct named_port other = scan->ports[plugs.at[i]];

		if (port.scheme == NONE || other.scheme != port.scheme)
			continue;
		if (has_guid ? other.value != plug_end(scan, plugs.at[i]).port
			     : other.spelling->form != port.spelling->form)
			return NONE;
		is_known = true;
	}
	if (!is_known)
		return NONE;
	return has_guid ? port.value : plug_end(plan, plug).port;
}

struct end end_in_scan(const struct side *plan, int plug)
{
	const struct side *scan = plan->other;
	int same = plan->match[THING_PLUG][plug];
	int device = plan->match[THING_NODE][plug_device(plan, plug)];

	if (same != NONE)
		return plug_end(scan, same);
	if (device == NONE || scan->graph->nodes.at[device].kind == KIND_ADAPTER)
		return (struct end){NONE, NONE};
	if (scan->is_director[device] && node_has_guid(&scan->graph->nodes.at[device]))
		return end_on_director(scan, device, plan->ports[plug].spelling->parts);
	return (struct end){device, empty_port(plan, plug, device)};
}
