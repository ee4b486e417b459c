/* The text that InfiniBand's tools print about a fabric's cabling and its routes. */
#ifndef TOPOPIPE_IB_IB_H
#define TOPOPIPE_IB_IB_H

#include "base/input.h"
#include "fabric/scan/scan.h"
#include "graph/graph.h"

/*
 * Adds a file of ibnetdiscover's (default, --full, --grouping, --ports), ibdiagnet's or
 * iblinkinfo's (default, --line) output, or a subnet list of OpenSM or ibdiagnet, to the scan. Each
 * line tells its own format, so runs may be joined, with prompts and the tools' messages among
 * them. `input->name` must outlive the scan.
 */
bool dump_read(struct scan *scan, struct input *input);

/* Warns where what a scan called `name` said on standard error tells of switches that did not
 * answer. */
void dump_read_errors(struct scan *scan, struct strings lines, const char *name);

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
