/* Which of Slurm's nodes each of the fabric's hosts is. */
#ifndef TOPOPIPE_SLURM_NODE_NAMES_H
#define TOPOPIPE_SLURM_NODE_NAMES_H

#include "base/input.h"
#include "slurm/topology.h"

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
int *match_node_names(struct arena *arena, struct strings hosts, const struct names *nodes);

/*
 * Spells the hosts of a fabric's topology as a linked `file` or else `nodes` does, after `renames`;
 * those two may be NULL. Returns the new names, in the hosts' former order.
 */
struct strings take_node_names(struct topology *fabric, const struct renames *renames,
			       const struct topology *file, const struct strings *nodes);

#endif
