/* Reading Slurm's topology.conf, and the output of `scontrol show topology`. */
#ifndef TOPOPIPE_SLURM_CONF_H
#define TOPOPIPE_SLURM_CONF_H

#include "base/input.h"
#include "slurm/findings.h"
#include "slurm/topology.h"

/*
 * As topologies_scan(). Where the input proves to be YAML, the result is empty and `*yaml` is set
 * to the text.
 */
struct topology *topoconf_scan(struct arena *arena, struct input *input, struct findings *findings,
			       const char **yaml);

#endif
