#include "update/job.h"

#include "base/parse.h"
#include "edit/recall.h"
#include "update/steps.h"

/* A scan that loses more of a fabric's hosts is more likely blind than right. */
enum { MOST_LOSS_PERCENT = 50 };

static bool ask_slurm(struct job *job)
{
	struct strings *nodes = arena_alloc(job->report->arena, 1, sizeof *nodes);

	job->controller = (struct controller){.timeout = job->timeout, .report = job->report};
	/* Given --nodes, a dry run needs no Slurm. */
	if (job->reload == RELOAD_SCONTROL && !(job->dry_run && job->emit.nodes) &&
	    !controller_reads_file(&job->controller, job->path, job->emit.format->name))
		return false;
	if (job->emit.nodes)
		return true;
	job->emit.nodes = nodes;
	return controller_nodes(&job->controller, nodes);
}

static void choose_state(struct job *job, const char *directory, bool claim)
{
	job->state.directory = directory;
	job->last = target_version(job, state_read(&job->state, "last"));
	if (target_is_shared(job))
		state_choose_entry(&job->state, job->emit.name,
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

	job->state = (struct state){.report = job->report, .read_only = job->dry_run};
	if (!job->emit.version)
		parse_releases(installed_version(arena), &job->emit.releases);
	choose_state(job, directory, false);
	if (!target_read(job)) /* a file that is not ours gets no state */
		return false;
	choose_state(job, directory, !job->dry_run);
	if (!job->dry_run && !state_lock(&job->state))
		return false;
	check_state(job);
	return ask_slurm(job);
}

/* By host: whether it is one of Slurm's nodes. */
static bool *mark_nodes(const struct job *job, const struct graph *graph)
{
	struct arena *arena = job->report->arena;
	struct names nodes = names_of(arena, *job->emit.nodes);
	bool *is_node = arena_alloc(arena, graph->hosts.count, sizeof *is_node);
	const int *node_of =
		match_hosts(arena, renamed_hosts(arena, graph, job->emit.renames), &nodes);

	for (int h = 0; h < graph->hosts.count; h++)
		is_node[h] = node_of[h] != NONE;
	return is_node;
}

static bool recall(struct job *job, struct graph *scan, const struct graph *known)
{
	if (!claims_check(scan, known, mark_nodes(job, known), job->report))
		return false;
	if (!recall_check_loss(scan, known, RECALL_ALL, MOST_LOSS_PERCENT, job->report)) {
		job->accepting = "--force";
		return false;
	}
	return recall_silent(scan, known, RECALL_ALL, job->report);
}

/* Of the blocks in a version of topology.conf, or 0. In YAML a block may always be short. */
static int base_size(const struct job *job, const struct version *version)
{
	struct topologies file = version->file;

	return !job->emit.format->has_tree && file.count > 0 && file.at[0].block_sizes.count > 0
		       ? file.at[0].block_sizes.at[0]
		       : 0;
}

/* It counts while the file has the base size that the job left it with. */
static int former_base(const struct job *job)
{
	const char *at = state_read(&job->state, "base").bytes;
	int former, lowered;

	return at && take_number(&at, INT_MAX, &former) && take_number(&at, INT_MAX, &lowered) &&
			       lowered == base_size(job, job->previous)
		       ? former
		       : 0;
}

static bool remember_base(const struct job *job)
{
	int former = max_int(job->emit.former_base, base_size(job, job->previous)),
	    base = base_size(job, job->new);

	if (base < former && job->emit.block_sizes.count == 0 && job->emit.order != ORDER_TREE)
		return state_write(
			&job->state, "base",
			content_of(arena_printf(job->report->arena, "%d %d\n", former, base)));
	state_remove(&job->state, "base");
	return true;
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

/* An edit that the fabric agrees with, such as a new name, is news only to Slurm. */
static bool find_edits(struct job *job)
{
	struct view view = target_view(job, job->old);

	if (job->reload == RELOAD_NONE || job->dry_run || job->last == job->old ||
	    job->last->file.count == 0)
		return true;
	if (!list_changes(job, &job->edits, job->last, job->old, view.entry))
		return false;
	if (job->edits.count > 0 && job->reload == RELOAD_SCONTROL &&
	    controller_shows(&job->controller, view))
		job->edits.count = 0;
	return true;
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
	why->retried = install_is_pending(job);
	why->mended = job->previous != job->old || target_is_damaged(job);
	why->uncommented = job->emit.no_comments && !why->adopted &&
			   count_comments(job->new) < count_comments(job->previous);
	return list_changes(job, &why->changes, job->previous, job->new, NULL) &&
	       (job_has_change(job) || find_edits(job));
}

bool job_plan(struct job *job, struct graph *scan)
{
	struct graph *known = job->force ? NULL : state_read_known(&job->state);

	job->scan = content_of_graph(scan);
	if (job->lint)
		faults_find(&job->faults, scan);
	if (known && !recall(job, scan, known))
		return false;
	job->known = known ? content_of_graph(scan) : job->scan;
	if (!job->scan.bytes || !job->known.bytes)
		return report_error(job->report, "out of memory");
	if (job->lint)
		faults_compare(&job->faults, state_read(&job->state, "faults"), scan);

	struct evidence evidence = verdict_evidence(job, known, scan);

	if (!target_lock(job))
		return false;
	job->emit.former_base = former_base(job);
	emit_choose_kind(&job->emit, scan, job->report);
	job->new = generate(job, scan, job->report);
	return job->new &&verdict_reach(job, &evidence) && (job->doubt || find_reasons(job));
}

static bool remember_file(const struct job *job)
{
	const struct state *state = &job->state;
	struct arena *arena = job->report->arena;

	state_remove(state, "waiting");
	return remember_base(job) && state_write(state, "known.graph", job->known) &&
	       state_write(state, "entries",
			   content_of_lines(arena, emit_entries(arena, &job->emit))) &&
	       state_write(state, "last", (job_has_change(job) ? job->new : job->old)->text) &&
	       state_write(state, "options",
			   content_of(arena_printf(arena, "%s\n", job->shaping))) &&
	       state_write(state, "release", content_of(RELEASE_LINE));
}

bool job_remember(struct job *job, struct strings remarks)
{
	const struct state *state = &job->state;
	bool ok =
		state_add_history(state, job->scan, job->history) &&
		(job->doubt ? state_write(state, "waiting", job->new->text) : remember_file(job)) &&
		(!job->lint ||
		 state_write(state, "faults",
			     content_of_lines(job->report->arena, job->faults.records))) &&
		state_write_remarks(state, remarks);

	target_unlock(job);
	state_unlock(&job->state);
	return ok;
}
