/* plug_cables(): a port has one cable, but a patch panel's has one at its front and one behind. */
#include <strings.h>

#include "base/parse.h"
#include "fabric/cables/cells.h"
#include "fabric/cables/listed.h"
#include "fabric/named/spelling.h"

#define PUNCTUATION " -_.:/()"

/* A label taken apart: "Front Port 7" is the front of "Port 7". */
struct faced {
	enum face face;
	bool is_abbreviated;
	const char *rest;
	size_t length;
};

/* Hosts have ports such as "frontend0", "back-end" and "back0". `size` is that of the first word.
 */
static bool names_network(const char *label, size_t size)
{
	const char *rest = label + size + strspn(label + size, PUNCTUATION);

	return take(&rest, "end") || (is_letter(label[size]) && !take(&rest, "port")) ||
	       (*label == 'b' && is_digit(label[size]));
}

/* A word stands before or after the rest, and an abbreviation before or after a number. */
static struct faced face_in(const char *label)
{
	static const struct {
		const char *word;
		enum face face;
	} words[] = {{"front", FACE_FRONT}, {"rear", FACE_REAR}, {"back", FACE_REAR},
		     {"fp", FACE_FRONT},    {"rp", FACE_REAR},	 {"f", FACE_FRONT},
		     {"r", FACE_REAR}};
	size_t length = strlen(label), end = length - (length > 0 && label[length - 1] == ')');

	for (int i = 0; i < COUNT_OF(words); i++) {
		size_t size = strlen(words[i].word);
		struct faced faced = {words[i].face, size <= 2, label};

		if (strncasecmp(label, words[i].word, size) == 0) {
			faced.rest += size + strspn(label + size, PUNCTUATION);
			faced.length = strlen(faced.rest);
			if (faced.is_abbreviated ? is_digit(*faced.rest)
						 : !names_network(label, size))
				return faced;
		} else if (end > size && !is_letter(label[end - size - 1]) &&
			   strncasecmp(label + end - size, words[i].word, size) == 0) {
			for (faced.length = end - size;
			     faced.length > 0 && strchr(PUNCTUATION, label[faced.length - 1]);)
				faced.length--;
			return faced;
		}
	}
	return (struct faced){FACE_NONE, false, label, length};
}

enum face plugged_face(const struct plugged *plugged, int end)
{
	const struct listed_end *listed = plugged_end(plugged, end);

	return listed->face != FACE_NONE ? listed->face : face_in(listed->plug.label).face;
}

/*
 * A device is a panel if the table says so, or if all its ports' names have a side. A server may
 * well have only "Rear 1" and "Rear 2", or "f0" and "f1".
 */
static void find_named_panels(struct plugged *plugged)
{
	struct seen {
		bool plain, front, rear, front_in_full;
	} *seen = arena_alloc(plugged->arena, plugged->names->keys.count, sizeof *seen);

	for (int end = 0; end < 2 * plugged->table->count; end++) {
		int device = plugged_device(plugged, end);
		struct seen *own = &seen[device];

		plugged->is_panel[device] |= plugged_end(plugged, end)->is_on_panel;
		if (own->plain)
			continue;

		struct faced faced = face_in(plugged_end(plugged, end)->plug.label);

		own->plain = faced.face == FACE_NONE;
		own->rear |= faced.face == FACE_REAR;
		own->front |= faced.face == FACE_FRONT;
		own->front_in_full |= faced.face == FACE_FRONT && !faced.is_abbreviated;
	}
	for (int device = 0; device < plugged->names->keys.count; device++)
		plugged->is_panel[device] |=
			!seen[device].plain &&
			(seen[device].front_in_full || (seen[device].front && seen[device].rear));
}

static bool is_plain_number(const char *label)
{
	if (!take(&label, "port"))
		take(&label, "lc");
	return !label[strspn(label, " -0123456789")];
}

static bool may_be_rear(const struct plugged *plugged, int end)
{
	const char *label = plugged_end(plugged, end)->plug.label;
	struct faced faced = face_in(label);

	return (faced.face == FACE_REAR && !faced.is_abbreviated) || names_fibre_trunk(label);
}

/*
 * Often only the rear ports are named, as "Rear" or "MPO1", and the front ones are numbered as a
 * switch's are. Such a device is a panel if all its rear ports are cabled to rear ports.
 */
static void find_panels_by_trunk(struct plugged *plugged)
{
	struct seen {
		bool front, rear, other;
	} *seen = arena_alloc(plugged->arena, plugged->names->keys.count, sizeof *seen);

	for (int end = 0; end < 2 * plugged->table->count; end++) {
		struct seen *own = &seen[plugged_device(plugged, end)];

		if (own->other || plugged->is_panel[plugged_device(plugged, end)])
			continue;
		if (is_plain_number(plugged_end(plugged, end)->plug.label))
			own->front = true;
		else if (may_be_rear(plugged, end) && may_be_rear(plugged, end ^ 1))
			own->rear = true;
		else
			own->other = true;
	}
	for (int end = 0; end < 2 * plugged->table->count; end++) {
		int device = plugged_device(plugged, end);

		if (!seen[device].front || !seen[device].rear || seen[device].other)
			continue;
		plugged->is_panel[device] = true;
		plugged->table->cables[end / 2].ends[end % 2].face =
			may_be_rear(plugged, end) ? FACE_REAR : FACE_FRONT;
	}
}

static const char *port_key(struct plugged *plugged, int device, const char *label)
{
	char rest[2 * LABEL_LIMIT];

	if (plugged->is_panel[device]) {
		struct faced faced = face_in(label);

		snprintf(rest, sizeof rest, "%.*s", (int)faced.length, faced.rest);
		label = rest;
	}
	plugged->key.length = 0;
	text_add_number(&plugged->key, device);
	text_add_char(&plugged->key, ' ');
	text_add_label_key(&plugged->key, label);
	return text_string(&plugged->key);
}

int plugged_find_port(struct plugged *plugged, int device, const char *label)
{
	return names_find(&plugged->ports, port_key(plugged, device, label));
}

static int add_port(struct plugged *plugged, int end)
{
	int count = plugged->ports.count;
	int port = names_add(&plugged->ports, port_key(plugged, plugged_device(plugged, end),
						       plugged_end(plugged, end)->plug.label));

	if (port == count)
		plugged->ends[port][0] = plugged->ends[port][1] = NONE;
	return port;
}

static bool are_joined(const struct plugged *plugged, int port, int other)
{
	for (int i = 0; i < 2; i++)
		if (plugged->ends[port][i] != NONE &&
		    plugged->port_of[plugged->ends[port][i] ^ 1] == other)
			return true;
	return false;
}

static void find_ports(struct plugged *plugged)
{
	plugged->ports = (struct names){.arena = plugged->arena};
	for (int end = 0; end < 2 * plugged->table->count; end += 2) {
		if (plugged->port_of[end] == NONE)
			continue;

		int ports[2] = {add_port(plugged, end), add_port(plugged, end + 1)};

		if (are_joined(plugged, ports[0], ports[1]) ||
		    are_joined(plugged, ports[1], ports[0])) {
			plugged->port_of[end] = plugged->port_of[end + 1] = NONE;
			continue;
		}
		for (int side = 0; side < 2; side++) {
			int *held = plugged->ends[ports[side]];

			plugged->port_of[end + side] = ports[side];
			if (held[1] == NONE)
				held[held[0] != NONE] = end + side;
		}
	}
}

/* Where a plan names a bond in place of its members, those become bond0:1, bond0:2 and so on. */
static void split_bonds(struct plugged *plugged)
{
	struct cable_table *table = plugged->table;
	int *members = ints_filled(plugged->arena, plugged->ports.count, 0);

	for (int end = 0; end < 2 * table->count; end++) {
		struct plug *plug = &table->cables[end / 2].ends[end % 2].plug;
		int port = plugged->port_of[end];

		if (port != NONE && plugged->ends[port][1] != NONE && label_is_bond(plug->label))
			plug->label = arena_printf(table->graph->arena, "%.200s:%d", plug->label,
						   ++members[port]);
	}
	find_ports(plugged);
}

/* By device: its ports are only numbered, and at least half of them have two cables. */
static bool *find_doubled(const struct plugged *plugged)
{
	int count = plugged->names->keys.count, *balance = ints_filled(plugged->arena, count, 0);
	bool *is_doubled = arena_alloc(plugged->arena, count, sizeof *is_doubled);

	memset(is_doubled, true, count);
	for (int port = 0; port < plugged->ports.count; port++) {
		int end = plugged->ends[port][0], device = plugged_device(plugged, end);

		balance[device] += plugged->ends[port][1] != NONE ? 1 : -1;
		is_doubled[device] &= is_plain_number(plugged_end(plugged, end)->plug.label);
	}
	for (int device = 0; device < count; device++)
		is_doubled[device] &= balance[device] >= 0;
	return is_doubled;
}

/*
 * NetBox's export does not say what a port is, and a panel's front and rear ports often share their
 * names. A switch whose name was copied to another's rows has two cables a port too. But panels
 * come in pairs: one of the two cables leads to the other panel.
 */
static void find_unnamed_panels(struct plugged *plugged)
{
	const bool *is_doubled = find_doubled(plugged);
	int count = plugged->names->keys.count, found = 0, first = NONE;
	bool *is_single = arena_alloc(plugged->arena, count, sizeof *is_single);

	for (int port = 0; port < plugged->ports.count; port++) {
		const int *held = plugged->ends[port];
		int device = plugged_device(plugged, held[0]);
		bool is_paired = held[1] == NONE;

		for (int i = 0; i < 2 && !is_paired; i++) {
			int far = plugged_device(plugged, held[i] ^ 1);

			is_paired = far != device && (is_doubled[far] || plugged->is_panel[far]) &&
				    plugged->ends[plugged->port_of[held[i] ^ 1]][1] != NONE;
		}
		is_single[device] |= !is_paired;
	}
	for (int port = 0; port < plugged->ports.count; port++) {
		int device = plugged_device(plugged, plugged->ends[port][0]);

		if (!is_doubled[device] || is_single[device] || plugged->is_panel[device])
			continue;
		plugged->is_panel[device] = true;
		first = found++ == 0 ? device : first;
	}
	if (found > 0)
		report_note(plugged->table->report,
			    "took %d device%s, such as %.60s, for patch panels, since their ports "
			    "have two cables each",
			    found, plural(found), plugged->names->shown[first]);
}

/* The earlier end that leaves no room for this one on its port, or NONE. */
static int rival_of(const struct plugged *plugged, int end)
{
	if (plugged->port_of[end] == NONE)
		return NONE;

	const int *held = plugged->ends[plugged->port_of[end]];

	if (held[0] == end)
		return NONE;
	if (!plugged->is_panel[plugged_device(plugged, end)])
		return held[0];

	enum face face = plugged_face(plugged, end);

	if (face != FACE_NONE && face == plugged_face(plugged, held[0]))
		return held[0];
	return held[1] == end ? NONE : held[1];
}

/* Counts the cables that have a rival, and sets `first` to the first such end. */
static int count_clashes(const struct plugged *plugged, int *first)
{
	int count = 0;

	for (int end = 0; end < 2 * plugged->table->count; end++) {
		if (rival_of(plugged, end) == NONE)
			continue;
		*first = count++ == 0 ? end : *first;
		end |= 1;
	}
	return count;
}

static const char *describe(const struct plugged *plugged, int end)
{
	struct plug plug = plugged_end(plugged, end)->plug;

	return arena_printf(plugged->arena, "%s \"%s\"", plugged->table->spellings.at[plug.device],
			    plug.label);
}

static const char *place_of(const struct plugged *plugged, int end)
{
	struct place place = plugged->table->cables[end / 2].place;

	return place.line > 0 ? arena_printf(plugged->arena, "%s:%d", place.file, place.line)
			      : place.file;
}

static bool refuse_second_cable(const struct plugged *plugged, int second, int count)
{
	struct report *report = plugged->table->report;
	int first = rival_of(plugged, second);

	if (first / 2 == second / 2)
		return report_error(report, "%s: %s is cabled to itself", place_of(plugged, second),
				    describe(plugged, first));
	return report_error(report,
			    "%s: %s is cabled to %s, but at %s to %s; a port has one cable, so "
			    "correct a name or a port (%d such row%s)",
			    place_of(plugged, second), describe(plugged, second),
			    describe(plugged, second ^ 1), place_of(plugged, first),
			    describe(plugged, first ^ 1), count, plural(count));
}

bool plug_cables(struct plugged *plugged)
{
	struct arena *arena = plugged->key.arena = plugged->arena;
	int end_count = 2 * plugged->table->count, first = NONE;

	plugged->is_panel = arena_alloc(arena, plugged->names->keys.count, sizeof(bool));
	plugged->port_of = ints_filled(arena, end_count, 0);
	plugged->ends = arena_alloc(arena, end_count, sizeof *plugged->ends);
	find_named_panels(plugged);
	find_panels_by_trunk(plugged);
	find_ports(plugged);
	if (count_clashes(plugged, &first) == 0)
		return true;
	split_bonds(plugged);
	find_unnamed_panels(plugged);

	int clashes = count_clashes(plugged, &first);

	return clashes == 0 || refuse_second_cable(plugged, first, clashes);
}
