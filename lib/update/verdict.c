/*
 * Whether the job believes its new version: now, once the next run has confirmed it, or only by
 * force.
 *
 * The guards of groups/guards.h see two files, and cannot tell a bad scan from a repair. With a
 * memory of the fabric no loss reaches the file, so the cause of a large change can be told. Many
 * hosts that moved, and a cause outside the fabric, need force. Other new cabling waits for one
 * run, since a cable that is gone again by then would pass for a dead one and count for good. The
 * state's `waiting` is the text of a run that waited.
 *
 * Blocks that follow a tag never need force, since each host tells its own domain.
 */
#include "groups/guards.h"
#include "update/steps.h"

/* The order of the options does not matter. */
static struct strings words_of(struct arena *arena, const char *line)
{
	struct strings words = {0};

	for (char *word = strtok(arena_strdup(arena, line), " \n"); word;
	     word = strtok(NULL, " \n"))
		strings_add(arena, &words, word);
	strings_sort_unique(&words);
	return words;
}

/* Another shape is no surprise where other options ask for it. */
static bool has_other_options(const struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *last = state_read(&job->state, "options").bytes;

	return last && !content_equals(content_of_lines(arena, words_of(arena, last)),
				       content_of_lines(arena, words_of(arena, job->shaping)));
}

/* Whether an entry of the new version is the job's blocks by a tag. */
static bool follows_tag(const struct job *job, const struct topology *entry)
{
	struct names own = names_of(job->report->arena, target_entries(job));

	return job->emit.block_tag && entry && entry->kind == TOPOLOGY_BLOCK &&
	       names_find(&own, entry->name) != NONE;
}

/* A file without the entries that follow a tag in both the previous and the new version. */
static struct topologies without_domains(const struct job *job, struct topologies file)
{
	struct topologies rest = {arena_alloc(job->report->arena, file.count, sizeof *rest.at)};

	for (int i = 0; i < file.count; i++)
		if (!follows_tag(job, topologies_get(job->previous->file, file.at[i].name)) ||
		    !follows_tag(job, topologies_get(job->new->file, file.at[i].name)))
			rest.at[rest.count++] = file.at[i];
	return rest;
}

/* What the guards have against a version, or NULL. */
static const char *objection(const struct job *job, const struct version *version, bool keep_shape)
{
	struct report own = {.arena = job->report->arena};

	topologies_guard(without_domains(job, job->previous->file),
			 without_domains(job, version->file), (struct change_scope){0},
			 job->max_change, keep_shape, &own);
	return own.error;
}

/* What the guard of domains has against the new version, or NULL. */
static const char *domain_objection(const struct job *job)
{
	struct report own = {.arena = job->report->arena};

	for (int i = 0; i < job->new->file.count; i++) {
		const struct topology *now = &job->new->file.at[i];
		const struct topology *was = topologies_get(job->previous->file, now->name);

		if (follows_tag(job, now) && follows_tag(job, was) &&
		    (was = topology_from_file(own.arena, was, &own)) &&
		    (now = topology_from_file(own.arena, now, &own)))
			guard_domains(was, now, job->max_change, &own);
	}
	return own.error;
}

/* How the new version lacks an entry of `old`, or groups their common nodes otherwise; or NULL. */
static const char *regrouping(const struct job *job, struct topologies old)
{
	struct report own = {.arena = job->report->arena};
	struct topologies new = job->new->file;

	for (int i = 0; i < old.count && !own.error; i++) {
		const struct topology *entry = topologies_get(new, old.at[i].name);
		const struct topology *before = topology_from_file(own.arena, &old.at[i], &own);
		const struct topology *after =
			entry ? topology_from_file(own.arena, entry, &own) : NULL;

		if (!before || !after)
			return "a topology would be lost";
		guard_groups(before, after, &own);
	}
	return own.error;
}

static bool is_mass_move(const struct job *job, const struct fabric_change *evidence)
{
	int nodes = min_int(evidence->known->hosts.count, job->emit.nodes->count);

	return 100L * evidence->moved_hosts > (long)job->max_change * nodes &&
	       objection(job, job->new, false);
}

/* Whether all that has changed beside the fabric is that another release folds it. */
static bool is_upgrade(const struct job *job)
{
	struct strings entries = target_entries(job);
	struct topologies old = job->previous->file;

	return !content_equals(state_read(&job->state, "release"), content_of(RELEASE_LINE)) &&
	       job->last == job->previous && !has_other_options(job) &&
	       old.count == entries.count && topologies_get(old, entries.at[0]);
}

/* Whether the guards would be content had the fabric stayed as it was. */
static bool is_due_to_fabric(const struct job *job, const struct fabric_change *evidence)
{
	struct report ignored = {.arena = job->report->arena};
	const struct version *trial = generate(job, evidence->known, &ignored);

	return trial && !objection(job, trial, !has_other_options(job));
}

static bool is_confirmed(const struct job *job)
{
	struct topologies waiting = target_version(job, state_read(&job->state, "waiting"))->file;

	return waiting.count > 0 && !regrouping(job, waiting);
}

bool verdict_reach(struct job *job, const struct fabric_change *evidence)
{
	if (job->force || job->previous->file.count == 0 || job->replaces_conf)
		return true;

	const char *doubt = objection(job, job->new, !has_other_options(job));

	if (doubt && !evidence->other_network &&
	    (!evidence->known || is_mass_move(job, evidence) ||
	     !(is_upgrade(job) || is_due_to_fabric(job, evidence)))) {
		job->accepting = "--force";
		return report_error(job->report, "%s; --force --dry-run shows all changes", doubt);
	}
	if (evidence->other_network)
		doubt = "the scan now tells the job network from the management network";
	if (!doubt)
		doubt = domain_objection(job);
	if (!doubt && evidence->new_cables > 0 && evidence->moved_hosts == 0 &&
	    !has_other_options(job))
		doubt = regrouping(job, job->previous->file);
	if (doubt && target_is_ours(job) && !target_is_damaged(job) && !is_confirmed(job))
		job->doubt = doubt;
	return true;
}
