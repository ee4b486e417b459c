/*
 * One run of the cron job, from what it was told to what it remembers. The steps, in order:
 *
 *   job_start()      look at the file, take the lock, ask Slurm
 *   install_resume() finish a run that was killed
 *   job_recall()     fill in the scan from what is known; the caller then folds it
 *   job_generate()   make the new text, and check it
 *   job_compare()    make the account of changes, and apply the guards
 *   install_file()   replace the file and reload, or put it back
 *   job_remember()   write the state
 *
 * A step that fails leaves the reason in the report. Only the install_ steps change the file.
 */
#ifndef TOPOPIPE_UPDATE_JOB_H
#define TOPOPIPE_UPDATE_JOB_H

#include "slurm/controller.h"
#include "slurm/write/emit.h"
#include "update/state.h"

enum reload { RELOAD_SCONTROL, RELOAD_COMMAND, RELOAD_NONE };

struct job {
	/* From the command line. */
	const char *path;
	struct emit_options emit; /* job_start() fills in the nodes and releases, if not given */
	const char *shaping;	  /* the format, and the options that select and fold */
	enum reload reload;
	const char *reload_command;
	int timeout, max_change, history;
	bool dry_run, adopt, force;
	struct state state;
	struct report *report;

	/* Found on the way. */
	struct controller controller;
	struct content old, new; /* the file as it is, and as it should be */
	struct content previous; /* `old`, or the last good version where that is damaged */
	struct content scan;	 /* the graph as scanned */
	struct content known;	 /* the same, with what did not answer */
	struct strings changes;	 /* the account, a line each; empty where the file is right */
	struct strings losses;	 /* of adopting the file */
};

/* "tree", "block" or "yaml". */
const char *job_format(const struct job *job);

static inline bool job_has_change(const struct job *job)
{
	return job->changes.count + job->losses.count > 0;
}

bool job_start(struct job *job);
bool job_recall(struct job *job, struct graph *scan);
bool job_generate(struct job *job, struct graph *folded);
bool job_compare(struct job *job);

/* `remarks` are this run's notes and warnings. */
bool job_remember(struct job *job, struct strings remarks);

#endif
