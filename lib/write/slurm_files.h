/* Slurm's topology files. Each function takes a layout that plan_apply() has made safe. */
#ifndef TOPOPIPE_SLURM_FILES_H
#define TOPOPIPE_SLURM_FILES_H

#include "analyse/layout.h"

/* The first line of every file. topoconf-update knows its own files by it. */
#define TOPOLOGY_HEADER "# Written by topopipe.\n"

struct topology_style {
	bool no_comments, link_speed;
};

/* The SwitchName lines of topology.conf. */
void topology_add_tree(struct text *text, const struct layout *tree,
		       const struct topology_style *style);

#endif
