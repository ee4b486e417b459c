/* Slurm's topology.yaml. */
#ifndef TOPOPIPE_SLURM_YAML_H
#define TOPOPIPE_SLURM_YAML_H

#include "slurm/read/builder.h"
#include "slurm/read/topologies.h"

/* Appends the topologies in `text`. Faults are findings; it fails as yaml_parse() does. */
bool topology_yaml_read(struct topoconf_builder *builder, const char *text, const char *file,
			struct topologies *topologies);

#endif
