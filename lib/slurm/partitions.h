/*
 * Carrying what was done to partitions through scontrol over a reconfigure, which rebuilds them
 * from slurm.conf unless ReconfigFlags says otherwise.
 *
 * Limits can be put back afterwards. But jobs would start in a partition that came up for a moment,
 * and be cancelled with one that vanished, so those keep the reconfigure from being run.
 */
#ifndef TOPOPIPE_SLURM_PARTITIONS_H
#define TOPOPIPE_SLURM_PARTITIONS_H

#include "slurm/controller.h"

/*
 * Fails where a partition was stopped or made through scontrol. Sets `saved` to what
 * partitions_restore() needs. The controller's settings are fresh.
 */
bool partitions_may_reload(struct controller *controller, struct strings *saved);

/* Puts back what differs from `saved`, and adds a line to `done` for each partition that did. */
void partitions_restore(struct controller *controller, struct strings saved, struct strings *done);

/* The entry of topology.yaml that a partition names; "" where it names none, or Slurm does not say.
 */
const char *partition_topology(struct controller *controller, const char *name);

#endif
