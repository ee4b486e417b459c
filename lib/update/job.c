#include "update/job.h"

#include "update/steps.h"

static bool choose_state(struct job *job, bool claim)
{
	job->state.directory = job->state.top;
	job->state.is_ahead = false;
	job->last = target_version(job, state_read(&job->state, "last"));
	return !job->emit.format->has_entries ||
	       state_choose_entry(&job->state, target_entries(job).at[0],
				  job->last->file.count > 0 ? job->last->file.at[0].name : NULL,
				  claim);
}

static void check_state(struct job *job)
{
	state_check(&job->state);
	job->last = target_version(job, state_read(&job->state, "last"));
	if (content_is_text(job->last->text) && job->last->file.count == 0)
		state_set_aside(&job->state, "last");
}

bool job_start(struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *directory = job->state.directory ? job->state.directory
						     : state_default_directory(arena, job->path);

	job->state =
		(struct state){.top = directory, .report = job->report, .read_only = job->dry_run};
	if (!job->emit.version)
		parse_releases(installed_version(arena), &job->emit.releases);
	/* A file that is not ours gets no state. */
	if (!choose_state(job, false) || !target_read(job) || !choose_state(job, !job->dry_run) ||
	    (!job->dry_run && !state_lock(&job->state)))
		return false;
	check_state(job);
	return target_read(job) && site_learn(job);
}

static bool list_changes(const struct job *job, struct changes *changes, const struct version *old,
			 const struct version *new, const char *only)
{
	struct change_scope scope = {.only = only, .leaf_order = job->emit.order != ORDER_DEFAULT};
	struct report own = {.arena = job->report->arena}; /* topoconf-check tells of faults */

	*changes = (struct changes){own.arena};
	return topologies_diff(changes, old->file, new->file, scope, &own) ||
	       report_error(job->report, "%s", own.error);
}

/*
 * A --reload is also due where the file is right but Slurm lacks it, as after an edit by hand.
 * Where Slurm cannot be asked, it is taken to have the last version.
 */
static bool find_unloaded(struct job *job)
{
	if (job->reload != RELOAD_COMMAND)
		return true;
	if (job->has_controller && live_compare(job, job->old, &job->unloaded))
		return true;
	return job->dry_run || job->last == job->old || job->last->file.count == 0 ||
	       list_changes(job, &job->unloaded, job->last, job->old,
			    target_is_shared(job) ? job->emit.name : NULL);
}

static int count_comments(const struct version *version)
{
	int count = 0;

	for (const char *at = version->text.bytes; (at = strchr(at, '#')); at++)
		count++;
	return count;
}

static bool find_reasons(struct job *job)
{
	struct reasons *why = &job->reasons;

	why->adopted = !target_is_ours(job);
	why->afresh = job->previous->file.count == 0;
	if (why->afresh)
		return true;
	if (job->replaces_conf)
		return list_changes(job, &why->changes, job->previous, job->new, NULL);
	why->retried = install_is_pending(job);
	why->mended = job->previous != job->old || target_is_damaged(job);
	why->uncommented = job->emit.no_comments && !why->adopted &&
			   count_comments(job->new) < count_comments(job->previous);
	return list_changes(job, &why->changes, job->previous, job->new, NULL) &&
	       (job_has_change(job) || find_unloaded(job));
}

static void find_faults(struct job *job, const struct graph *scan, const struct graph *known)
{
	struct names nodes =
		job->emit.nodes ? names_of(scan->arena, *job->emit.nodes) : job->site.names;
	struct lint_options options = job->linting;

	options.renames = job->emit.renames;
	options.nodes = &nodes;
	faults_find(&job->faults, scan, known, options);
}

bool job_plan(struct job *job, struct graph *scan, struct graph *tags)
{
	struct fabric_change evidence = {job->force ? NULL
						    : state_read_graph(&job->state, "known.graph")};

	job->scan = content_of_graph(scan);
	if (job->lint)
		find_faults(job, scan, evidence.known);
	if (!known_recall(job, scan, tags, &evidence))
		return false;
	if (job->lint)
		faults_compare(&job->faults, state_read(&job->state, "faults"), scan);
	if (!target_lock(job))
		return false;
	emit_choose_kind(&job->emit, scan, job->report);
	job->has_kind = true;
	if (!target_read(job))
		return false;
	if (!job->emit.nodes)
		job->emit.nodes = site_nodes(job, scan, tags);
	job->new = generate(job, scan, job->report);
	return job->new &&site_check(job) && verdict_reach(job, &evidence) &&
	       (job->doubt || find_reasons(job));
}

static bool remember_file(const struct job *job)
{
	struct memory memory = install_memory(job, job->old);

	if (job->doubt)
		return state_write(&job->state, "waiting", job->new->text);
	state_remove(&job->state, "waiting");
	state_remove(&job->state, "base"); /* of the second release */
	if (!job->tags.bytes)
		state_remove(&job->state, "tags.graph");
	return job_has_change(job) || state_remember(&job->state, &memory);
}

bool job_remember(struct job *job, struct strings remarks)
{
	const struct state *state = &job->state;
	struct arena *arena = job->report->arena;
	bool ok = remember_file(job) && state_add_history(state, job->scan, job->history) &&
		  (!job->lint ||
		   state_write(state, "faults", content_of_lines(arena, job->faults.records))) &&
		  state_write_remarks(state, remarks);

	if (job->reload == RELOAD_LIVE && job->unloaded.count > 0)
		ok = ok && state_write(state, "due", account_of_unloaded(job));
	else
		state_remove(state, "due");
	target_unlock(job);
	state_unlock(&job->state);
	return ok;
}
