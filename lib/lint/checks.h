/* What graph_lint() shares with its checks. A new check is a function here and a row in
 * check_table.c. */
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

	const int *first_of_subnet; /* by subnet: the node of its first switch */

	const struct lint_check *check; /* the one that is running */
	struct lint_findings findings;
	struct names keys; /* that findings have so far */
	struct text key;
	struct names common_places; /* the code and the place of each of `commons` */
	struct lint_common *commons;
};

/* Two faults may be alike by chance, as two swaps between the same leaves are. */
enum { LEAST_ALIKE = 3 };

/* A cause that findings of one check share. If `least` of them have it, they become one. */
struct lint_common {
	const char *place; /* for the identity */
	int least;
	const char *words; /* the message, after their number */
};

/* Gives a finding the cause that its check has at `place`. The first to do so sets the words. */
void lint_share_cause(struct linter *linter, struct lint_finding *finding, const char *place,
		      int least, const char *format, ...) PRINTF_LIKE(5);

/* By the first of them: the findings that have one cause. Most are alone. */
struct lists find_causes(struct linter *linter);

/* The one finding that stands for several. Its key is not finished. */
struct lint_finding join_findings(struct linter *linter, struct ints members);

/* Drops the findings that only show what another, or an accepted one, has found the cause of. */
void drop_symptoms(const struct linter *linter, struct lint_findings *findings);

/* Makes a finding's key one word, which no earlier finding has. */
void finish_key(struct linter *linter, struct lint_finding *finding);

/* Adds a finding of the running check, known by its message. Valid until the next is added. */
struct lint_finding *lint_add(struct linter *linter, const char *format, ...) PRINTF_LIKE(2);

/* Says where a finding is, in words that outlast a change in its message. */
void lint_identify(struct linter *linter, struct lint_finding *finding, const char *place);

/* The same where the place is a port, or the cable on it. */
void lint_identify_port(struct linter *linter, struct lint_finding *finding, struct end end);

/* Adds to the key how many things are there or lacking, so that one more lost is a new finding. */
void lint_count_in_key(struct linter *linter, struct lint_finding *finding, int count);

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

static inline struct lint_end scanned_end(struct end end)
{
	return (struct lint_end){end, {NONE, NONE}};
}

void repairs_add(struct arena *arena, struct lint_repairs *repairs, struct lint_repair repair);

/* Adds the work on one cable, and finds its hosts. */
void lint_add_repair(struct linter *linter, struct lint_finding *finding,
		     struct lint_repair repair);

/* The same for a cable of the graph that is to be checked or removed. */
void lint_repair_link(struct linter *linter, struct lint_finding *finding, enum lint_action action,
		      int link);

/* The same for the cable of an adapter that the graph lacks. `device` may be NULL. */
void lint_repair_adapter(struct linter *linter, struct lint_finding *finding, int host,
			 const char *device, struct end to);

/* The same for an uplink that is missing. */
void lint_repair_uplink(struct linter *linter, struct lint_finding *finding, struct end from,
			struct end to);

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

/* A hostlist for a message, cut short where it is long. */
const char *lint_hosts(struct linter *linter, struct ints hosts);

/* Both ends: "cn01 mlx5_0 H-... port 1 to rack7-leaf S-... port 5". */
const char *lint_cable(struct linter *linter, int link);

/* Gives each repair's ends and cable their counterparts in the plan. */
void add_planned_ends(struct linter *linter);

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

/* By node: whether it is a switch whose name does not tell it from another, as a factory's does. */
const bool *find_namesakes(struct arena *arena, const struct graph *graph);

#endif
