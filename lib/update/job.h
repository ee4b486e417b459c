/*
 * One run of the cron job, from what it was told to what it remembers. The steps, in order:
 *
 *   job_start()       look at the file, take the lock, ask Slurm
 *   install_resume()  finish a run that was killed
 *   job_plan()        fill in the scan from what is known, make the new text, apply the guards
 *   install_file()    replace the file, run any --reload, and put the file back if that fails
 *   live_update()     move the nodes in the running Slurm, and find what must wait
 *   account_add()     put what was found and done into words
 *   job_remember()    write the state
 *
 * A step that fails leaves the reason in the report. Only the install_ steps change the file.
 *
 * The file is made from all cables that were ever seen and have not moved. A loss alone therefore
 * changes nothing, and once all cables are back the file is that of a fresh run.
 */
#ifndef TOPOPIPE_UPDATE_JOB_H
#define TOPOPIPE_UPDATE_JOB_H

#include "edit/select.h"
#include "fold/fold.h"
#include "slurm/compare/changes.h"
#include "slurm/controller.h"
#include "update/faults.h"
#include "update/state.h"

/*
 * How the file gets into the running Slurm. A reconfigure undoes drains and limits that were set
 * through scontrol, so the job never runs one of its own accord.
 */
enum reload { RELOAD_LIVE, RELOAD_COMMAND, RELOAD_NONE };

/* One text of the topology file, with its meaning. */
struct version {
	struct content text;
	struct topologies file; /* empty where the text is absent, or has no plain meaning */
	const char *fault;	/* why the job's Slurm would refuse it; or NULL */
};

/* Why the file is replaced. All zeros where it is right. */
struct reasons {
	struct changes changes;
	bool afresh;	  /* there is no old version to compare with */
	bool adopted;	  /* topopipe did not write the old one */
	bool mended;	  /* the old one is damaged */
	bool uncommented; /* it has comments, against --no-comments */
	bool retried;	  /* Slurm may have another one, from a reload that failed */
};

enum install {
	INSTALL_NEEDLESS,
	INSTALL_DONE,
	INSTALL_REFUSED, /* the file was not touched */
	INSTALL_FAILED,	 /* the report says what became of the file */
};

struct job {
	/* From the command line. */
	const char *path;
	struct selection selection;
	struct fold_options fold;
	struct emit_options emit; /* the job fills in what it learns from Slurm and the file */
	const char *shaping;	  /* the format, and the options that select and fold */
	enum reload reload;
	const char *reload_command;
	int timeout, max_change, history;
	bool dry_run, adopt, force, lint;
	struct lint_options linting;
	struct state state;
	struct report *report;

	/* Of Slurm. */
	struct controller controller;
	bool has_controller; /* it answers */
	struct site site;
	struct strings own_places; /* by node of the site: a Topology= that is not ours; or NULL */

	/* Of the file. */
	int lock;
	bool replaces_conf; /* it is a first topology.yaml, and `previous` is topology.conf */
	bool has_kind;	    /* it is settled whether the main entry is a tree or blocks */
	const struct version *old, *new; /* as it is, and as it should be */
	const struct version *last;	 /* as the last good run left it */
	const struct version *previous;	 /* `old`, or `last` where that is damaged */

	/* Of the fabric. */
	struct content scan;   /* the graph as scanned */
	struct content known;  /* the same, with what did not answer */
	struct content tags;   /* hosts with their tags, likewise; may be absent */
	struct names off;      /* hosts that did not answer, or were not expected to */
	const char *doubt;     /* why `new` is left for the next run to confirm; or NULL */
	const char *accepting; /* after a refusal, the option that overrides it; or NULL */

	/* What the account tells. */
	struct reasons reasons;
	struct changes unloaded; /* what the running Slurm lacks, or lacked before a --reload */
	struct strings moved;	 /* the nodes that were moved in it */
	struct faults faults;
};

static inline bool job_has_change(const struct job *job)
{
	const struct reasons *why = &job->reasons;

	return why->changes.count > 0 || why->afresh || why->adopted || why->mended ||
	       why->uncommented || why->retried || job->replaces_conf;
}

/* Whether the file or the running Slurm is still behind the fabric at the end of the run. */
static inline bool job_leaves_work(const struct job *job)
{
	return job->doubt || (job->dry_run && job_has_change(job)) ||
	       (job->unloaded.count > 0 && (job->dry_run || job->reload == RELOAD_LIVE));
}

bool job_start(struct job *job);

/* Reloads where the last run was killed between replacing the file and its --reload. */
enum install install_resume(struct job *job);

/*
 * `scan` is the fabric, and `tags` has more tags for its hosts. Both are normalized, and are
 * changed. Other jobs are kept from the file from here on.
 */
bool job_plan(struct job *job, struct graph *scan, struct graph *tags);

/* Installs the new version where there is a reason to, or reloads a file that Slurm lacks. */
enum install install_file(struct job *job);

bool live_update(struct job *job);

/* Adds the whole account of a dry run, or as much as suits a mail. */
void account_add(struct text *text, const struct job *job);

/* `remarks` are this run's notes and warnings. It gives up the locks. */
bool job_remember(struct job *job, struct strings remarks);

#endif
