/* Collecting a scan. */
#include "fabric/scan/scan.h"

struct scan *scan_create(struct arena *arena, struct report *report)
{
	struct scan *scan = arena_alloc(arena, 1, sizeof *scan);

	scan->arena = arena;
	scan->report = report;
	scan->retake = "take it again, of the whole fabric";
	for (int kind = 0; kind < COUNT_OF(scan->by_guid); kind++)
		scan->by_guid[kind].arena = arena;
	return scan;
}

int scan_device(struct scan *scan, const struct input *input, enum kind kind, uint64_t guid)
{
	int index = guid_map_add(&scan->by_guid[kind], guid, scan->device_count);

	if (index < scan->device_count)
		return index;
	scan->devices =
		arena_grow(scan->arena, scan->devices, ++scan->device_count, sizeof *scan->devices);
	scan->devices[index] = (struct scanned_device){.guid = guid,
						       .kind = kind,
						       .port_count = NONE,
						       .lid = NONE,
						       .lmc = NONE,
						       .place = {input->name, input->line}};
	return index;
}

int scan_record(struct scan *scan, const struct input *input, enum kind kind, uint64_t guid)
{
	int index = scan_device(scan, input, kind, guid);
	struct scanned_device *device = &scan->devices[index];

	if (!device->has_record)
		device->place = (struct place){input->name, input->line};
	device->has_record = true;
	return index;
}

void scan_describe(struct scan *scan, int index, const char *text, size_t length, enum trust trust)
{
	struct scanned_device *device = &scan->devices[index];

	if (length == 0 || (int)trust < device->trust)
		return;
	/* Between equals the bytes decide, so that the order of the lines cannot. */
	if ((int)trust == device->trust && strncmp(text, device->description, length) <= 0)
		return;
	device->description = arena_copy(scan->arena, text, length);
	device->trust = trust;
}

void scan_port(struct scan *scan, const struct scanned_port *port)
{
	struct scanned_device *device = &scan->devices[port->end.node];
	struct scanned_port kept = *port;

	if (device->kind == KIND_SWITCH) {
		device->lid = max_int(device->lid, port->lid);
		device->lmc = max_int(device->lmc, port->lmc);
		if (port->label == NONE)
			return;
		kept = (struct scanned_port){port->end, 0, NONE, NONE, port->label};
	}
	scan->ports = arena_grow(scan->arena, scan->ports, ++scan->port_count, sizeof kept);
	scan->ports[scan->port_count - 1] = kept;
}

void scan_cable(struct scan *scan, const struct input *input, struct end near, struct end far,
		struct link_status status)
{
	if (scan->files.count == 0 || scan->files.at[scan->files.count - 1] != input->name) {
		strings_add(scan->arena, &scan->files, input->name);
		ints_add(scan->arena, &scan->file_starts, scan->sighting_count);
	}
	scan->sightings = arena_grow(scan->arena, scan->sightings, ++scan->sighting_count,
				     sizeof *scan->sightings);
	scan->sightings[scan->sighting_count - 1] =
		(struct scanned_cable){near, far, input->line, status};
}

bool scan_damaged(struct scan *scan, const struct input *input, const char *what)
{
	if (input->unfinished)
		return scan_incomplete(scan, (struct place){input->name, input->line},
				       "the last line is cut short");
	if (!scan->partial)
		return report_error(scan->report,
				    "%s:%d: damaged record: %s; take the dump again, or use "
				    "--partial to skip the line",
				    input->name, input->line, what);
	report_warn(scan->report, "damaged lines, skipped", NULL, "%s:%d", input->name,
		    input->line);
	return true;
}

bool scan_incomplete(struct scan *scan, struct place place, const char *what)
{
	if (!scan->partial)
		return report_error(
			scan->report,
			"%s:%d: incomplete dump: %s; %s, or use --partial to accept what is there",
			place.file, place.line, what, scan->retake);
	report_warn(scan->report, "gaps in an incomplete dump", NULL, "%s:%d: %s", place.file,
		    place.line, what);
	return true;
}

void scan_discovery_error(struct scan *scan, const struct input *input)
{
	report_warn(scan->report, "discovery errors, so the dump may be incomplete",
		    "a silent switch hides all that is behind it, so scan again", "%s:%d",
		    input->name, input->line);
}

const char *scan_id(const struct scan *scan, int device)
{
	char id[NODE_ID_SIZE];

	return arena_strdup(scan->arena,
			    node_id(id, scan->devices[device].kind, scan->devices[device].guid));
}
