/*
 * A heading for each node, a row for each port, and a summary:
 *
 *   Errors for 0xc0 "leaf"
 *      GUID 0xc0 port 7: [SymbolErrorCounter == 65535] [PortXmitData == 2304 (9.000KB)]
 *   Errors for "n1 mlx5_0"
 *      GUID 0xa1 port 1: [PortRcvErrors == 1500]
 *   ## Summary: 7 nodes checked, 2 bad nodes found
 *
 * Those rows have port GUIDs. With --counters the heading is 'Data Counters for 0xa0 "n1 mlx5_0"'
 * for every type of node, and the rows have node GUIDs. An error counter has a second value where
 * it is an extended one, of 64 bits; a data counter always has.
 */
#include "fabric/counters/ibqueryerrors.h"

#include <fnmatch.h>
#include <inttypes.h>

#include "base/parse.h"
#include "fabric/scan/scan.h"

/* InfiniBand defines about 40 counters, whose longest name has 32 letters. */
enum { COUNTER_LIMIT = 100, COUNTER_NAME_LIMIT = 64 };

/* Adapters have one or two ports, and switches more. */
enum { MOST_ADAPTER_PORTS = 2 };

#define KEY_PREFIX "count_"

struct counter_row {
	uint64_t guid;
	int port;
	const char *tags;
};

struct reader {
	struct graph *graph;
	struct input *input;
	struct arena scratch;
	bool is_open; /* a heading has come since the last summary */
	bool has_content;

	/* The node under the last heading. */
	enum kind kind; /* KIND_ABSENT until its ports tell */
	bool by_port_guid;
	uint64_t guid; /* in the heading, or 0 */
	struct counter_row *rows;
	int row_count;
};

static bool damaged(struct reader *reader, const char *what)
{
	if (!reader->has_content && input_is_foreign(reader->input, "ibcounters2graph"))
		return input_refuse(reader->input, "the output of ibqueryerrors");
	return input_error(reader->input, "%s; run ibqueryerrors again",
			   reader->input->unfinished ? "the last line is cut short" : what);
}

static void add_node(struct reader *reader)
{
	struct graph *graph = reader->graph;
	enum kind kind = reader->kind == KIND_ABSENT ? KIND_ADAPTER : reader->kind;
	char id[NODE_ID_SIZE];

	for (int i = 0; i < reader->row_count; i++) {
		const struct counter_row *row = &reader->rows[i];
		int node = graph_add(
			graph, kind,
			node_id(id, kind,
				kind == KIND_SWITCH && reader->guid ? reader->guid : row->guid),
			NO_TAGS);
		bool has_guid = reader->by_port_guid && kind != KIND_SWITCH;

		graph_add_port(graph, (struct end){node, row->port},
			       tags_set(graph->arena, row->tags, "guid",
					has_guid ? id + strlen("H-") : NULL));
	}
	reader->rows = NULL;
	reader->row_count = 0;
	arena_free(&reader->scratch);
}

static bool is_upper(char byte)
{
	return byte >= 'A' && byte <= 'Z';
}

/* Takes a counter's name, and spells its tag: "PortSwHOQLimit" gives "count_port_sw_hoq_limit". */
static bool take_key(const char **at, struct text *key)
{
	const char *name = skip_blanks(*at), *next = name;

	key->length = 0;
	text_add(key, KEY_PREFIX);
	for (; is_letter(*next) || is_digit(*next) || *next == '_'; next++) {
		if (next > name && is_upper(*next) && next[-1] != '_' &&
		    (!is_upper(next[-1]) || (is_letter(next[1]) && !is_upper(next[1]))))
			text_add_char(key, '_');
		text_add_char(key, to_lower(*next));
	}
	*at = next;
	return next > name && next - name <= COUNTER_NAME_LIMIT;
}

static bool counts_traffic(const char *key)
{
	return fnmatch("*_data", key, 0) == 0 || fnmatch("*_pkts", key, 0) == 0;
}

/* Takes "[PortXmitData == 2304 (9.000KB)]", and sets its tag. */
static bool take_counter(struct arena *arena, const char **at, struct text *key, const char **tags)
{
	uint64_t value;

	if (!take(at, "[") || !take_key(at, key) || !take(at, "==") ||
	    !take_wide_number(at, &value))
		return false;
	if (take(at, "(")) {
		*at += strcspn(*at, "[]");
		if (!counts_traffic(text_string(key)))
			*tags = tags_set(arena, *tags, "counter_bits", "64");
	}
	*tags = tags_set(arena, *tags, text_string(key), arena_printf(arena, "%" PRIu64, value));
	return take(at, "]");
}

static bool read_row(struct reader *reader, const char *at)
{
	struct text key = {.arena = &reader->scratch};
	struct counter_row row = {.tags = NO_TAGS};

	if (!reader->is_open)
		return damaged(reader, "a row with no 'Errors for' line above it");
	if (!take_hex(&at, &row.guid) || !take(&at, "port"))
		return damaged(reader, "a row must start GUID 0xGUID port PORT:");
	if (take(&at, "all:"))
		return true; /* the sums of the rows that follow */
	if (!take_number(&at, IB_PORT_LIMIT, &row.port) || !take(&at, ":"))
		return damaged(reader, "a row must start GUID 0xGUID port PORT:");
	for (int count = 0; count == 0 || *skip_blanks(at); count++) {
		if (count == COUNTER_LIMIT)
			return input_error(reader->input, "past the limit of %d counters a port",
					   COUNTER_LIMIT);
		if (!take_counter(&reader->scratch, &at, &key, &row.tags))
			return damaged(reader, "a counter must read [NAME == NUMBER]");
	}
	if (row.port == 0 || /* only a switch has that */
	    (reader->kind == KIND_ABSENT && !reader->by_port_guid && row.port > MOST_ADAPTER_PORTS))
		reader->kind = KIND_SWITCH;
	reader->rows = arena_grow(&reader->scratch, reader->rows, ++reader->row_count, sizeof row);
	reader->rows[reader->row_count - 1] = row;
	return true;
}

/* Reads what follows "Errors for", where `of_errors`, or "Data Counters for". */
static bool read_heading(struct reader *reader, char *rest, bool of_errors)
{
	char *first = strchr(rest, '"'), *last = strrchr(rest, '"');
	const char *at = rest;

	if (first == last)
		return damaged(reader, "a heading must end in a quoted description");
	add_node(reader);
	*last = '\0';
	if (!take_hex(&at, &reader->guid))
		reader->guid = 0;
	reader->kind = naming_guess_kind(first + 1);
	if (of_errors && skip_blanks(rest) != first)
		reader->kind = KIND_SWITCH; /* no other has a GUID there */
	reader->by_port_guid = of_errors;
	reader->is_open = reader->has_content = true;
	return true;
}

static bool read_line(struct reader *reader, char *line)
{
	const char *at = line;
	int failures;

	if (take(&at, "guid 0x"))
		return read_row(reader, at);
	if (take(&at, "errors for"))
		return read_heading(reader, line + (at - line), true);
	if (take(&at, "data counters for"))
		return read_heading(reader, line + (at - line), false);
	if (take(&at, "## summary:")) {
		reader->is_open = false;
		reader->has_content = true;
	} else if (take(&at, "##") && take_number(&at, INT32_MAX, &failures) && take(&at, "pma")) {
		report_warn(reader->input->report, "runs in which ports did not answer",
			    "their counters are missing", "%s: %d port%s", reader->input->name,
			    failures, plural(failures));
	} else if (reader->is_open && !take(&at, "link info:") && strstr(line, " == ")) {
		return damaged(reader, "a row must start GUID 0xGUID port PORT:");
	}
	return true;
}

bool ibqueryerrors_read(struct graph *graph, struct input *input)
{
	struct reader reader = {graph, input};
	bool ok = true;

	for (char *line; ok && (line = input_line(input));) {
		remove_display_codes(line);
		ok = read_line(&reader, line);
	}
	add_node(&reader);
	if (!ok || input->failed)
		return false;
	if (reader.is_open)
		report_warn(input->report, "files that end before their summary",
			    "they may be cut, so run ibqueryerrors again", "%s", input->name);
	return reader.has_content || input_refuse(input, "the output of ibqueryerrors");
}
