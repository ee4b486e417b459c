/* The text of a normalized topology that slurm/write/plan.h has made safe. */
#ifndef TOPOPIPE_SLURM_PRINT_H
#define TOPOPIPE_SLURM_PRINT_H

#include "slurm/write/emit.h"

/* The first line of every file. topoconf-update knows its own files by it. */
#define SLURM_HEADER "# Written by topopipe.\n"

/* What the entries of --with-block and --with-flat are called. */
#define BLOCK_TOPOLOGY "block"
#define FLAT_TOPOLOGY "flat"

/* The lines of topology.conf. */
void print_conf(struct text *text, const struct topology *topology,
		const struct emit_options *options);

/* An entry of topology.yaml. */
void print_yaml(struct text *text, const struct topology *topology,
		const struct emit_options *options);

/*
 * An `scontrol update` for each leaf with nodes whose path differs from that in `previous`, which
 * may be NULL. Warns of a path that starts at a switch which `previous` lacks.
 */
void print_commands(struct text *text, const struct topology *tree, const struct topology *previous,
		    struct report *report);

#endif
