/* What graph-diff prints. The caller checks the stream. */
#ifndef TOPOPIPE_DIFF_REPORT_H
#define TOPOPIPE_DIFF_REPORT_H

#include <stdio.h>

#include "diff/diff.h"
#include "slurm/compare/summary.h"

/* A line for each change, and one on the tree; nothing where nothing changed. */
void diff_write_text(const struct diff *diff, const struct tree_diff *tree, FILE *file);

/* As schemas/graph-diff.schema.json describes. */
void diff_write_json(const struct diff *diff, const struct tree_diff *tree, FILE *file);

#endif
