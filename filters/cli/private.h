/* What the files of the skeleton share. */
#ifndef TOPOPIPE_CLI_PRIVATE_H
#define TOPOPIPE_CLI_PRIVATE_H

#include "cli/cli.h"

/* The value of -o, or NULL. */
extern const char *cli_output_path;

void cli_print_usage(const struct cli *cli, FILE *file);

#endif
