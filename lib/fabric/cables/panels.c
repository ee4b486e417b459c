/* follow_panels() */
#include "base/parse.h"
#include "fabric/cables/cells.h"
#include "fabric/cables/listed.h"

/* No link's budget of light allows for more. It also ends a way that runs in a circle. */
enum { MOST_PIECES = 32 };

enum { SEVERAL = -2 };

struct follower {
	struct plugged *plugged;
	int *trunk;	/* by panel: the end on the one rear port that serves all its front ports */
	bool *is_idle;	/* by port: it leads to a console, a circuit or the like */
	bool *is_taken; /* by end: a joined cable has it */
};

/* The cables from one device to another, each as the end at which the way enters it. */
struct way {
	int ends[MOST_PIECES], count;
};

static const char *label_of(const struct plugged *plugged, int end)
{
	return plugged_end(plugged, end)->plug.label;
}

static bool is_on_panel(const struct plugged *plugged, int end)
{
	return plugged->is_panel[plugged_device(plugged, end)];
}

/* The end on the other side of a panel's port, or NONE. */
static int end_behind(const struct plugged *plugged, int end)
{
	const int *held = plugged->ends[plugged->port_of[end]];

	return held[held[0] == end];
}

/* A rear port with a number, such as "Rear 5", serves only the front port with that number. */
static bool names_trunk(const char *label)
{
	return !strpbrk(label, "0123456789") || names_fibre_trunk(label) ||
	       mentions(label, "trunk");
}

static void find_trunks(struct follower *follower)
{
	const struct plugged *plugged = follower->plugged;

	for (int end = 0; end < 2 * plugged->table->count; end++) {
		int *trunk = &follower->trunk[plugged_device(plugged, end)];

		if (plugged->port_of[end] != NONE && is_on_panel(plugged, end) &&
		    plugged_face(plugged, end) == FACE_REAR)
			*trunk = *trunk == NONE && end_behind(plugged, end) == NONE &&
						 names_trunk(label_of(plugged, end))
					 ? end
					 : SEVERAL;
	}
}

/*
 * The end by which a way leaves the panel that it reaches at `end`, or NONE. A trunk has many
 * fibres: `fibre` holds the front port at which the way entered one, until it leaves by the same.
 */
static int cross_panel(struct follower *follower, int end, const char **fibre)
{
	struct plugged *plugged = follower->plugged;
	int device = plugged_device(plugged, end), trunk = follower->trunk[device];

	if (trunk < 0 || end_behind(plugged, end) != NONE)
		return end_behind(plugged, end);
	if (end != trunk && !*fibre) {
		*fibre = label_of(plugged, end);
		return trunk;
	}

	int port = end == trunk && *fibre ? plugged_find_port(plugged, device, *fibre) : NONE;

	*fibre = NULL;
	return port == NONE ? NONE : plugged->ends[port][0];
}

/* Goes on from the way's first cable. Returns its last end, which is on a panel if it is broken. */
static int walk(struct follower *follower, struct way *way)
{
	const char *fibre = NULL;
	int last = way->ends[0] ^ 1;

	while (is_on_panel(follower->plugged, last) && way->count < MOST_PIECES) {
		int next = cross_panel(follower, last, &fibre);

		if (next == NONE || (fibre && !is_on_panel(follower->plugged, next ^ 1)))
			break;
		way->ends[way->count++] = next;
		last = next ^ 1;
	}
	return last;
}

/* The plan's own columns list the value of each piece, where they differ. */
static const char *add_tags_of_piece(struct arena *arena, const char *tags, const char *piece)
{
	const char *united = tags_unite(arena, piece, tags);

	for (const char *tag = piece; *tag; tag = tag_next(tag)) {
		const char *key = arena_copy(arena, tag, tag_key_length(tag));
		const char *before = tags_get(tags, key);

		if (before && strncmp(key, "plan_", 5) == 0 && strcmp(before, tag_value(tag)) != 0)
			united = tags_set(arena, united, key,
					  arena_printf(arena, "%s, %s", before, tag_value(tag)));
	}
	return united;
}

static const char *tags_of_way(const struct plugged *plugged, const struct way *way)
{
	struct text via = {.arena = plugged->arena};
	const char *tags = NO_TAGS;

	for (int i = 0; i < way->count; i++)
		tags = add_tags_of_piece(plugged->arena, tags,
					 plugged->table->cables[way->ends[i] / 2].tags);
	for (int i = 1; i < way->count; i++) {
		int front = plugged_face(plugged, way->ends[i]) == FACE_FRONT
				    ? way->ends[i]
				    : way->ends[i - 1] ^ 1;
		const char *label = label_of(plugged, front);

		text_printf(&via, "%s%s %s%s", i > 1 ? ", " : "",
			    plugged->names->shown[plugged_device(plugged, front)],
			    is_digit(*label) ? "port " : "", label);
	}
	return tags_set(plugged->table->graph->arena, tags, "plan_via", text_string(&via));
}

/* Each way is found from both its ends. The names choose, so that the rows' order does not. */
static bool comes_first(const struct plugged *plugged, int end, int other)
{
	int order = natural_compare(plugged->names->keys.at[plugged_device(plugged, end)],
				    plugged->names->keys.at[plugged_device(plugged, other)]);

	return (order ? order : natural_compare(label_of(plugged, end), label_of(plugged, other))) <
	       0;
}

static void warn_of_broken_way(const struct follower *follower, int first, int last)
{
	const struct plugged *plugged = follower->plugged;
	const char *const *names = plugged->names->shown;

	if (!follower->is_idle[plugged->port_of[last]])
		report_warn(plugged->table->report,
			    "cables left out, since they end at a patch panel",
			    "list the cable on the panel's other side, under the same port number",
			    "%.60s %.40s at %.60s %.40s", names[plugged_device(plugged, first)],
			    label_of(plugged, first), names[plugged_device(plugged, last)],
			    label_of(plugged, last));
}

/* Adds the cable that starts at a device's end and runs through panels. */
static void add_joined(struct follower *follower, int first)
{
	struct plugged *plugged = follower->plugged;
	struct way way = {{first}, 1};
	int last = walk(follower, &way);

	if (is_on_panel(plugged, last)) {
		warn_of_broken_way(follower, first, last);
	} else if (comes_first(plugged, first, last) && !follower->is_taken[first] &&
		   !follower->is_taken[last]) {
		follower->is_taken[first] = follower->is_taken[last] = true;
		cable_table_add(plugged->table,
				&(struct listed_cable){
					{*plugged_end(plugged, first), *plugged_end(plugged, last)},
					tags_of_way(plugged, &way),
					plugged->table->cables[first / 2].place});
	}
}

void follow_panels(struct plugged *plugged)
{
	struct cable_table *table = plugged->table;
	int listed = table->count, kept = 0;
	struct follower follower = {
		plugged,
		ints_filled(plugged->arena, plugged->names->keys.count, NONE),
		arena_alloc(plugged->arena, plugged->ports.count, sizeof(bool)),
		arena_alloc(plugged->arena, 2 * listed, sizeof(bool)),
	};

	find_trunks(&follower);
	for (int i = 0; i < table->idle_devices.count; i++) {
		int device = device_names_find(plugged->names, table->idle_devices.at[i]);
		int port = device == NONE
				   ? NONE
				   : plugged_find_port(plugged, device, table->idle_ports.at[i]);

		if (port != NONE)
			follower.is_idle[port] = true;
	}
	for (int end = 0; end < 2 * listed; end++)
		if (plugged->port_of[end] != NONE && !is_on_panel(plugged, end) &&
		    is_on_panel(plugged, end ^ 1))
			add_joined(&follower, end);
	for (int i = 0; i < table->count; i++)
		if (i >= listed ||
		    (plugged->port_of[2 * i] != NONE && !is_on_panel(plugged, 2 * i) &&
		     !is_on_panel(plugged, 2 * i + 1)))
			table->cables[kept++] = table->cables[i];
	table->count = kept;
}
