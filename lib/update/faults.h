/*
 * The cabling faults that have come or gone since the last run, for --lint.
 *
 * The state's `faults` has a record for each fault that has been told: a line of three escaped
 * fields between tabs. They are its identity, the nodes and ports at fault with a blank after each,
 * and what was said of it.
 */
#ifndef TOPOPIPE_UPDATE_FAULTS_H
#define TOPOPIPE_UPDATE_FAULTS_H

#include "update/files.h"

struct faults {
	struct strings records;	      /* to remember */
	struct strings fresh, mended; /* lines for the account */
};

/* Makes the records of a normalized scan's errors and warnings. */
void faults_find(struct faults *faults, const struct graph *scan);

/*
 * Compares them with the records that were `told`. A fault is not mended while something of it is
 * silent in `recalled`, the scan with what did not answer; its record then stays.
 */
void faults_compare(struct faults *faults, struct content told, const struct graph *recalled);

#endif
