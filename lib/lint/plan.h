/* What became of each cable of a plan. */
#ifndef TOPOPIPE_LINT_PLAN_H
#define TOPOPIPE_LINT_PLAN_H

#include "lint/checks.h"
#include "lint/plan_ends.h"

enum fate {
	FATE_MISSING,
	FATE_KEPT,
	FATE_ABSENT,  /* with one of its devices */
	FATE_MOVED,   /* its other end is elsewhere */
	FATE_SWAPPED, /* and where it should be is the end of the cable whose place it took */
};

struct plan_comparison {
	const struct plan_ends *ends;
	enum fate *fate; /* by planned link */
	int *anchor; /* by planned link, if moved or swapped: its crossing from the end that stays
		      */
	bool *explained;   /* by scanned link: it is planned, or stands for a planned one */
	unsigned *planned; /* by device: bit 1 << INFERS_... for each kind of cable that it has */
	unsigned kinds;	   /* the same for all devices */
};

struct plan_comparison *plan_compare(struct linter *linter);

/* Whether the scan has no cable at all of a planned device. */
static inline bool is_absent(const struct plan_comparison *plan, int device)
{
	return plan->ends->devices[device].node[SCANNED] == NONE;
}

/* Whether a finding guesses at cables which the plan has, so that the plan's checks speak for them.
 */
bool plan_overrules(const struct linter *linter, const struct lint_finding *finding);

#endif
