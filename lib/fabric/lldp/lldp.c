#include "fabric/lldp/lldp.h"

#include "fabric/lldp/formats.h"
#include "fabric/lldp/sightings.h"

struct lldp_reader {
	struct graph *graph;
	struct report *report;
	struct lldp_outputs outputs;
};

struct lldp_reader *lldp_create(struct graph *graph, struct report *report)
{
	struct lldp_reader *reader = arena_alloc(graph->arena, 1, sizeof *reader);

	*reader = (struct lldp_reader){graph, report};
	reader->outputs.replies = (struct replies){&lldp_reply_format, &reader->outputs};
	reader->outputs.neighbours.texts.arena = graph->arena;
	return reader;
}

bool lldp_read(struct lldp_reader *reader, struct input *input)
{
	return replies_read(&reader->outputs.replies, input);
}

static void warn_of_gaps(const struct sightings *sightings, const struct wiring *wiring)
{
	const struct neighbours *all = sightings->neighbours;
	bool *hears = arena_alloc(sightings->arena, wiring->device_count, sizeof *hears);
	bool *damaged = arena_alloc(sightings->arena, wiring->device_count, sizeof *damaged);
	bool *listed = arena_alloc(sightings->arena, wiring->device_count, sizeof *listed);
	struct strings off = {0};

	for (int i = 0; i < sightings->count; i++)
		hears[sightings->at[i].near] |= sightings->at[i].near != sightings->at[i].far;
	for (int i = 0; i < all->listing_count; i++) {
		listed[sightings->device_of[i]] |= !all->listings[i].is_off;
		if (all->listings[i].is_off)
			strings_add(sightings->arena, &off,
				    wiring->names.shown[sightings->device_of[i]]);
		damaged[sightings->device_of[i]] |= all->listings[i].is_damaged;
	}
	replies_note_off(wiring->report, off);
	for (int device = 0; device < wiring->device_count; device++) {
		if (damaged[device])
			report_warn_host(wiring->report,
					 "systems whose output is damaged or cut short",
					 "gather it again", wiring->names.shown[device]);
		else if (listed[device] && !hears[device])
			report_warn_host(
				wiring->report, "systems that list no neighbours",
				"check that they are up, and that they and their switches run LLDP",
				wiring->names.shown[device]);
	}
}

/* Namesakes that were left out, such as BMCs, or that their own output names, are no trouble. */
static void warn_of_namesakes(const struct sightings *sightings, const struct wiring *wiring)
{
	struct strings names = {0};

	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		const char *name = sightings->shared_names[wiring_device_at(wiring, end)];

		if (name && !wiring->cables[end / 2].left_out)
			strings_add(sightings->arena, &names, name);
	}
	strings_sort_unique(&names);
	for (int i = 0; i < names.count; i++)
		report_warn(
			wiring->report, "names that several systems send",
			"they are told apart by chassis ID, so give each a name of its own, or add "
			"'lldpcli show chassis' to its output",
			"\"%.60s\"", names.at[i]);
}

static void note_missing_switches(const struct sightings *sightings, const struct wiring *wiring,
				  const struct graph *graph)
{
	int switches = 0;

	for (int i = 0; i < sightings->count; i++)
		if (wiring->devices[sightings->at[i].near].kind == KIND_SWITCH)
			return;
	for (int node = 0; node < graph->nodes.count; node++)
		switches += graph->nodes.at[node].kind == KIND_SWITCH;
	if (switches > 1)
		report_note(wiring->report,
			    "the hosts report only their leaf switches, so all leaves are put "
			    "under one root; add the switches' output for the whole tree");
}

bool lldp_finish(struct lldp_reader *reader, const struct wiring_options *options)
{
	if (!replies_check(&reader->outputs.replies, reader->report))
		return false;
	if (reader->outputs.neighbours.count == 0)
		return report_error(reader->report, "%s",
				    reader->outputs.refusal
					    ? reader->outputs.refusal
					    : "no system lists a neighbour; give the "
					      "output of 'lldpcli show neighbors', "
					      "and check that the switches send LLDP");

	struct arena scratch = {0};
	struct sightings sightings = {&scratch, &reader->outputs.neighbours};
	struct wiring wiring =
		sightings_find_systems(&sightings, options->keep_domain, reader->report);

	wiring.fabric = "ethernet";
	wiring.is_heard = true;
	warn_of_gaps(&sightings, &wiring);
	sightings_add_cables(&sightings, &wiring);

	bool ok = wiring_to_graph(&wiring, options, reader->graph);

	if (ok) {
		warn_of_namesakes(&sightings, &wiring);
		note_missing_switches(&sightings, &wiring, reader->graph);
	}
	arena_free(&scratch);
	return ok;
}
