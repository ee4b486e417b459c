/*
 * Running other programs. None goes through a shell.
 *
 * A program is looked for on PATH and then in /usr/sbin and /sbin, which cron's PATH lacks. The
 * first run adds those two to this process's PATH.
 */
#ifndef TOPOPIPE_RUN_H
#define TOPOPIPE_RUN_H

#include "base/input.h"

enum { SIGNAL_STATUS = 128 };

/* Set `argv`. With the rest zero, the child reads nothing and both of its outputs are kept. */
struct run {
	const char *const *argv;
	FILE *feed;	  /* its standard input */
	int timeout;	  /* seconds until it is ended, with its children; 0 for no limit */
	bool show_output; /* its standard output goes to our standard error */
	bool show_errors; /* and so does its standard error */

	/* Results, also after a failure. */
	FILE *output;	       /* rewound, or NULL; see run_input() and run_close() */
	struct strings errors; /* the lines of its standard error, in the report's arena */
	bool timed_out;
	int status; /* as a shell gives it: past SIGNAL_STATUS for a signal */
};

/* Runs the program to its end. Fails where it cannot be run, takes too long or does not exit 0. */
bool run_command(struct run *run, struct report *report);

/* Hands the output of a run that succeeded over to `input`. */
void run_input(struct run *run, struct input *input, const char *name, struct report *report);

/* Discards the output, unless it was handed over. */
void run_close(struct run *run);

/* The usual case in one call: no time limit, errors shown, and the output opened as `input`. */
bool input_run(struct input *input, const char *const argv[], FILE *feed, struct report *report);

/* Seconds on a clock that is never set. */
double seconds_now(void);

/* The directory of the running command. */
const char *own_directory(struct arena *arena);

/* The path of a file in share/topopipe, beside that directory. */
const char *shared_file(struct arena *arena, const char *name);

#endif
