/*
 * What the library has to say, handed back to the caller as text.
 *
 * A function that can fail returns false (or NULL) and leaves the reason here. Messages read
 * "what is wrong; what to do". They may hold text from the input as it came: whoever prints them
 * escapes it.
 */
#ifndef TOPOPIPE_REPORT_H
#define TOPOPIPE_REPORT_H

#include <stdbool.h>

#include "base/names.h"
#include "base/text.h"

/* Enough examples to show a pattern, few enough for one line. */
enum { REPORT_EXAMPLES = 3 };

struct place {
	const char *file;
	int line; /* 0 for the file as a whole */
};

struct warning {
	const char *what, *remedy;
	struct text examples;
	int count;
	struct strings hosts; /* in place of examples */
};

/* Start one as `struct report report = {.arena = arena}`. */
struct report {
	struct arena *arena;
	const char *error;
	struct warning *warnings;
	int warning_count;
	struct strings notes;
};

/* Records why the work failed, unless a reason is there already. Returns false. */
bool report_error(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/*
 * Counts one case of the warning `what`, a plural phrase such as "adapters with no host name".
 * The format describes this case. `remedy` may be NULL; both must outlive the report.
 */
void report_warn(struct report *report, const char *what, const char *remedy, const char *format,
		 ...) PRINTF_LIKE(4);

/* The same where the case is a host. All of them are shown, as a hostlist. */
void report_warn_host(struct report *report, const char *what, const char *remedy,
		      const char *name);

/* Records a warning that is a whole line already, such as that of another command. */
void report_warn_line(struct report *report, const char *line);

/* Records something that is worth knowing and no fault; --strict lets it pass. */
void report_note(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* One line for all cases of a warning: "what (count): example, example, ...; remedy". */
const char *warning_line(struct arena *arena, struct warning *warning);

/* The ending of a plural noun: "" for 1, else "s". */
static inline const char *plural(long count)
{
	return count == 1 ? "" : "s";
}

#endif
