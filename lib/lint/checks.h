/* What graph_lint() shares with its checks. */
#ifndef TOPOPIPE_LINT_CHECKS_H
#define TOPOPIPE_LINT_CHECKS_H

#include "fold/folding.h"
#include "lint/lint.h"

struct linter {
	struct arena *arena;
	const struct graph *graph;
	const struct cabling *cabling;
	const struct folding *folding;
	const char **group_names;
	const bool *strays; /* by link */
	struct lint_findings findings;
};

/* Adds a finding, whose subject is its message until changed. Valid until the next is added. */
struct lint_finding *lint_add(struct linter *linter, enum lint_code code, const char *format, ...)
	PRINTF_LIKE(3);

/* Marks a cable as the fault, and the hosts at its ends as suffering. */
void lint_blame_link(struct linter *linter, struct lint_finding *finding, int link);

/* "cn01 mlx5_0 H-0002c90300000100", or "rack7-leaf S-0002c90300000a00". */
const char *lint_title(struct linter *linter, int node);

/* The same, with " port 5". */
const char *lint_place(struct linter *linter, struct end end);

void lint_addresses(struct linter *linter);
void lint_names(struct linter *linter);
void lint_rails(struct linter *linter);
void lint_rates(struct linter *linter);
void lint_switches(struct linter *linter);
void lint_uplinks(struct linter *linter);

#endif
