/* graph_read() */
#include "base/parse.h"
#include "graph/format.h"

struct reader {
	struct graph *graph;
	struct input *input;
	struct arena scratch;
	struct strings fields; /* of the current line, unescaped */
	struct text block;
	const char *last_tags;
	size_t last_tags_length;
	int last_node;
	long begins, ends, records;
	long whole_records; /* of the graphs so far that came one after another */
	bool in_order;	    /* the current graph began right after those */
	bool inside;	    /* a record has come since the start, or since an end marker */
	int stray_line;	    /* the first line of text around the graph, or 0 */
};

struct record_type {
	const char *name;
	int fixed;	   /* how many fields come before the tags */
	const char *usage; /* what they are */
	enum kind kind;
	bool (*add)(struct reader *reader, const struct record_type *type, const char *tags);
};

/* The length of the type or key that `text` starts with. */
static size_t key_length(const char *text)
{
	const char *at = text;

	if (*at < 'a' || *at > 'z')
		return 0;
	while ((*at >= 'a' && *at <= 'z') || is_digit(*at) || *at == '_')
		at++;
	return at - text;
}

static bool unescape(struct reader *reader, char *field)
{
	static const char letters[] = "tnr\\";
	char *to = field;

	for (const char *at = field; *at; to++) {
		if (*at != '\\') {
			*to = *at++;
			continue;
		}
		const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
		uint64_t byte = 0;

		if (at[1] == 'x' && strspn(at + 2, "0123456789abcdefABCDEF") >= 2)
			parse_guid((char[]){at[2], at[3], '\0'}, &byte);
		if (!letter && byte == 0)
			return input_error(reader->input,
					   "bad escape '%.4s'; write a backslash as two", at);
		*to = (char)(letter ? "\t\n\r\\"[letter - letters] : (char)byte);
		at += letter ? 2 : 4;
	}
	*to = '\0';
	return true;
}

static bool split_fields(struct reader *reader, char *line)
{
	bool has_escapes = strchr(line, '\\');

	reader->fields.count = 0;
	for (char *field = line, *next; field; field = next) {
		next = strchr(field, '\t');
		if (next)
			*next++ = '\0';
		if (has_escapes && !unescape(reader, field))
			return false;
		strings_add(&reader->scratch, &reader->fields, field);
	}
	return true;
}

static int compare_tags(const void *tags, int a, int b)
{
	const char *const *at = tags;

	return tag_compare(at[a], at[b]);
}

/* Adds tags that are not in key order, or that repeat a key, to the reader's block. */
static bool add_unsorted_tags(struct reader *reader, const char **tags, int count)
{
	struct arena scratch = {0};
	int *order = ints_sequence(&scratch, count);
	bool ok = true;

	ints_sort(order, count, compare_tags, tags);
	for (int i = 0; ok && i < count; i++) {
		const char *tag = tags[order[i]];

		if (i == 0 || tag_compare(tags[order[i - 1]], tag) != 0)
			text_add_bytes(&reader->block, tag, strlen(tag) + 1);
		else if (strcmp(tags[order[i - 1]], tag) != 0)
			ok = input_error(reader->input,
					 "the tag %.*s has two values; keep one, or combine "
					 "separate graphs with graph-merge",
					 tag_key_length(tag), tag);
	}
	arena_free(&scratch);
	return ok;
}

/* Nearly every link has the tags of the one before it. */
static const char *share_tags(struct reader *reader)
{
	size_t length = reader->block.length;

	if (length == 0)
		return NO_TAGS;
	if (length != reader->last_tags_length ||
	    memcmp(reader->last_tags, reader->block.bytes, length) != 0)
		reader->last_tags = tags_take(reader->graph->arena, &reader->block);
	reader->last_tags_length = length;
	reader->block.length = 0;
	return reader->last_tags;
}

/* The fields from `first` on as a block of tags, or NULL. */
static const char *take_tags(struct reader *reader, int first)
{
	const char **tags = reader->fields.at + first;
	int count = reader->fields.count - first;
	bool sorted = true;

	for (int i = 0; i < count; i++) {
		size_t length = key_length(tags[i]);

		if (length == 0 || tags[i][length] != '=') {
			input_error(reader->input,
				    "field %d, '%.40s', is no tag; tags are key=value with a "
				    "lower-case key, one tab apart",
				    first + i + 1, tags[i]);
			return NULL;
		}
		sorted &= i == 0 || tag_compare(tags[i - 1], tags[i]) < 0;
	}
	if (!sorted && !add_unsorted_tags(reader, tags, count))
		return NULL;
	for (int i = 0; sorted && i < count; i++)
		text_add_bytes(&reader->block, tags[i], strlen(tags[i]) + 1);
	return share_tags(reader);
}

static bool add_entity(struct reader *reader, const struct record_type *type, const char *tags)
{
	struct entities *entities = graph_entities(reader->graph, type->kind);
	const char *name = reader->fields.at[1];
	int index = entities_refer(entities, name);
	struct entity *entity = &entities->at[index];
	const char *clash = tags_clash(entity->tags, tags);
	struct input *input = reader->input;

	if (entity->kind != KIND_ABSENT && entity->kind != type->kind)
		return input_error(input, "%.80s has a %s record and a %s record; remove one", name,
				   kind_name(entity->kind), type->name);
	if (clash && !reader->graph->later_wins)
		return report_clash(input->report,
				    arena_printf(&reader->scratch, "%s:%d: %s %.80s", input->name,
						 input->line, type->name, name),
				    entity->tags, clash);
	entity->kind = type->kind;
	entity->implied = false;
	entity->tags = tags_unite(reader->graph->arena, entity->tags, tags);
	if (reader->graph->observer)
		reader->graph->observer->entity(reader->graph->observer, entity, tags);
	return true;
}

/* In a sorted graph, a record's first node is the last record's, or the one after it. */
static int refer_to_node(struct reader *reader, int field)
{
	struct entities *nodes = &reader->graph->nodes;
	const char *name = reader->fields.at[field];

	if (field > 1)
		return entities_refer(nodes, name);
	for (int node = reader->last_node; node < min_int(reader->last_node + 2, nodes->count);
	     node++)
		if (strcmp(nodes->at[node].name, name) == 0)
			return reader->last_node = node;
	return reader->last_node = entities_refer(nodes, name);
}

static bool take_end(struct reader *reader, int field, struct end *end)
{
	const char *port = reader->fields.at[field + 1];

	end->node = refer_to_node(reader, field);
	return parse_number(port, PORT_LIMIT, &end->port) ||
	       input_error(reader->input, "'%.40s' is no port number from 0 to %d", port,
			   PORT_LIMIT);
}

static bool add_port(struct reader *reader, const struct record_type *type, const char *tags)
{
	struct end end;

	if (!take_end(reader, 1, &end))
		return false;
	(type->kind == KIND_SWITCH ? graph_add_route : graph_add_port)(reader->graph, end, tags);
	return true;
}

static bool add_link(struct reader *reader, const struct record_type *type, const char *tags)
{
	struct end a, b;

	(void)type;
	if (!take_end(reader, 1, &a) || !take_end(reader, 3, &b))
		return false;
	graph_add_link(reader->graph, a, b, tags);
	return true;
}

static bool take_kind(struct reader *reader, int field, enum kind *kind)
{
	static const enum kind kinds[] = {KIND_HOST, KIND_SWITCH, KIND_VIRTUAL};

	for (int i = 0; i < COUNT_OF(kinds); i++) {
		*kind = kinds[i];
		if (strcmp(reader->fields.at[field], kind_name(*kind)) == 0)
			return true;
	}
	return input_error(reader->input, "'%.40s' is no kind; use host, switch or virtual",
			   reader->fields.at[field]);
}

static bool add_member(struct reader *reader, const struct record_type *type, const char *tags)
{
	struct graph *graph = reader->graph;
	int parent = entities_refer(&graph->virtuals, reader->fields.at[1]);
	enum kind kind;

	(void)type;
	if (!take_kind(reader, 2, &kind))
		return false;
	graph_add_member(graph, parent, kind,
			 entities_refer(graph_entities(graph, kind), reader->fields.at[3]), tags);
	return true;
}

static bool add_trunk(struct reader *reader, const struct record_type *type, const char *tags)
{
	int a = entities_refer(&reader->graph->virtuals, reader->fields.at[1]);
	int b = entities_refer(&reader->graph->virtuals, reader->fields.at[2]);

	(void)type;
	graph_add_trunk(reader->graph, a, b, tags);
	return true;
}

static bool add_answer(struct reader *reader, const struct record_type *type, const char *tags)
{
	enum kind kind;

	if (strcmp(type->name, "dist") == 0 && !take_kind(reader, 1, &kind))
		return false;
	graph_add_other(reader->graph, reader->fields.at, type->fixed + 1, tags);
	return true;
}

static void start_graph(struct graph *graph)
{
	if (graph->observer)
		graph->observer->next_graph(graph->observer);
}

static bool count_marker(struct reader *reader, const struct record_type *type, const char *tags)
{
	bool begins = strcmp(type->name, "begin") == 0;

	(void)tags;
	if (strcmp(reader->fields.at[1], "graph/1") != 0)
		return input_error(reader->input,
				   "unknown format '%.40s'; this topopipe reads graph/1",
				   reader->fields.at[1]);
	if (begins && reader->records == reader->whole_records + 1) {
		start_graph(reader->graph);
		reader->in_order = true;
	} else if (!begins && reader->in_order) {
		reader->whole_records = reader->records;
		reader->in_order = false;
	}
	++*(begins ? &reader->begins : &reader->ends);
	reader->inside = begins;
	return true;
}

/* The commonest come first. */
static const struct record_type types[] = {
	{"link", 4, "ID, port, ID, port", KIND_ABSENT, add_link},
	{"adapter", 1, "ID", KIND_ADAPTER, add_entity},
	{"port", 2, "ID, port", KIND_ADAPTER, add_port},
	{"member", 3, "virtual switch, kind, name", KIND_ABSENT, add_member},
	{"host", 1, "name", KIND_HOST, add_entity},
	{"route", 2, "switch ID, port", KIND_SWITCH, add_port},
	{"switch", 1, "ID", KIND_SWITCH, add_entity},
	{"virtual", 1, "name", KIND_VIRTUAL, add_entity},
	{"trunk", 2, "two virtual switches", KIND_ABSENT, add_trunk},
	{"router", 1, "ID", KIND_ROUTER, add_entity},
	{"dist", 3, "kind, two names", KIND_ABSENT, add_answer},
	{"path", 4, "two hosts, port GUID, LID", KIND_ABSENT, add_answer},
	{"begin", 1, "format", KIND_ABSENT, count_marker},
	{"end", 1, "format", KIND_ABSENT, count_marker},
};

static const struct record_type *find_type(const char *line, size_t length)
{
	for (int i = 0; i < COUNT_OF(types); i++)
		if (*types[i].name == *line && strncmp(types[i].name, line, length) == 0 &&
		    !types[i].name[length])
			return &types[i];
	return NULL;
}

static bool read_record(struct reader *reader, const struct record_type *type, char *line)
{
	if (++reader->records > GRAPH_RECORD_LIMIT)
		return input_error(reader->input, "past the limit of %d records",
				   GRAPH_RECORD_LIMIT);
	if (!split_fields(reader, line))
		return false;
	reader->inside = true;
	if (!type) {
		graph_add_other(reader->graph, reader->fields.at, reader->fields.count, NO_TAGS);
		return true;
	}
	for (int i = 1; i <= type->fixed; i++)
		if (i >= reader->fields.count || !*reader->fields.at[i])
			return input_error(reader->input,
					   "this %s record lacks a field; it needs: %s", type->name,
					   type->usage);

	const char *tags = take_tags(reader, type->fixed + 1);

	return tags && type->add(reader, type, tags);
}

static bool refuse_line(struct reader *reader, int line)
{
	struct input *input = reader->input;

	if (reader->begins == 0 && input_is_foreign(input, "graph-stat"))
		return input_refuse(input, "a graph");
	input->line = line;
	return input_error(input, "this is no graph record, which is a lower-case type and its "
				  "fields with tabs between; see topopipe-graph(5)");
}

/* A title or prompt may stand around a marked graph; anywhere else, such a line is damage. */
static bool read_line(struct reader *reader, char *line)
{
	struct input *input = reader->input;
	size_t length = key_length(line);
	const struct record_type *type = find_type(line, length);
	bool is_record = length > 0 && line[length] == '\t';

	if (*line == '#' || !*skip_blanks(line))
		return true;
	if (input->unfinished && (is_record || type || reader->inside))
		return input_error(input, "the last line has no newline, so the graph may be cut "
					  "short; add one if it is whole");
	if (is_record)
		return read_record(reader, type, line);
	if (type && line[length] == ' ')
		return input_error(input,
				   "fields are separated by spaces here; a graph needs "
				   "tabs, so copy the file itself, not its text on a screen");
	if (type || reader->inside || strchr(line, '\t'))
		return refuse_line(reader, input->line);
	if (reader->stray_line == 0)
		reader->stray_line = input->line;
	return true;
}

static bool check_whole(struct reader *reader)
{
	struct input *input = reader->input;

	if (reader->stray_line > 0 && reader->begins == 0)
		return refuse_line(reader, reader->stray_line);
	if (reader->records == 0)
		return input_refuse(input, "a graph");
	if (reader->begins != reader->ends)
		return input_error(input,
				   "the graph is cut short: %ld begin and %ld end marker%s; "
				   "did the command that wrote it fail?",
				   reader->begins, reader->ends, plural(reader->ends));
	if (reader->stray_line > 0)
		report_warn(input->report, "text around a graph, ignored", NULL, "%s:%d",
			    input->name, reader->stray_line);
	return true;
}

bool graph_read(struct graph *graph, struct input *input)
{
	struct reader reader = {.graph = graph, .input = input};
	bool ok = true;

	reader.block.arena = &reader.scratch;
	start_graph(graph);
	for (char *line; ok && (line = input_line(input));)
		ok = read_line(&reader, line);
	ok = ok && !input->failed && check_whole(&reader);
	arena_free(&reader.scratch);
	return ok;
}
