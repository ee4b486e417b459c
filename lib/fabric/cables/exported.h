/* The rows that graph-export writes, which keep their devices' IDs and their ports' numbers. */
#ifndef TOPOPIPE_EXPORTED_H
#define TOPOPIPE_EXPORTED_H

#include "base/input.h"
#include "fabric/cables/columns.h"

/* Whether a table with these columns has such rows. */
bool is_exported(const struct columns *columns);

/* Adds a row's link, with these tags, and the nodes at its ends. */
bool add_exported_row(struct graph *graph, struct row *row, const struct columns *columns,
		      const char *tags, struct input *input);

#endif
