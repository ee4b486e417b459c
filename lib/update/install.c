/*
 * Replacing the topology file and running the site's --reload, so that no failure or kill leaves
 * the file, the state and Slurm at odds for good.
 *
 * The state is staged before the file is replaced, and settled afterwards. A later run can tell
 * from the file which of the two states counts.
 *
 * With a --reload, the state's `pending` exists from before the file is replaced until a reload has
 * succeeded, and `before` is the old file, if there was one. `pending` is empty once the reload has
 * failed: Slurm may have loaded the new file all the same, so the next run reloads even where
 * nothing has changed.
 */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"
#include "base/run.h"
#include "update/steps.h"

/* Since 23.11 a new controller takes over, and the old one may answer for a moment longer. */
enum { SECONDS_TO_TAKE_OVER = 4 };

static const char *path_with(const struct job *job, const char *ending)
{
	return arena_printf(job->report->arena, "%s%s", job->path, ending);
}

/* A reload would also load what somebody is in the middle of changing. */
static bool may_reload(struct job *job)
{
	if (job->reload != RELOAD_COMMAND || !job->has_controller ||
	    !controller_answers(&job->controller))
		return true;

	const char *hash = controller_setting(&job->controller, "hash_val");

	return !take(&hash, "different") ||
	       report_error(
		       job->report,
		       "slurm.conf has edits that slurmctld has not loaded, so the update waits "
		       "until it has; if they are finished, run: scontrol reconfigure");
}

/* Asks until Slurm shows the version. While it shows nothing, or `is_busy`, it may be loading. */
static bool await_version(struct job *job, const struct version *version, bool is_busy,
			  double start)
{
	double deadline = start + (job->timeout > 0 ? job->timeout : INT_MAX);
	double answered = seconds_now();
	struct changes unlike;

	for (bool shows; !(shows = live_compare(job, version, &unlike)) || unlike.count > 0;) {
		if (!shows || is_busy)
			answered = seconds_now();
		if (shows && seconds_now() > fmin(deadline, answered + SECONDS_TO_TAKE_OVER))
			return report_error(job->report,
					    "scontrol show topology does not show the file; it "
					    "lacks this change: %s",
					    changes_lines(unlike, false).at[0]);
		if (seconds_now() > deadline)
			return report_error(
				job->report,
				"scontrol show topology does not show anything within the %d "
				"seconds of --timeout; is slurmctld up?",
				job->timeout);
		sleep(1);
	}
	return true;
}

static bool reload(struct job *job, const struct version *version)
{
	const char *const shell[] = {"bash", "-o", "pipefail", "-c", job->reload_command, NULL};
	struct run run = {shell, .timeout = job->timeout, .show_output = true};
	struct report *report = job->report, own = {.arena = report->arena};
	double start = seconds_now();
	bool ended = run_command(&run, &own);
	/* scontrol waits only for MessageTimeout, and the reload goes on without it. */
	bool is_busy = !ended && job->has_controller && tells_of_timeout(run.errors);

	for (int i = 0; i < run.errors.count && !is_busy; i++)
		report_note(report, "%s", run.errors.at[i]);
	if (run.timed_out)
		return report_error(report, "no answer within the %d seconds of --timeout",
				    job->timeout);
	if (!ended && !is_busy)
		return report_error(report, "'%s' exited %d%s%.200s", job->reload_command,
				    run.status, run.errors.count > 0 ? " with: " : "",
				    run.errors.count > 0 ? run.errors.at[run.errors.count - 1]
							 : "");

	int notes = report->notes.count;

	if (job->has_controller && !await_version(job, version, is_busy, start))
		return false;
	report->notes.count = notes; /* complaints of the wait, which has ended well */
	return true;
}

/* Undoes the staged version. What others have written to the file since then stays. */
static bool put_back(const struct job *job)
{
	struct report own = {.arena = job->report->arena};
	struct content now = file_read(own.arena, job->path);
	struct content before = state_read(&job->state, "before");
	struct strings entries = content_lines(own.arena, state_read(&job->state, "entries"));

	if (!job->state.is_ahead)
		return false;
	if (content_equals(now, state_read(&job->state, "last")))
		return before.bytes ? file_replace(job->path, before, NULL, &own)
				    : unlink(follow_links(own.arena, job->path)) == 0;

	const char *text = job->emit.format->has_entries && content_is_text(now) ? now.bytes : NULL;

	for (int i = entries.count - 1; i >= 0 && text; i--)
		text = yaml_restore_entry(text, before.bytes ? before.bytes : "", entries.at[i],
					  &own);
	return text && !target_version(job, content_of(text))->fault &&
	       file_replace(job->path, content_of(text), NULL, &own);
}

static bool finish(struct job *job)
{
	if (!state_settle(&job->state))
		return false;
	state_remove(&job->state, "pending");
	state_remove(&job->state, "before");
	return true;
}

static enum install reload_or_undo(struct job *job, const struct version *version)
{
	struct report *report = job->report;

	if (job->reload != RELOAD_COMMAND || reload(job, version))
		return finish(job) ? INSTALL_DONE : INSTALL_FAILED;

	bool is_undone = put_back(job);

	job->state.is_ahead &= !is_undone;
	state_settle(&job->state);
	truncate(state_path(&job->state, "pending"), 0); /* which a full disk allows */
	report->error = arena_printf(
		report->arena, "the reload failed: %s; %s %s; the next run tries again",
		report->error, job->path, is_undone ? "is as it was before" : "stays as it is");
	return INSTALL_FAILED;
}

bool install_is_pending(const struct job *job)
{
	return job->reload == RELOAD_COMMAND && file_exists(state_path(&job->state, "pending"));
}

enum install install_resume(struct job *job)
{
	enum install outcome = INSTALL_NEEDLESS;

	if (job->dry_run)
		return outcome;
	if (!install_is_pending(job))
		return finish(job) ? outcome : INSTALL_REFUSED;
	if (state_read(&job->state, "pending").length > 0) {
		if (!target_lock(job))
			return INSTALL_REFUSED;
		if (job->old->text.length > 0 && !target_is_damaged(job))
			outcome = may_reload(job) ? reload_or_undo(job, job->old) : INSTALL_REFUSED;
		target_unlock(job);
	}
	return outcome != INSTALL_NEEDLESS || state_settle(&job->state) ? outcome : INSTALL_REFUSED;
}

struct memory install_memory(const struct job *job, const struct version *version)
{
	struct arena *arena = job->report->arena;

	return (struct memory){job->known, job->tags, content_of_lines(arena, target_entries(job)),
			       content_of(arena_printf(arena, "%s\n", job->shaping)),
			       version->text};
}

/* An earlier original is never replaced. */
static bool keep_original(const struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *path = path_with(job, ".orig");

	if (file_exists(path) && !content_equals(file_read(arena, path), job->old->text))
		path = arena_printf(arena, "%s.%s", path, time_stamp(arena, false));
	return file_replace(path, job->old->text, job->path, job->report);
}

static bool prepare_way_back(const struct job *job)
{
	struct content old = job->old->text;

	if (old.bytes && !((target_is_ours(job) || keep_original(job)) &&
			   file_replace(path_with(job, ".bak"), old, job->path, job->report)))
		return false;
	if (job->reload != RELOAD_COMMAND)
		return true;
	state_remove(&job->state, "before");
	return (!old.bytes || state_write(&job->state, "before", old)) &&
	       state_write(&job->state, "pending", content_of("installed\n"));
}

static bool replace_file(const struct job *job)
{
	/* Every Slurm command of every user may read it, whatever cron's umask is. */
	mode_t mask = umask(022);
	bool written = file_replace(job->path, job->new->text, NULL, job->report);

	umask(mask);
	return written;
}

enum install install_file(struct job *job)
{
	bool was_pending = install_is_pending(job);
	struct memory memory = install_memory(job, job->new);

	if (job->dry_run || (!job_has_change(job) && job->unloaded.count == 0))
		return INSTALL_NEEDLESS;
	if (!may_reload(job))
		return INSTALL_REFUSED;
	if (!job_has_change(job))
		return reload(job, job->old) ? INSTALL_DONE : INSTALL_REFUSED;

	bool written =
		prepare_way_back(job) && state_stage(&job->state, &memory) && replace_file(job);

	/* A failure may come after the file has been replaced, as where it cannot be synced. */
	job->state.is_ahead =
		written || (content_equals(file_read(job->report->arena, job->path), memory.last) &&
			    !content_equals(job->old->text, memory.last));
	if (written)
		return reload_or_undo(job, job->new);
	if (job->state.is_ahead)
		return INSTALL_FAILED;
	state_settle(&job->state);
	if (!was_pending)
		state_remove(&job->state, "pending");
	return INSTALL_REFUSED;
}
