/*
 * Replacing the topology file and having Slurm load it, so that no failure or kill leaves the two
 * at odds for good.
 *
 * The state's `pending` exists from before the file is replaced until a reload has succeeded. It
 * says "replaced" where there was an old file, which FILE.bak then is, and otherwise "created". It
 * is empty once the old one has been put back: Slurm may have loaded the new one all the same, so
 * the next run reloads even where nothing has changed.
 */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"
#include "base/run.h"
#include "update/steps.h"

#define CREATED "created\n"
#define REPLACED "replaced\n"

static const char *path_with(const struct job *job, const char *ending)
{
	return arena_printf(job->report->arena, "%s%s", job->path, ending);
}

static bool may_reload(struct job *job)
{
	if (job->reload != RELOAD_SCONTROL)
		return true;
	if (!controller_has_no_edits(&job->controller))
		return false;
	if (partitions_may_reload(&job->controller, &job->partitions))
		return true;
	job->accepting = "--no-reload";
	return false;
}

static bool reconfigure(struct job *job, const struct version *version)
{
	bool ok = controller_reload(&job->controller, target_view(job, version));

	partitions_restore(&job->controller, job->partitions, &job->reloading);
	return ok;
}

static bool reload(struct job *job, const struct version *version)
{
	const char *const shell[] = {"bash", "-o", "pipefail", "-c", job->reload_command, NULL};
	struct run run = {shell, .timeout = job->timeout, .show_output = true, .show_errors = true};
	struct report own = {.arena = job->report->arena};

	if (job->reload == RELOAD_SCONTROL)
		return reconfigure(job, version);
	if (job->reload == RELOAD_NONE || run_command(&run, &own))
		return true;
	if (run.timed_out)
		return report_error(job->report, "no answer within the %d seconds of --timeout",
				    job->timeout);
	return report_error(job->report, "'%s' did not exit 0", job->reload_command);
}

static bool put_back(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct content backup = file_read(arena, path_with(job, ".bak"));

	if (content_equals(state_read(&job->state, "pending"), content_of(CREATED)))
		return unlink(follow_links(arena, job->path)) == 0 || errno == ENOENT;
	return backup.bytes && file_replace(job->path, backup, NULL, job->report);
}

static enum install reload_or_undo(struct job *job, const struct version *version)
{
	struct report *report = job->report;

	if (reload(job, version)) {
		state_remove(&job->state, "pending");
		return INSTALL_DONE;
	}

	const char *why = report->error, *outcome;

	if (put_back(job)) {
		truncate(state_path(&job->state, "pending"), 0); /* which a full disk allows */
		outcome = arena_printf(report->arena, "%s is as it was before", job->path);
	} else {
		outcome = arena_printf(report->arena, "so did putting %s.bak back", job->path);
	}
	report->error = arena_printf(
		report->arena, "the reload failed: %s; %s; the next run tries again", why, outcome);
	return INSTALL_FAILED;
}

bool install_is_pending(const struct job *job)
{
	return file_exists(state_path(&job->state, "pending"));
}

enum install install_resume(struct job *job)
{
	enum install outcome = INSTALL_NEEDLESS;

	if (job->dry_run || state_read(&job->state, "pending").length == 0)
		return outcome;
	if (!target_lock(job))
		return INSTALL_REFUSED;
	if (job->old->text.length > 0 && !target_is_damaged(job))
		outcome = may_reload(job) ? reload_or_undo(job, job->old) : INSTALL_REFUSED;
	if (outcome == INSTALL_DONE && !state_write(&job->state, "last", job->old->text))
		outcome = INSTALL_FAILED;
	target_unlock(job);
	return outcome;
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
	if (!job->old->text.bytes)
		return state_write(&job->state, "pending", content_of(CREATED));
	return (target_is_ours(job) || keep_original(job)) &&
	       file_replace(path_with(job, ".bak"), job->old->text, job->path, job->report) &&
	       state_write(&job->state, "pending", content_of(REPLACED));
}

/* Where this fails, `last` still differs from the file, so the next run tries again. */
static enum install reload_edited(struct job *job)
{
	return may_reload(job) && reload(job, job->old) ? INSTALL_DONE : INSTALL_REFUSED;
}

enum install install_file(struct job *job)
{
	bool was_pending = install_is_pending(job);

	if (job->dry_run)
		return INSTALL_NEEDLESS;
	if (!job_has_change(job))
		return job->edits.count > 0 ? reload_edited(job) : INSTALL_NEEDLESS;
	if (!may_reload(job) || !prepare_way_back(job))
		return INSTALL_REFUSED;

	/* Every Slurm command of every user may read it, whatever cron's umask is. */
	mode_t mask = umask(022);
	bool written = file_replace(job->path, job->new->text, NULL, job->report);

	umask(mask);
	if (written)
		return reload_or_undo(job, job->new);
	if (!was_pending)
		state_remove(&job->state, "pending");
	return INSTALL_REFUSED;
}
