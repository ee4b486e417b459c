/*
 * The rows of opensm-subnet.lst and ibdiagnet2.lst, in which every number in braces is hex:
 *
 *   { CA Ports:01 SystemGUID:a0 NodeGUID:a0 PortGUID:a1 VenID:2c9 DevID:0 Rev:0 {n1 mlx5_0}
 *     LID:0002 PN:01 } { SW-SM Ports:08 ... {leaf} LID:0001 PN:01 } PHY=4x LOG=ACT SPD=25
 *
 * OpenSM lists each cable from both ends, which shows a file that it is still writing.
 */
#include "base/parse.h"
#include "fabric/ib/dump_formats.h"

/* What one pair of outer braces holds. */
struct subnet_end {
	struct scanned_device device;
	struct scanned_port port;
	size_t description_length;
};

static bool take_small_hex(const char **at, int most, int *number)
{
	uint64_t value;

	if (!take_hex(at, &value) || value > (uint64_t)most)
		return false;
	*number = (int)value;
	return true;
}

/* Takes what follows a description: "} LID:0002 PN:01 }". */
static bool take_address(const char **at, struct scanned_port *port)
{
	return take(at, "}") && take(at, "lid:") && take_small_hex(at, LID_LIMIT, &port->lid) &&
	       take(at, "pn:") && take_small_hex(at, IB_PORT_LIMIT, &port->end.port) &&
	       take(at, "}");
}

static bool take_side(const char **at, struct subnet_end *side)
{
	struct scanned_device *device = &side->device;

	*side = (struct subnet_end){.port = {.lmc = NONE, .label = NONE}};
	if (!take(at, "{") || !take_kind(at, &device->kind))
		return false;
	take(at, "-sm"); /* marks the subnet manager's node */
	if (!take(at, "ports:") || !take_small_hex(at, IB_PORT_LIMIT, &device->port_count) ||
	    !take(at, "systemguid:") || !take_hex(at, &device->system_guid) ||
	    !take(at, "nodeguid:") || !take_hex(at, &device->guid) || !take(at, "portguid:") ||
	    !take_hex(at, &side->port.guid) || !strchr(*at, '{'))
		return false;
	device->description = strchr(*at, '{') + 1;

	/* A description may hold braces. */
	for (const char *end = device->description; (end = strchr(end, '}')); end++) {
		*at = end;
		side->description_length = end - device->description;
		if (take_address(at, &side->port))
			return true;
	}
	return false;
}

/* SPD is a lane's rate, rounded down to what it is sold as. */
static enum speed read_speed(const char *at)
{
	static const char *const words[SPEED_COUNT] = {
		[SPEED_SDR] = "2.5", [SPEED_DDR] = "5",	  [SPEED_QDR] = "10",
		[SPEED_FDR] = "14",  [SPEED_EDR] = "25",  [SPEED_HDR] = "50",
		[SPEED_NDR] = "100", [SPEED_XDR] = "200", [SPEED_FDR10] = "fdr10",
	};

	for (int speed = SPEED_SDR; speed < SPEED_COUNT; speed++) {
		const char *next = at;

		if (take(&next, words[speed]) && (!*next || is_blank(*next)))
			return speed;
	}
	return SPEED_UNKNOWN;
}

/* Reads "PHY=4x LOG=ACT SPD=25". Old files have no SPD, and any value may be question marks. */
static struct link_status read_status(const char *at)
{
	struct link_status status = {0};
	int width;

	for (; *at; at += strcspn(at, " \t")) {
		at = skip_blanks(at);
		if (take(&at, "phy=") && take_number(&at, WIDTH_LIMIT, &width) && take(&at, "x"))
			status.rate.width = (unsigned char)width;
		else if (take(&at, "log="))
			status.state = link_state_named(at);
		else if (take(&at, "spd="))
			status.rate.speed = read_speed(at);
	}
	return status;
}

static struct end add_side(struct dump *dump, struct subnet_end *side)
{
	struct scan *scan = dump->scan;
	int index = scan_device(scan, dump->input, side->device.kind, side->device.guid);
	struct scanned_device *device = &scan->devices[index];

	device->port_count = max_int(device->port_count, side->device.port_count);
	if (side->device.system_guid > device->system_guid)
		device->system_guid = side->device.system_guid;
	if (device->kind == KIND_SWITCH)
		device->port_guid = side->port.guid;
	side->port.end.node = index;
	scan_port(scan, &side->port);
	scan_describe(scan, index, side->device.description, side->description_length,
		      TRUST_HEARSAY);
	return side->port.end;
}

enum line_verdict subnet_list_line(struct dump *dump, const char *line)
{
	const char *at = line;
	struct subnet_end own, peer;
	enum kind kind;

	if (!take(&at, "{") || !(take_kind(&at, &kind) || dump->list.row_count > 0))
		return LINE_FOREIGN;
	if (!dump->list.is_ibdiagnets)
		dump->scan->retake = "OpenSM may be writing it, so read it again";
	at = line;
	if (!take_side(&at, &own) || !take_side(&at, &peer))
		return damaged(dump, "a row must have { TYPE Ports:N ... LID:N PN:N } twice");
	scan_record(dump->scan, dump->input, own.device.kind, own.device.guid);

	struct end near = add_side(dump, &own), far = add_side(dump, &peer);
	bool is_repeat = guid_map_find(&dump->list.far_ends, end_key(near)) != NONE;

	/* SPD=5 may be what a cut left of SPD=50. */
	scan_cable(dump->scan, dump->input, near, far,
		   is_repeat && dump->input->unfinished ? (struct link_status){0}
							: read_status(at));
	guid_map_add(&dump->list.far_ends, end_key(far), 0);
	dump->list.has_repeats |= is_repeat;
	dump->list.row_count++;
	dump->records++;
	return LINE_READ;
}

void subnet_list_comment(struct dump *dump, const char *line)
{
	dump->list.is_ibdiagnets |= strstr(line, "IBDIAG") != NULL;
}

void subnet_list_finish(struct dump *dump)
{
	struct scan *scan = dump->scan;

	if (!dump->list.is_ibdiagnets || dump->list.has_repeats ||
	    dump->list.row_count != dump->records)
		return;
	for (int i = scan->sighting_count - dump->list.row_count, end = scan->sighting_count;
	     i < end; i++) {
		struct scanned_cable cable = scan->sightings[i];

		scan->devices[cable.far.node].has_record = true;
		scan_cable(scan, &(struct input){.name = dump->input->name, .line = cable.line},
			   cable.far, cable.near, cable.status);
	}
}
