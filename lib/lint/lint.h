/*
 * Where a fabric is not cabled as its plan, or the rest of it, shows that it was meant to be.
 *
 * One cause gives one finding, which has a repair for each cable to touch. Strings hold the graph's
 * text, unescaped.
 */
#ifndef TOPOPIPE_LINT_H
#define TOPOPIPE_LINT_H

#include "same/hosts.h"

enum lint_severity { LINT_ERROR, LINT_WARNING, LINT_NOTE };

/* "error", "warning" or "note". */
const char *lint_severity_name(enum lint_severity severity);

/* What usually lies behind a kind of finding, and so what sort of work mends it. */
enum lint_cause { CAUSE_MANAGER, CAUSE_FAILING, CAUSE_MISPLACED, CAUSE_MISSING, CAUSE_NAMING };

/* A word such as "failing", and a heading such as "Cables or ports are failing." */
const char *lint_cause_name(enum lint_cause cause);
const char *lint_cause_title(enum lint_cause cause);

/* The cables whose design a check infers from the others. A plan that has them overrules it. */
enum lint_inference { INFERS_NOTHING, INFERS_HOST_CABLES, INFERS_SWITCH_CABLES };

struct linter;

/* A kind of finding. */
struct lint_check {
	const char *code; /* such as "slow-link" */
	enum lint_severity severity;
	enum lint_cause cause;
	void (*run)(struct linter *linter);
	const char *title;  /* "A link runs slower than it should." */
	const char *advice; /* what to do, in whole sentences */
	enum lint_inference infers;
};

/* Worst first, then a row with no code. */
extern const struct lint_check lint_checks[];

/*
 * One port, in the graph and in the plan. `node` is NONE in one that lacks the device, and `port`
 * is NONE where only the device is known.
 */
struct lint_end {
	struct end scanned, planned;
	const char *host, *dev; /* of an adapter that the graph lacks; else NULL */
};

#define LINT_NO_END ((struct lint_end){{NONE, NONE}, {NONE, NONE}})

enum lint_action {
	ACTION_CHECK,	/* reseat, clean or replace the cable from `a` to `b` */
	ACTION_MOVE,	/* leave `a`, and move the end at `b` to `to` */
	ACTION_CONNECT, /* a cable from `a` to `to` is missing */
	ACTION_REMOVE,	/* take out the cable from `a` to `b` */
};

/* "check", "move", "connect" or "remove". */
const char *lint_action_name(enum lint_action action);

/* The work on one cable. An end that the action lacks, or that nothing shows, is LINT_NO_END. */
struct lint_repair {
	enum lint_action action;
	int link;	  /* in the graph, or NONE */
	int planned_link; /* in the plan, or NONE */
	struct lint_end a, b, to;
	struct ints hosts; /* on the cable, or below it if it is an uplink */
};

struct lint_repairs {
	struct lint_repair *at;
	int count;
};

struct lint_finding {
	const struct lint_check *check;
	enum lint_severity severity;
	double weight; /* of one check's findings, the heaviest comes first */
	const char *message;

	/* The code and the place: the same in each scan while the fault lasts. */
	const char *identity;
	const char *extent; /* how bad it is now, such as a rate; may be empty */

	/*
	 * What a site accepts it by: one word of ASCII, with no '#', that no other finding has. It
	 * lasts as the identity does, but changes where one more cable goes missing.
	 */
	const char *key;

	struct ints nodes;	     /* the switches or adapters at fault */
	struct ints links;	     /* the cables at fault */
	struct ints remaining;	     /* the cables that do the work of a missing one */
	struct lint_repairs repairs; /* none where no cable is to blame */

	/* Ports that should have an uplink, also where nothing shows which repair each belongs to.
	 */
	struct end *empty_ports;
	int empty_port_count;

	struct ints hosts;     /* the hosts that suffer directly */
	struct ints drain;     /* those of them whose own cables are bad */
	struct ints slowed;    /* all hosts below a bad or missing uplink */
	struct strings absent; /* planned hosts that the graph lacks */

	bool is_growth; /* it tells of counters, so that each scan may have more to tell */
	int common;	/* private */
};

#define LINT_NO_LIMIT UINT64_MAX

/* An error counter of one port. */
struct lint_counter {
	struct end end;
	const char *name;		      /* "SymbolErrorCounter" */
	const struct lint_counter_type *type; /* private */
	uint64_t value;
	uint64_t growth; /* since the baseline; all of `value` without one, or if it was cleared */
	uint64_t limit;	 /* or LINT_NO_LIMIT, for one that does not speak of the cable */
	bool has_own_limit; /* from lint_read_limits() */
	bool was_cleared;
	bool is_stuck; /* at the maximum of a basic counter */
	bool is_fault; /* it is why its cable has a warning, unless that was left out */
};

struct lint_findings {
	struct lint_finding *at; /* worst first */
	int count;

	/* What the indexes refer to, with the hosts' names as they are shown. `plan` may be NULL.
	 */
	const struct graph *graph, *plan;
	const struct names *nodes; /* as in the options */
	const bool *has_namesake;  /* by node of `graph` */

	struct lint_counter *counters; /* all that are not 0, in the order of the graph's ports */
	int counter_count;

	struct lint_finding *accepted; /* those that were left out for their keys */
	int accepted_count;
	struct strings
		stale_keys; /* accepted keys that no finding has; the report has a note too */
};

/* How much each error counter may grow. */
struct lint_limits;

/* Reads "SymbolErrorCounter=10" lines. Other counters keep their defaults. NULL on failure. */
const struct lint_limits *lint_read_limits(struct arena *arena, struct input *input);

/* Appends the keys of a file that has one a line; '#' starts a comment. */
bool lint_read_keys(struct arena *arena, struct input *input, struct strings *keys);

/* All zeros is the default. The graphs are normalized. */
struct lint_options {
	const struct graph *plan;
	const struct graph *baseline; /* what it has too, to the same extent, is no finding */
	struct report *report;	      /* gets notes on what could not be checked */
	const struct graph *counted; /* counters count from their values here; else in `baseline` */
	const struct lint_limits *limits;
	struct ints ignored;	 /* positions in lint_checks */
	struct strings accepted; /* keys */

	/* Hosts are shown by the scheduler's names. Keys go by the graph's. */
	const struct renames *renames;
	const struct names *nodes;
};

/* Finds all faults of a normalized graph. It goes by cables, not virtual switches. */
struct lint_findings graph_lint(struct arena *arena, const struct graph *graph);
struct lint_findings graph_lint_with(struct arena *arena, const struct graph *graph,
				     struct lint_options options);

/* Keeps what touches the hosts of these names, or the shortest ways between them, and drains no
 * other. */
void lint_keep_hosts(struct lint_findings *findings, struct strings names);

/* A device that the graph has from both a scan and a plan, which makes findings false; or NULL. */
const char *lint_find_mixed_plan(struct arena *arena, const struct graph *graph);

/* LLDP and a plan give a switch the same ID, so only the records, as they are read, show both. */
struct lint_sources {
	struct observer observer;
	struct names switches[2]; /* the IDs from a plan, and those from LLDP */
	const char *twice;	  /* the name of a switch that is in both, or NULL */
};

struct lint_sources lint_sources_create(struct arena *arena);

/* An end as people find it: "leaf1" and "port 17", or "cn01" and "mlx5_0". "" where not known. */
const char *lint_end_device(struct arena *arena, const struct lint_findings *findings,
			    struct lint_end end);
const char *lint_end_port(struct arena *arena, const struct lint_findings *findings,
			  struct lint_end end);

/* What the plan's own columns say of an end, such as "plan_rack"; or NULL. */
const char *lint_end_tag(const struct lint_findings *findings, struct lint_end end,
			 const char *key);

/* The tags of the cable, among them the plan's, such as "plan_cable". */
const char *lint_repair_tags(const struct lint_findings *findings,
			     const struct lint_repair *repair);

/* "Move the cable of cn01 mlx5_0 from leaf2 port 3 to leaf1 port 3." */
const char *lint_repair_words(struct arena *arena, const struct lint_findings *findings,
			      const struct lint_repair *repair);

#endif
