/* cable_table_read(): from the lines of one file to the cables that its rows list. */
#include <strings.h>

#include "base/parse.h"
#include "fabric/cables/cables.h"
#include "fabric/cables/columns.h"
#include "fabric/named/spelling.h"
#include "graph/rate.h"

/* Room for a title and a legend. */
enum { LINES_ABOVE_HEADER = 100 };

/* A header of a thousand columns is shorter. */
enum { HEADER_LIMIT = 32 * 1024 };

/* UFM gives rates in Mb/s with no unit, and nothing else writes so high a number. */
enum { LEAST_BARE_MBPS = 10000 };

struct reader {
	struct cable_table *table;
	struct input *input;
	struct arena scratch;
	struct row row;
	struct columns columns;
	char separator;
	int column_count, cables, half_empty;
	struct names rates; /* each combination of the cells that give a rate */
	struct strings rate_tags;
	struct text text;
};

static bool take_header(struct reader *reader, const char *line)
{
	struct columns columns;

	for (const char *separator = ",;\t| "; *separator && strlen(line) < HEADER_LIMIT;
	     separator++) {
		row_start(&reader->row, line, *separator);
		if (columns_from_header(&columns, &reader->row)) {
			reader->columns = columns;
			reader->separator = *separator;
			reader->column_count = row_count(&reader->row);
			return true;
		}
	}
	return false;
}

static bool find_header(struct reader *reader)
{
	struct input *input = reader->input;

	for (const char *line; input->line < LINES_ABOVE_HEADER && (line = input_line(input));) {
		if (take_header(reader, line))
			return true;
		if (strstr(line, "src_conn_a"))
			return input_error(
				input, "this is Slingshot's point-to-point table, which has "
				       "locations where the names of hosts and ports are needed");
	}
	return !input->failed &&
	       input_refuse(input, "a table whose header names two devices and two ports, "
				   "such as \"a_device,a_port,b_device,b_port\"");
}

/* The rate in "200G", "25 Gb/s", "1000M" or "200000"; 0 where its unit is unclear. */
static double gbps_in(struct arena *arena, const char *cell, bool is_gbps)
{
	size_t length = strspn(cell, "0123456789.,");
	char *number = arena_copy(arena, cell, length), *comma = strchr(number, ',');
	char unit = to_lower(*skip_blanks(cell + length));

	if (comma && strlen(comma + 1) < 3)
		*comma = '.';

	double value = tags_real(tags_set(arena, NO_TAGS, "gbps", number), "gbps");

	if (unit == 'g' || (is_gbps && !unit))
		return value;
	return unit == 'm' || (!unit && value >= LEAST_BARE_MBPS) ? value / 1000 : 0;
}

static const char *make_rate_tags(struct arena *arena, const char *width, const char *speed,
				  const char *gbps)
{
	const char *tags = NO_TAGS;
	const char *at =
		*width ? arena_printf(arena, "%.*sx%s", (int)strcspn(width, "xX"), width, speed)
		       : speed;
	double value = *gbps ? gbps_in(arena, gbps, true) : gbps_in(arena, speed, false);
	struct rate rate;

	if (take_rate(&at, &rate))
		tags = rate_tags(arena, rate);
	return value > 0 ? tags_set_real(arena, tags, "gbps", value) : tags;
}

static const char *link_tags(struct reader *reader)
{
	const char *width = row_cell(&reader->row, reader->columns.width);
	const char *speed = row_cell(&reader->row, reader->columns.speed);
	const char *gbps = row_cell(&reader->row, reader->columns.gbps);

	reader->text.length = 0;
	text_printf(&reader->text, "%s\n%s\n%s", width, speed, gbps);

	int id = names_add(&reader->rates, text_string(&reader->text));

	if (id == reader->rate_tags.count)
		strings_add(&reader->scratch, &reader->rate_tags,
			    make_rate_tags(reader->table->graph->arena, width, speed, gbps));
	return reader->rate_tags.at[id];
}

/* A cell of one end, where what people write for nothing is empty. */
static char *end_cell(struct reader *reader, int side, enum field field)
{
	static const char *const nothing[] = {"-",    "--",	"\xe2\x80\x94", "n/a",
					      "none", "unused", "spare"};
	char *cell = row_cell(&reader->row, reader->columns.ends[side][field]);

	for (int i = 0; i < COUNT_OF(nothing); i++)
		if (strcasecmp(cell, nothing[i]) == 0)
			*cell = '\0';
	return cell;
}

/* NetBox lists power cords and console cables too. */
static bool carries_data(struct reader *reader)
{
	for (int side = 0; side < 2; side++) {
		const char *type = end_cell(reader, side, FIELD_TYPE);

		if (strstr(type, "power") || strstr(type, "console"))
			return false;
	}
	return strcasecmp(row_cell(&reader->row, reader->columns.type), "power") != 0;
}

/* What one end of a row lists: NetBox joins the ends of a split cable with commas. */
struct listed_end {
	char *devices, *ports;
	const char *adapter;
	int count;
	enum kind kind;
};

static struct listed_end read_end(struct reader *reader, int side)
{
	const char *kind = end_cell(reader, side, FIELD_KIND);
	struct listed_end end = {
		end_cell(reader, side, FIELD_DEVICE), end_cell(reader, side, FIELD_PORT),
		end_cell(reader, side, FIELD_ADAPTER), 1, reader->columns.kinds[side]};
	char *panel = end_cell(reader, side, FIELD_PANEL);

	if (*panel)
		end.ports = panel;
	for (const char *at = end.ports; *at; at++)
		end.count += *at == ',';
	if (take(&kind, "switch"))
		end.kind = KIND_SWITCH;
	else if (take(&kind, "host") || take(&kind, "adapter") || take(&kind, "server"))
		end.kind = KIND_HOST;
	return end;
}

/* Cuts the first item off a list, unless it is the last. */
static const char *next_item(char **list)
{
	char *item = *list, *comma = strchr(item, ',');

	if (comma) {
		*comma = '\0';
		*list = comma + 1;
	}
	return trim(item);
}

static bool is_usable(const char *name)
{
	return *name && strlen(name) <= LABEL_LIMIT && !strchr(name, '\n');
}

/* Takes one of the end's ports. `lane` counts from 1 where several cables share it, else is 0. */
static bool take_plug(struct reader *reader, struct listed_end *end, int lane, struct plug *plug)
{
	struct cable_table *table = reader->table;
	const char *device = end->count > 1 ? next_item(&end->devices) : end->devices;
	const char *port = next_item(&end->ports);
	size_t length = strlen(device);
	struct text *label = &reader->text;

	if (strncasecmp(port, device, length) == 0 && is_blank(port[length]))
		port = skip_blanks(port + length); /* an adapter's whole description */
	label->length = 0;
	text_add(label, *end->adapter ? end->adapter : port);
	if (*end->adapter && *port && strcmp(port, "1") != 0)
		text_printf(label, "/%s", port);
	if (!is_usable(device) || !is_usable(text_string(label)))
		return input_error(
			reader->input,
			"each end needs a device and a port, of at most %d bytes on one line; "
			"where cells were merged, fill them in",
			LABEL_LIMIT);
	if (lane > 0)
		text_printf(label, ":%d", lane);

	int id = names_add(&table->labels, text_string(label));

	*plug = (struct plug){names_add(&table->spellings, device), table->labels.at[id]};
	return true;
}

static bool add_cables(struct reader *reader, struct listed_end ends[2])
{
	struct cable_table *table = reader->table;
	int count = max_int(ends[0].count, ends[1].count);
	struct listed_cable cable = {.kinds = {ends[0].kind, ends[1].kind},
				     .tags = link_tags(reader),
				     .place = {reader->input->name, reader->input->line}};

	if (ends[0].count != ends[1].count && min_int(ends[0].count, ends[1].count) > 1)
		return input_error(reader->input,
				   "%d ports at one end and %d at the other; give each pair a row",
				   ends[0].count, ends[1].count);
	for (int i = 1; i <= count; i++) {
		for (int side = 0; side < 2; side++)
			if (!take_plug(reader, &ends[side], ends[side].count < count ? i : 0,
				       &cable.ends[side]))
				return false;
		table->cables = arena_grow(table->graph->arena, table->cables,
					   (size_t)table->count + 1, sizeof cable);
		table->cables[table->count++] = cable;
	}
	return true;
}

/* Tables that were joined bring their headers along. A heading has no digit but 1 or 2. */
static bool is_another_header(struct reader *reader, const char *line)
{
	return !line[strcspn(line, "03456789")] && take_header(reader, line);
}

static bool read_row(struct reader *reader, const char *line)
{
	struct input *input = reader->input;
	int first_line = input->line;

	row_start(&reader->row, line, reader->separator);
	while (!reader->row.complete && reader->row.size <= ROW_LIMIT && (line = input_line(input)))
		row_continue(&reader->row, line);
	if (!reader->row.complete) {
		input->line = first_line;
		return input_error(input, "a quote that opens in this row is not closed");
	}
	return reader->row.size <= ROW_LIMIT ||
	       input_error(input, "past the limit of 1 MiB for a row");
}

static bool add_row(struct reader *reader)
{
	struct listed_end ends[2] = {read_end(reader, 0), read_end(reader, 1)};
	int count = row_count(&reader->row), filled = 0;

	for (int side = 0; side < 2; side++)
		filled += *ends[side].devices || *ends[side].ports;
	if (count <= 1 || filled == 0 || *row_cell(&reader->row, 0) == '#' || !carries_data(reader))
		return true;
	if (reader->separator == ' ' && count != reader->column_count)
		return input_error(reader->input,
				   "%d words under %d headings; save the table with commas or tabs",
				   count, reader->column_count);
	if (filled == 1 && count < reader->column_count && reader->input->unfinished)
		return input_error(reader->input, "the last row is cut short");
	reader->half_empty += filled == 1;
	if (filled == 1)
		return true;
	reader->cables++;
	if (is_exported(&reader->columns))
		return add_exported_row(reader->table->graph, &reader->row, &reader->columns,
					link_tags(reader), reader->input);
	return add_cables(reader, ends);
}

static bool read_rows(struct reader *reader)
{
	struct input *input = reader->input;

	for (const char *line; (line = input_line(input));)
		if (!is_another_header(reader, line) &&
		    !(read_row(reader, line) && add_row(reader)))
			return false;
	if (input->failed)
		return false;
	if (reader->half_empty > 0)
		report_note(input->report, "%s: skipped %d row%s with nothing at one end",
			    input->name, reader->half_empty, plural(reader->half_empty));
	return reader->cables > 0 ||
	       report_error(input->report, "%s: no row under the header has a cable", input->name);
}

bool cable_table_read(struct cable_table *table, struct input *input)
{
	struct reader reader = {.table = table, .input = input};

	reader.rates.arena = reader.text.arena = &reader.scratch;
	row_open(&reader.row, &reader.scratch);

	bool ok = find_header(&reader) && read_rows(&reader);

	row_close(&reader.row);
	arena_free(&reader.scratch);
	return ok;
}
