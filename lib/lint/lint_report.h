/* graph-lint's forms of output. The caller checks the stream. */
#ifndef TOPOPIPE_LINT_REPORT_H
#define TOPOPIPE_LINT_REPORT_H

#include <stdio.h>

#include "lint/lint.h"

/* Severity, code and message between tabs. Past a few of one code, only a count unless `all`. */
void lint_write_text(struct lint_findings findings, bool all, FILE *file);

/* Every finding, as schemas/graph-lint.schema.json describes. */
void lint_write_json(struct lint_findings findings, FILE *file);

/*
 * One hostlist of the hosts that errors and warnings affect directly, or with `drain` of those
 * whose own cables are bad; nothing where there are none. Those that are not nodes get a note.
 */
void lint_write_hosts(struct lint_findings findings, bool drain, FILE *file, struct report *report);

/* The work order: CSV with a row for each cable that an error or warning wants touched. */
void lint_write_work_order(struct lint_findings findings, FILE *file, struct report *report);

#endif
