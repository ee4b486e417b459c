/* What the steps of job.h share. */
#ifndef TOPOPIPE_UPDATE_STEPS_H
#define TOPOPIPE_UPDATE_STEPS_H

#include "update/job.h"

/* target.c: the topology file that the job keeps, whose it is, and what state it is in. */

/* Reads a text of the file, unless the job has that version already. Never NULL. */
const struct version *target_version(const struct job *job, struct content text);

/* Whether the job owns only some entries of a topology.yaml, as --topology makes it. */
bool target_is_shared(const struct job *job);

/*
 * Sets the job's `old`, `last` and `previous`, and tells its emit options of them. Fails where the
 * file is not the job's to replace.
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

/* What Slurm should show once it has loaded a version of the file. */
struct view target_view(const struct job *job, const struct version *version);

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

/* How the fabric differs from what the last good run knew. */
struct evidence {
	struct graph *known; /* NULL where nothing is known */
	int moved_hosts;     /* that have left a switch, or have another block tag */
	int new_cables;	     /* between switches */
};

/* `today` has been filled in from `known`, which may be NULL. */
struct evidence verdict_evidence(const struct job *job, struct graph *known,
				 const struct graph *today);

/* Fails where the change needs force; else it may set the job's `doubt`. It uses up `known`. */
bool verdict_reach(struct job *job, const struct evidence *evidence);

/* install.c */

/* Whether Slurm may have another topology than the file's, because of an earlier run. */
bool install_is_pending(const struct job *job);

#endif
