/* The options of the readers whose devices have names and no GUIDs. */
#ifndef TOPOPIPE_STAGES_WIRING_H
#define TOPOPIPE_STAGES_WIRING_H

#include "cli/cli.h"
#include "fabric/named/wiring.h"

extern const struct cli_option wiring_cli_options[];

/* What they were set to. */
struct wiring_options wiring_options_given(struct cli *cli);

#endif
