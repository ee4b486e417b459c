#include "update/account.h"

#include "base/parse.h"
#include "groups/guards.h"
#include "slurm/compare/changes.h"
#include "update/install.h"
#include "update/target.h"

/* A screenful. */
enum { LINES_IN_A_MAIL = 40 };

static void tell(struct job *job, const char *change)
{
	strings_add(job->report->arena, &job->changes, change);
}

/* The job's main entry, normalized; or NULL. */
static const struct topology *main_entry(const struct job *job, struct topologies file)
{
	struct report ignored = {.arena = job->report->arena};
	const struct topology *listed =
		topologies_get(file, target_is_shared(job) ? job->emit.name : NULL);

	return listed ? topology_from_file(ignored.arena, listed, &ignored) : NULL;
}

static bool list_changes(const struct job *job, struct topologies old, struct topologies new,
			 const char *only, struct strings *lines)
{
	struct text text = {.arena = job->report->arena};
	struct change_options options = {
		.only = only, .max_change = 100, .leaf_order = job->emit.order != ORDER_DEFAULT};
	struct report own = {.arena = text.arena}; /* topoconf-check tells of the files' faults */

	if (!topologies_diff(&text, old, new, &options, &own))
		return report_error(job->report, "%s", own.error);
	*lines = content_lines(text.arena, content_of(text_string(&text)));
	return true;
}

static bool changes_pairing(const char *line)
{
	return take(&line, "changed blocksizes") || take(&line, "reordered block");
}

/* What decides where every job may run comes before the single nodes. */
static bool tell_changes(struct job *job, struct topologies old, struct topologies new)
{
	const struct topology *before = main_entry(job, old), *after = main_entry(job, new);
	struct report joining = {.arena = job->report->arena};
	struct strings lines = {0};

	if (!list_changes(job, old, new, NULL, &lines))
		return false;
	if (before && after && !guard_islands(before, after, &joining))
		tell(job, escaped(joining.arena, joining.error));
	for (int first = 1; first >= 0; first--)
		for (int i = 0; i < lines.count; i++)
			if (changes_pairing(lines.at[i]) == first)
				tell(job, lines.at[i]);
	return true;
}

/* An edit that the fabric agrees with, such as a new name, is news only to Slurm. */
static bool find_edits(struct job *job, struct topologies file)
{
	struct content text = state_read(&job->state, "last");
	struct view view = target_view(job, job->old);
	struct topologies last;

	if (job->reload == RELOAD_NONE || job->dry_run || content_equals(text, job->old) ||
	    !target_parse(job, text, &last))
		return true;
	if (!list_changes(job, last, file, view.entry, &job->edits))
		return false;
	if (job->edits.count > 0 && job->reload == RELOAD_SCONTROL &&
	    controller_shows(&job->controller, view))
		job->edits.count = 0;
	return true;
}

bool account_compare(struct job *job)
{
	struct arena *arena = job->report->arena;
	struct topologies old, new;

	if (!target_is_ours(job))
		job->losses = target_losses(job);
	if (!topologies_load_text(job->new.bytes, job->path, &new, job->report))
		return false;
	if (!target_parse(job, job->previous, &old)) {
		const struct topology *entry = main_entry(job, new);

		tell(job, arena_printf(arena, "written afresh, with %d nodes",
				       entry ? entry->node_count : 0));
		return true;
	}
	if (!tell_changes(job, old, new))
		return false;
	if (install_is_pending(job))
		tell(job, "reloaded, which the last run did not manage");
	if (job->previous.bytes != job->old.bytes || target_is_damaged(job))
		tell(job, "mended the faults that topoconf-check finds in the old file");
	return job_has_change(job) || find_edits(job, old);
}

/* Where `rest` is not NULL, it is the command that shows what a mail has no room for. */
static void add_lines(struct text *text, struct strings lines, const char *rest)
{
	int shown = rest ? min_int(lines.count, LINES_IN_A_MAIL) : lines.count;

	for (int i = 0; i < shown; i++)
		text_printf(text, "  %s\n", lines.at[i]);
	if (shown < lines.count)
		text_printf(text, "  and %d more; %s lists all\n", lines.count - shown, rest);
}

static void add_faults(struct text *text, const char *heading, struct strings lines,
		       const char *rest)
{
	if (lines.count > 0)
		text_printf(text, "%s:\n", heading);
	add_lines(text, lines, rest);
}

void account_add(struct text *text, const struct job *job)
{
	const char *path = escaped(text->arena, job->path);
	bool is_mail = !job->dry_run;

	if (job->doubt)
		text_printf(text,
			    "%s waits for the next run to confirm this, or for --force:\n  %s\n",
			    path, escaped(text->arena, job->doubt));
	if (job_has_change(job))
		text_printf(text, "%s %s:\n", job->dry_run ? "would update" : "updated", path);
	add_lines(text, job->changes,
		  is_mail ? arena_printf(text->arena, "topoconf-diff %s{.bak,}", path) : NULL);
	add_lines(text, job->losses, NULL);
	/* Only Slurm can say that it lacked them, so a --reload may have been needless. */
	if (job->edits.count > 0 && job->reload == RELOAD_SCONTROL) {
		text_printf(text, "reloaded %s, which was edited:\n", path);
		add_lines(text, job->edits, NULL);
	}
	add_lines(text, job->reloading, NULL);
	add_faults(text, "new cabling faults", job->faults.fresh,
		   is_mail ? "graph-lint --all" : NULL);
	add_faults(text, "mended cabling faults", job->faults.mended, NULL);
}
