/* Cabling plans and inventories, as cables2graph(1) describes them. */
#ifndef TOPOPIPE_CABLES_H
#define TOPOPIPE_CABLES_H

#include "base/input.h"
#include "fabric/named/wiring.h"

/* The sides of a patch panel. */
enum face { FACE_NONE, FACE_FRONT, FACE_REAR };

struct listed_end {
	struct plug plug; /* its device is a position in `spellings` */
	const char *tags; /* of its port */

	/* What the plan says of it, if anything. */
	enum kind kind;
	enum face face;
	bool is_on_panel;
};

/* A cable as one row has it. */
struct listed_cable {
	struct listed_end ends[2];
	const char *tags;
	struct place place;
};

struct cable_table {
	struct graph *graph; /* rows that have IDs go straight into it */
	struct report *report;
	struct names spellings, labels;
	struct listed_cable *cables;
	int count;
	struct strings idle_devices, idle_ports; /* the ends of cables that carry no data */
};

struct cable_table cable_table_create(struct graph *graph, struct report *report);

/* Reads one more file. `input->name` must outlive the table. */
bool cable_table_read(struct cable_table *table, struct input *input);

/* Adds the cables to the graph, each once, and normalizes it. Fails where a port has two. */
bool cable_table_finish(struct cable_table *table, const struct wiring_options *options);

#endif
