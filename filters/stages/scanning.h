/* From the cron job's commands and saved scans to a graph. It uses the reading stage's options. */
#ifndef TOPOPIPE_SCANNING_H
#define TOPOPIPE_SCANNING_H

#include "cli/cli.h"

extern const struct cli_option scanning_options[];

/* Checks the options; call it before anything is run. */
void scanning_choose(struct cli *cli);

/* Reads the saved scans and runs the commands, each for at most `timeout` seconds. Each gives a
 * dump or a graph. */
struct graph *scanning_run(struct cli *cli, int timeout);

#endif
