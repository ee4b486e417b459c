/*
 * The rows of ibnetdiscover --ports: type, LID, port, port GUID and rate, then any peer.
 *
 *   CA  1  1 0x00000000000000a1 4x HDR - SW  4  1 0x00000000000000c0 ( 'n1 mlx5_0' - 'leaf' )
 *   SW  4  2 0x00000000000000c0 4x SDR                                 'leaf'
 *
 * Adapters' node GUIDs are absent, so each port counts as an adapter.
 */
#include "base/parse.h"
#include "fabric/ib/dump_formats.h"

#define BETWEEN "' - '"

/* A row in which a description holds BETWEEN itself. Other rows tell where to split it. */
struct ambiguous_row {
	int own, peer;
	const char *both;
};

static bool take_port(const char **at, struct scanned_port *port)
{
	*port = (struct scanned_port){.lmc = NONE, .label = NONE};
	return take_number(at, LID_LIMIT, &port->lid) &&
	       take_number(at, IB_PORT_LIMIT, &port->end.port) && take_hex(at, &port->guid);
}

static void describe_pair(struct scan *scan, const struct ambiguous_row *row, const char *between,
			  const char *end)
{
	const char *second = between + strlen(BETWEEN);

	scan_describe(scan, row->own, row->both, between - row->both, TRUST_HEARSAY);
	scan_describe(scan, row->peer, second, end - second, TRUST_HEARSAY);
}

static void describe_row(struct dump *dump, struct ambiguous_row row, const char *between,
			 const char *end)
{
	if (!strstr(between + 1, BETWEEN)) {
		describe_pair(dump->scan, &row, between, end);
		return;
	}
	row.both = arena_copy(dump->scratch, row.both, end - row.both);
	dump->ambiguous =
		arena_grow(dump->scratch, dump->ambiguous, ++dump->ambiguous_count, sizeof row);
	dump->ambiguous[dump->ambiguous_count - 1] = row;
}

static void add_own_port(struct dump *dump, enum kind kind, struct scanned_port *own)
{
	own->end.node = scan_record(dump->scan, dump->input, kind, own->guid);
	scan_port(dump->scan, own);

	struct scanned_device *device = &dump->scan->devices[own->end.node];

	if (kind == KIND_SWITCH)
		device->port_count = max_int(device->port_count, own->end.port);
	dump->records++;
}

enum line_verdict ibnetdiscover_ports_line(struct dump *dump, const char *line)
{
	const char *at = line, *last_quote = strrchr(line, '\'');
	struct scanned_port own, peer;
	enum kind kind, peer_kind;
	struct rate rate;

	if (!take_kind(&at, &kind) || !is_digit(*skip_blanks(at)) ||
	    !(strstr(at, " 0") || dump->input->unfinished))
		return LINE_FOREIGN;
	if (!take_port(&at, &own) || !take_rate(&at, &rate))
		return damaged(dump, "a row must start TYPE LID PORT GUID WIDTH SPEED");
	if (take(&at, "'") && last_quote >= at) {
		add_own_port(dump, kind, &own);
		scan_describe(dump->scan, own.end.node, at, last_quote - at, TRUST_HEARSAY);
		return LINE_READ;
	}

	bool has_peer = take(&at, "-") && take_kind(&at, &peer_kind) && take_port(&at, &peer) &&
			take(&at, "(") && take(&at, "'");
	const char *between = has_peer ? strstr(at, BETWEEN) : NULL;

	if (!between || last_quote < between + strlen(BETWEEN) ||
	    *skip_blanks(last_quote + 1) != ')')
		return damaged(dump, "a row must end - TYPE LID PORT GUID ( 'OWN' - 'PEER' )");
	add_own_port(dump, kind, &own);
	peer.end.node = scan_device(dump->scan, dump->input, peer_kind, peer.guid);
	scan_port(dump->scan, &peer);
	scan_cable(dump->scan, dump->input, own.end, peer.end, (struct link_status){rate});
	describe_row(dump, (struct ambiguous_row){own.end.node, peer.end.node, at}, between,
		     last_quote);
	return LINE_READ;
}

/* The separator that leaves a known description on one side, else the first. */
static const char *find_split(const struct scan *scan, const struct ambiguous_row *row)
{
	const char *own = scan->devices[row->own].description;
	const char *peer = scan->devices[row->peer].description;
	const char *first = strstr(row->both, BETWEEN);

	for (const char *at = first; at; at = strstr(at + 1, BETWEEN)) {
		size_t length = at - row->both;

		if ((own && strlen(own) == length && memcmp(own, row->both, length) == 0) ||
		    (peer && strcmp(peer, at + strlen(BETWEEN)) == 0))
			return at;
	}
	return first;
}

void ibnetdiscover_ports_finish(struct dump *dump)
{
	for (int i = 0; i < dump->ambiguous_count; i++) {
		const struct ambiguous_row *row = &dump->ambiguous[i];

		describe_pair(dump->scan, row, find_split(dump->scan, row),
			      strchr(row->both, '\0'));
	}
}
