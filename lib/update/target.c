#include "update/target.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"

static bool has_line(struct arena *arena, struct content content, const char *start)
{
	struct strings lines = content_lines(arena, content);

	for (int i = 0; i < lines.count; i++)
		if (take(&lines.at[i], start))
			return true;
	return false;
}

const struct emit_format *target_format(struct arena *arena, const char *path)
{
	return emit_format_of(path, content_lines(arena, file_read(arena, path)));
}

bool target_is_shared(const struct job *job)
{
	return job->emit.format->has_entries && job->emit.name;
}

struct strings target_entries(const struct job *job)
{
	return emit_entries(job->report->arena, &job->emit);
}

/* The first release wrote whole files, and kept no list. */
static struct names entries_written(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct content list = state_read(&job->state, "entries");
	struct names names = names_of(arena, content_lines(arena, list));
	struct topologies last;

	if (!list.bytes && target_parse(job, state_read(&job->state, "last"), &last))
		for (int i = 0; i < last.count; i++)
			names_add(&names, last.at[i].name);
	return names;
}

static int count_among(struct topologies file, struct names names)
{
	int count = 0;

	for (int i = 0; i < file.count; i++)
		count += names_find(&names, file.at[i].name) != NONE;
	return count;
}

static bool has_own_entries(const struct job *job)
{
	struct strings wanted = target_entries(job);
	struct names written = entries_written(job);
	struct topologies file;

	if (!target_is_shared(job) || !target_parse(job, job->old, &file))
		return false;
	for (int i = 0; i < wanted.count; i++)
		if (topologies_get(file, wanted.at[i]) &&
		    names_find(&written, wanted.at[i]) == NONE)
			return false;
	return true;
}

static bool has_nodes(struct topologies file)
{
	for (int i = 0; i < file.count; i++)
		for (int g = 0; g < file.at[i].group_count; g++)
			if (file.at[i].groups[g].nodes.count > 0)
				return true;
	return false;
}

/* What is left of a file that has lost its first line too. Nobody's work is in it. */
static bool is_remnant(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct strings lines = content_lines(arena, job->old);
	struct topologies file;

	return lines.count <= 1 && (!target_parse(job, job->old, &file) || !has_nodes(file)) &&
	       file_exists(state_path(&job->state, "last"));
}

bool target_is_ours(const struct job *job)
{
	return job->old.length == 0 ||
	       has_line(job->report->arena, job->old, "# written by topopipe") ||
	       has_own_entries(job) || is_remnant(job);
}

bool target_is_damaged(const struct job *job)
{
	return job->old.length > 0 && !target_loads(job, job->old);
}

bool target_parse(const struct job *job, struct content content, struct topologies *file)
{
	struct report ignored = {.arena = job->report->arena};

	return content_is_text(content) &&
	       topologies_load_text(content.bytes, job->path, file, &ignored);
}

bool target_check(const struct job *job, struct content content, struct report *report)
{
	struct findings findings = {report->arena, job->emit.releases};

	if (!content_is_text(content))
		return report_error(report, "it is not plain text");
	if (!topologies_check_text(content.bytes, job->path, NULL, &findings, report))
		return false;
	for (int i = 0; i < findings.count; i++)
		if (findings.at[i].severity >= SEVERITY_FORGIVABLE)
			return report_error(report, "%s", findings.at[i].message);
	return true;
}

bool target_loads(const struct job *job, struct content content)
{
	struct report ignored = {.arena = job->report->arena};

	return target_check(job, content, &ignored);
}

struct view target_view(const struct job *job, struct content content)
{
	struct view view = {.entry = target_is_shared(job) ? job->emit.name : NULL,
			    .nodes = job->emit.nodes};

	target_parse(job, content, &view.file);
	return view;
}

/* Whether a version of the file has no entry but those that the job wrote last time. */
static bool is_all_ours(const struct job *job, struct topologies file)
{
	return !target_is_shared(job) || count_among(file, entries_written(job)) == file.count;
}

/* Slurm may load a file that was cut short, and one that it refuses may still have a meaning. */
static bool is_worse_than(const struct job *job, struct content last)
{
	struct topologies file;
	size_t end = job->old.length - (job->old.bytes[job->old.length - 1] == '\n');
	bool is_cut = end + 1 < last.length && memcmp(job->old.bytes, last.bytes, end) == 0;

	return !target_parse(job, job->old, &file) || !has_nodes(file) ||
	       (is_cut && (last.bytes[end] != '\n' || target_is_damaged(job)));
}

/*
 * A slip of the hand must not cost the file its names and places, nor the guards their measure.
 * But the last version may be behind on the entries of others.
 */
static bool choose_previous(struct job *job)
{
	struct content last = state_read(&job->state, "last");
	struct report fault = {.arena = job->report->arena};
	struct topologies file;

	job->previous = job->old;
	job->emit.previous_path = job->old.length > 0 ? job->path : NULL;
	if (!job->old.bytes || job->old.length == 0)
		return true;
	if (target_is_ours(job) && is_worse_than(job, last) && target_parse(job, last, &file) &&
	    is_all_ours(job, file)) {
		job->previous = last;
		job->emit.previous_path = state_path(&job->state, "last");
	}
	if (!target_is_shared(job) || target_parse(job, job->previous, &file) ||
	    target_check(job, job->old, &fault))
		return true;
	return report_error(job->report,
			    "it may have entries of others, and it is damaged: %s; mend what "
			    "topoconf-check finds in it",
			    fault.error);
}

/* An entry that the job no longer writes goes only from a file that is all its own. */
static bool keeps_others(const struct job *job)
{
	struct names wanted = names_of(job->report->arena, target_entries(job));
	struct topologies file;

	return target_is_shared(job) && target_parse(job, job->previous, &file) &&
	       (count_among(file, wanted) == file.count || !is_all_ours(job, file));
}

bool target_read(struct job *job)
{
	struct report *report = job->report;
	struct stat directory;

	if (stat(directory_of(report->arena, job->path), &directory) != 0 ||
	    !S_ISDIR(directory.st_mode))
		return report_error(report, "%s: its directory does not exist", job->path);
	job->old = file_read(report->arena, job->path);
	if (!job->old.bytes && file_exists(job->path))
		return report_error(report, "%s: not a regular file that can be read", job->path);
	if (!choose_previous(job))
		return false;
	job->emit.drop_empty = !target_loads(job, job->previous);
	job->emit.shared = keeps_others(job) ? job->previous.bytes : NULL;
	if (target_is_ours(job) || job->adopt)
		return true;
	job->accepting = "--adopt";
	return report_error(
		report, "topopipe did not write %s; --adopt --dry-run shows what would be lost",
		!target_is_shared(job)		   ? "it"
		: emit_has_block_entry(&job->emit) ? "that entry, or the entry '" BLOCK_TOPOLOGY "'"
						   : "that entry");
}

/* The lock is on the directory, since the file is replaced. Not every file system has one. */
bool target_lock(struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *directory = directory_of(arena, follow_links(arena, job->path));

	job->lock = job->dry_run ? NONE : open(directory, O_RDONLY | O_CLOEXEC);
	if (job->lock >= 0 && !file_lock(job->lock, job->timeout > 0 ? job->timeout : INT_MAX) &&
	    errno == EWOULDBLOCK)
		return report_error(job->report, "another run has held %s for all of --timeout",
				    directory);
	return target_read(job);
}

void target_unlock(struct job *job)
{
	if (job->lock >= 0)
		close(job->lock);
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

static void add_loss(struct arena *arena, struct strings *losses, int line, const char *what)
{
	if (what)
		strings_add(arena, losses,
			    arena_printf(arena, "lost, line %d: %s", line, escaped(arena, what)));
}

struct strings target_losses(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct strings lines = content_lines(arena, job->old), losses = {0};
	struct names kept = names_of(arena, content_lines(arena, job->new));

	strings_add(arena, &losses,
		    arena_printf(arena, "adopted, with the original kept as %s.orig", job->path));
	for (int i = 0; i < lines.count; i++) {
		const char *line = lines.at[i], *at = line, *comment = strchr(line, '#');

		if (names_find(&kept, line) != NONE)
			continue;
		if (take(&at, "include")) {
			add_loss(arena, &losses, i + 1, line);
			continue;
		}
		add_loss(arena, &losses, i + 1, link_speed_in(arena, line));
		if (comment && comment[strspn(comment, "# \t")])
			add_loss(arena, &losses, i + 1, comment);
	}
	return losses;
}
