/* A summary for people, and as JSON by schemas/graph-stat.schema.json. */
#ifndef TOPOPIPE_SUMMARY_OUTPUT_H
#define TOPOPIPE_SUMMARY_OUTPUT_H

#include <stdio.h>

#include "stat/summary.h"

/* `full` adds every connection, by host and by switch. The caller checks the stream. */
void summary_write_text(const struct summary *summary, bool full, FILE *file);
void summary_write_json(const struct summary *summary, bool full, FILE *file);

#endif
