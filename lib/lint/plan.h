/* What became of each cable of a plan. */
#ifndef TOPOPIPE_LINT_PLAN_H
#define TOPOPIPE_LINT_PLAN_H

#include "lint/checks.h"
#include "same/cables.h"

enum fate {
	FATE_MISSING,
	FATE_KEPT,
	FATE_UNSEEN,  /* the scan could not have shown it */
	FATE_ABSENT,  /* with one of its devices */
	FATE_MOVED,   /* its other end is elsewhere */
	FATE_SWAPPED, /* and where it should be is the end of the cable whose place it took */
};

struct plan_comparison {
	const struct side *sides;
	enum fate *fate; /* by planned link */
	int *anchor; /* by planned link, if moved or swapped: its crossing from the end that stays
		      */
	bool *explained;   /* by scanned link: it is planned, or stands for a planned one */
	unsigned *planned; /* by planned device: bit 1 << INFERS_... for each kind of cable that it
			      has */
	unsigned kinds;	   /* the same for all devices */
};

struct plan_comparison *plan_compare(struct linter *linter);

/* Its steps. The first sets FATE_UNSEEN, and its `report` may be NULL. */
void plan_find_unseen(struct plan_comparison *plan, struct report *report);

/* Leaves an error in `report` where no cable could be compared. */
void plan_tell_doubts(const struct plan_comparison *plan, struct report *report);

/* The plug of the other graph that is in the same port, or NONE. */
static inline int counterpart(const struct plan_comparison *plan, enum age age, int plug)
{
	return plan->sides[age].match[THING_PLUG][plug];
}

/* The scan's node for the device of a planned plug; NONE where that has no cable in the scan. */
int scanned_node(const struct plan_comparison *plan, int planned);

/* Where a planned plug belongs in the scan, also if that port is empty. NONE stands for unknown. */
static inline struct end plan_scanned_end(const struct plan_comparison *plan, int planned)
{
	return end_in_scan(&plan->sides[PLANNED], planned);
}

/* The INFERS_ bits of the planned cables on the device of one of the scan's nodes. */
unsigned planned_kinds(const struct plan_comparison *plan, int node);

/* Whether a finding guesses at cables which the plan has, so that the plan's checks speak for them.
 */
bool plan_overrules(const struct linter *linter, const struct lint_finding *finding);

#endif
