/*
 * Asking the running slurmctld, and having it reload, through sinfo and scontrol.
 *
 * What those commands say on standard error becomes notes, each once: they repeat their remarks on
 * slurm.conf at every call.
 */
#ifndef TOPOPIPE_CONTROLLER_H
#define TOPOPIPE_CONTROLLER_H

#include "slurm/read/topologies.h"

struct controller {
	int timeout; /* seconds for each command, or 0 */
	struct report *report;
	struct strings settings; /* the lines of scontrol show config, as last asked for */
	bool timed_out;		 /* the last command got no answer from slurmctld in time */
};

/* Runs one of Slurm's commands, and sets `lines`, which may be NULL, to what it prints. */
bool controller_ask(struct controller *controller, const char *const argv[], struct strings *lines);

/* All of this cluster's nodes, in natural order. */
bool controller_nodes(struct controller *controller, struct strings *nodes);

/*
 * Fails where Slurm would ignore the file at `path`. `format` is "yaml", or the plugin that a
 * topology.conf needs: "tree" or "block".
 */
bool controller_reads_file(struct controller *controller, const char *path, const char *format);

/* Fails where a reconfigure would also load what somebody is in the middle of changing. */
bool controller_has_no_edits(struct controller *controller);

/* A value of scontrol show config as last asked for, or "". `name` is in lower case. */
const char *controller_setting(const struct controller *controller, const char *name);

/* The places that some nodes have in a file. */
struct view {
	struct topologies file;
	const char *entry; /* of topology.yaml; NULL for the default */
	const struct strings *nodes;
};

/* Whether Slurm gives the nodes those places. */
bool controller_shows(struct controller *controller, struct view view);

/*
 * Reconfigures, and fails unless Slurm then shows the view. A controller that is slow to answer is
 * asked until the timeout.
 */
bool controller_reload(struct controller *controller, struct view view);

#endif
