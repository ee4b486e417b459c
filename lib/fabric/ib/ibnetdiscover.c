/*
 * ibnetdiscover's records, also as --full, --grouping and ibdiagnet write them:
 *
 *   switchguid=0xc0(c0)
 *   Switch 8 "S-00000000000000c0"         # "leaf" base port 0 lid 4 lmc 0
 *   [1]      "H-00000000000000a0"[1](a1)  # "n1 mlx5_0" lid 1 4xHDR
 *
 *   Ca 1     "H-00000000000000a0"         # "n1 mlx5_0"
 *   [1](a1)  "S-00000000000000c0"[1]      # lid 1 lmc 0 "leaf" lid 4 4xHDR
 *
 * Terminal captures lose tabs, so no blank is required anywhere.
 */
#include "base/parse.h"
#include "fabric/ib/dump_formats.h"

/* Stands for a node of unknown type, which has no place in a graph. */
enum { UNKNOWN_DEVICE = -2 };

/* The part of a line after '#'. Descriptions are not escaped: first quote to last is one. */
struct comment {
	const char *before, *description, *after;
	size_t length;
};

static bool take_id(const char **at, enum kind *kind, uint64_t *guid)
{
	if (take(at, "\"s-"))
		*kind = KIND_SWITCH;
	else if (take(at, "\"h-"))
		*kind = KIND_ADAPTER;
	else if (take(at, "\"r-"))
		*kind = KIND_ROUTER;
	else if (take(at, "\"?-"))
		*kind = KIND_ABSENT;
	else
		return false;
	return take_hex(at, guid) && take(at, "\"");
}

static bool take_comment(const char *at, struct comment *comment)
{
	if (!take(&at, "#"))
		return false;

	const char *first = strchr(at, '"'), *last = strrchr(at, '"');

	if (first == last)
		return false;
	*comment = (struct comment){at, first + 1, last + 1, last - first - 1};
	return true;
}

/* Takes "lid N" and "lmc N" where they stand. */
static bool take_address(const char **at, struct scanned_port *port)
{
	return (!take(at, "lid") || take_number(at, LID_LIMIT, &port->lid)) &&
	       (!take(at, "lmc") || take_number(at, LMC_LIMIT, &port->lmc));
}

/* Takes "[3]", then any "[ext 7]" and "(guid)". On a switch, ibdiagnet puts a label in the last. */
static bool take_port(const char **at, enum kind kind, struct scanned_port *port)
{
	*port = (struct scanned_port){.lid = NONE, .lmc = NONE, .label = NONE};
	if (!take(at, "[") || !take_number(at, IB_PORT_LIMIT, &port->end.port) || !take(at, "]"))
		return false;
	if (take(at, "[ext") && !(take_number(at, PORT_LIMIT, &port->label) && take(at, "]")))
		return false;
	if (!take(at, "("))
		return true;
	if (kind != KIND_SWITCH)
		return take_hex(at, &port->guid) && take(at, ")");

	int label;

	if (take_number(at, PORT_LIMIT, &label) && **at == ')' && label != port->end.port)
		port->label = label;
	*at += strcspn(*at, ")\"");
	return take(at, ")");
}

static enum line_verdict read_port_line(struct dump *dump, const char *at)
{
	struct scan *scan = dump->scan;
	struct scanned_port own, peer;
	struct comment comment;
	struct rate rate = {0};
	enum kind peer_kind;
	uint64_t peer_guid;

	if (dump->device == UNKNOWN_DEVICE)
		return LINE_READ;
	if (dump->device == NONE)
		return damaged(dump, "a port line with no Switch, Ca or Rt line above it");

	enum kind kind = scan->devices[dump->device].kind;

	if (!take_port(&at, kind, &own) || !take_id(&at, &peer_kind, &peer_guid) ||
	    !take_port(&at, peer_kind, &peer))
		return damaged(dump, "a port line must read [PORT] \"ID\"[PORT]");
	if (!take_comment(at, &comment) || !take_address(&comment.before, &own) ||
	    !take_address(&comment.after, &peer))
		return damaged(dump, "a port line must end # \"DESCRIPTION\" lid LID RATE");
	/* The oldest releases print no rate. */
	if (!take_rate(&comment.after, &rate) &&
	    (dump->input->unfinished || is_digit(*skip_blanks(comment.after))))
		return damaged(dump, "the rate must read like 4xHDR");
	if (dump->stray_line > 0)
		report_warn(scan->report, "unknown text inside a record, ignored", NULL, "%s:%d",
			    dump->input->name, dump->stray_line);
	if (peer_kind == KIND_ABSENT)
		return LINE_READ;
	own.end.node = dump->device;
	peer.end.node = scan_device(scan, dump->input, peer_kind, peer_guid);
	scan->devices[peer.end.node].needs_no_record |=
		peer_kind == KIND_ROUTER && dump->in_chassis;
	scan_describe(scan, peer.end.node, comment.description, comment.length,
		      kind == KIND_SWITCH && peer_kind != KIND_SWITCH ? TRUST_SWITCH
								      : TRUST_HEARSAY);
	scan_port(scan, &own);
	scan_port(scan, &peer);
	scan_cable(scan, dump->input, own.end, peer.end, (struct link_status){rate});
	return LINE_READ;
}

static enum line_verdict add_record(struct dump *dump, const struct scanned_device *found,
				    const struct comment *comment)
{
	struct scan *scan = dump->scan;
	struct scanned_port address = {.lid = NONE, .lmc = NONE, .label = NONE};
	const char *at = comment->after;

	if ((take(&at, "base") || take(&at, "enhanced")) &&
	    !(take(&at, "port 0") && take_address(&at, &address)))
		return damaged(dump, "a Switch line must end port 0 lid LID lmc LMC");
	dump->device = address.end.node = scan_record(scan, dump->input, found->kind, found->guid);

	struct scanned_device *device = &scan->devices[dump->device];

	device->port_count = max_int(device->port_count, found->port_count);
	if (found->system_guid > device->system_guid)
		device->system_guid = found->system_guid;
	if (found->kind == KIND_SWITCH) {
		device->port_guid = found->port_guid;
		scan_port(scan, &address);
	}
	scan_describe(scan, dump->device, comment->description, comment->length,
		      found->kind == KIND_SWITCH ? TRUST_SWITCH : TRUST_HEARSAY);
	dump->records++;
	return LINE_READ;
}

static enum line_verdict read_header(struct dump *dump, const char *at, enum kind kind)
{
	struct scanned_device found = {.system_guid = dump->system_guid,
				       .port_guid = dump->port_guid};
	struct comment comment;

	/* Without the quote, this may be a title, a --ports row or a section of iblinkinfo. */
	if (!take_number(&at, IB_PORT_LIMIT, &found.port_count) || *skip_blanks(at) != '"')
		return LINE_FOREIGN;
	dump->device = NONE;
	dump->preamble_line = 0;
	dump->system_guid = dump->port_guid = 0;
	if (!take_id(&at, &found.kind, &found.guid) || found.kind != kind ||
	    !take_comment(at, &comment))
		return damaged(dump, "a header must read KIND PORTS \"ID\" # \"DESCRIPTION\"");
	if (kind != KIND_ABSENT)
		return add_record(dump, &found, &comment);
	dump->device = UNKNOWN_DEVICE;
	report_warn(dump->scan->report, "nodes of unknown type, left out with their cables", NULL,
		    "%s:%d", dump->input->name, dump->input->line);
	return LINE_READ;
}

/* The key=value lines before a header. */
static enum line_verdict read_preamble(struct dump *dump, const char *at)
{
	uint64_t unused, *value = &unused;

	if (take(&at, "sysimgguid="))
		value = &dump->system_guid;
	else if (!take(&at, "vendid=") && !take(&at, "devid=") && !take(&at, "caguid=") &&
		 !take(&at, "switchguid=") && !take(&at, "rtguid=") && !take(&at, "???guid="))
		return LINE_FOREIGN;
	dump->device = NONE;
	if (dump->preamble_line == 0)
		dump->preamble_line = dump->input->line;
	if (!take_hex(&at, value) ||
	    (take(&at, "(") && !(take_hex(&at, &dump->port_guid) && take(&at, ")"))) ||
	    (*at && !is_blank(*at) && *at != '#'))
		return damaged(dump, "the value must be a hex number");
	return LINE_READ;
}

/* Not a prompt such as "[root@head ~]#", a time stamp, or a shell's "[1]+ Done". */
static bool is_port_line(const struct dump *dump, const char *at)
{
	if (*at++ != '[' || !is_digit(*at))
		return false;
	at += strspn(at, "0123456789");
	if (!*at)
		return true;
	return *at == ']' &&
	       (strchr(at, '"') || (dump->device != NONE && at[1] != '+' && at[1] != '-'));
}

enum line_verdict ibnetdiscover_line(struct dump *dump, const char *line)
{
	if (is_port_line(dump, line))
		return read_port_line(dump, line);

	enum line_verdict verdict = read_preamble(dump, line);

	if (verdict != LINE_FOREIGN)
		return verdict;
	if (take(&line, "ca"))
		return read_header(dump, line, KIND_ADAPTER);
	if (take(&line, "switch"))
		return read_header(dump, line, KIND_SWITCH);
	if (take(&line, "rt"))
		return read_header(dump, line, KIND_ROUTER);
	return take(&line, "???") ? read_header(dump, line, KIND_ABSENT) : LINE_FOREIGN;
}
