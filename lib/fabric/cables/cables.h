/* Tables of cables, such as plans and inventories, as cables2graph(1) describes them. */
#ifndef TOPOPIPE_CABLES_H
#define TOPOPIPE_CABLES_H

#include "base/input.h"
#include "fabric/named/wiring.h"

/* A cable as one row has it. Its devices are positions in `spellings`. */
struct listed_cable {
	struct plug ends[2];
	enum kind kinds[2]; /* KIND_ABSENT where the table does not say */
	const char *tags;
	struct place place;
};

struct cable_table {
	struct graph *graph; /* rows that have IDs go straight into it */
	struct report *report;
	struct names spellings, labels;
	struct listed_cable *cables;
	int count;
};

struct cable_table cable_table_create(struct graph *graph, struct report *report);

/* Reads one more file. `input->name` must outlive the table. */
bool cable_table_read(struct cable_table *table, struct input *input);

/* Adds the cables to the graph, each once, and normalizes it. Fails where a port has two. */
bool cable_table_finish(struct cable_table *table, const struct wiring_options *options);

#endif
