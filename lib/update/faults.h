/*
 * The cabling faults that have come or gone since the last run, for --lint.
 *
 * The state's `faults` has a record for each fault that has been told: a line of escaped fields
 * between tabs. They are its identity, the nodes and ports at fault with a blank after each, its
 * key, and what was said of it. The second release wrote no key.
 */
#ifndef TOPOPIPE_UPDATE_FAULTS_H
#define TOPOPIPE_UPDATE_FAULTS_H

#include "lint/lint.h"
#include "update/files.h"

/* An error or warning of tonight. Its strings are escaped. */
struct fault {
	const char *identity, *parts, *key, *words;
	bool has_grown; /* it is about counters, and those are higher than in the last run */
};

struct faults {
	struct fault *at;
	int count;
	struct names accepted; /* the identities of those that --accept leaves out */

	struct strings records;		       /* to remember */
	struct strings fresh, growing, mended; /* lines for the account */
};

/* Finds those of a normalized scan. `known` has the last run's counters, or is NULL. */
void faults_find(struct faults *faults, const struct graph *scan, const struct graph *known,
		 struct lint_options options);

/*
 * Compares them with the records that were `told`. A fault is not mended while something of it is
 * silent in `recalled`, the scan with what did not answer; its record then stays.
 */
void faults_compare(struct faults *faults, struct content told, const struct graph *recalled);

#endif
