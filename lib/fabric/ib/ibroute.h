/* Unicast forwarding tables, as ibroute, dump_fts, dump_lfts and OpenSM write them. */
#ifndef TOPOPIPE_IBROUTE_H
#define TOPOPIPE_IBROUTE_H

#include "base/input.h"
#include "graph/graph.h"

/* Starts reading tables into `graph`. Working memory comes from `arena`. */
struct ibroute *ibroute_create(struct arena *arena, struct graph *graph, struct report *report);

/* Reads a file of any number of tables, with prompts and the tools' messages among them. */
bool ibroute_read(struct ibroute *reader, struct input *input);

/*
 * Adds the `route` records and normalizes the graph. Each table's switch gets a record with no
 * tags, which therefore cannot contradict another source. Fails where no file had a table.
 */
bool ibroute_finish(struct ibroute *reader);

#endif
