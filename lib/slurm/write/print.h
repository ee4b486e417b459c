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

/* Its key `tree`, `block` or `flat` with the value, not indented. */
void print_yaml_body(struct text *text, const struct topology *topology,
		     const struct emit_options *options);

/* Adds whole lines, with so many blanks before the first and the others. */
void print_indented(struct text *text, const char *lines, int first, int others,
		    const char *line_end);

#endif
