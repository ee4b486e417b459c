/* A planned plug, as the plan's findings name it and as the scan has it. */
#ifndef TOPOPIPE_LINT_PLAN_PLACES_H
#define TOPOPIPE_LINT_PLAN_PLACES_H

#include "lint/plan.h"

/* In the plan's words. */
const char *planned_place(const struct linter *linter, int planned);

/* In the scan's words if it has a cable there, else in the plan's. */
const char *best_place(struct linter *linter, int planned);

const struct entity *planned_node(const struct linter *linter, int planned);

/* The scan's host, or NONE. */
int scanned_host(const struct linter *linter, int planned);

/* As the end of a repair. */
struct lint_end planned_end(const struct linter *linter, int planned);

#endif
