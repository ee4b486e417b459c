/* scan_pair_cables() */
#include "fabric/scan/scan.h"

static int by_near_port(const void *sightings, int a, int b)
{
	const struct scanned_cable *at = sightings;

	return at[a].near.port - at[b].near.port;
}

static struct lists sightings_by_device(const struct scan *scan)
{
	int *devices = ints_filled(scan->arena, scan->sighting_count, 0);

	for (int i = 0; i < scan->sighting_count; i++)
		devices[i] = scan->sightings[i].near.node;

	struct lists lists =
		lists_group(scan->arena, scan->device_count, devices, NULL, scan->sighting_count);

	for (int device = 0; device < scan->device_count; device++)
		ints_sort(lists_get(&lists, device).at, lists_get(&lists, device).count,
			  by_near_port, scan->sightings);
	return lists;
}

/* The first sighting from this port, or NULL. */
static struct scanned_cable *seen_from(const struct scan *scan, const struct lists *lists,
				       struct end end)
{
	struct ints list = lists_get(lists, end.node);
	int low = 0, high = list.count;

	/* Where all ports are cabled, port N is the Nth: look there first, then just before. */
	for (int probe = min_int(end.port, high) - 1, tries = 0; low < high; tries++) {
		if (probe < low || tries > 1)
			probe = (low + high) / 2;
		if (scan->sightings[list.at[probe]].near.port < end.port)
			low = probe + 1;
		else
			high = probe;
		probe--;
	}
	return low < list.count && scan->sightings[list.at[low]].near.port == end.port
		       ? &scan->sightings[list.at[low]]
		       : NULL;
}

static struct place place_of(const struct scan *scan, const struct scanned_cable *sighting)
{
	int file = scan->files.count - 1;

	while (scan->file_starts.at[file] > sighting - scan->sightings)
		file--;
	return (struct place){scan->files.at[file], sighting->line};
}

/* `other` is a sighting from a port at one end of `cable`, and has another far end. */
static bool two_cables(struct scan *scan, struct scanned_cable *cable,
		       const struct scanned_cable *other)
{
	struct place here = place_of(scan, cable), there = place_of(scan, other);

	cable->dropped = true;
	if (!scan->partial)
		return report_error(scan->report,
				    "%s:%d: port %d of %s has another cable at %s:%d; if these are "
				    "different scans of one fabric, read each alone and join them "
				    "with graph-merge",
				    here.file, here.line, other->near.port,
				    scan_id(scan, other->near.node), there.file, there.line);
	report_warn(scan->report, "second cables on one port, skipped", NULL, "%s:%d", here.file,
		    here.line);
	return true;
}

static bool starts_at_lesser_end(const struct scan *scan, const struct scanned_cable *cable)
{
	const struct scanned_device *near = &scan->devices[cable->near.node],
				    *far = &scan->devices[cable->far.node];

	if (near == far)
		return cable->near.port < cable->far.port;
	return near->kind != far->kind ? near->kind < far->kind : near->guid < far->guid;
}

/* Keeps `kept` alone of two sightings of one cable. */
static void unite(struct scanned_cable *kept, struct scanned_cable *other)
{
	other->dropped = true;
	kept->status = link_status_agree(kept->status, other->status);
}

static bool drop_repeats(struct scan *scan, struct ints list)
{
	for (int i = 1, first = 0; i < list.count; i++) {
		struct scanned_cable *kept = &scan->sightings[list.at[first]],
				     *cable = &scan->sightings[list.at[i]];

		if (cable->near.port != kept->near.port)
			first = i;
		else if (end_compare(cable->far, kept->far) == 0)
			unite(kept, cable);
		else if (!two_cables(scan, cable, kept))
			return false;
	}
	return true;
}

static bool check_device(struct scan *scan, int index, struct ints sightings)
{
	const struct scanned_device *device = &scan->devices[index];
	const char *fault = NULL;

	if (!device->has_record && !device->needs_no_record)
		fault = "is cabled but has no record";
	else if (device->has_record && sightings.count == 0)
		fault = "has no cable at all";
	return !fault ||
	       scan_incomplete(scan, device->place,
			       arena_printf(scan->arena, "%s %s", scan_id(scan, index), fault));
}

static bool pair(struct scan *scan, const struct lists *lists, struct scanned_cable *cable)
{
	struct scanned_cable *back = seen_from(scan, lists, cable->far);

	if (!back && !scan->devices[cable->far.node].has_record)
		return true;
	if (!back)
		return scan_incomplete(
			scan, place_of(scan, cable),
			arena_printf(scan->arena,
				     "the cable to port %d of %s is missing from that end",
				     cable->far.port, scan_id(scan, cable->far.node)));
	if (end_compare(back->far, cable->near) != 0)
		return two_cables(scan, cable, back);
	cable->paired = back->paired = true;
	if (starts_at_lesser_end(scan, cable))
		unite(cable, back);
	else if (back != cable)
		unite(back, cable);
	return true;
}

bool scan_pair_cables(struct scan *scan, struct lists *sightings)
{
	*sightings = sightings_by_device(scan);
	for (int device = 0; device < scan->device_count; device++)
		if (!check_device(scan, device, lists_get(sightings, device)) ||
		    !drop_repeats(scan, lists_get(sightings, device)))
			return false;
	for (int i = 0; i < scan->sighting_count; i++) {
		struct scanned_cable *cable = &scan->sightings[i];

		if (!cable->dropped && !cable->paired && !pair(scan, sightings, cable))
			return false;
	}
	return true;
}
