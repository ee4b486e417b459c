/* What is wrong with one of Slurm's files, each with its place and its weight. */
#ifndef TOPOPIPE_SLURM_FINDINGS_H
#define TOPOPIPE_SLURM_FINDINGS_H

#include <stdio.h>

#include "base/report.h"
#include "slurm/release.h"

enum severity {
	SEVERITY_NOTE,
	SEVERITY_WARNING,    /* Slurm starts, but something is wrong */
	SEVERITY_FORGIVABLE, /* Slurm refuses the file, though its meaning is plain */
	SEVERITY_FATAL,	     /* Slurm refuses it, and nobody can tell what was meant */
};

struct finding {
	struct place place;
	enum severity severity;
	const char *message; /* "what is wrong; what to do", with the input's text unescaped */
};

/* More than anyone reads: past this many of one severity, findings are only counted. */
enum { FINDING_LIMIT = 1000 };

/* Start one as `struct findings findings = {arena, ALL_RELEASES}`. */
struct findings {
	struct arena *arena;
	struct releases releases; /* what any of these refuses is fatal */
	struct finding *at;
	int count;
	int totals[SEVERITY_FATAL + 1];
};

void findings_add(struct findings *findings, struct place place, enum severity severity,
		  const char *format, ...) PRINTF_LIKE(4);

/*
 * Says that `feature` came with `release`: fatal where all of `releases` are older. Older ones are
 * then left out of them, so that the rest of the file is still judged.
 */
void findings_need_release(struct findings *findings, struct place place, int release,
			   const char *feature);

/* Whether Slurm would refuse the file. */
bool findings_are_fatal(const struct findings *findings);

/* For a reader that forgives: fails with the first SEVERITY_FATAL finding, if there is one. */
bool findings_forgive(const struct findings *findings, struct report *report);

/* Prints "file:line: severity: message" for each of at least `least`, by file and line. */
void findings_print(const struct findings *findings, enum severity least, FILE *file);

/* "file:line", or "file". */
const char *place_string(struct arena *arena, struct place place);

#endif
