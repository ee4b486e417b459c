/* The report of switch-report(1). The caller checks the stream. */
#ifndef TOPOPIPE_NODE_COUNTS_REPORT_H
#define TOPOPIPE_NODE_COUNTS_REPORT_H

#include <stdio.h>

#include "slurm/nodes/node_counts.h"

/* A table for each leaf. */
void node_counts_write(const struct node_counts *counts, FILE *file);

/* As schemas/switch-report.schema.json describes. */
void node_counts_write_json(const struct node_counts *counts, FILE *file);

#endif
