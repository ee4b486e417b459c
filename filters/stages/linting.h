/* The options that say what is a finding, for graph-lint and graph-export. */
#ifndef TOPOPIPE_LINTING_H
#define TOPOPIPE_LINTING_H

#include "cli/cli.h"
#include "lint/lint.h"

/* --plan, --baseline, --ignore, --accept and --thresholds. */
extern const struct cli_option linting_options[];

/* The options, checked and with their files read. */
struct lint_options linting_choose(struct cli *cli);

/* cli_read_graph(), unless one graph is from LLDP and another is its plan. */
struct graph *linting_read_graph(struct cli *cli);

/* graph_lint_with(), unless a plan is mixed into the graph. */
struct lint_findings linting_find(struct cli *cli, const struct graph *graph,
				  struct lint_options options);

#endif
