/*
 * A table is a header, rows of LID and exit port, and a trailer. The tools write
 *
 *   Unicast lids [0x0-0xb] of switch Lid 4 guid 0x00000000000000c0 (leaf):
 *   0x0001 001 : (Channel Adapter portguid 0x00000000000000a1: 'n1 mlx5_0')
 *   1 valid lids dumped
 *
 * OpenSM writes the range in decimal, and the top LID in place of the count of rows.
 */
#include "fabric/ib/ib.h"

#include "base/guid_map.h"
#include "base/parse.h"
#include "fabric/scan/forwarding.h"

enum {
	NO_PORT = 255,	 /* what a table holds for a LID without a route */
	PORT_DIGITS = 3, /* always, so a row that is cut within its port shows */
	LID_BLOCK = 64,	 /* the tools fetch this many entries at a time */
};

struct route_row {
	int node, lid, port;
	uint64_t guid; /* of the destination port, or 0 */
};

struct table {
	int node; /* NONE between tables */
	int line; /* of the header */
	uint64_t guid;
	int lid; /* the switch's own, or NONE */
	int top_lid;
	bool from_opensm;
	int row_count;
	int kept_count;	    /* of rows with port 0 */
	int unproven_count; /* of those, the ones that do not name this switch */
	struct route_row unproven;
};

struct ibroute {
	struct arena *arena;
	struct graph *graph;
	struct report *report;
	struct input *input;
	struct forwarding forwarding;
	struct table table;
	int table_count; /* so far; it numbers the current table */
	bool has_error;	 /* the current file holds an error message of the tools */

	struct {
		int table; /* the last one with a row for this LID */
		uint64_t guid;
	} seen[UNICAST_LID_LIMIT + 1];

	struct guid_map ports; /* from port GUID to a position in `base_lids` */
	struct ints base_lids;
	struct route_row *misnumbered; /* rows whose LID their table had given to another port */
	int misnumbered_count;
};

struct ibroute *ibroute_create(struct arena *arena, struct graph *graph, struct report *report)
{
	struct ibroute *reader = arena_alloc(arena, 1, sizeof *reader);

	reader->arena = reader->forwarding.arena = reader->ports.arena = arena;
	reader->graph = graph;
	reader->report = report;
	reader->table.node = NONE;
	return reader;
}

static void warn_of_table(struct ibroute *reader, const char *what, const char *remedy)
{
	report_warn(reader->report, what, remedy, "%s:%d", reader->input->name, reader->table.line);
}

/* `trailer` is the number on the table's last line, or NONE where that line is missing. */
static void close_table(struct ibroute *reader, int trailer)
{
	struct table *table = &reader->table;

	if (table->node == NONE)
		return;

	bool has_top = reader->seen[table->top_lid].table == reader->table_count;
	bool miscounted = !table->from_opensm && trailer != table->row_count;

	if (trailer == NONE ? !has_top : miscounted)
		warn_of_table(reader, "incomplete tables",
			      "their lost rows will show as missing routes, so dump them again");
	else if (!has_top && !table->from_opensm && table->top_lid % LID_BLOCK == 0 &&
		 table->top_lid > 0)
		warn_of_table(reader, "tables without their top LID",
			      "ibroute and dump_fts omit it when it is a multiple of 64, so read "
			      "opensm-lfts.dump instead");

	/* A switch keeps only what is addressed to it, but a failed dump_fts prints port 0. */
	if (table->kept_count == 1 && table->unproven_count == 1)
		forwarding_add(&reader->forwarding, table->node, table->unproven.lid, 0);
	else if (table->unproven_count > 0)
		warn_of_table(
			reader, "tables with false rows for port 0, which were dropped",
			"dump_fts prints those where a switch does not answer, so dump again");
	table->node = NONE;
}

static bool take_lid(const char **at, int *lid)
{
	uint64_t number;

	if (!take(at, "0x"))
		return take_number(at, UNICAST_LID_LIMIT, lid);
	if (!take_hex(at, &number) || number > UNICAST_LID_LIMIT)
		return false;
	*lid = (int)number;
	return true;
}

/* Takes all up to the first `word`, and the GUID after it, which a cut line would lack part of. */
static bool take_guid_after(const char *at, const char *word, uint64_t *guid)
{
	for (; *at && *at != '\''; at++) {
		const char *digits = at;

		if (to_lower(*at) == *word && take(&digits, word) && take(&digits, "0x")) {
			at = digits;
			return take_hex(&at, guid) && at - digits == 16;
		}
	}
	return false;
}

static bool damaged(struct ibroute *reader, const char *what)
{
	return input_error(reader->input, "%s; dump the table again",
			   reader->input->unfinished ? "the last line is cut short" : what);
}

static bool read_header(struct ibroute *reader, const char *at)
{
	struct table table = {.line = reader->input->line, .lid = NONE};
	char id[NODE_ID_SIZE];
	int first_lid;

	close_table(reader, NONE);
	table.from_opensm = !take(&(const char *){at}, "0x");
	if (!take_lid(&at, &first_lid) || !take(&at, "-") || !take_lid(&at, &table.top_lid) ||
	    !take(&at, "]") || !take_guid_after(at, "guid", &table.guid))
		return damaged(reader, "a table's header needs a range of LIDs and a switch GUID");
	if (take(&at, "of") && take(&at, "switch") && take(&at, "lid"))
		take_lid(&at, &table.lid);
	table.node = graph_add(reader->graph, KIND_SWITCH, node_id(id, KIND_SWITCH, table.guid),
			       NO_TAGS);
	reader->table = table;
	reader->table_count++;
	return true;
}

static void learn_lid(struct ibroute *reader, const struct route_row *row)
{
	struct ints *lids = &reader->base_lids;
	int port = guid_map_add(&reader->ports, row->guid, lids->count);

	if (port == lids->count)
		ints_add(reader->arena, lids, row->lid);
	lids->at[port] = min_int(lids->at[port], row->lid);
}

static void add_row(struct ibroute *reader, const struct route_row *row)
{
	struct table *table = &reader->table;
	bool is_news = row->guid != 0 && row->guid != reader->seen[row->lid].guid;

	if (is_news && reader->seen[row->lid].table == reader->table_count) {
		reader->misnumbered = arena_grow(reader->arena, reader->misnumbered,
						 ++reader->misnumbered_count, sizeof *row);
		reader->misnumbered[reader->misnumbered_count - 1] = *row;
		report_warn(reader->report, "rows that repeat a LID for another port",
			    "if another row gives that port's LID, the row counts for that LID; "
			    "otherwise it is dropped",
			    "%s:%d", reader->input->name, reader->input->line);
		return;
	}
	if (is_news)
		learn_lid(reader, row);
	reader->seen[row->lid].table = reader->table_count;
	reader->seen[row->lid].guid = row->guid;
	table->kept_count += row->port == 0;
	if (row->port == 0 && row->guid != table->guid && row->lid != table->lid) {
		table->unproven = *row;
		table->unproven_count++;
	} else if (row->port != NO_PORT) {
		forwarding_add(&reader->forwarding, row->node, row->lid, row->port);
	}
}

static bool read_row(struct ibroute *reader, const char *at)
{
	struct route_row row = {.node = reader->table.node};
	uint64_t lid = 0;
	bool has_lid = take_hex(&at, &lid);
	const char *port = skip_blanks(at);

	if (row.node == NONE && lid > UNICAST_LID_LIMIT)
		return true; /* of a multicast table, or of no table */
	if (row.node == NONE && reader->input->kind &&
	    input_is_foreign(reader->input, "ibroute2graph"))
		return input_refuse(reader->input, "a unicast routing table");
	if (!has_lid || lid > UNICAST_LID_LIMIT || !take_number(&at, NO_PORT, &row.port) ||
	    at - port != PORT_DIGITS)
		return damaged(reader, "a row must start with a LID and a port, as in 0x0001 007");
	if (row.node == NONE)
		return damaged(reader, "this row has no 'Unicast lids' header to name its switch");
	if (!take_guid_after(at, "portguid", &row.guid))
		row.guid = 0;
	row.lid = (int)lid;
	reader->table.row_count++;
	if (row.lid != 0)
		add_row(reader, &row);
	return true;
}

static bool read_line(struct ibroute *reader, char *line)
{
	const char *at = line;
	int trailer;

	remove_display_codes(line);
	if (take(&at, "0x"))
		return read_row(reader, at);
	if (take(&at, "unicast") && take(&at, "lids") && take(&at, "["))
		return read_header(reader, at);
	if (take_number(&at, UNICAST_LID_LIMIT + 1, &trailer)) {
		take(&at, "valid");
		if (take(&at, "lids"))
			close_table(reader, trailer);
	} else if (strstr(line, "SubnGet(LFT) failed")) {
		report_warn(reader->report, "failed reads, after which dump_fts prints false rows",
			    "dump again", "%s:%d", reader->input->name, reader->input->line);
	}
	reader->has_error |= strstr(line, "iberror") != NULL;
	return true;
}

bool ibroute_read(struct ibroute *reader, struct input *input)
{
	int tables_before = reader->table_count;

	reader->input = input;
	reader->has_error = false;
	for (char *line; (line = input_line(input));)
		if (!read_line(reader, line))
			return false;
	if (input->failed)
		return false;
	close_table(reader, NONE);
	if (reader->table_count > tables_before)
		return true;
	if (!reader->has_error || input->kind)
		return input_refuse(input, "a unicast routing table");
	report_warn(reader->report, "files with an error in place of a table", "dump them again",
		    "%s", input->name);
	return true;
}

bool ibroute_finish(struct ibroute *reader)
{
	if (reader->table_count == 0)
		return report_error(reader->report, "the input has no routing table");
	for (int i = 0; i < reader->misnumbered_count; i++) {
		const struct route_row *row = &reader->misnumbered[i];
		int port = guid_map_find(&reader->ports, row->guid);

		if (port != NONE && row->port != NO_PORT)
			forwarding_add(&reader->forwarding, row->node, reader->base_lids.at[port],
				       row->port);
	}
	return forwarding_to_graph(&reader->forwarding, reader->graph, reader->report);
}
