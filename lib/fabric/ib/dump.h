/* The text that InfiniBand's tools print about a fabric's cabling. */
#ifndef TOPOPIPE_DUMP_H
#define TOPOPIPE_DUMP_H

#include "fabric/ib/scan.h"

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

#endif
