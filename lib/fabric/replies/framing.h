/* The lines with which gathering tools say whose output follows, or that a host failed. */
#ifndef TOPOPIPE_REPLIES_FRAMING_H
#define TOPOPIPE_REPLIES_FRAMING_H

#include <stdbool.h>

#include "base/text.h"

/* How to gather, for the end of a message. */
#define GATHER_IT "gather it with clush, pdsh, ansible, salt or 'pssh -i'"

struct frame {
	const char *hosts; /* a list, as frame_list_length() measures it */
	bool failed;
	enum { KEEPS_OWNERS, OUTPUT_FOLLOWS, COMPLAINT_FOLLOWS } effect;
	const char *refusal; /* where the output cannot be read in this form; or NULL */
};

/* Whether the line is such a one. */
bool read_frame(const char *line, struct frame *frame);

/* The name in a heading of someone's own, such as "== gb01 ==" or "Host: gb01"; or NULL. */
const char *host_in_heading(struct arena *arena, const char *line);

/* Whether ssh or a gathering tool says in this line that a host could not be reached. */
bool tells_of_no_contact(const char *line);

/* Where a heading of pssh starts after other text, whose newline is missing; or NULL. */
char *frame_within(char *line);

/* The length of the hostlist that `text` may start with. Its names may be user@host. */
size_t frame_list_length(const char *text);

/* What follows "gb[01-03]" or "gb[01-03] (3)". */
const char *frame_after_list(const char *text);

/* Adds a list without its users. False where it has a group of clush, such as @gpu. */
bool text_add_frame_hosts(struct text *text, const char *list, size_t length);

#endif
