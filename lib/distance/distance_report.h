/*
 * The three forms of graph-dist's answer. The caller checks the stream; writing stops if it fails.
 */
#ifndef TOPOPIPE_DISTANCE_REPORT_H
#define TOPOPIPE_DISTANCE_REPORT_H

#include <stdio.h>

#include "distance/pairs.h"

/* A graph of `dist` records: each unordered pair once, the end in `from` first. */
void distances_write_records(const struct pairs *pairs, FILE *file);

/* A table with tabs between its cells: a row for each of `from`, a column for each of `to`. */
void distances_write_matrix(const struct pairs *pairs, FILE *file);

/* The number of pairs at each distance, then their number, mean and diameter. */
void distances_write_summary(const struct pairs *pairs, FILE *file);

#endif
