/* Reading what another program prints. */
#ifndef TOPOPIPE_RUN_H
#define TOPOPIPE_RUN_H

#include "base/input.h"

/*
 * Runs `argv`, found on PATH, to its end, and opens its output as `input`. Its standard input is
 * the file `feed`, or empty where that is NULL; its standard error is ours. Fails where it cannot
 * be run or does not exit 0.
 */
bool input_run(struct input *input, const char *const argv[], FILE *feed, struct report *report);

/* The path of a file in share/topopipe, beside the directory of the running command. */
const char *shared_file(struct arena *arena, const char *name);

#endif
