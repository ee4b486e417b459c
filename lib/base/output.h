/* Output whose failure is noticed, and files that are replaced whole or not at all. */
#ifndef TOPOPIPE_OUTPUT_H
#define TOPOPIPE_OUTPUT_H

#include <stdio.h>

#include "base/report.h"

struct output {
	FILE *file;
	const char *name;      /* for messages */
	const char *target;    /* the file to replace, with symbolic links followed */
	const char *temporary; /* where the new one is written; NULL where there is none */
};

/*
 * Opens `path`, where NULL or "-" is standard output. A regular file is written beside itself and
 * keeps its old content until output_commit(); a device or pipe is written directly.
 */
bool output_open(struct output *output, const char *path, struct report *report);

/*
 * Checks every write, closes, and replaces the file durably. Its mode, its owner where that is
 * allowed, and a symbolic link to it are kept. On failure the old file stands.
 */
bool output_commit(struct output *output, struct report *report);

/* Removes the unfinished file, if any. Safe in a signal handler. */
void output_abandon(const struct output *output);

const char *directory_of(struct arena *arena, const char *path);

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
const char *follow_links(struct arena *arena, const char *path);

/* How the name of an unfinished version of `target` begins. A killed process leaves one behind. */
const char *temporary_prefix(struct arena *arena, const char *target);

/* Writes `text` and empties it. The stream remembers a failure for output_commit(). */
void output_text(FILE *file, struct text *text);

/* The same, but only once enough has gathered; call it after each record of a long output. */
void output_text_if_full(FILE *file, struct text *text);

#endif
