/*
 * Asking the running slurmctld, through scontrol.
 *
 * What scontrol says on standard error becomes notes, each once: it repeats its remarks on
 * slurm.conf at every call.
 */
#ifndef TOPOPIPE_CONTROLLER_H
#define TOPOPIPE_CONTROLLER_H

#include "slurm/read/topologies.h"
#include "slurm/write/emit.h"

/* controller.c */

struct controller {
	int timeout; /* seconds for each command, or 0 */
	struct report *report;
	struct strings settings; /* the lines of scontrol show config, as last asked for */
	struct strings errors;	 /* what the last command said on standard error */
};

/* Runs one of Slurm's commands, and sets `lines`, which may be NULL, to what it prints. */
bool controller_ask(struct controller *controller, const char *const argv[], struct strings *lines);

/* Whether a command's errors say that it stopped waiting for slurmctld, which may still act. */
bool tells_of_timeout(struct strings errors);

/* Asks for the settings. False where slurmctld does not answer. */
bool controller_answers(struct controller *controller);

/* A value of the settings, or "". `name` is in lower case. */
const char *controller_setting(const struct controller *controller, const char *name);

/* Whether the settings are those of this release or a later one. */
bool controller_since(const struct controller *controller, int release);

/* Where the settings say that a file of this format is read from. */
const char *controller_path(const struct controller *controller, const struct emit_format *format);

/* Fails where Slurm would pass over a file of this format, because of its other settings. */
bool controller_takes(const struct controller *controller, const struct emit_format *format);

/*
 * The listed topologies that are in use now, with their names. Without `has_entries` only the
 * default one is asked for. False where slurmctld does not say.
 */
bool controller_topologies(struct controller *controller, bool has_entries,
			   struct topologies *topologies);

/* site.c and slurm_conf.c: the nodes and partitions. */

struct site_node {
	const char *places; /* its own Topology=, or NULL */
	bool is_configured; /* slurm.conf gives it that */
	bool is_dynamic, is_cloud, is_future;
	bool is_powered_down; /* by Slurm's power saving */
	bool is_hidden;	      /* only slurm.conf tells of it, as of a cloud node in Slurm 22.05 */
};

/* Start one as `struct site site = {.names.arena = arena}`. */
struct site {
	struct names names; /* of the nodes */
	struct site_node *nodes;
	struct emit_partition *partitions;
	int partition_count;
	struct strings configured_places; /* each Topology= of slurm.conf's nodes */
	bool has_conf;			  /* slurm.conf could be read */
};

/* The node or partition of this name, which is added where it is new. */
struct site_node *site_add_node(struct site *site, const char *name);
struct emit_partition *site_add_partition(struct site *site, const char *name);

/* Each adds what slurmctld has. False where it does not answer. */
bool site_ask_nodes(struct site *site, struct controller *controller);
bool site_ask_partitions(struct site *site, struct controller *controller);

/*
 * Adds what slurm.conf and its Includes say beyond that. slurmctld shows a node's Topology=, but
 * not whether that is from the file or from a command.
 */
void site_read_conf(struct site *site, const char *path);

/* The value of the last word KEY=VALUE in a line, or NULL. `key` is in lower case. */
const char *slurm_value(struct arena *arena, const char *line, const char *key);

/* The entry of topology.yaml that a partition names; "" if it names none or Slurm does not say. */
const char *partition_topology(struct controller *controller, const char *name);

#endif
