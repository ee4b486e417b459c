/* The report of switch-report(1). The caller checks the stream. */
#ifndef TOPOPIPE_NODE_COUNTS_REPORT_H
#define TOPOPIPE_NODE_COUNTS_REPORT_H

#include <stdio.h>

#include "slurm/nodes/node_counts.h"

/* A table for each leaf. */
void census_write(const struct census *census, FILE *file);

/* As schemas/switch-report.schema.json describes. */
void census_write_json(const struct census *census, FILE *file);

#endif
