/* Private to the reader of topology.conf: one record, such as "SwitchName=s1 Nodes=n[1-4]". */
#ifndef TOPOPIPE_TOPOCONF_RECORD_H
#define TOPOPIPE_TOPOCONF_RECORD_H

#include "slurm/topoconf_build.h"

/* Adds a line, joined and without comments, to `conf`. Fails only past a limit. */
bool topoconf_record(struct topoconf_builder *builder, struct topoconf *conf, const char *line,
		     struct place place);

#endif
