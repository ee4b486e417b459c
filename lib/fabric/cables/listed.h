/* The steps from a plan's files to its cables, for this folder alone. */
#ifndef TOPOPIPE_CABLES_LISTED_H
#define TOPOPIPE_CABLES_LISTED_H

#include "fabric/cables/cables.h"

/* Whether a device's name or a port's label is neither empty nor too long, and on one line. */
bool is_usable_name(const char *name);

/* A plug whose strings last as long as the table. */
struct plug cable_table_plug(struct cable_table *table, const char *device, const char *label);

void cable_table_add(struct cable_table *table, const struct listed_cable *cable);

/* Reads the cables of PTM's topology.dot, from `start` on the current line to the file's end. */
bool read_dot(struct cable_table *table, struct input *input, const char *start);

/* Which ports the listed cables are plugged into. Cable i has ends 2i and 2i + 1. */
struct plugged {
	struct arena *arena; /* for working memory */
	struct cable_table *table;
	const struct device_names *names;
	bool *is_panel; /* by device */
	struct names ports;
	int *port_of;	/* by end; NONE where its cable was listed before */
	int (*ends)[2]; /* by port: the first two, each of which may be NONE */
	struct text key;
};

static inline const struct listed_end *plugged_end(const struct plugged *plugged, int end)
{
	return &plugged->table->cables[end / 2].ends[end % 2];
}

static inline int plugged_device(const struct plugged *plugged, int end)
{
	return plugged->names->device_of[plugged_end(plugged, end)->plug.device];
}

/* Finds the ports, and which devices are patch panels. Fails where a port has too many cables. */
bool plug_cables(struct plugged *plugged);

/* The port of this device that has this label, or NONE. A panel's front and rear are one port. */
int plugged_find_port(struct plugged *plugged, int device, const char *label);

/* Which side of a patch panel an end is on, by its type or its label; or FACE_NONE. */
enum face plugged_face(const struct plugged *plugged, int end);

/* Joins the cables that meet in patch panels, and leaves only the joined ones in the table. */
void follow_panels(struct plugged *plugged);

#endif
