/* Where a fabric is not cabled as its plan, or the rest of it, shows that it was meant to be. */
#ifndef TOPOPIPE_LINT_H
#define TOPOPIPE_LINT_H

#include "same/hosts.h"

enum lint_severity { LINT_ERROR, LINT_WARNING, LINT_NOTE };

/* "error", "warning" or "note". */
const char *lint_severity_name(enum lint_severity severity);

/* The cables whose design a check infers from the others. A plan that has them overrules it. */
enum lint_inference { INFERS_NOTHING, INFERS_HOST_CABLES, INFERS_SWITCH_CABLES };

struct linter;

struct lint_check {
	const char *code; /* such as "bad-lid" */
	enum lint_severity severity;
	void (*run)(struct linter *linter);
	const char *summary; /* what it finds, in a line */
	enum lint_inference infers;
};

/* Worst first, then a row with no code. */
extern const struct lint_check lint_checks[];

/* Its strings hold the graph's text, unescaped. */
struct lint_finding {
	const struct lint_check *check;
	enum lint_severity severity;
	double weight; /* of one check's findings, the heaviest comes first */
	const char *message;

	/* The code and the place: the same in each scan while the fault lasts. */
	const char *identity;
	const char *extent; /* how bad it is now, such as a rate; may be empty */

	struct ints nodes;     /* the switches or adapters at fault */
	struct ints links;     /* the cables at fault */
	struct ints remaining; /* the cables that do the work of a missing one */

	struct ints hosts;     /* the hosts that suffer directly */
	struct ints drain;     /* those of them whose own cables are bad */
	struct ints slowed;    /* all hosts below a bad or missing uplink */
	struct strings absent; /* planned hosts that the graph lacks */
};

struct lint_findings {
	struct lint_finding *at;
	int count;
	const struct graph *graph; /* the one that was checked, with the hosts' names as shown */
	const struct names *nodes; /* as in the options */
};

/* Each may be NULL. The graphs are normalized. */
struct lint_options {
	const struct graph *plan;
	const struct graph *baseline; /* what it has too, to the same extent, is no finding */
	struct report *report;	      /* gets notes on what could not be checked */

	/* Hosts are shown by the scheduler's names. Identities and the plan go by the graph's. */
	const struct renames *renames;
	const struct names *nodes;
};

/* Finds all faults of a normalized graph, worst first. It goes by cables, not virtual switches. */
struct lint_findings graph_lint(struct arena *arena, const struct graph *graph);
struct lint_findings graph_lint_with(struct arena *arena, const struct graph *graph,
				     struct lint_options options);

void lint_drop_check(struct lint_findings *findings, const struct lint_check *check);

/* Keeps what touches the hosts of these names, or the shortest ways between them. */
void lint_keep_hosts(struct lint_findings *findings, struct strings names);

#endif
