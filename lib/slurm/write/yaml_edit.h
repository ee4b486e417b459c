/* Writing one entry of a topology.yaml that has other owners too. */
#ifndef TOPOPIPE_SLURM_YAML_EDIT_H
#define TOPOPIPE_SLURM_YAML_EDIT_H

#include "slurm/write/emit.h"

/*
 * `yaml` with the switches or blocks of the topology's namesake written anew, and every other byte
 * as it was. Where it has no such entry, one is appended, which is no default. NULL on failure.
 */
const char *yaml_replace_entry(const char *yaml, const struct topology *topology,
			       const struct emit_options *options, struct report *report);

#endif
