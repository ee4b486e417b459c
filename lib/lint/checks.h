/* What graph_lint() shares with its checks. A new check is a function here and a row in lint.c. */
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
	const bool *strays;		/* by link */
	const struct pattern *patterns; /* by leaf: rail_patterns.h */
	struct uplinks *uplinks;	/* siblings.h */

	const struct lint_check *check; /* the one that is running */
	struct lint_findings findings;
};

/* Adds a finding of the running check, known by its message. Valid until the next is added. */
struct lint_finding *lint_add(struct linter *linter, const char *format, ...) PRINTF_LIKE(2);

/* Says where a finding is, in words that outlast a change in its message. */
void lint_identify(struct linter *linter, struct lint_finding *finding, const char *place);

/* Marks a cable as the fault, and the hosts at its ends as suffering. */
void lint_blame_link(struct linter *linter, struct lint_finding *finding, int link);

/* "cn01 mlx5_0 H-0002c90300000100", or "rack7-leaf S-0002c90300000a00". */
const char *lint_title(struct linter *linter, int node);

/* The same, with " port 5". */
const char *lint_place(struct linter *linter, struct end end);

void check_lids(struct linter *linter);
void check_duplicate_names(struct linter *linter);
void check_missing_leaves(struct linter *linter);
void check_missing_spines(struct linter *linter);
void check_miscabled_rails(struct linter *linter);
void check_missing_rails(struct linter *linter);
void check_stray_cables(struct linter *linter);
void check_slow_links(struct linter *linter);
void check_missing_uplinks(struct linter *linter);
void check_nameless_adapters(struct linter *linter);
void check_hosts_on_spines(struct linter *linter);
void check_empty_leaves(struct linter *linter);

#endif
