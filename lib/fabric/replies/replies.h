/*
 * Whose output a line is, for commands that do not say: the framing of pdsh, clush, dshbak,
 * ansible, salt or pssh tells, or else the file's name. Lines of several hosts may be mixed, so a
 * reader takes them one by one and keeps what it needs for each host.
 */
#ifndef TOPOPIPE_REPLIES_H
#define TOPOPIPE_REPLIES_H

#include "base/input.h"

/* What one host said in one file. */
struct reply {
	const char *host; /* NULL where nothing names it, as on standard input */
	bool answered;	  /* some line was the command's output */
	bool failed;	  /* the gathering tool said so */
	bool is_framed; /* else it is all of its file, and a reader must see that it is one system's
			 */
	bool is_cut;	/* its latest line had no end */
	bool is_off;	/* it could not be reached, and so has not answered */
	void *state;	/* the reader's; zeros at first */

	/* For output that can only be parsed whole. */
	struct text document;
	struct arena memory;

	/* Private: what its lines look like, until it has answered. */
	const struct file_kind *kind;
	int other_lines;
	const char *heading; /* a line among those that names another host than the file does */
};

/* How a reader takes the output of its command. */
struct reply_format {
	const char *command; /* the reader's name */
	const char *expected;
	size_t state_size;

	/* Whether a line can only be the command's. A reply's first such line must be early. */
	bool (*is_output)(const char *line);

	/* Gets all lines of a reply but blank ones. False ends the reading, with an error. */
	bool (*read_line)(void *reader, struct reply *reply, const char *line);

	/* Called for each reply at the end of its file, after which the reply is gone. */
	bool (*finish)(void *reader, struct reply *reply);
};

/* All files of a run. Start one as `struct replies replies = {&format, &reader}`. */
struct replies {
	const struct reply_format *format;
	void *reader;
	struct input *input; /* the file being read */
	bool recognized;     /* some file had output, or a host that failed */
	const char *refusal; /* what is wrong with the first file that had neither */
};

/* Reads one file. One with no output is a host that did not answer, unless it is of a known kind.
 */
bool replies_read(struct replies *replies, struct input *input);

/* After the last file: fails where none was recognized. */
bool replies_check(const struct replies *replies, struct report *report);

/* Adds a line to the reply's document. Fails past the limit. */
bool reply_keep_line(struct reply *reply, const char *line, struct input *input);

/* Frees the document, and leaves it empty. */
void reply_drop_document(struct reply *reply);

/* Notes which hosts could not be reached. That is no fault: they may be powered down. */
void replies_note_off(struct report *report, struct strings hosts);

/* Reports that a reply needs a host's name. Returns false. */
bool reply_refuse_nameless(struct input *input);

/* Reports that a reply with no framing is that of several systems. Returns false. */
bool reply_refuse_several(struct input *input);

#endif
