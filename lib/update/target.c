#include "update/target.h"

#include <fnmatch.h>
#include <sys/stat.h>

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

const char *target_format(struct arena *arena, const char *path)
{
	if (fnmatch("*.yaml", path, 0) == 0)
		return "yaml";
	return has_line(arena, file_read(arena, path), "blockname") ? "block" : "tree";
}

bool target_is_ours(const struct job *job)
{
	return job->old.length == 0 ||
	       has_line(job->report->arena, job->old, "# written by topopipe");
}

bool target_parse(const struct job *job, struct content content, struct topologies *file)
{
	struct report ignored = {.arena = job->report->arena};

	return content.bytes && content.length > 0 && strlen(content.bytes) == content.length &&
	       topologies_load_text(content.bytes, job->path, file, &ignored);
}

bool target_check(const struct job *job, struct content content, struct report *report)
{
	struct findings findings = {report->arena, job->emit.releases};

	if (!content.bytes || strlen(content.bytes) != content.length)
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

/* A slip of the hand must not cost the file its names and places, nor the guards their measure. */
static struct content choose_previous(const struct job *job)
{
	struct content last = state_read(&job->state, "last");
	struct topologies file;

	if (job->old.length > 0 && target_is_ours(job) && !target_parse(job, job->old, &file) &&
	    target_parse(job, last, &file))
		return last;
	return job->old;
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
	job->previous = choose_previous(job);
	return target_is_ours(job) || job->adopt ||
	       report_error(report,
			    "topopipe did not write it: see what would be lost with --adopt "
			    "--dry-run");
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

	strings_add(arena, &losses,
		    arena_printf(arena, "adopted, with the original kept as %s.orig", job->path));
	for (int i = 0; i < lines.count; i++) {
		const char *line = lines.at[i], *at = line, *comment = strchr(line, '#');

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
