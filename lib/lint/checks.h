/* What graph_lint() shares with its checks. A new check is a function here and a row in lint.c. */
#ifndef TOPOPIPE_LINT_CHECKS_H
#define TOPOPIPE_LINT_CHECKS_H

#include "fold/folding.h"
#include "lint/lint.h"

struct linter {
	struct arena *arena;
	const struct graph *graph;
	struct lint_options options;
	const struct cabling *cabling;
	const struct graph *shown; /* the graph for messages: with_node_names() */
	const struct folding *folding;
	const char **group_names;
	const bool *strays;		/* by link */
	const struct pattern *patterns; /* by leaf: rail_patterns.h */
	struct uplinks *uplinks;	/* siblings.h */
	const int *chassis;		/* by switch: chassis.h */
	struct plan_comparison *plan;	/* plan.h, or NULL */

	const struct lint_check *check; /* the one that is running */
	struct lint_findings findings;
};

/* Adds a finding of the running check, known by its message. Valid until the next is added. */
struct lint_finding *lint_add(struct linter *linter, const char *format, ...) PRINTF_LIKE(2);

/* Says where a finding is, in words that outlast a change in its message. */
void lint_identify(struct linter *linter, struct lint_finding *finding, const char *place);

/* The same where the place is a port, or the cable on it. */
void lint_identify_port(struct linter *linter, struct lint_finding *finding, struct end end);

/* Makes a cable part of a finding, and the hosts at its ends suffer. */
void lint_add_link(struct linter *linter, struct lint_finding *finding, int link);

/* The same for a cable that is bad, so that its hosts are to be drained. */
void lint_blame_link(struct linter *linter, struct lint_finding *finding, int link);

/* For a host that lacks a cable. */
void lint_blame_host(struct linter *linter, struct lint_finding *finding, int host);

/* Adds the hosts at and below these switches as slowed, and names them in the message. */
void lint_add_slowed(struct linter *linter, struct lint_finding *finding, struct ints switches);

/* The same for the hosts below a cable, if it is an uplink. */
void lint_add_slowed_by(struct linter *linter, struct lint_finding *finding, int link);

/* A view of `graph` with the same indexes, whose hosts have the scheduler's names. */
const struct graph *with_node_names(struct arena *arena, const struct graph *graph,
				    const struct lint_options *options);

/* Gives those names to the findings' absent hosts. */
void rename_absent_hosts(struct linter *linter);

/* Whether graph-select took hosts from this switch, which then says nothing of the design. */
bool is_deselected(const struct linter *linter, int s);

/* The subnet of a cable's switch, or for one with no switch the count of subnets. */
static inline int subnet_of_link(const struct cabling *cabling, int link)
{
	const struct link *cable = &cabling->graph->links.at[link];
	int s = max_int(cabling->switch_of[cable->a.node], cabling->switch_of[cable->b.node]);

	return s == NONE ? cabling->subnet_count : cabling->subnet_of[s];
}

/* "cn01 mlx5_0 H-0002c90300000100", or "rack7-leaf S-0002c90300000a00". */
const char *lint_title(struct linter *linter, int node);

/* The same with the port as its panel has it: " port 5", or " panel port 17 (port 5)". */
const char *lint_place(struct linter *linter, struct end end);

/* Both ends: "cn01 mlx5_0 H-... port 1 to rack7-leaf S-... port 5". */
const char *lint_cable(struct linter *linter, int link);

void check_lids(struct linter *linter);
void check_duplicate_names(struct linter *linter);
void check_inactive_links(struct linter *linter);
void check_port_errors(struct linter *linter);
void check_plan_wrong(struct linter *linter);
void check_plan_missing(struct linter *linter);
void check_plan_extra(struct linter *linter);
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

struct pace {
	const char *relation; /* most links "beside" or "like" it are faster; NULL where none are */
	int example;	      /* one of those */
	bool has_fallen_back; /* to a rate that no older device explains */
};

/* By link. */
const struct pace *compare_rates(struct linter *linter);

#endif
