/* Where a fabric is not cabled as the rest of it shows that it was meant to be. */
#ifndef TOPOPIPE_LINT_H
#define TOPOPIPE_LINT_H

#include "graph/graph.h"

enum lint_severity { LINT_ERROR, LINT_WARNING, LINT_NOTE };

/* "error", "warning" or "note". */
const char *lint_severity_name(enum lint_severity severity);

struct linter;

struct lint_check {
	const char *code; /* such as "bad-lid" */
	enum lint_severity severity;
	void (*run)(struct linter *linter);
	const char *summary; /* what it finds, in a line */
};

/* Worst first, then a row with no code. */
extern const struct lint_check lint_checks[];

/* Its strings hold the graph's text, unescaped. */
struct lint_finding {
	const struct lint_check *check;
	enum lint_severity severity;
	const char *message;
	const char
		*identity; /* the code and the place: the same in each scan while the fault lasts */
	const char *extent; /* how bad it is now, such as a rate; may be empty */
	struct ints nodes;  /* the switches or adapters at fault */
	struct ints links;  /* the cables at fault */
	struct ints hosts;  /* the hosts that suffer */
	struct ints drain;  /* those of them whose own cables are bad */
	int code;	    /* the position of `check`, for lint_code_names */
};

extern const char *lint_code_names[];

struct lint_findings {
	struct lint_finding *at;
	int count;
};

/* Finds all faults of a normalized graph, worst first. It goes by cables, not virtual switches. */
struct lint_findings graph_lint(struct arena *arena, const struct graph *graph);

/* Drops the findings that `known`, from another graph, has too and to the same extent. */
void lint_drop_known(struct lint_findings *findings, struct lint_findings known);

void lint_drop_check(struct lint_findings *findings, const struct lint_check *check);

#endif
