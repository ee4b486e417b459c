/* What the steps of job.h share. */
#ifndef TOPOPIPE_UPDATE_STEPS_H
#define TOPOPIPE_UPDATE_STEPS_H

#include "update/job.h"

/* target.c: the topology file that the job keeps, whose it is, and what state it is in. */

/* Reads a text of the file, unless the job has that version already. Never NULL. */
const struct version *target_version(const struct job *job, struct content text);

/* Whether the job owns only some entries of a topology.yaml, as --topology makes it. */
bool target_is_shared(const struct job *job);

/* The names of the entries that the job writes, the main one first. */
struct strings target_entries(const struct job *job);

/*
 * Sets the job's `old`, `last` and `previous`, and tells its emit options and its state of them.
 * Fails where the file is not the job's to replace.
 */
bool target_read(struct job *job);

/*
 * Keeps all other jobs from the file, whatever entry they own and whatever they call it, until
 * target_unlock(); and reads it again. It waits for the job's timeout.
 */
bool target_lock(struct job *job);
void target_unlock(struct job *job);

/* Whether the file, or what the job owns of it, is absent or was written by topopipe. */
bool target_is_ours(const struct job *job);

/* Whether the file is there, and Slurm would refuse it. */
bool target_is_damaged(const struct job *job);

/* site.c: what Slurm has besides the topology. */

/* Asks slurmctld, if the job needs it or can reach it, and reads slurm.conf. */
bool site_learn(struct job *job);

/* Slurm's nodes that belong in the file, given the hosts of these graphs. */
const struct strings *site_nodes(const struct job *job, const struct graph *scan,
				 const struct graph *tags);

/* Fails where slurmctld would not start on the new version, for what nodes and partitions name. */
bool site_check(const struct job *job);

/* Whether a node would keep a Topology= that it is given, through a restart. */
static inline bool keeps_places(const struct site_node *node)
{
	return node->is_dynamic || node->is_cloud;
}

/* live.c: the running Slurm. */

/* Sets `unloaded` to what the running Slurm lacks of a version. False where it does not say. */
bool live_compare(struct job *job, const struct version *version, struct changes *unloaded);

/* The lines "NODE PLACES" of the state's all/moved. */
struct names live_read_moved(const struct job *job);

/* known.c: what the job remembers of the fabric. */

/* What has become of the memory tonight. */
struct fabric_change {
	struct graph *known; /* NULL where nothing is known */
	bool other_network;  /* the hosts are on a better network than the known one */
	int moved_hosts;     /* that have left a switch */
	int new_cables;	     /* between switches */
};

/*
 * Fills in both graphs from the state, and sets the job's `known`, `tags` and `off`. Fails where
 * the scan cannot be believed.
 */
bool known_recall(struct job *job, struct graph *scan, struct graph *tags,
		  struct fabric_change *evidence);

/* claims.c */

/*
 * Gives an adapter of `scan` its known name back, or none, with a warning, where it claims:
 *
 * - a host that still answers, unless it is new hardware cabled beside that host's other adapters
 *   or those of its leaf-mates;
 * - a host that is off, while its own node would be left with no adapter.
 *
 * A node's adapter that has lost its name, as while it boots, keeps it too. A name from a map is
 * always believed. `is_node` says by known host whether Slurm has it. Both graphs are normalized,
 * and share an arena.
 */
bool claims_check(struct graph *scan, const struct graph *known, const bool *is_node,
		  struct report *report);

/* generate.c */

/*
 * Tags, selects and folds a normalized graph, and makes a version that Slurm loads. With another
 * report than the job's, it is a trial and explains nothing. NULL on failure.
 */
const struct version *generate(const struct job *job, struct graph *graph, struct report *report);

/* verdict.c: whether the job believes its new version. */

/* Fails where the change needs force; else it may set the job's `doubt`. It uses up `known`. */
bool verdict_reach(struct job *job, const struct fabric_change *evidence);

/* account.c */

/* The job's `unloaded`, a line each. */
struct content account_of_unloaded(const struct job *job);

/* install.c */

/* Whether Slurm may have another topology than the file's, because of an earlier --reload. */
bool install_is_pending(const struct job *job);

/* What the state is to hold while the file is this version. */
struct memory install_memory(const struct job *job, const struct version *version);

#endif
