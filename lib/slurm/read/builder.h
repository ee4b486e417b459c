/* What the readers of Slurm's topology files share: expanding lists, within limits. */
#ifndef TOPOPIPE_SLURM_BUILDER_H
#define TOPOPIPE_SLURM_BUILDER_H

#include "slurm/findings.h"
#include "slurm/topology.h"

/* Limits on a file with all that it includes, besides HOSTLIST_NAME_LIMIT on all its lists. */
enum {
	TOPOCONF_ENTRY_LIMIT = 200000, /* ten full subnets have 40,000 switches */
	TOPOCONF_LINE_LIMIT = 1000000,
	TOPOCONF_BYTE_LIMIT = 32 * 1024 * 1024, /* of text, and again of expanded names */
};

/* Start one with its first three fields. */
struct topoconf_builder {
	struct arena *arena;
	struct findings *findings;
	struct report *report;
	long entries, names, bytes; /* so far, against the limits */
};

/* Expands the lists of `entry` and appends it. A bad hostlist is a finding; a limit fails. */
bool topoconf_add(struct topoconf_builder *builder, struct topology *conf, struct group entry);

/* Reports that the file is past `limit`, such as "32 MiB". Returns false. */
bool topoconf_past_limit(struct topoconf_builder *builder, struct place place, const char *limit);

#endif
