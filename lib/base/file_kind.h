/* Telling what a file is from one of its lines, so that a refusal can name the right command. */
#ifndef TOPOPIPE_FILE_KIND_H
#define TOPOPIPE_FILE_KIND_H

struct file_kind {
	const char *pattern; /* a glob that only lines of this kind match */
	const char *name;
	const char *advice; /* "read it with" */
	const char
		*reader; /* "ib2graph"; for a kind that none reads, a command line to run instead */
};

/* The kind of file that has such a line, or NULL. A graph's reader is "graph-stat". */
const struct file_kind *file_kind_of(const char *line);

#endif
