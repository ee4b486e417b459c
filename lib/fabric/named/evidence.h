/*
 * Names and labels do not say which devices are hosts, or which network carries the jobs. Both
 * questions are answered in one way: each sign that holds adds its weight, and a sum that is not
 * clear becomes a question to the user. What a device is called is never a sign.
 */
#ifndef TOPOPIPE_EVIDENCE_H
#define TOPOPIPE_EVIDENCE_H

#include "fabric/named/port_names.h"
#include "fabric/named/wiring.h"

/* The weights of signs. One that is only a hint needs another beside it to be clear. */
enum { SLIGHT = 1, HINT = 2, CLEAR = 3, STRONG = 5, VERY_STRONG = 8, CERTAIN = 12 };

struct sign {
	bool (*holds)(const void *subject);
	int weight;	  /* against the answer where it is negative */
	const char *says; /* for a message, after "because"; or NULL */
};

struct weighing {
	int sum;
	const char *why; /* what the first sign says that holds and speaks for the answer */
};

/* `signs` come weightiest first, and end with an empty one. */
struct weighing weigh(const struct sign *signs, const void *subject);

struct label_facts {
	enum port_type type;
	int style;	       /* the label without its numbers, as an id */
	bool is_only_on_hosts; /* as ens1 is; a switch that runs Linux may have an eth1 */
	bool is_management;    /* if it is on a switch */
};

struct evidence {
	struct wiring *wiring;
	struct arena *arena;
	int *label_of; /* by end */
	struct label_facts *labels;
	int label_count, style_count;
};

struct evidence evidence_create(struct arena *arena, struct wiring *wiring);

static inline struct label_facts label_at(const struct evidence *evidence, int end)
{
	return evidence->labels[evidence->label_of[end]];
}

/* Leaves out what is on virtual ports, and notes which guests that were. */
void leave_out_guests(const struct evidence *evidence);

/* Gives each cabled device a kind. Fails, asking for --hosts, where the evidence leaves it open. */
bool find_hosts(const struct evidence *evidence, const struct strings *hosts);

/* After that: leaves out the networks that carry no jobs. Fails, asking for --management, likewise.
 */
bool leave_out_management(const struct evidence *evidence, struct strings globs);

/* Last: fails, asking for --hosts, where a doubtful device still has a cable. */
bool check_hosts(const struct evidence *evidence);

/* And where a host's cable ends at a DPU, beyond which no switch is known. */
bool check_dpus(const struct evidence *evidence);

#endif
