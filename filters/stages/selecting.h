/* The options that choose hosts and adapters, for graph-select and topoconf-update. */
#ifndef TOPOPIPE_SELECTING_H
#define TOPOPIPE_SELECTING_H

#include "cli/cli.h"
#include "edit/select.h"

extern const struct cli_option selecting_options[];

/* The options, checked. */
struct selection selecting_choose(struct cli *cli);

#endif
