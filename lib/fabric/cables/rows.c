/* cable_table_read(): from the lines of one file to the cables that its rows list. */
#include <strings.h>

#include "base/file_kind.h"
#include "base/parse.h"
#include "fabric/cables/cells.h"
#include "fabric/cables/columns.h"
#include "fabric/cables/listed.h"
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
	struct own_columns own;
	char separator;
	int column_count, cables, half_empty, no_data;
	bool is_markdown, after_gap, in_other_table;
	struct names rates; /* each combination of the cells that give a rate */
	struct strings rate_tags;
	struct text text, held;
};

static char *next_line(struct input *input)
{
	char *line = input_line(input);

	if (line)
		remove_display_codes(line);
	return line;
}

static bool take_header(struct reader *reader, const char *line)
{
	struct columns columns;

	for (const char *separator = ",;\t| "; *separator && strlen(line) < HEADER_LIMIT;
	     separator++) {
		if (*separator == ' ' && strpbrk(line, ",;|"))
			break;
		row_start(&reader->row, line, *separator);
		if (columns_from_header(&columns, &reader->row)) {
			reader->columns = columns;
			reader->own = own_columns_of(&reader->scratch, &columns, &reader->row);
			reader->is_markdown = reader->after_gap = reader->in_other_table = false;
			reader->separator = *separator;
			reader->column_count = row_count(&reader->row);
			return true;
		}
	}
	return false;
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

static const char *rate_tags_of_row(struct reader *reader)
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

static const char *own_tags(struct reader *reader, int side)
{
	return own_columns_tags(reader->table->graph->arena, reader->own, side, &reader->row,
				&reader->text);
}

static const char *link_tags(struct reader *reader)
{
	const char *rate = rate_tags_of_row(reader), *own = own_tags(reader, NONE);

	return *own ? tags_unite(reader->table->graph->arena, rate, own) : rate;
}

/* What one end of a row lists: NetBox joins the ends of a split cable with commas. */
struct row_end {
	char *devices, *ports;
	const char *adapter, *type, *kind;
	const char *undecided; /* a cell such as "TBD", or NULL */
	int count;
};

/* A cell of one end, where what people write for nothing is empty. */
static char *end_cell(struct reader *reader, int side, enum field field, const char **undecided)
{
	int column = reader->columns.ends[side][field];
	char *cell = cell_text(&reader->row, column);
	enum cell_meaning meaning = cell_meaning(cell);

	if (meaning == CELL_UNDECIDED && undecided)
		*undecided = cell;
	return meaning == CELL_NAME ? cell : cell + strlen(cell);
}

static struct row_end read_end(struct reader *reader, int side)
{
	struct row_end end = {.count = 1};
	char *panel = end_cell(reader, side, FIELD_PANEL, NULL);

	end.devices = end_cell(reader, side, FIELD_DEVICE, &end.undecided);
	end.ports = *panel ? panel : end_cell(reader, side, FIELD_PORT, &end.undecided);
	end.adapter = end_cell(reader, side, FIELD_ADAPTER, &end.undecided);
	end.type = end_cell(reader, side, FIELD_TYPE, NULL);
	end.kind = end_cell(reader, side, FIELD_KIND, NULL);
	drop_zero_decimals(end.ports);
	for (const char *at = end.ports; *at; at++)
		end.count += *at == ',';
	return end;
}

/* All that the row says of an end but its plug. */
static struct listed_end describe_end(struct reader *reader, const struct row_end *end, int side)
{
	struct listed_end listed = {.tags = own_tags(reader, side), reader->columns.kinds[side]};
	const char *kind = end->kind, *type = end->type;

	if (take(&kind, "switch"))
		listed.kind = KIND_SWITCH;
	else if (take(&kind, "host") || take(&kind, "adapter") || take(&kind, "server"))
		listed.kind = KIND_HOST;
	take(&type, "dcim.");
	listed.face = take(&type, "front")  ? FACE_FRONT
		      : take(&type, "rear") ? FACE_REAR
					    : FACE_NONE;
	if (*type && !take(&type, "port") && !take(&type, "-port") && !take(&type, "_port"))
		listed.face = FACE_NONE; /* such as "frontend" */
	listed.is_on_panel = listed.face != FACE_NONE || mentions(end->type, "panel") ||
			     mentions(end->kind, "panel");
	return listed;
}

/* NetBox lists power cords, consoles and circuits too. Its export gives a circuit no device. */
static bool carries_data(struct reader *reader, const struct row_end ends[2])
{
	const char *type = row_cell(&reader->row, reader->columns.type);

	for (const struct row_end *end = ends; end < ends + 2; end++)
		if (is_no_data_type(end->type) || names_no_data_port(end->ports) ||
		    (!*end->devices && mentions(end->ports, "termination")))
			return false;
	return strcasecmp(type, "power") != 0 && strcasecmp(type, "console") != 0;
}

static void skip_idle_cable(struct reader *reader, const struct row_end ends[2])
{
	struct cable_table *table = reader->table;
	struct arena *arena = table->graph->arena;

	reader->no_data++;
	for (const struct row_end *end = ends; end < ends + 2; end++) {
		strings_add(arena, &table->idle_devices, arena_strdup(arena, end->devices));
		strings_add(arena, &table->idle_ports, arena_strdup(arena, end->ports));
	}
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

/* Takes one of the end's ports. `lane` counts from 1 where several cables share it, else is 0. */
static bool take_plug(struct reader *reader, struct row_end *end, int lane, struct plug *plug)
{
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
	if (!is_usable_name(device) || !is_usable_name(text_string(label)))
		return input_error(
			reader->input,
			"each end needs a device and a port, of at most %d bytes on one line; "
			"where cells were merged, fill them in",
			LABEL_LIMIT);
	if (label_is_date(port))
		report_warn(reader->input->report, "ports that a spreadsheet took for dates",
			    "format the column as text, and type them again", "%s:%d has \"%.20s\"",
			    reader->input->name, reader->input->line, port);
	if (lane > 0)
		text_printf(label, ":%d", lane);
	*plug = cable_table_plug(reader->table, device, text_string(label));
	return true;
}

static bool add_cables(struct reader *reader, struct row_end ends[2])
{
	int count = max_int(ends[0].count, ends[1].count);
	struct listed_cable cable = {
		{describe_end(reader, &ends[0], 0), describe_end(reader, &ends[1], 1)},
		link_tags(reader),
		{reader->input->name, reader->input->line}};

	if (ends[0].count != ends[1].count && min_int(ends[0].count, ends[1].count) > 1)
		return input_error(reader->input,
				   "%d ports at one end and %d at the other; give each pair a row",
				   ends[0].count, ends[1].count);
	for (int i = 1; i <= count; i++) {
		for (int side = 0; side < 2; side++)
			if (!take_plug(reader, &ends[side], ends[side].count < count ? i : 0,
				       &cable.ends[side].plug))
				return false;
		cable_table_add(reader->table, &cable);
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
	while (!reader->row.complete && reader->row.size <= ROW_LIMIT && (line = next_line(input)))
		row_continue(&reader->row, line);
	if (!reader->row.complete) {
		input->line = first_line;
		return input_error(input, "a quote that opens in this row is not closed");
	}
	return reader->row.size <= ROW_LIMIT ||
	       input_error(input, "past the limit of 1 MiB for a row");
}

static bool is_comment(struct row *row)
{
	return *row_cell(row, 0) == '#' && !is_error_value(row_cell(row, 0));
}

static bool add_row(struct reader *reader)
{
	struct row_end ends[2] = {read_end(reader, 0), read_end(reader, 1)};
	const char *undecided = ends[0].undecided ? ends[0].undecided : ends[1].undecided;
	int count = row_count(&reader->row), filled = 0;

	for (int side = 0; side < 2; side++)
		filled += *ends[side].devices || *ends[side].ports;
	if (count <= 1 || (filled == 0 && !undecided) || is_comment(&reader->row))
		return true;
	if (is_exported(&reader->columns) && filled == 2) {
		reader->cables++;
		return add_exported_row(reader->table->graph, &reader->row, &reader->columns,
					rate_tags_of_row(reader), reader->input);
	}
	if (!carries_data(reader, ends)) {
		skip_idle_cable(reader, ends);
		return true;
	}
	if (reader->separator == ' ' && count != reader->column_count)
		return input_error(reader->input,
				   "%d words under %d headings; save the table with commas or tabs",
				   count, reader->column_count);
	if (filled == 1 && count < reader->column_count && reader->input->unfinished)
		return input_error(reader->input, "the last row is cut short");
	if (undecided) {
		report_warn(reader->input->report, "rows left out, since an end is not filled in",
			    NULL, "%s:%d has \"%.20s\"", reader->input->name, reader->input->line,
			    undecided);
		return true;
	}
	reader->half_empty += filled == 1;
	reader->cables += filled == 2;
	return filled == 1 || add_cables(reader, ends);
}

/*
 * A row with bars may be Markdown, where only the rule below a header shows that another table
 * starts. So each row is held until the next line is seen. `next` is NULL at the end.
 */
static bool add_held_row(struct reader *reader, const char *next)
{
	struct input *input = reader->input;
	bool heads_table = next && is_rule(next) && !strchr(next, '+'), ok = true;

	if (reader->held.length == 0)
		return true;
	reader->in_other_table |= heads_table && reader->after_gap;
	reader->after_gap = false;
	if (!reader->in_other_table) {
		input->line -= next != NULL;
		row_start_unquoted(&reader->row, text_string(&reader->held), '|');
		ok = add_row(reader);
		input->line += next != NULL;
	}
	reader->held.length = 0;
	return ok;
}

static bool read_line(struct reader *reader, char *line)
{
	if (!add_held_row(reader, line))
		return false;
	if (is_rule(line)) {
		reader->is_markdown |= reader->separator == '|';
		return true;
	}
	if (is_another_header(reader, line))
		return true;
	if (!reader->is_markdown)
		return read_row(reader, line) && add_row(reader);
	reader->after_gap |= !strchr(line, '|');
	remove_markdown(line);
	if (strchr(line, '|'))
		text_add(&reader->held, line);
	return reader->held.length <= ROW_LIMIT ||
	       input_error(reader->input, "past the limit of 1 MiB for a row");
}

static bool read_rows(struct reader *reader)
{
	struct input *input = reader->input;

	for (char *line; (line = next_line(input));)
		if (!read_line(reader, line))
			return false;
	if (input->failed || !add_held_row(reader, NULL))
		return false;
	if (reader->half_empty > 0)
		report_note(input->report, "%s: skipped %d row%s with nothing at one end",
			    input->name, reader->half_empty, plural(reader->half_empty));
	if (reader->no_data > 0)
		report_note(input->report, "%s: skipped %d row%s for power, consoles or circuits",
			    input->name, reader->no_data, plural(reader->no_data));
	return reader->cables > 0 ||
	       report_error(input->report, "%s: no row under the header has a cable", input->name);
}

static bool read_file(struct reader *reader)
{
	static const char expected[] = "a table whose header names two devices and two ports, "
				       "such as \"a_device,a_port,b_device,b_port\"";
	struct input *input = reader->input;
	const struct file_kind *kind = input_peek_kind(input);

	/* A workbook is not text, so no line of it could be read. */
	if (kind && strcmp(kind->reader, "cables2graph FILE") == 0)
		return report_error(input->report, "%s: this is %s; %s %s", input->name, kind->name,
				    kind->advice, kind->reader);
	for (const char *line; input->line < LINES_ABOVE_HEADER && (line = next_line(input));) {
		if (start_of_dot(line))
			return read_dot(reader->table, input, line);
		if (take_header(reader, line))
			return read_rows(reader);
		if (strstr(line, "src_conn_a"))
			return input_error(
				input, "this is Slingshot's point-to-point table, which has "
				       "locations where the names of hosts and ports are needed");
	}
	if (!input_is_foreign(input, "cables2graph"))
		input->kind = NULL; /* or the advice would be to run this command */
	return !input->failed && input_refuse(input, expected);
}

bool cable_table_read(struct cable_table *table, struct input *input)
{
	struct reader reader = {.table = table, .input = input};

	reader.rates.arena = reader.text.arena = reader.held.arena = &reader.scratch;
	row_open(&reader.row, &reader.scratch);

	bool ok = read_file(&reader);

	row_close(&reader.row);
	arena_free(&reader.scratch);
	return ok;
}
