/*
 * Whether the job believes its new text: now, once the next run has confirmed it, or only by force.
 *
 * The guards of groups/guards.h see two files, and cannot tell a bad scan from a repair.
 * With a memory of the fabric no loss reaches the text, so the cause of a large change can be
 * told. Many hosts that moved, and a cause outside the fabric, need force. Other new cabling
 * waits for one run, since a cable that is gone again by then would pass for a dead one and count
 * for good. The state's `waiting` is the text of a run that waited.
 */
#ifndef TOPOPIPE_UPDATE_VERDICT_H
#define TOPOPIPE_UPDATE_VERDICT_H

#include "update/job.h"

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

#endif
