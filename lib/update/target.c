#include "update/steps.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hostlist.h"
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

struct strings target_entries(const struct job *job)
{
	return emit_entries(job->report->arena, &job->emit);
}

static bool has_header(const struct job *job, const struct version *version)
{
	return has_line(job->report->arena, version->text, "# written by topopipe");
}

/*
 * The entries that the job has written. Without the state's list, as after topoconf-emit or the
 * first release, the header speaks for the first entry and for those that topopipe puts beside it.
 */
static struct names entries_written(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct content list = state_read(&job->state, "entries");
	struct names names = names_of(arena, content_lines(arena, list));
	struct strings wanted = target_entries(job);
	const struct version *version = job->old->file.count > 0 ? job->old : job->last;

	if (!list.bytes && version->file.count > 0 && has_header(job, version) &&
	    strcmp(version->file.at[0].name, wanted.at[0]) == 0)
		names = names_of(arena, wanted);
	return names;
}

/* The names of the file's entries. Of a damaged file, these are found line by line. */
static struct strings entries_present(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct strings names = {0}, lines = {0};

	for (int i = 0; i < job->old->file.count && job->old->file.at[i].from_yaml; i++)
		strings_add(arena, &names, job->old->file.at[i].name);
	if (job->old->file.count == 0 && job->emit.format->has_entries)
		lines = content_lines(arena, job->old->text);
	for (int i = 0; i < lines.count; i++) {
		const char *at = lines.at[i] + strspn(lines.at[i], " \t-{\"'");

		if (take(&at, "topology")) {
			at += strspn(at, " \t:\"'");
			strings_add(arena, &names, arena_copy(arena, at, strcspn(at, " \t,}\"'")));
		}
	}
	return names;
}

/* The file's entries, by what they are to the job. */
struct entry_kinds {
	struct strings others;	/* it neither wrote nor wants them */
	struct strings foreign; /* it wants them, but did not write them */
	int dropped;		/* it wrote them, but wants them no more */
};

static struct entry_kinds sort_entries(const struct job *job)
{
	struct arena *arena = job->report->arena;
	struct names wanted = names_of(arena, target_entries(job)), written = entries_written(job);
	struct strings present = entries_present(job);
	struct entry_kinds kinds = {0};

	for (int i = 0; i < present.count; i++) {
		int wish = names_find(&wanted, present.at[i]);

		/* Until the scan is there, it is not known whether blocks go beside the main one.
		 */
		if (names_find(&written, present.at[i]) != NONE)
			kinds.dropped += wish == NONE;
		else if (wish == NONE)
			strings_add(arena, &kinds.others, present.at[i]);
		else if (wish == 0 || job->has_kind)
			strings_add(arena, &kinds.foreign, present.at[i]);
	}
	return kinds;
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

/* Slurm may load a file that was cut short, and one that it refuses may still have a meaning. */
static bool is_cut(const struct job *job)
{
	struct content old = job->old->text, last = job->last->text;
	size_t end = old.length - (old.length > 0 && old.bytes[old.length - 1] == '\n');

	return end > 0 && end + 1 < last.length && memcmp(old.bytes, last.bytes, end) == 0 &&
	       (last.bytes[end] != '\n' || job->old->fault);
}

bool target_is_ours(const struct job *job)
{
	if (job->old->text.length == 0 || is_remnant(job))
		return true;
	return sort_entries(job).foreign.count == 0 &&
	       (has_header(job, job->old) || (target_is_shared(job) && job->old->file.count > 0));
}

bool target_is_damaged(const struct job *job)
{
	return job->old->text.length > 0 && job->old->fault;
}

/* Whether the job wrote every entry of the last version. */
static bool last_is_all_ours(const struct job *job)
{
	struct names written = entries_written(job);
	struct topologies file = job->last->file;

	for (int i = 0; i < file.count; i++)
		if (file.at[i].from_yaml && names_find(&written, file.at[i].name) == NONE)
			return false;
	return file.count > 0;
}

/* A first topology.yaml carries on from the topology.conf beside it, which Slurm has used so far.
 */
static void follow_conf(struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *path = arena_printf(arena, "%s/%s", directory_of(arena, job->path),
					emit_formats->file_name);

	if (!job->emit.format->has_entries || job->last->text.bytes ||
	    strcmp(path_tail(job->path), job->emit.format->file_name) != 0)
		return;

	const struct version *conf = target_version(job, file_read(arena, path));

	if (conf->file.count != 1 || conf->file.at->from_yaml)
		return;
	conf->file.at->from_yaml = true; /* so that it is compared with its namesake */
	job->replaces_conf = true;
	job->previous = conf;
	job->emit.previous_path = path;
}

/* Whether the file, which cannot be read, has a line that starts as those of topology files do. */
static bool resembles_topology(const struct job *job)
{
	static const char *const starts[] = {"switchname", "blockname", "ringname", "include", "-"};
	struct strings lines = content_lines(job->report->arena, job->old->text);
	bool has_text = false;

	for (int i = 0; i < COUNT_OF(starts); i++)
		if (has_line(job->report->arena, job->old->text, starts[i]))
			return true;
	for (int i = 0; i < lines.count; i++)
		has_text |= !strchr("#", *skip_blanks(lines.at[i]));
	return !has_text;
}

/* A path that was given by mistake must not cost the site that file. */
static bool check_is_topology(const struct job *job)
{
	struct report own = {.arena = job->report->arena};
	struct topologies file;

	if (job->old->file.count > 0 || resembles_topology(job))
		return true;
	topologies_load_text(job->old->text.bytes, job->path, &file, &own);
	return report_error(job->report,
			    "it is no topology file, so not even --adopt replaces it (%s)",
			    own.error ? own.error : job->old->fault);
}

/*
 * A slip of the hand must not cost the file its names and places, nor the guards their measure.
 * But the last version may be behind on the entries of others.
 */
static bool choose_previous(struct job *job)
{
	bool has_others = sort_entries(job).others.count > 0;

	job->previous = job->old;
	job->emit.previous_path = job->old->text.length > 0 ? job->path : NULL;
	job->replaces_conf = false;
	if (job->old->text.length == 0) {
		follow_conf(job);
		return true;
	}
	if (target_is_ours(job) && last_is_all_ours(job) &&
	    (is_cut(job) || (!has_others && !has_nodes(job->old->file)))) {
		job->previous = job->last;
		job->emit.previous_path = state_path(&job->state, "last");
	}
	if (job->previous->file.count > 0 || !job->old->fault ||
	    !(has_others || target_is_shared(job)))
		return true;
	return report_error(job->report,
			    "it may have entries of others, and it is damaged: %s; mend what "
			    "topoconf-check finds in it",
			    job->old->fault);
}

/*
 * Beside entries of others, only the job's own are edited, with or without --topology. An entry
 * that it no longer writes goes only from a file that is all its own.
 */
static bool choose_sharing(struct job *job)
{
	struct entry_kinds kinds = sort_entries(job);
	bool is_mended = job->previous != job->old;

	if (kinds.others.count > 0 && !is_mended && !job->emit.name) {
		if (!topologies_get(job->old->file, DEFAULT_TOPOLOGY))
			return report_error(job->report,
					    "it has entries that this job does not own (%.200s); "
					    "give --topology with the name of the one to keep up "
					    "to date",
					    hostlist_brief(job->report->arena, kinds.others));
		job->emit.name = DEFAULT_TOPOLOGY;
	}
	job->emit.shared = target_is_shared(job) && job->previous->file.count > 0 &&
					   !job->replaces_conf &&
					   (kinds.others.count > 0 || kinds.dropped == 0)
				   ? job->previous->text.bytes
				   : NULL;
	return true;
}

/* Whether the file has what a run that was killed meant to install. Others may have written since.
 */
static bool is_ahead(const struct job *job)
{
	struct content text = state_read(&job->state, "next.last");
	struct topologies next = target_version(job, text)->file;
	struct report ignored = {.arena = job->report->arena};
	struct changes changes = {ignored.arena};
	struct strings entries = target_entries(job);

	if (content_equals(text, job->old->text))
		return true;
	if (!job->emit.format->has_entries || next.count == 0 || job->old->file.count == 0)
		return false;
	for (int i = 0; i < entries.count; i++)
		topologies_diff(&changes, next, job->old->file,
				(struct change_scope){.only = entries.at[i]}, &ignored);
	for (int i = 0; i < changes.count; i++)
		if (changes.at[i].kind != CHANGE_DEFAULT_TOPOLOGY)
			return false;
	return true;
}

/* --adopt takes the job's main entry, or a whole file that somebody else wrote, and nothing more.
 */
static bool check_second_entries(const struct job *job)
{
	struct strings foreign = sort_entries(job).foreign;

	for (int i = 0; i < foreign.count && (job->emit.name || has_header(job, job->old)); i++)
		if (strcmp(foreign.at[i], target_entries(job).at[0]) != 0)
			return report_error(
				job->report,
				"the job would also write the entry '%.80s', which someone else "
				"wrote; remove or rename that entry, or keep it with a job of its "
				"own (--topology %.80s) and take the option for it out of this one",
				foreign.at[i], foreign.at[i]);
	return true;
}

bool target_read(struct job *job)
{
	struct report *report = job->report;
	struct stat directory;

	if (stat(directory_of(report->arena, job->path), &directory) != 0 ||
	    !S_ISDIR(directory.st_mode))
		return report_error(report, "%s: its directory does not exist", job->path);
	job->old = target_version(job, file_read(report->arena, job->path));
	if (!job->old->text.bytes && file_exists(job->path))
		return report_error(report, "%s: not a regular file that can be read", job->path);
	job->state.is_ahead = is_ahead(job);
	job->last = target_version(job, state_read(&job->state, "last"));
	if (!choose_previous(job) || !choose_sharing(job))
		return false;
	job->emit.previous = &job->previous->file;
	job->emit.drop_empty = job->previous->fault != NULL;
	if (target_is_ours(job))
		return true;
	if (!check_is_topology(job) || !check_second_entries(job))
		return false;
	if (job->adopt)
		return true;

	struct strings foreign = sort_entries(job).foreign;

	job->accepting = "--adopt";
	return report_error(
		report, "topopipe did not write %s; --adopt --dry-run shows what would be lost",
		foreign.count > 0 ? arena_printf(report->arena, "its entry '%.80s'", foreign.at[0])
				  : "it");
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
