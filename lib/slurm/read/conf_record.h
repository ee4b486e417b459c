/* Private to the reader of topology.conf: one record, such as "SwitchName=s1 Nodes=n[1-4]". */
#ifndef TOPOPIPE_SLURM_CONF_RECORD_H
#define TOPOPIPE_SLURM_CONF_RECORD_H

#include "slurm/read/builder.h"

/* Adds a line, joined and without comments, to `conf`. Fails only past a limit. */
bool topoconf_record(struct topoconf_builder *builder, struct topology *conf, const char *line,
		     struct place place);

#endif
