/*
 * Replacing the topology file and having Slurm load it, so that no failure or kill leaves the two
 * at odds for good.
 *
 * The state's `pending` exists from before the file is replaced until a reload has succeeded. It
 * says "replaced" where there was an old file, which FILE.bak then is, and otherwise "created". It
 * is empty once the old one has been put back: Slurm may have loaded the new one all the same, so
 * the next run reloads even where nothing has changed.
 */
#ifndef TOPOPIPE_UPDATE_INSTALL_H
#define TOPOPIPE_UPDATE_INSTALL_H

#include "update/job.h"

enum install {
	INSTALL_NEEDLESS,
	INSTALL_DONE,
	INSTALL_REFUSED, /* the file was not touched */
	INSTALL_FAILED,	 /* the report says what became of the file */
};

/* Reloads where the last run was killed between the two steps. */
enum install install_resume(struct job *job);

/* Installs the job's new text where its account has a change, or reloads an edited file. */
enum install install_file(struct job *job);

/* Whether Slurm may have another topology than the file's, because of an earlier run. */
bool install_is_pending(const struct job *job);

#endif
