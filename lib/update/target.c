#include "update/steps.h"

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

/* Why the job's Slurm would refuse a text, or NULL. */
static const char *fault_of(const struct job *job, struct content text)
{
	struct report own = {.arena = job->report->arena};
	struct findings findings = {own.arena, job->emit.releases};

	if (!content_is_text(text))
		return "it is not plain text";
	if (!topologies_check_text(text.bytes, job->path, NULL, &findings, &own))
		return own.error;
	for (int i = 0; i < findings.count; i++)
		if (findings.at[i].severity >= SEVERITY_FORGIVABLE)
			return findings.at[i].message;
	return NULL;
}

const struct version *target_version(const struct job *job, struct content text)
{
	const struct version *const known[] = {job->old, job->last, job->new};
	struct report ignored = {.arena = job->report->arena};

	for (int i = 0; i < COUNT_OF(known); i++)
		if (known[i] && content_equals(known[i]->text, text))
			return known[i];

	struct version *version = arena_alloc(ignored.arena, 1, sizeof *version);

	*version = (struct version){.text = text, .fault = fault_of(job, text)};
	if (!content_is_text(text) ||
	    !topologies_load_text(text.bytes, job->path, &version->file, &ignored))
		version->file = (struct topologies){0};
	return version;
}

bool target_is_shared(const struct job *job)
{
	return job->emit.format->has_entries && job->emit.name;
}

/* The first release wrote whole files, and kept no list. */
static struct names entries_written(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct content list = state_read(&job->state, "entries");
	struct names names = names_of(arena, content_lines(arena, list));

	for (int i = 0; !list.bytes && i < job->last->file.count; i++)
		names_add(&names, job->last->file.at[i].name);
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
	struct strings wanted = emit_entries(job->report->arena, &job->emit);
	struct names written = entries_written(job);
	struct topologies file = job->old->file;

	if (!target_is_shared(job) || file.count == 0)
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
	return content_lines(job->report->arena, job->old->text).count <= 1 &&
	       !has_nodes(job->old->file) && job->last->text.bytes;
}

bool target_is_ours(const struct job *job)
{
	return job->old->text.length == 0 ||
	       has_line(job->report->arena, job->old->text, "# written by topopipe") ||
	       has_own_entries(job) || is_remnant(job);
}

bool target_is_damaged(const struct job *job)
{
	return job->old->text.length > 0 && job->old->fault;
}

struct view target_view(const struct job *job, const struct version *version)
{
	return (struct view){version->file, target_is_shared(job) ? job->emit.name : NULL,
			     job->emit.nodes};
}

/* Whether a version of the file has no entry but those that the job wrote last time. */
static bool is_all_ours(const struct job *job, struct topologies file)
{
	return !target_is_shared(job) || count_among(file, entries_written(job)) == file.count;
}

/* Slurm may load a file that was cut short, and one that it refuses may still have a meaning. */
static bool is_worse_than_last(const struct job *job)
{
	struct content old = job->old->text, last = job->last->text;
	size_t end = old.length - (old.bytes[old.length - 1] == '\n');
	bool is_cut = end + 1 < last.length && memcmp(old.bytes, last.bytes, end) == 0;

	return !has_nodes(job->old->file) ||
	       (is_cut && (last.bytes[end] != '\n' || target_is_damaged(job)));
}

/*
 * A slip of the hand must not cost the file its names and places, nor the guards their measure.
 * But the last version may be behind on the entries of others.
 */
static bool choose_previous(struct job *job)
{
	job->previous = job->old;
	job->emit.previous_path = job->old->text.length > 0 ? job->path : NULL;
	if (job->old->text.length == 0)
		return true;
	if (target_is_ours(job) && is_worse_than_last(job) && job->last->file.count > 0 &&
	    is_all_ours(job, job->last->file)) {
		job->previous = job->last;
		job->emit.previous_path = state_path(&job->state, "last");
	}
	if (!target_is_shared(job) || job->previous->file.count > 0 || !job->old->fault)
		return true;
	return report_error(job->report,
			    "it may have entries of others, and it is damaged: %s; mend what "
			    "topoconf-check finds in it",
			    job->old->fault);
}

/* An entry that the job no longer writes goes only from a file that is all its own. */
static bool keeps_others(const struct job *job)
{
	struct names wanted =
		names_of(job->report->arena, emit_entries(job->report->arena, &job->emit));
	struct topologies file = job->previous->file;

	return target_is_shared(job) && file.count > 0 &&
	       (count_among(file, wanted) == file.count || !is_all_ours(job, file));
}

bool target_read(struct job *job)
{
	struct report *report = job->report;
	struct stat directory;

	if (stat(directory_of(report->arena, job->path), &directory) != 0 ||
	    !S_ISDIR(directory.st_mode))
		return report_error(report, "%s: its directory does not exist", job->path);
	job->old = target_version(job, file_read(report->arena, job->path));
	job->last = target_version(job, state_read(&job->state, "last"));
	if (!job->old->text.bytes && file_exists(job->path))
		return report_error(report, "%s: not a regular file that can be read", job->path);
	if (!choose_previous(job))
		return false;
	job->emit.previous = &job->previous->file;
	job->emit.drop_empty = job->previous->fault != NULL;
	job->emit.shared = keeps_others(job) ? job->previous->text.bytes : NULL;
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
