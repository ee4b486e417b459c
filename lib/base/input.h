/*
 * Lines of a text file, however it was saved: LF, CRLF, CR CR LF or CR ends a line, and a
 * byte-order mark at the start of a line is dropped.
 */
#ifndef TOPOPIPE_INPUT_H
#define TOPOPIPE_INPUT_H

#include <stdio.h>

#include "base/report.h"

/* A hostlist of a whole subnet's names, uncompressed, is a fifth of this. */
enum { INPUT_LINE_LIMIT = 16 * 1024 * 1024 };

struct input {
	const char *name;	      /* for messages */
	int line;		      /* the number of the last line returned */
	bool unfinished;	      /* that line had no line end */
	bool marked;		      /* it began with a byte-order mark */
	bool bare_return;	      /* it ended in CR with no LF */
	bool failed;		      /* reading failed; the report says why */
	const struct file_kind *kind; /* what the lines so far look like, or NULL */
	struct report *report;

	/* Private. */
	struct arena memory;
	FILE *file;
	char *buffer;
	size_t start, end;
	bool at_end, blank, has_returns;
};

/* Opens `path`, where "-" is standard input. `path` must outlive the input. */
bool input_open(struct input *input, const char *path, struct report *report);

/* Reads from an open stream, which input_close() closes unless it is standard input. */
void input_from_stream(struct input *input, FILE *file, const char *name, struct report *report);

/*
 * The next line without its end, which the caller may change; valid until the next call.
 * NULL at the end, and on failure: check `failed` after the loop.
 */
char *input_line(struct input *input);

/*
 * For a format that has no lines: the bytes that have not been read yet, with a NUL after them.
 * There are at least `wanted`, unless the input ends or fails first. They are valid until more is
 * read.
 */
const char *input_bytes(struct input *input, size_t wanted, size_t *length);

/* Counts some of those bytes as read. */
void input_skip(struct input *input, size_t length);

/* Appends the names of a file that has hostlists on its lines, and comments after '#'. */
bool input_hostlists(struct input *input, struct arena *arena, struct strings *names);

/* Reports an error as "name:line: ...". Returns false. */
bool input_error(struct input *input, const char *format, ...) PRINTF_LIKE(2);

/*
 * Reports that the input is empty or is not `expected` (such as "a graph"), saying what it looks
 * like and which command reads that. It may read further to tell. Returns false.
 */
bool input_refuse(struct input *input, const char *expected);

/* What the first lines look like, or NULL. Call it before input_line(); it consumes nothing. */
const struct file_kind *input_peek_kind(struct input *input);

/* After bad input: whether its first lines look like a kind that `command` does not read. */
bool input_is_foreign(struct input *input, const char *command);

void input_close(struct input *input);

#endif
