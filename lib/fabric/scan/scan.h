/*
 * What a look at an InfiniBand or Omni-Path fabric found, in whatever format it was written.
 *
 * A reader reports devices, ports, and each cable from each of its ends, in any order and as
 * often as its format repeats them. scan_to_graph() checks that the whole is complete and
 * consistent, names the hosts, and makes the graph.
 */
#ifndef TOPOPIPE_SCAN_H
#define TOPOPIPE_SCAN_H

#include "base/input.h"
#include "fabric/scan/link_status.h"
#include "fabric/scan/naming.h"
#include "graph/graph.h"

enum { IB_PORT_LIMIT = 255, LID_LIMIT = 65535 };

/* Numbers are NONE, and GUIDs 0, where unknown. */
struct scanned_device {
	uint64_t guid, port_guid, system_guid;
	enum kind kind;
	int port_count, lid, lmc; /* the last two for a switch */
	const char *description;
	int trust;	    /* in that description */
	struct place place; /* of its record, else of its first mention */
	bool has_record;
	bool has_no_guid;     /* `guid` is made up */
	bool needs_no_record; /* ibnetdiscover --grouping omits routers inside a chassis */
};

struct scanned_port {
	struct end end; /* its node is a device */
	uint64_t guid;
	int lid, lmc;
	int label; /* the number on the front panel */
};

/* An end as a key of a guid_map. */
static inline uint64_t end_key(struct end end)
{
	return (uint64_t)end.node * (IB_PORT_LIMIT + 1) + end.port;
}

/* A cable as the device at its near end lists it. */
struct scanned_cable {
	struct end near, far;
	int line;
	struct link_status status;
	bool dropped : 1; /* another stands for it, or it contradicts one */
	bool paired : 1;  /* with the one from its other end */
};

/* How far to believe a description. ibnetdiscover applies its name map only on switches' lines. */
enum trust { TRUST_NONE, TRUST_HEARSAY, TRUST_SWITCH };

/* Start one with scan_create(), then set the options. */
struct scan {
	struct naming naming;
	const char *subnet; /* a label for switches and ports, or NULL */
	bool partial;	    /* damage and gaps are warnings, not errors */

	/* A reader may set these. */
	const char *fabric; /* a tag for switches, or NULL on InfiniBand */
	const char *retake; /* what to do about an incomplete dump */

	struct arena *arena;
	struct report *report;
	struct strings files;
	struct ints file_starts; /* the first sighting of each */
	struct scanned_device *devices;
	struct scanned_port *ports;
	struct scanned_cable *sightings;
	int device_count, port_count, sighting_count;
	struct guid_map by_guid[KIND_SWITCH + 1];
};

struct scan *scan_create(struct arena *arena, struct report *report);

/* The index of a device, which is added where new. This may move `devices`. */
int scan_device(struct scan *scan, const struct input *input, enum kind kind, uint64_t guid);

/* The same, where the line is the device's own record. */
int scan_record(struct scan *scan, const struct input *input, enum kind kind, uint64_t guid);

void scan_describe(struct scan *scan, int index, const char *text, size_t length, enum trust trust);

/* Notes a port's facts. For a switch, whose ports share them, they go to the device. */
void scan_port(struct scan *scan, const struct scanned_port *port);

void scan_cable(struct scan *scan, const struct input *input, struct end near, struct end far,
		struct link_status status);

/* Reports a line that cannot be read: an error, or under `partial` a warning and true. */
bool scan_damaged(struct scan *scan, const struct input *input, const char *what);

/* Reports something that the dump lacks, in the same way. */
bool scan_incomplete(struct scan *scan, struct place place, const char *what);

/* Warns that discovery failed somewhere, as the current line says. */
void scan_discovery_error(struct scan *scan, const struct input *input);

/* A device's ID in the graph, for messages. */
const char *scan_id(const struct scan *scan, int device);

/*
 * Checks that the scan is whole, and drops all but one sighting of each cable: the one from the end
 * whose ID is less. Lists the sightings by device, in order of port. scan_to_graph() calls this.
 */
bool scan_pair_cables(struct scan *scan, struct lists *sightings);

/* Adds everything to an empty graph, and normalizes it. The graph does not refer to the scan. */
bool scan_to_graph(struct scan *scan, struct graph *graph);

#endif
