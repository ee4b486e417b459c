/* lldp_reply_format: finds the format of each system's output, and hands its lines to that. */
#include "base/parse.h"
#include "fabric/lldp/formats.h"

#define EXPECTED "a list of LLDP neighbours, as from 'lldpcli -f json0 show neighbors'"

static const struct {
	bool (*is_line)(const char *line);
	void (*read_line)(struct lldp_text *text, const char *line);
} text_formats[] = {
	{is_lldpd_line, read_lldpd_line},
	{is_lldptool_line, read_lldptool_line},
};

/* A document starts at its root, so that no DTD is ever looked at. */
static const struct {
	const char *start, *end;
} xml_roots[] = {
	{"<rpc-reply", "</rpc-reply>"},
	{"<lldp-neighbors-information", "</lldp-neighbors-information>"},
	{"<lldp", "</lldp>"},
	{"<local-chassis", "</local-chassis>"},
};

/* A reply's state. */
struct reply_reader {
	struct lldp_text text;
	int text_format;
	int first_neighbour;
	int depth;	     /* of the brackets that are open in its JSON */
	const char *xml_end; /* the tag that will close its XML; or NULL */
};

static bool starts_json(const char *line)
{
	take(&line, "[");
	return take(&line, "{") && (take(&line, "\"") || !*skip_blanks(line));
}

/* How many more brackets a line of JSON opens than it closes. */
static int json_depth(const char *line)
{
	int depth = 0;

	for (bool in_string = false; *(line += strcspn(line, "\\\"{}[]")); line++) {
		if (*line == '\\' && line[1])
			line++;
		else if (*line == '"')
			in_string = !in_string;
		else if (!in_string)
			depth += (*line == '{' || *line == '[') - (*line == '}' || *line == ']');
	}
	return depth;
}

/* If a root starts on this line, moves `line` to it and returns its closing tag. Else NULL. */
static const char *take_xml_start(const char **line)
{
	const char *at = skip_blanks(*line);

	if (take(&at, "<?xml") && strstr(at, "?>"))
		at = skip_blanks(strstr(at, "?>") + 2);
	for (int i = 0; i < COUNT_OF(xml_roots) && *at == '<'; i++) {
		size_t length = strlen(xml_roots[i].start);

		if (strncmp(at, xml_roots[i].start, length) == 0 && strchr(" \t/>", at[length])) {
			*line = at;
			return xml_roots[i].end;
		}
	}
	return NULL;
}

static int text_format_of(const char *line)
{
	for (int i = 0; i < COUNT_OF(text_formats); i++)
		if (text_formats[i].is_line(line))
			return i;
	return NONE;
}

static bool is_output(const char *line)
{
	return starts_json(line) || text_format_of(line) != NONE || take_xml_start(&line);
}

static struct reply_reader *start_listing(struct lldp_outputs *outputs, struct reply *reply)
{
	struct reply_reader *state = reply->state;
	struct neighbours *neighbours = &outputs->neighbours;

	if (!state->text.neighbours) {
		state->text.neighbours = neighbours;
		state->text.listing = neighbours_add_listing(neighbours);
		state->first_neighbour = neighbours->count;
		neighbours->listings[state->text.listing].system =
			reply->host ? neighbours_keep(neighbours, reply->host) : NULL;
	}
	return state;
}

static void read_text_line(struct reply_reader *state, const char *line)
{
	int format = text_format_of(line);

	if (format != NONE) {
		state->text.neighbours->listings[state->text.listing].is_known = true;
		if (format != state->text_format)
			lldp_finish_text(&state->text);
		state->text_format = format;
	}
	text_formats[state->text_format].read_line(&state->text, line);
}

/* A document is parsed as soon as it closes, so that those of all hosts are never held at once. */
static bool read_document(struct lldp_outputs *outputs, struct reply *reply)
{
	struct reply_reader *state = reply->state;
	struct listing *listing = &outputs->neighbours.listings[state->text.listing];
	json_t *root = NULL;

	if (!state->xml_end)
		root = json_loadb(reply->document.bytes, reply->document.length,
				  JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL,
				  NULL);
	else if (!lldp_parse_xml(&reply->document, &root, outputs->replies.input))
		return false;
	state->xml_end = NULL;
	listing->pass++;
	listing->is_damaged |= !root;
	listing->is_known |= lldp_read_json(&outputs->neighbours, state->text.listing, root);
	json_decref(root);
	reply_drop_document(reply);
	return true;
}

static bool read_line(void *context, struct reply *reply, const char *line)
{
	struct lldp_outputs *outputs = context;
	struct reply_reader *state = reply->state;

	if (!reply->answered) {
		state->text.next_interface = lldptool_interface_in(&outputs->neighbours, line,
								   state->text.next_interface);
		return true;
	}
	start_listing(outputs, reply);

	bool is_first = state->depth == 0 && !state->xml_end, is_last;

	if (is_first && !starts_json(line) && !(state->xml_end = take_xml_start(&line))) {
		state->text.is_cut = reply->is_cut;
		read_text_line(state, line);
		return true;
	}
	if (state->xml_end) {
		const char *end = strstr(line, state->xml_end), *tag_end = strchr(line, '>');

		is_last = end || (is_first && tag_end && tag_end[-1] == '/');
	} else {
		state->depth = max_int(state->depth + json_depth(line), 0);
		is_last = state->depth == 0;
	}
	return reply_keep_line(reply, line, outputs->replies.input) &&
	       (!is_last || read_document(outputs, reply));
}

static bool refuse_document(struct input *input)
{
	if (input_is_foreign(input, "lldp2graph"))
		return input_refuse(input, EXPECTED);
	return report_error(input->report, "%s: this JSON or XML is not " EXPECTED, input->name);
}

static bool finish_reply(void *context, struct reply *reply)
{
	struct lldp_outputs *outputs = context;
	struct reply_reader *state = start_listing(outputs, reply);
	struct listing *listing = &outputs->neighbours.listings[state->text.listing];
	struct input *input = outputs->replies.input;

	lldp_finish_text(&state->text);
	listing->is_damaged |= state->depth > 0 || state->xml_end;
	listing->is_off = reply->is_off;
	listing->system = listing->system ? listing->system : listing->own_name;
	if (reply->answered && !listing->is_known && !listing->is_damaged)
		return refuse_document(input);
	if (state->text.lacks_interface && state->text.entry_count > 1)
		return report_error(
			input->report,
			"%s: lldptool does not say on which port %s heard each neighbour; "
			"print \"Interface: NAME\" before each call",
			input->name, listing->system ? listing->system : "a host");
	if (listing->has_several_systems ||
	    (!reply->is_framed &&
	     neighbours_are_of_several(&outputs->neighbours, state->text.listing,
				       state->first_neighbour)))
		return reply_refuse_several(input);
	if (listing->is_damaged && !outputs->refusal)
		outputs->refusal = arena_printf(
			input->report->arena,
			"%s: the output is damaged or cut short; gather it again", input->name);
	return listing->system || reply_refuse_nameless(input);
}

const struct reply_format lldp_reply_format = {
	.command = "lldp2graph",
	.expected = EXPECTED,
	.state_size = sizeof(struct reply_reader),
	.is_output = is_output,
	.read_line = read_line,
	.finish = finish_reply,
};
