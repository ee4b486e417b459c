/* The state of reading one file of replies. */
#ifndef TOPOPIPE_REPLIES_GATHERED_H
#define TOPOPIPE_REPLIES_GATHERED_H

#include "fabric/replies/framing.h"
#include "fabric/replies/replies.h"

#define DIGITS "0123456789"

struct gathered {
	struct replies *replies;
	struct input *input;
	struct arena arena;
	struct names hosts; /* "" stands for the file's own */
	struct reply **at;  /* by host */
	struct ints owners; /* of the lines that have no prefix */
	enum { NO_OUTPUT, BARE_OUTPUT, PREFIXED_OUTPUT } seen; /* since they were set */
	bool has_frames, is_cut; /* the second is about the current line */
	size_t repeated;

	/* The last hostlist that was expanded. */
	struct text list;
	struct ints listed;

	enum { NO_HEADING, AFTER_DASHES, AFTER_HOSTS } heading;
	struct text heading_hosts;

	/* Salt puts "gb01:" above the output, and indents that. */
	struct text held; /* such a line, until the next shows what it is */
	size_t held_indent;
	bool is_salt;
};

static inline bool is_number(const char *name)
{
	return !name[strspn(name, DIGITS)];
}

/* The host's position in `at`. The key "" is for the file's own, whose `name` may be NULL. */
int gathered_add_host(struct gathered *file, const char *key, const char *name);

/* Sets file->listed, which stays empty where the text is no hostlist. */
bool gathered_expand(struct gathered *file, const char *list, size_t length);

/* Gives a line to the reader, once for each of these hosts. */
bool gathered_hand_over(struct gathered *file, struct ints hosts, const char *line);

/* Does that for each line of the input, with the hosts that the framing names. */
bool gathered_read_lines(struct gathered *file);

#endif
