/* Routes as `path` records. */
#ifndef TOPOPIPE_PATH_REPORT_H
#define TOPOPIPE_PATH_REPORT_H

#include <stdio.h>

#include "routes/routing.h"

/*
 * Writes a graph of one record for each route, each as it is followed, in order of source host,
 * target port, source port and LID. Stops early where the stream fails, which the caller checks.
 */
void paths_write(const struct routing *routing, FILE *file);

#endif
