#include "fabric/lldp/lldp.h"

#include "fabric/lldp/formats.h"
#include "fabric/lldp/sightings.h"
#include "fabric/replies/replies.h"

#define EXPECTED                                                                                   \
	"LLDP output: lldpcli's json0, json, keyvalue or plain, or the JSON of EOS or NX-OS"

struct lldp_reader {
	struct graph *graph;
	struct report *report;
	struct replies replies;
	struct neighbours neighbours;
	const char *refusal; /* of the first output that could not be read */
};

/* A reply's state. */
struct reply_reader {
	struct lldp_text text;
	int depth; /* of the brackets that are open in its document */
};

static bool is_output(const char *line)
{
	return lldp_starts_json(line) || lldp_is_text(line);
}

static struct reply_reader *output_of(struct lldp_reader *reader, struct reply *reply)
{
	struct reply_reader *output = reply->state;

	if (!output->text.neighbours)
		output->text = (struct lldp_text){&reader->neighbours,
						  neighbours_add_listing(&reader->neighbours)};
	return output;
}

/* A document is parsed as soon as it closes, so that those of all hosts are never held at once. */
static bool read_line(void *context, struct reply *reply, const char *line)
{
	struct lldp_reader *reader = context;

	if (!reply->answered)
		return true;

	struct reply_reader *output = output_of(reader, reply);

	if (output->depth <= 0 && !lldp_starts_json(line)) {
		lldp_read_text(&output->text, line);
		return true;
	}
	if (!reply_keep_line(reply, line, reader->replies.input))
		return false;
	output->depth = max_int(output->depth + lldp_json_depth(line), 0);
	if (output->depth == 0) {
		lldp_read_json(&reader->neighbours, output->text.listing, &reply->document);
		reply_drop_document(reply);
	}
	return true;
}

static bool finish_reply(void *context, struct reply *reply)
{
	struct lldp_reader *reader = context;
	struct reply_reader *output = output_of(reader, reply);
	struct listing *listing = &reader->neighbours.listings[output->text.listing];
	struct input *input = reader->replies.input;

	lldp_finish_text(&output->text);
	listing->is_damaged |= output->depth > 0;
	listing->system =
		reply->host ? neighbours_keep(&reader->neighbours, reply->host) : listing->own_name;
	if (reply->answered && !listing->is_known && !listing->is_damaged)
		return report_error(reader->report, "%s: this JSON is not " EXPECTED, input->name);
	if (listing->has_several_systems)
		return report_error(
			reader->report,
			"%s: nothing tells the outputs of several systems apart; gather them "
			"with clush or pdsh, or give each a file of its own",
			input->name);
	if (listing->is_damaged && !reader->refusal)
		reader->refusal = arena_printf(
			reader->report->arena,
			"%s: the output is damaged or cut short; gather it again", input->name);
	return listing->system || reply_refuse_nameless(input);
}

static const struct reply_format format = {
	.command = "lldp2graph",
	.expected = EXPECTED,
	.state_size = sizeof(struct reply_reader),
	.is_output = is_output,
	.read_line = read_line,
	.finish = finish_reply,
};

struct lldp_reader *lldp_create(struct graph *graph, struct report *report)
{
	struct lldp_reader *reader = arena_alloc(graph->arena, 1, sizeof *reader);

	*reader = (struct lldp_reader){
		graph, report, {&format, reader}, .neighbours.texts.arena = graph->arena};
	return reader;
}

bool lldp_read(struct lldp_reader *reader, struct input *input)
{
	return replies_read(&reader->replies, input);
}

static void warn_of_gaps(const struct sightings *sightings, const struct wiring *wiring)
{
	const struct neighbours *all = sightings->neighbours;
	bool *hears = arena_alloc(sightings->arena, wiring->device_count, sizeof *hears);
	bool *damaged = arena_alloc(sightings->arena, wiring->device_count, sizeof *damaged);
	bool *listed = arena_alloc(sightings->arena, wiring->device_count, sizeof *listed);

	for (int i = 0; i < sightings->count; i++)
		hears[sightings->at[i].near] |= sightings->at[i].near != sightings->at[i].far;
	for (int i = 0; i < all->listing_count; i++) {
		listed[sightings->device_of[i]] = true;
		damaged[sightings->device_of[i]] |= all->listings[i].is_damaged;
	}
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
			    "hosts hear only their leaves; add the switches' output for the whole "
			    "tree, "
			    "or put the leaves under one switch with graph-virtualize --one-root");
}

bool lldp_finish(struct lldp_reader *reader, const struct wiring_options *options)
{
	if (!replies_check(&reader->replies, reader->report))
		return false;
	if (reader->neighbours.count == 0)
		return report_error(reader->report, "%s",
				    reader->refusal ? reader->refusal
						    : "no system lists a neighbour; give the "
						      "output of 'lldpcli show neighbors', "
						      "and check that the switches send LLDP");

	struct arena scratch = {0};
	struct sightings sightings = {&scratch, &reader->neighbours};
	struct wiring wiring =
		sightings_find_systems(&sightings, options->keep_domain, reader->report);

	wiring.fabric = "ethernet";
	wiring.hears_all = true;
	warn_of_gaps(&sightings, &wiring);
	sightings_add_cables(&sightings, &wiring);

	bool ok = wiring_to_graph(&wiring, options, reader->graph);

	if (ok)
		note_missing_switches(&sightings, &wiring, reader->graph);
	arena_free(&scratch);
	return ok;
}
