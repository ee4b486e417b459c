/* The error counters of ports: what each means, how much it has grown, and how much it may. */
#ifndef TOPOPIPE_LINT_COUNTERS_H
#define TOPOPIPE_LINT_COUNTERS_H

#include "lint/lint.h"

enum counter_meaning {
	COUNTS_DAMAGE, /* on the port's own cable */
	COUNTS_DOWNS,  /* a failing cable, but also a restart at either end */
	COUNTS_OTHER,  /* congestion, wrong settings, or packets that another cable has damaged */
};

struct lint_counter_type {
	const char *name, *tag;
	uint64_t most; /* where the basic counter stops */
	enum counter_meaning meaning;
};

struct port_counters {
	struct lint_counter *at; /* by port, as lint_findings has them */
	int count;
	int *first; /* by port record, and one more */
};

/* Sets `is_fault` where growth alone decides, which is not for COUNTS_DOWNS. */
struct port_counters read_counters(struct arena *arena, const struct graph *graph,
				   const struct lint_options *options);

#endif
