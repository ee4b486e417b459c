/* Names of switches and blocks that are distinct, and that Slurm reads as they are. */
#ifndef TOPOPIPE_SLURM_GROUP_NAMES_H
#define TOPOPIPE_SLURM_GROUP_NAMES_H

#include "slurm/node_names.h"

/* Gives each group the name that `renames`, which may be NULL, has for it; but only once. */
void groups_rename(struct topology *topology, const struct renames *renames);

/* Mends the names that Slurm would misread, numbers those that are `taken`, and takes them all. */
void groups_name(struct topology *topology, struct names *taken, struct report *report);

/* Takes `stem`, or else the first free one of stem-2, stem-3... */
const char *name_claim(struct names *taken, const char *stem);

#endif
