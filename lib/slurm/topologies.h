/* Reading any of Slurm's topology files: topology.conf, topology.yaml, or scontrol's output. */
#ifndef TOPOPIPE_TOPOLOGIES_H
#define TOPOPIPE_TOPOLOGIES_H

#include "base/input.h"
#include "slurm/topology.h"

/* Only topology.yaml has other than one. */
struct topologies {
	struct topoconf *at;
	int count;
};

/* As topoconf_scan(), but reads YAML too. The content tells which it is. */
bool topologies_scan(struct arena *arena, struct input *input, struct findings *findings,
		     struct topologies *topologies);

/* The topology called `name`, or the default where that is NULL. Fails where there is none. */
const struct topoconf *topologies_find(struct topologies topologies, const char *name,
				       struct input *input);

/* Both in one, forgiving what topoconf_read() forgives, and failing where that fails. */
const struct topoconf *topology_read(struct arena *arena, struct input *input, const char *name,
				     struct findings *findings);

#endif
