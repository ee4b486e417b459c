/*
 * iblinkinfo's rows, in sections or, with --line, each on its own:
 *
 *   Switch: 0x00000000000000c0 leaf:
 *        4 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==>  1 1[  ] "n1 mlx5_0" ( )
 *   CA: n1 mlx5_0:
 *        0x00000000000000a1 1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==>  4 1[  ] "leaf" ( )
 *
 *   0xa1 "  n1 mlx5_0" 1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 0xc0 4 1[  ] "leaf" ( )
 *
 * Sections omit the peer's GUID, and --line omits what kind of node each is, so rows are kept
 * until the whole file is known. As with --ports, each port of an adapter counts as one.
 */
#include <stdlib.h>

#include "base/parse.h"
#include "fabric/ib/dump_formats.h"

#define LABELS                                                                                     \
	"a port has a label in place of its number, as in ibdiagnet2.iblinkinfo; read "            \
	"ibdiagnet2.lst, or the output of iblinkinfo itself"

/* A peer with a higher port is a switch. */
enum { ADAPTER_PORT_LIMIT = 4 };

struct link_row {
	struct scanned_port own, peer;
	const char *own_description, *peer_description;
	enum kind kind; /* KIND_ABSENT with --line */
	struct link_status status;
	bool has_peer;
	bool peer_has_no_guid;
	int line;
};

/* Takes LID, port and front-panel number: "4 1[  ]". */
static bool take_port(const char **at, struct scanned_port *port)
{
	port->lmc = port->label = NONE;
	if (!take_number(at, LID_LIMIT, &port->lid) ||
	    !take_number(at, IB_PORT_LIMIT, &port->end.port) || !take(at, "["))
		return false;
	take_number(at, PORT_LIMIT, &port->label);
	return take(at, "]");
}

static bool take_guid(const char **at, uint64_t *guid)
{
	const char *start = *at;

	return take(&start, "0x") && take_hex(at, guid);
}

/* Takes the quoted, padded description of --line, which ends at the quote before the port. */
static bool take_own_description(struct dump *dump, const char **at, struct link_row *row)
{
	for (const char *quote = *at; (quote = strchr(quote, '"')); quote++) {
		const char *next = quote + 1;

		if (take_port(&next, &row->own) && take(&next, "==(")) {
			row->own_description = trim(arena_copy(dump->scratch, *at, quote - *at));
			*at = quote + 1;
			return true;
		}
	}
	return false;
}

/* Takes "4X", if it is there. */
static void take_width(const char **at, struct rate *rate)
{
	const char *next = *at;
	int width;

	if (take_number(&next, WIDTH_LIMIT, &width) && take(&next, "x")) {
		rate->width = (unsigned char)width;
		*at = next;
	}
}

/* Takes "53.125 Gbps" or "10.0 Gbps (FDR10)", if it is there. */
static void take_speed(const char **at, struct rate *rate)
{
	char *end;
	double gbps = strtod(*at, &end);
	const char *next = end;

	if (!take(&next, "gbps"))
		return;
	rate->speed = take(&next, "(fdr10)") ? SPEED_FDR10 : speed_from_signalling(gbps);
	*at = next;
}

/* Reads " 4X 53.125 Gbps Active/  LinkUp", which ends at `end`. */
static struct link_status read_status(const char *at, const char *end)
{
	struct link_status status = {0};
	const char *word = memchr(at, '/', end - at);

	take_width(&at, &status.rate);
	take_speed(&at, &status.rate);
	while (word && word > at && is_letter(word[-1]))
		word--;
	if (word)
		status.state = link_state_named(word);
	return status;
}

/* Reads "(Could be 12X Could be 53.125 Gbps)", where either or both may be missing. */
static struct rate read_could_be(const char *at)
{
	struct rate could = {0};

	take(&at, "(");
	while (take(&at, "could") && take(&at, "be")) {
		take_width(&at, &could);
		take_speed(&at, &could);
	}
	return could;
}

static bool take_peer(struct dump *dump, const char *at, struct link_row *row)
{
	const char *last_quote = strrchr(at, '"');

	bool is_down = take(&at, "[");

	if (is_down ? strstr(at, "not available") != NULL : take(&at, "\"port not available\"")) {
		report_warn(dump->scan->report, "ports whose other end did not answer",
			    "the dump may be incomplete, since a silent switch hides all that is "
			    "behind it",
			    "port %d of %.64s", row->own.end.port, row->own_description);
		return true;
	}
	if (is_down)
		return true;
	if (!take_guid(&at, &row->peer.guid) && row->kind == KIND_ABSENT)
		return false;
	if (!take_port(&at, &row->peer) || !take(&at, "\"") || last_quote < at)
		return false;
	row->peer_description = arena_copy(dump->scratch, at, last_quote - at);
	row->status.could = read_could_be(last_quote + 1);
	row->has_peer = true;
	return true;
}

/* Whether the next port reads like "1/17/2[  ]", of which no port number can be made. */
static bool has_label(const char *at)
{
	return strchr(at, '[') && strcspn(at, "/") < strcspn(at, "[");
}

static enum line_verdict read_row(struct dump *dump, const char *at)
{
	struct link_row row = {.kind = dump->section.kind,
			       .own.guid = dump->section.guid,
			       .own_description = dump->section.description,
			       .line = dump->input->line};
	bool on_its_own = take_guid(&at, &row.own.guid) && take(&at, "\"");

	if (on_its_own)
		row.kind = KIND_ABSENT;
	else if (row.kind == KIND_ABSENT || row.own.guid == 0)
		return damaged(dump, "a row with no Switch, CA or Router line above it");
	if ((on_its_own && !take_own_description(dump, &at, &row)) || !take_port(&at, &row.own) ||
	    !take(&at, "==("))
		return damaged(dump, has_label(at) ? LABELS : "a row must start LID PORT[] ==(");

	const char *arrow = strstr(at, ")==>");

	if (arrow)
		row.status = read_status(at, arrow);
	if (!arrow || !take_peer(dump, arrow + strlen(")==>"), &row))
		return damaged(dump, arrow && has_label(arrow)
					     ? LABELS
					     : "a row must end )==> LID PORT[] \"DESCRIPTION\"");
	dump->rows = arena_grow(dump->scratch, dump->rows, ++dump->row_count, sizeof row);
	dump->rows[dump->row_count - 1] = row;
	dump->records++;
	return LINE_READ;
}

static enum line_verdict read_section(struct dump *dump, const char *at)
{
	const char *colon = strrchr(at, ':');
	enum kind kind = KIND_SWITCH;
	uint64_t guid = 0;

	if (take(&at, "ca:"))
		kind = KIND_ADAPTER;
	else if (take(&at, "router:"))
		kind = KIND_ROUTER;
	else if (!(take(&at, "switch:") || take(&at, "switch")) || !take_guid(&at, &guid))
		return LINE_FOREIGN;
	at += is_blank(*at);
	if (!colon || colon < at || *skip_blanks(colon + 1))
		return damaged(dump, "a section's title must end in a colon");
	dump->section.kind = kind;
	dump->section.guid = guid;
	dump->section.description = arena_copy(dump->scratch, at, colon - at);
	return LINE_READ;
}

enum line_verdict iblinkinfo_line(struct dump *dump, const char *line)
{
	bool is_row = strstr(line, "==(") || (dump->input->unfinished && dump->row_count > 0);

	return is_digit(*line) && is_row ? read_row(dump, line) : read_section(dump, line);
}

/* With --line, a switch is what has rows for several ports under one GUID. */
static void find_kinds(struct dump *dump, struct guid_map *kinds)
{
	struct guid_map first_port = {.arena = dump->scratch};

	for (int i = 0; i < dump->row_count; i++) {
		const struct link_row *row = &dump->rows[i];

		if (row->kind != KIND_ABSENT)
			guid_map_add(kinds, row->own.guid, row->kind);
		else if (guid_map_add(&first_port, row->own.guid, row->own.end.port) !=
			 row->own.end.port)
			guid_map_add(kinds, row->own.guid, KIND_SWITCH);
	}
}

static enum kind kind_of(const struct guid_map *kinds, uint64_t guid)
{
	int kind = guid_map_find(kinds, guid);

	return kind == NONE ? KIND_ADAPTER : (enum kind)kind;
}

/* All that both rows of a cable say of it, from the one end or the other. LIDs alone repeat. */
static const char *cable_key(struct text *key, const struct link_row *row, bool from_peer)
{
	const struct scanned_port *ends[] = {&row->own, &row->peer};
	const char *descriptions[] = {row->own_description, row->peer_description};

	key->length = 0;
	for (int i = 0; i < 2; i++)
		text_printf(key, "%d %d %s\n", ends[i ^ from_peer]->lid,
			    ends[i ^ from_peer]->end.port, descriptions[i ^ from_peer]);
	return text_string(key);
}

static uint64_t peer_key(const struct link_row *row)
{
	return row->peer.guid != 0 ? row->peer.guid : (uint64_t)row->peer.lid;
}

/*
 * --switches-only prints no adapter's rows. Whether this is such a file, and not one that was cut:
 * each peer without rows must have one cable, on a port that an adapter can have.
 */
static bool is_switches_only(struct dump *dump, const struct guid_map *kinds)
{
	struct guid_map switches = {.arena = dump->scratch}, peers = {.arena = dump->scratch};

	for (int i = 0; i < dump->row_count; i++) {
		const struct link_row *row = &dump->rows[i];

		if (kind_of(kinds, row->own.guid) != KIND_SWITCH)
			return false;
		guid_map_add(&switches,
			     row->kind == KIND_ABSENT ? row->own.guid : (uint64_t)row->own.lid, 0);
	}
	for (int i = 0; i < dump->row_count; i++) {
		const struct link_row *row = &dump->rows[i];
		bool has_address = row->peer.guid != 0 ||
				   (row->peer.lid > 0 && row->peer.lid <= UNICAST_LID_LIMIT);

		if (row->has_peer && guid_map_find(&switches, peer_key(row)) == NONE &&
		    (row->peer.end.port > ADAPTER_PORT_LIMIT ||
		     (has_address && guid_map_add(&peers, peer_key(row), i) != i)))
			return false;
	}
	return true;
}

/* An adapter that is known only by its place gets an ID from that, with bits in no maker's GUID. */
static void invent_peer(struct link_row *row)
{
	row->peer.guid = 0xffULL << 56 | (uint64_t)row->own.end.port << 48 |
			 ((row->own.guid ^ row->own.guid >> 48) & 0xffffffffffffULL);
	row->peer_has_no_guid = true;
}

/* Gives rows in sections their peers' GUIDs, from the row at the other end of each cable. */
static bool find_peers(struct dump *dump, bool switches_only)
{
	struct names keys = {.arena = dump->scratch};
	struct text key = {.arena = dump->scratch};
	int *row_of = ints_filled(dump->scratch, dump->row_count, NONE); /* by key */

	for (int i = 0; i < dump->row_count; i++) {
		const struct link_row *row = &dump->rows[i];

		if (!row->has_peer || row->peer.guid != 0)
			continue;

		int id = names_add(&keys, cable_key(&key, row, false));

		if (row_of[id] == NONE)
			row_of[id] = i;
		else if (dump->rows[row_of[id]].own.guid != row->own.guid)
			return report_error(
				dump->scan->report,
				"%s:%d: LIDs repeat, so this cable cannot be told from the "
				"one on line %d; give each subnet its own file, or use "
				"iblinkinfo --line",
				dump->input->name, row->line, dump->rows[row_of[id]].line);
	}
	for (int i = 0; i < dump->row_count; i++) {
		struct link_row *row = &dump->rows[i];

		if (!row->has_peer || row->peer.guid != 0)
			continue;

		int id = names_find(&keys, cable_key(&key, row, true));

		row->has_peer = id != NONE || switches_only;
		if (id != NONE)
			row->peer.guid = dump->rows[row_of[id]].own.guid;
		else if (switches_only)
			invent_peer(row);
		else if (!scan_incomplete(dump->scan, (struct place){dump->input->name, row->line},
					  "this cable is missing from its other end"))
			return false;
	}
	return true;
}

static void add_row(struct dump *dump, const struct guid_map *kinds, struct link_row *row,
		    bool switches_only)
{
	struct scan *scan = dump->scan;
	const struct input place = {.name = dump->input->name, .line = row->line};
	enum kind kind = kind_of(kinds, row->own.guid);

	row->own.end.node = scan_record(scan, &place, kind, row->own.guid);

	struct scanned_device *device = &scan->devices[row->own.end.node];

	if (kind == KIND_SWITCH)
		device->port_count = max_int(device->port_count, row->own.end.port);
	scan_port(scan, &row->own);
	scan_describe(scan, row->own.end.node, row->own_description, strlen(row->own_description),
		      TRUST_HEARSAY);
	if (!row->has_peer)
		return;
	row->peer.end.node =
		scan_device(scan, &place, kind_of(kinds, row->peer.guid), row->peer.guid);
	device = &scan->devices[row->peer.end.node];
	device->needs_no_record |= switches_only && device->kind == KIND_ADAPTER;
	device->has_no_guid = row->peer_has_no_guid;
	if (row->peer_has_no_guid)
		row->peer.guid = 0;
	scan_port(scan, &row->peer);
	/* Padding hides the leading blank of a row's own description. */
	scan_describe(scan, row->peer.end.node, row->peer_description,
		      strlen(row->peer_description), TRUST_SWITCH);
	scan_cable(scan, &place, row->own.end, row->peer.end, row->status);
}

bool iblinkinfo_finish(struct dump *dump)
{
	struct guid_map kinds = {.arena = dump->scratch};

	find_kinds(dump, &kinds);

	bool switches_only = is_switches_only(dump, &kinds);

	if (!find_peers(dump, switches_only))
		return false;
	for (int i = 0; i < dump->row_count; i++)
		add_row(dump, &kinds, &dump->rows[i], switches_only);
	return true;
}
