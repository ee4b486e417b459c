/* The `scontrol update` commands that bring a running Slurm to a topology. */
#ifndef TOPOPIPE_SLURM_COMMANDS_H
#define TOPOPIPE_SLURM_COMMANDS_H

#include "slurm/read/topologies.h"

/* A leaf of a normalized topology as Topology= names it: "NAME:ROOT:...:LEAF". */
const char *topology_place(struct arena *arena, const struct topology *topology, int leaf);

/*
 * Adds commands for the nodes whose place in `topology` differs from that in `previous`, which is
 * normalized or NULL. Slurm takes a node out of each topology that a command does not name, so they
 * repeat its places in the other entries of `file`.
 */
void print_commands(struct text *text, const struct topology *topology,
		    const struct topology *previous, struct topologies file, struct report *report);

#endif
