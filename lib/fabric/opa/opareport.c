/*
 * opareport_read(), and the two forms that are lines of text:
 *
 *   18 Links in Fabric:
 *   Rate NodeGUID          Port Type Name
 *   100g 0x0011750101000001   1 FI   cn01 hfi1_0
 *   <->  0x0011750102000001   1 SW   edge1
 *
 *   0x0011750101000001;1;FI;cn01 hfi1_0;0x0011750102000001;1;SW;edge1
 */
#include "fabric/opa/opareport.h"

#include <limits.h>

#include "base/parse.h"
#include "fabric/opa/links.h"
#include "fabric/opa/report_xml.h"

struct reader {
	struct opa_links links;
	struct end first; /* of a link whose second row is to come; else its node is NONE */
	unsigned char rate;
};

/* One end of a link, less its description. */
struct link_row {
	uint64_t guid;
	int port;
	enum kind kind;
};

/* Takes what ends a field: `separator`, and any quotes that a spreadsheet has put around it. */
static bool take_separator(const char **at, char separator)
{
	*at += **at == '"';
	if (is_blank(separator)) {
		if (**at && !is_blank(**at))
			return false;
	} else if (!take(at, separator == ';' ? ";" : ",")) {
		return false;
	}
	take(at, "\"");
	return true;
}

/* Takes GUID, port and type, each with its separator. */
static bool take_row(const char **at, char separator, struct link_row *row)
{
	const char *guid = *at;

	return take(&guid, "0x") && take_hex(at, &row->guid) && take_separator(at, separator) &&
	       take_number(at, IB_PORT_LIMIT, &row->port) && take_separator(at, separator) &&
	       take_opa_kind(at, &row->kind) && take_separator(at, separator);
}

static struct end add_end(struct reader *reader, struct link_row row, const char *description)
{
	return (struct end){opa_add_node(&reader->links, row.kind, row.guid, description),
			    row.port};
}

static bool damaged(struct reader *reader, const char *what)
{
	reader->first.node = NONE;
	return scan_damaged(reader->links.scan, reader->links.input, what);
}

/* Cuts a field off at `end`, less its closing quote and any empty fields after it. */
static const char *cut_field(char *start, char *end, char separator)
{
	while (end > start && (end[-1] == separator || is_blank(end[-1])))
		end--;
	end -= end > start && end[-1] == '"';
	*end = '\0';
	return skip_blanks(start);
}

/* Nothing is quoted, so the first description ends where the fields of another end follow. */
static bool read_fields(struct reader *reader, char *line, char separator)
{
	const char *at = line;
	struct link_row first, second;

	if (!take_row(&at, separator, &first))
		return damaged(reader, "a line must start GUID;PORT;TYPE;");

	char *description = line + (at - line);

	for (char *guid = description; (guid = strchr(guid, '0')); guid++) {
		at = guid;
		if (!take_row(&at, separator, &second))
			continue;

		char *last = line + (at - line), *end = guid - (guid[-1] == '"');
		struct end a = add_end(reader, first, cut_field(description, end, separator));
		struct end b = add_end(reader, second, cut_field(last, strchr(last, 0), separator));

		opa_add_link(&reader->links, a, b, (struct link_status){0});
		reader->links.has_whole_list = true; /* or so we must assume */
		return true;
	}
	return damaged(reader, "a line must have GUID;PORT;TYPE;NAME twice");
}

static bool read_row(struct reader *reader, const char *at, bool is_second, unsigned char rate)
{
	bool is_in_turn = is_second == (reader->first.node != NONE);
	struct link_row row;

	if (!take_row(&at, ' ', &row))
		return damaged(reader, "a row must read RATE GUID PORT TYPE NAME");
	if (reader->links.input->unfinished)
		return damaged(reader, "a list ends in a line of dashes");
	if (!is_in_turn && !damaged(reader, "each row with a rate needs one with <-> below it"))
		return false;
	if (!is_second) {
		reader->first = add_end(reader, row, skip_blanks(at));
		reader->rate = rate;
	} else if (is_in_turn) {
		opa_add_link(&reader->links, reader->first, add_end(reader, row, skip_blanks(at)),
			     (struct link_status){.opa_rate = reader->rate});
		reader->first.node = NONE;
	}
	return true;
}

/* The reports of some links have a word, such as "External", after the number. */
static bool read_heading(struct reader *reader, const char *at)
{
	int count;

	if (!take_number(&at, INT_MAX, &count) || !take(&at, "links in fabric"))
		return true;
	if (!opa_end_list(&reader->links))
		return false;
	reader->links.announced = count;
	reader->links.has_whole_list = true;
	return true;
}

static bool read_line(struct reader *reader, char *line)
{
	const char *at = line + (*line == '"'), *next = at;
	unsigned char rate;
	uint64_t guid;

	if (take(&next, "0x") && take_hex(&next, &guid)) {
		next += *next == '"';
		if (*next != '\t')
			next = skip_blanks(next);
		if (*next && strchr(";,\t", *next))
			return read_fields(reader, line + (at - line), *next);
	}
	if (take(&at, "<->"))
		return read_row(reader, at, true, 0);
	if (take_opa_rate(&at, &rate) && *skip_blanks(at) == '0')
		return read_row(reader, at, false, rate);
	return opa_starts_xml(line) ? opa_read_xml(&reader->links, line)
				    : read_heading(reader, line);
}

static bool finish(struct opa_links *links)
{
	struct input *input = links->input;

	if (!opa_end_list(links))
		return false;
	if (links->total == 0 && (!input->kind || input_is_foreign(input, "opa2graph")))
		return input_refuse(input, "a list of links from opareport");
	if (links->total == 0)
		return input_error(input, "this report lists no links; run opareport -o topology");
	if (links->has_widths && !links->has_downgrades)
		report_note(input->report,
			    "%s: this report does not show a lane that a link has dropped since it "
			    "came "
			    "up; to see those, run 'opareport -o snapshot'",
			    input->name);
	return links->has_whole_list ||
	       opa_incomplete(links,
			      "it has some links, but not the list of all that -o links gives");
}

bool opareport_read(struct scan *scan, struct input *input)
{
	struct reader reader = {{scan, input, .announced = NONE}, .first.node = NONE};

	scan->fabric = "omni-path";
	for (char *line; (line = input_line(input));) {
		remove_display_codes(line);
		if (!read_line(&reader, trim(line)))
			return false;
	}
	return !input->failed && finish(&reader.links);
}
