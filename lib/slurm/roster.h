/* Which of Slurm's nodes each of the fabric's hosts is. */
#ifndef TOPOPIPE_ROSTER_H
#define TOPOPIPE_ROSTER_H

#include "base/input.h"

/* Start one as `struct renames renames = {.hosts.arena = arena}`. */
struct renames {
	struct names hosts;
	struct strings nodes; /* by host */
};

/* Reads lines of "HOST NODE", where both may be hostlists of one length; '#' starts a comment. */
bool renames_read(struct renames *renames, struct input *input);

/* What `renames`, which may be NULL, calls this host; else the host's own name. */
const char *renamed(const struct renames *renames, const char *host);

/*
 * For each host, its id in `nodes` or NONE; no id comes twice. Names match exactly, else ignoring
 * case and an -ib or -ib0 ending, where that pairs one remaining host with one remaining node.
 */
int *roster_match(struct arena *arena, struct strings hosts, const struct names *nodes);

#endif
