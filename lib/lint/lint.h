/* Where a fabric is not cabled as the rest of it shows that it was meant to be. */
#ifndef TOPOPIPE_LINT_H
#define TOPOPIPE_LINT_H

#include "graph/graph.h"

enum lint_severity { LINT_ERROR, LINT_WARNING, LINT_NOTE };

/* Worst first. */
enum lint_code {
	LINT_BAD_LID,
	LINT_DUPLICATE_NAME,
	LINT_MISSING_LEAF,
	LINT_MISSING_SPINE,
	LINT_MISCABLED_RAIL,
	LINT_MISSING_RAIL,
	LINT_STRAY_CABLE,
	LINT_SLOW_LINK,
	LINT_MISSING_UPLINK,
	LINT_NAMELESS_ADAPTER,
	LINT_HOST_ON_SPINE,
	LINT_EMPTY_LEAF,
	LINT_CODE_COUNT
};

/* By code, then NULL: "bad-lid"... */
extern const char *const lint_code_names[LINT_CODE_COUNT + 1];

/* "error", "warning" or "note". */
const char *lint_severity_name(enum lint_severity severity);

struct lint_finding {
	enum lint_code code;
	enum lint_severity severity;
	const char *message; /* with the graph's text unescaped */
	const char *subject; /* the same in another scan while the fault is the same */
	struct ints nodes;   /* the switches or adapters at fault */
	struct ints links;   /* the cables at fault */
	struct ints hosts;   /* the hosts that suffer */
};

struct lint_findings {
	struct lint_finding *at;
	int count;
};

/* Finds all faults of a normalized graph, worst first. It goes by cables, not by virtual switches.
 */
struct lint_findings graph_lint(struct arena *arena, const struct graph *graph);

/* Drops the findings that `known`, from another graph, has too. */
void lint_drop_known(struct lint_findings *findings, struct lint_findings known);

void lint_drop_code(struct lint_findings *findings, enum lint_code code);

#endif
