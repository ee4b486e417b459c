/* From the rows of all files to one graph. */
#include "fabric/cables/listed.h"
#include "fabric/named/spelling.h"

struct cable_table cable_table_create(struct graph *graph, struct report *report)
{
	return (struct cable_table){
		graph, report, {.arena = graph->arena}, {.arena = graph->arena}};
}

/* Where a column of hosts also lists the leaves, for their uplinks, those are switches. */
static void take_kinds(const struct cable_table *table, struct wiring *wiring)
{
	for (int i = 0; i < 2 * table->count; i++) {
		const struct listed_end *end = &table->cables[i / 2].ends[i % 2];
		enum kind *kind = &wiring->devices[wiring->names.device_of[end->plug.device]].kind;

		if (end->kind != KIND_ABSENT && *kind != KIND_SWITCH)
			*kind = end->kind;
	}
}

static struct plug plug_of(const struct wiring *wiring, const struct listed_end *end)
{
	return (struct plug){wiring->names.device_of[end->plug.device], end->plug.label};
}

static bool add_each_cable_once(struct cable_table *table, struct wiring *wiring)
{
	struct arena scratch = {0};
	struct plugged plugged = {&scratch, table, &wiring->names};
	bool ok = plug_cables(&plugged);

	take_kinds(table, wiring);
	if (ok)
		follow_panels(&plugged);
	arena_free(&scratch);
	for (int i = 0; ok && i < table->count; i++) {
		const struct listed_end *ends = table->cables[i].ends;

		wiring_add_cable(wiring, plug_of(wiring, &ends[0]), plug_of(wiring, &ends[1]),
				 table->cables[i].tags);
		for (int side = 0; side < 2; side++)
			wiring->cables[i].end_tags[side] = ends[side].tags;
	}
	return ok;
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
