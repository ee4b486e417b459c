/* From the rows of all files to one graph. */
#include "fabric/cables/cables.h"

#include "fabric/named/spelling.h"

struct cable_table cable_table_create(struct graph *graph, struct report *report)
{
	return (struct cable_table){
		graph, report, {.arena = graph->arena}, {.arena = graph->arena}};
}

struct ports_seen {
	struct names keys;
	struct text key;
	struct ints first_end; /* by port: 2i or 2i + 1 for row i */
	struct ints of_end;    /* the port of each end so far */
};

static int see_port(struct ports_seen *seen, struct plug plug)
{
	seen->key.length = 0;
	text_add_number(&seen->key, plug.device);
	text_add_char(&seen->key, ' ');
	text_add_label_key(&seen->key, plug.label);

	int port = names_add(&seen->keys, text_string(&seen->key));

	if (port == seen->first_end.count)
		ints_add(seen->keys.arena, &seen->first_end, seen->of_end.count);
	ints_add(seen->keys.arena, &seen->of_end, port);
	return seen->first_end.at[port];
}

static const char *describe(const struct cable_table *table, int end)
{
	struct plug plug = table->cables[end / 2].ends[end % 2];

	return arena_printf(table->report->arena, "%s \"%s\"", table->spellings.at[plug.device],
			    plug.label);
}

static bool refuse_second_cable(const struct cable_table *table, int first, int second, int count)
{
	struct place here = table->cables[second / 2].place, there = table->cables[first / 2].place;

	if (first / 2 == second / 2)
		return report_error(table->report, "%s:%d: %s is cabled to itself", here.file,
				    here.line, describe(table, first));
	return report_error(
		table->report,
		"%s:%d: %s is cabled to %s, but at %s:%d to %s; a port has one cable, so "
		"correct a name or a port (%d such row%s)",
		here.file, here.line, describe(table, second), describe(table, second ^ 1),
		there.file, there.line, describe(table, first ^ 1), count, plural(count));
}

/* Where a column of hosts also lists the leaves, for their uplinks, those are switches. */
static struct plug plug_of(struct wiring *wiring, const struct listed_cable *row, int side)
{
	struct plug plug = {wiring->names.device_of[row->ends[side].device], row->ends[side].label};
	enum kind *kind = &wiring->devices[plug.device].kind;

	if (row->kinds[side] != KIND_ABSENT && *kind != KIND_SWITCH)
		*kind = row->kinds[side];
	return plug;
}

static bool add_each_cable_once(const struct cable_table *table, struct wiring *wiring)
{
	struct arena scratch = {0};
	struct ports_seen seen = {.keys.arena = &scratch, .key.arena = &scratch};
	int clashes = 0, first = NONE, second = NONE;

	for (int end = 0; end < 2 * table->count; end += 2) {
		const struct listed_cable *row = &table->cables[end / 2];
		struct plug a = plug_of(wiring, row, 0), b = plug_of(wiring, row, 1);
		int before_a = see_port(&seen, a), before_b = see_port(&seen, b);

		if (before_a == end && before_b == end + 1) {
			wiring_add_cable(wiring, a, b, row->tags);
		} else if (before_a != (before_b ^ 1) && clashes++ == 0) {
			first = before_a != end ? before_a : before_b;
			second = before_a != end ? end : end + 1;
		}
	}
	arena_free(&scratch);
	return clashes == 0 || refuse_second_cable(table, first, second, clashes);
}

/* The option that would choose among named devices, where all rows have IDs; else NULL. */
static const char *idle_option(const struct cable_table *table,
			       const struct wiring_options *options)
{
	if (table->count > 0)
		return NULL;
	for (int i = 0; i < options->management.count; i++)
		if (strcmp(options->management.at[i], "none") != 0)
			return "--management";
	return options->hosts ? "--hosts" : NULL;
}

bool cable_table_finish(struct cable_table *table, const struct wiring_options *options)
{
	const char *idle = idle_option(table, options);

	if (idle)
		return report_error(
			table->report,
			"%s does not apply to a table from graph-export, which has IDs; "
			"delete both columns of IDs, or use graph-select",
			idle);

	struct arena *arena = table->graph->arena;
	struct wiring wiring = wiring_create(
		arena, device_names_group(arena, &table->spellings, options->keep_domain),
		table->report);

	return add_each_cable_once(table, &wiring) &&
	       wiring_to_graph(&wiring, options, table->graph);
}
