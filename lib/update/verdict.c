/*
 * Whether the job believes its new version: now, once the next run has confirmed it, or only by
 * force.
 *
 * The guards of groups/guards.h see two files, and cannot tell a bad scan from a repair. With a
 * memory of the fabric no loss reaches the file, so the cause of a large change can be told. Many
 * hosts that moved, and a cause outside the fabric, need force. Other new cabling waits for one
 * run, since a cable that is gone again by then would pass for a dead one and count for good. The
 * state's `waiting` is the text of a run that waited.
 */
#include "groups/guards.h"
#include "same/cables.h"
#include "update/steps.h"

static bool has_moved(const struct side *known, int host, const char *tag)
{
	const struct cabling *today = known->other->cabling;
	const struct entity *was = &known->graph->hosts.at[host];
	int now = known->match[THING_HOST][host];
	struct ints plugs = lists_get(&known->cabling->plugs, host);

	if (now == NONE)
		return false;
	for (int i = 0; i < plugs.count; i++) {
		int leaf = same_switch(known, plugs.at[i]);

		if (leaf == NONE || ints_find(lists_get(&today->hosts, leaf), now) == NONE)
			return true;
	}

	const char *value = tag ? tags_get(today->graph->hosts.at[now].tags, tag) : NULL;

	return value && !tags_have(was->tags, tag, value);
}

static bool is_new_cable(const struct side *today, int link)
{
	int old = today->match[THING_PLUG][2 * link];
	struct end far = plug_end(today, far_plug(2 * link));

	return plug_node(today, 2 * link)->kind == KIND_SWITCH &&
	       today->cabling->switch_of[far.node] != NONE &&
	       (old == NONE ||
		plug_end(today->other, far_plug(old)).node != today->match[THING_NODE][far.node]);
}

struct evidence verdict_evidence(const struct job *job, struct graph *known,
				 const struct graph *today)
{
	struct evidence evidence = {known};
	struct arena scratch = {0};

	if (!known)
		return evidence;

	const struct side *sides = match_graphs(&scratch, known, today, MATCH_IDS);

	for (int h = 0; h < known->hosts.count; h++)
		evidence.moved_hosts += has_moved(&sides[OLD], h, job->emit.block_tag);
	for (int i = 0; i < today->links.count; i++)
		evidence.new_cables += is_new_cable(&sides[NEW], i);
	arena_free(&scratch);
	return evidence;
}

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

/* What the guards have against a version, or NULL. */
static const char *objection(const struct job *job, const struct version *version, bool keep_shape)
{
	struct report own = {.arena = job->report->arena};

	topologies_guard(job->previous->file, version->file, (struct change_scope){0},
			 job->max_change, keep_shape, &own);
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

static bool is_mass_move(const struct job *job, const struct evidence *evidence)
{
	int nodes = min_int(evidence->known->hosts.count, job->emit.nodes->count);

	return 100L * evidence->moved_hosts > (long)job->max_change * nodes &&
	       objection(job, job->new, false);
}

/* Whether all that has changed beside the fabric is that another release folds it. */
static bool is_upgrade(const struct job *job)
{
	struct strings entries = emit_entries(job->report->arena, &job->emit);
	struct topologies old = job->previous->file;

	return !content_equals(state_read(&job->state, "release"), content_of(RELEASE_LINE)) &&
	       job->last == job->previous && !has_other_options(job) &&
	       old.count == entries.count && topologies_get(old, entries.at[0]);
}

/* Whether the guards would be content had the fabric stayed as it was. */
static bool is_due_to_fabric(const struct job *job, const struct evidence *evidence)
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

bool verdict_reach(struct job *job, const struct evidence *evidence)
{
	if (job->force || job->previous->file.count == 0)
		return true;

	const char *doubt = objection(job, job->new, !has_other_options(job));

	if (doubt && (!evidence->known || is_mass_move(job, evidence) ||
		      !(is_upgrade(job) || is_due_to_fabric(job, evidence)))) {
		job->accepting = "--force";
		return report_error(job->report, "%s; --force --dry-run shows all changes", doubt);
	}
	if (!doubt && evidence->new_cables > 0 && evidence->moved_hosts == 0 &&
	    !has_other_options(job))
		doubt = regrouping(job, job->previous->file);
	if (doubt && target_is_ours(job) && !target_is_damaged(job) && !is_confirmed(job))
		job->doubt = doubt;
	return true;
}
