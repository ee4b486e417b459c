/* What the files of the skeleton share. */
#ifndef TOPOPIPE_CLI_PRIVATE_H
#define TOPOPIPE_CLI_PRIVATE_H

#include "cli/cli.h"

void cli_print_usage(const struct cli *cli, FILE *file);

#endif
