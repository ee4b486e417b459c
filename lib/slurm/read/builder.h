/* What the readers of Slurm's topology files share. */
#ifndef TOPOPIPE_SLURM_BUILDER_H
#define TOPOPIPE_SLURM_BUILDER_H

#include "base/input.h"
#include "slurm/findings.h"
#include "slurm/read/topologies.h"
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

/* Adds a line, joined and without comments, to `conf`. Fails only past a limit. */
bool topoconf_record(struct topoconf_builder *builder, struct topology *conf, const char *line,
		     struct place place);

/*
 * As topologies_scan(). Where the input proves to be YAML, the result is empty and `*yaml` is set
 * to the text.
 */
struct topology *topoconf_scan(struct arena *arena, struct input *input, struct findings *findings,
			       const char **yaml);

/* Appends the topologies in `text`. Faults are findings; it fails as yaml_parse() does. */
bool topology_yaml_read(struct topoconf_builder *builder, const char *text, const char *file,
			struct topologies *topologies);

#endif
