#include "fabric/opa/records.h"

#include <limits.h>

#include "base/parse.h"

enum { WIDTH_MASK_LIMIT = 0xffff, NODE_TYPE_SWITCH = 2, STATE_ACTIVE = 4 };

/* Four lanes at this speed, 400 Gb/s each, still fit in struct link_status. */
enum { SPEED_MASK_LIMIT = 32 };

static const struct {
	const char *name;
	uint64_t most;
} fields[FIELD_COUNT] = {
	[FIELD_NODE_GUID] = {"NodeGUID", UINT64_MAX},
	[FIELD_SYSTEM_GUID] = {"SystemImageGUID", UINT64_MAX},
	[FIELD_PORT_GUID] = {"PortGUID", UINT64_MAX},
	[FIELD_KIND] = {"NodeType", NODE_TYPE_SWITCH},
	[FIELD_DESCRIPTION] = {"NodeDesc"},
	[FIELD_PORT_COUNT] = {"NumPorts", IB_PORT_LIMIT},
	[FIELD_PORT] = {"PortNum", IB_PORT_LIMIT},
	[FIELD_LID] = {"LID", UINT32_MAX},
	[FIELD_LMC] = {"LMC", LMC_LIMIT},
	[FIELD_STATE] = {"PortState_Int", UCHAR_MAX},
	[FIELD_WIDTH] = {"LinkWidthActive_Int", WIDTH_MASK_LIMIT},
	[FIELD_WIDTH_SENDING] = {"LinkWidthDowngradeTxActive_Int", WIDTH_MASK_LIMIT},
	[FIELD_WIDTH_RECEIVING] = {"LinkWidthDowngradeRxActive_Int", WIDTH_MASK_LIMIT},
	[FIELD_WIDTH_SUPPORTED] = {"LinkWidthSupported_Int", WIDTH_MASK_LIMIT},
	[FIELD_SPEED] = {"LinkSpeedActive_Int", WIDTH_MASK_LIMIT},
	[FIELD_RATE] = {"Rate"},
	[FIELD_LINK_COUNT] = {"LinkCount", INT_MAX},
};

/* Snapshots and reports have their own names for some. */
static const struct {
	const char *name;
	enum opa_field field;
} other_names[] = {
	{"NodeType_Int", FIELD_KIND},
	{"GUID", FIELD_PORT_GUID},
	{"LinkWidthDnGradeTxActive_Int", FIELD_WIDTH_SENDING},
	{"LinkWidthDnGradeRxActive_Int", FIELD_WIDTH_RECEIVING},
};

enum opa_field opa_field_named(const char *name)
{
	enum opa_field field = 0;

	while (field < FIELD_COUNT &&
	       (*name != *fields[field].name || strcmp(name, fields[field].name) != 0))
		field++;
	for (int i = 0; i < COUNT_OF(other_names) && field == FIELD_COUNT; i++)
		if (*name == *other_names[i].name && strcmp(name, other_names[i].name) == 0)
			field = other_names[i].field;
	return field;
}

static bool take_value(const char **at, enum opa_field field, uint64_t *value)
{
	unsigned char rate;
	enum kind kind;

	if (field == FIELD_RATE) {
		/* A word that we do not know is an unknown rate. */
		*value = take_opa_rate(at, &rate) ? rate : 0;
		*at += strlen(*at);
		return true;
	}
	if (field == FIELD_KIND && take_opa_kind(at, &kind)) {
		*value = kind == KIND_SWITCH ? NODE_TYPE_SWITCH : 1;
		return true;
	}
	return (take(at, "0x") ? take_hex(at, value) : take_wide_number(at, value)) &&
	       *value <= fields[field].most;
}

bool opa_record_set(struct opa_record *record, enum opa_field field, const char *text)
{
	uint64_t value = 0;

	if (field == FIELD_DESCRIPTION) {
		record->description.length = 0;
		text_add(&record->description, text);
	} else if (!take_value(&text, field, &value) || *skip_blanks(text)) {
		return false;
	}
	record->values[field] = value;
	record->has[field] = true;
	return true;
}

/* For a field whose values fit an int. */
static int number(const struct opa_record *record, enum opa_field field)
{
	return record->has[field] ? (int)record->values[field] : NONE;
}

/* The node that a record speaks of, or NONE. A snapshot's links give no type, but come last. */
static int node_of(struct opa_records *records, struct opa_record *record)
{
	const struct scan *scan = records->links->scan;
	uint64_t guid = record->values[FIELD_NODE_GUID];
	enum kind kind =
		number(record, FIELD_KIND) == NODE_TYPE_SWITCH ? KIND_SWITCH : KIND_ADAPTER;

	if (!record->has[FIELD_NODE_GUID])
		return NONE;
	if (!record->has[FIELD_KIND])
		return max_int(guid_map_find(&scan->by_guid[KIND_SWITCH], guid),
			       guid_map_find(&scan->by_guid[KIND_ADAPTER], guid));
	return opa_add_node(records->links, kind, guid,
			    record->has[FIELD_DESCRIPTION] ? text_string(&record->description)
							   : "");
}

const char *opa_records_add_node(struct opa_records *records, struct opa_record *node)
{
	int index = node_of(records, node);

	if (index == NONE)
		return "a node needs a NodeGUID and a NodeType";

	struct scanned_device *device = &records->links->scan->devices[index];

	device->port_count = max_int(device->port_count, number(node, FIELD_PORT_COUNT));
	if (node->has[FIELD_SYSTEM_GUID])
		device->system_guid = node->values[FIELD_SYSTEM_GUID];
	return NULL;
}

/* The most lanes that a mask allows, whose bits stand for one to four; 0 where unknown. */
static unsigned char lanes(const struct opa_record *port, enum opa_field field)
{
	unsigned char count = 4;

	while (count > 0 && !(port->has[field] && port->values[field] & 1U << (count - 1)))
		count--;
	return count;
}

/* A link that loses a lane while it runs is downgraded, and its active width does not show it. */
static struct link_status status_of(const struct opa_record *port)
{
	static const unsigned char states[STATE_ACTIVE] = {0, LINK_DOWN, LINK_INIT, LINK_ARMED};
	struct link_status status = {.rate.width = lanes(port, FIELD_WIDTH),
				     .could.width = lanes(port, FIELD_WIDTH_SUPPORTED)};
	int speed = number(port, FIELD_SPEED), state = number(port, FIELD_STATE);

	status.rate = rate_agree(status.rate, (struct rate){lanes(port, FIELD_WIDTH_SENDING)});
	status.rate = rate_agree(status.rate, (struct rate){lanes(port, FIELD_WIDTH_RECEIVING)});

	/* Its bits stand for 12.5, 25, 50 and 100 Gb/s, so it counts steps. */
	if (speed > 0 && speed <= SPEED_MASK_LIMIT)
		status.opa_rate = (unsigned char)(speed * status.rate.width);
	if (state > 0 && state < STATE_ACTIVE)
		status.state = states[state];
	return status;
}

static void add_address(struct opa_records *records, struct end end, const struct opa_record *port)
{
	uint64_t lid = port->has[FIELD_LID] ? port->values[FIELD_LID] : UINT64_MAX;
	uint64_t guid = port->has[FIELD_PORT_GUID] ? port->values[FIELD_PORT_GUID] : 0;

	scan_port(records->links->scan,
		  &(struct scanned_port){end, guid, lid <= UNICAST_LID_LIMIT ? (int)lid : NONE,
					 number(port, FIELD_LMC), NONE});
}

/* Several reports in one document may each tell of a port. */
static void add_status(struct opa_records *records, struct end end, const struct opa_record *port)
{
	int count = (int)records->ports.count,
	    index = guid_map_add(&records->ports, end_key(end), count);

	records->statuses = arena_grow(records->ports.arena, records->statuses,
				       records->ports.count, sizeof *records->statuses);
	records->statuses[index] =
		index == count ? status_of(port)
			       : link_status_agree(records->statuses[index], status_of(port));
	records->links->has_widths |= port->has[FIELD_WIDTH];
	records->links->has_downgrades |= port->has[FIELD_WIDTH_SENDING];
}

const char *opa_records_add_port(struct opa_records *records, struct opa_record *node,
				 const struct opa_record *port)
{
	struct end end = {node_of(records, node), number(port, FIELD_PORT)};

	if (end.node == NONE || end.port == NONE)
		return "a port needs a PortNum, and above it a NodeGUID and a NodeType";

	add_status(records, end, port);
	if (end.port == 0 || records->links->scan->devices[end.node].kind != KIND_SWITCH)
		add_address(records, end, port);
	return NULL;
}

const char *opa_records_add_end(struct opa_records *records, struct opa_record *end)
{
	struct end found = {node_of(records, end), number(end, FIELD_PORT)};

	if (found.node == NONE || found.port == NONE)
		return "each end of a link needs a NodeGUID, a NodeType and a PortNum";
	if (records->end_count == COUNT_OF(records->ends))
		return "a link must have two ends";
	records->ends[records->end_count++] = found;
	add_address(records, found, end);
	if (end->has[FIELD_WIDTH])
		add_status(records, found, end);
	return NULL;
}

const char *opa_records_add_link(struct opa_records *records, const struct opa_record *link)
{
	struct link_status status = {.opa_rate =
					     (unsigned char)max_int(number(link, FIELD_RATE), 0)};
	int count = records->end_count;

	records->end_count = 0;
	if (count != COUNT_OF(records->ends))
		return "a link must have two ends";
	for (int i = 0; i < count; i++) {
		int index = guid_map_find(&records->ports, end_key(records->ends[i]));

		if (index != NONE)
			status = link_status_agree(status, records->statuses[index]);
	}
	if (status.could.width <= status.rate.width)
		status.could.width = 0;
	opa_add_link(records->links, records->ends[0], records->ends[1], status);
	return NULL;
}
