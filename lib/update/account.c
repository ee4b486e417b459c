/* What the job prints: the mail that cron sends. Nothing is decided here. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "groups/guards.h"
#include "update/steps.h"

/* A screenful. */
enum { LINES_IN_A_MAIL = 40 };

/* The job's main entry, normalized; or NULL. */
static const struct topology *main_entry(const struct job *job, struct topologies file)
{
	struct report ignored = {.arena = job->report->arena};
	const struct topology *listed = topologies_get(
		file, file.count > 0 && file.at[0].from_yaml ? target_entries(job).at[0] : NULL);

	return listed ? topology_from_file(ignored.arena, listed, &ignored) : NULL;
}

static bool changes_pairing(const struct topology_change *change)
{
	return change->kind == CHANGE_DEFAULT_TOPOLOGY || change->kind == CHANGE_BLOCK_SIZES ||
	       (change->kind == CHANGE_REORDERED_GROUP && change->topology->kind == TOPOLOGY_BLOCK);
}

/* What decides where every job may run comes before the single nodes. */
static struct strings list_changes(const struct job *job)
{
	struct arena *arena = job->report->arena;
	const struct changes *all = &job->reasons.changes;
	struct changes ordered = {arena};

	for (int first = 1; first >= 0; first--)
		for (int i = 0; i < all->count; i++)
			if (changes_pairing(&all->at[i]) == first)
				changes_add(&ordered, all->at[i]);
	return changes_lines(ordered, true);
}

static struct strings list_reasons(const struct job *job)
{
	struct arena *arena = job->report->arena;
	const struct reasons *why = &job->reasons;
	const struct topology *before = main_entry(job, job->previous->file);
	const struct topology *after = main_entry(job, job->new->file);
	struct report joining = {.arena = arena};
	struct strings changes = list_changes(job), lines = {0};

	if (why->afresh)
		strings_add(arena, &lines,
			    arena_printf(arena, "written afresh, with %d nodes",
					 after ? after->node_count : 0));
	if (job->replaces_conf)
		strings_add(arena, &lines,
			    "takes the place of topology.conf, which Slurm ignores once this file "
			    "exists");
	if (before && after && !guard_islands(before, after, &joining))
		strings_add(arena, &lines, escaped(arena, joining.error));
	for (int i = 0; i < changes.count; i++)
		strings_add(arena, &lines, changes.at[i]);
	if (why->retried)
		strings_add(arena, &lines, "reloaded, which the last run did not manage");
	if (why->mended)
		strings_add(arena, &lines,
			    "mended the faults that topoconf-check finds in the old file");
	if (why->uncommented)
		strings_add(arena, &lines, "removed the comments");
	return lines;
}

/* Such as "LinkSpeed=10", or NULL. */
static const char *link_speed_in(struct arena *arena, const char *line)
{
	for (const char *start = line; *start; start++) {
		const char *at = start;

		if (!is_blank(*start) && take(&at, "linkspeed") && take(&at, "=")) {
			at = skip_blanks(at);
			return arena_copy(arena, start, (size_t)(at - start) + strcspn(at, " \t"));
		}
	}
	return NULL;
}

static void add_loss(const struct job *job, struct strings *losses, int line, const char *what)
{
	struct arena *arena = job->report->arena;

	if (what)
		strings_add(arena, losses,
			    arena_printf(arena, "%slost, line %d: %s",
					 job->dry_run ? "would be " : "", line,
					 escaped(arena, what)));
}

/* What a foreign file has that the new one will lack: comments, LinkSpeeds and Includes. */
static struct strings list_losses(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct strings lines = content_lines(arena, job->old->text), losses = {0};
	struct names kept = names_of(arena, content_lines(arena, job->new->text));

	strings_add(arena, &losses,
		    arena_printf(arena, "%sadopted, with the original kept as %s.orig",
				 job->dry_run ? "would be " : "", job->path));
	for (int i = 0; i < lines.count; i++) {
		const char *line = lines.at[i], *at = line, *comment = strchr(line, '#');

		if (names_find(&kept, line) != NONE)
			continue;
		if (take(&at, "include")) {
			add_loss(job, &losses, i + 1, line);
			continue;
		}
		add_loss(job, &losses, i + 1, link_speed_in(arena, line));
		if (comment && comment[strspn(comment, "# \t")])
			add_loss(job, &losses, i + 1, comment);
	}
	return losses;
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

struct content account_of_unloaded(const struct job *job)
{
	return content_of_lines(job->report->arena, changes_lines(job->unloaded, true));
}

/* What waits for a reload is told once, and not every night. */
static void add_unloaded(struct text *text, const struct job *job, const char *path)
{
	const char *rest = job->dry_run ? NULL : "--dry-run";
	struct strings lines = changes_lines(job->unloaded, true);

	if (lines.count == 0)
		return;
	if (job->dry_run) {
		text_printf(text, "the running Slurm lacks these changes of %s:\n", path);
		add_lines(text, lines, rest);
	} else if (job->reload == RELOAD_COMMAND && job->has_controller) {
		text_printf(text, "reloaded %s, since Slurm lacked these changes:\n", path);
		add_lines(text, lines, rest);
	} else if (job->reload == RELOAD_LIVE &&
		   !content_equals(state_read(&job->state, "due"), account_of_unloaded(job))) {
		text_printf(text,
			    "a reload is due; Slurm has not loaded these changes of %s yet:\n",
			    path);
		add_lines(text, lines, rest);
		text_add(text, "to load them, run: scontrol reconfigure\n"
			       "  That can undo drains, weights and partition limits that were "
			       "set through scontrol.\n");
	}
}

void account_add(struct text *text, const struct job *job)
{
	const char *path = escaped(text->arena, job->path);
	bool is_mail = !job->dry_run;

	if (job->doubt)
		text_printf(text,
			    "%s was not changed: this waits for the next run, which applies it "
			    "if it sees the same; to apply it now, give --force:\n  %s\n",
			    path, escaped(text->arena, job->doubt));
	if (job_has_change(job)) {
		text_printf(text, "%s %s:\n", job->dry_run ? "would update" : "updated", path);
		add_lines(text, list_reasons(job),
			  is_mail ? arena_printf(text->arena, "topoconf-diff %s{.bak,}", path)
				  : NULL);
	}
	if (job->reasons.adopted)
		add_lines(text, list_losses(job), NULL);
	if (job->moved.count > 0)
		text_printf(text, "moved in the running Slurm: %s\n",
			    escaped(text->arena, hostlist_brief(text->arena, job->moved)));
	add_unloaded(text, job, path);
	add_faults(text, "new cabling faults", job->faults.fresh,
		   is_mail ? "graph-lint --all" : NULL);
	add_faults(text, "error counters that went on growing", job->faults.growing,
		   is_mail ? "graph-lint --all" : NULL);
	add_faults(text, "mended cabling faults", job->faults.mended, NULL);
}
