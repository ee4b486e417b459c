/* Slurm's topology files. Each function takes layouts that slurm/plan.h has made safe. */
#ifndef TOPOPIPE_SLURM_FILES_H
#define TOPOPIPE_SLURM_FILES_H

#include "slurm/layout.h"

/* The first line of every file. topoconf-update knows its own files by it. */
#define SLURM_HEADER "# Written by topopipe.\n"

/* What topology.yaml's entries are called. The first is also Slurm's name for topology.conf. */
#define TREE_TOPOLOGY "default"
#define BLOCK_TOPOLOGY "block"
#define FLAT_TOPOLOGY "flat"

struct slurm_style {
	bool no_comments, link_speed;
	const char *tree_name; /* in topology.yaml and in commands */
};

/* The lines of topology.conf. */
void slurm_add_tree(struct text *text, const struct layout *tree, const struct slurm_style *style);
void slurm_add_blocks(struct text *text, const struct layout *blocks, struct ints sizes,
		      const struct slurm_style *style);

/* The entries of topology.yaml; the tree is the cluster's default. */
void slurm_add_yaml_tree(struct text *text, const struct layout *tree,
			 const struct slurm_style *style);
void slurm_add_yaml_blocks(struct text *text, const struct layout *blocks, struct ints sizes,
			   const struct slurm_style *style);
void slurm_add_yaml_flat(struct text *text);

/*
 * An `scontrol update` for each leaf with nodes whose path differs from that in `previous`, which
 * may be NULL. Warns of a path that starts at a switch which `previous` lacks.
 */
void slurm_add_updates(struct text *text, const struct layout *tree, const struct layout *previous,
		       const struct slurm_style *style, struct report *report);

#endif
