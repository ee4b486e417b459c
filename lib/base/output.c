#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/parse.h"

/* A pipe's capacity. */
enum { WRITE_SIZE = 64 * 1024 };

/* Linux's own limit on a chain of symbolic links. */
enum { MOST_LINKS = 40 };

const char *directory_of(struct arena *arena, const char *path)
{
	return dirname(arena_strdup(arena, path));
}

const char *follow_links(struct arena *arena, const char *path)
{
	char target[PATH_MAX];

	for (int i = 0; i < MOST_LINKS; i++) {
		ssize_t length = readlink(path, target, sizeof target - 1);

		if (length < 0)
			break;
		target[length] = '\0';
		path = *target == '/'
			       ? arena_strdup(arena, target)
			       : arena_printf(arena, "%s/%s", directory_of(arena, path), target);
	}
	return path;
}

const char *temporary_prefix(struct arena *arena, const char *target)
{
	return arena_printf(arena, ".%.200s.topopipe-", path_tail(target)); /* within NAME_MAX */
}

static bool copy_access(int descriptor, const struct stat *old)
{
	if (!old) {
		mode_t mask = umask(0);

		umask(mask);
		return fchmod(descriptor, 0666 & ~mask) == 0;
	}
	/* Only root can give a file away; anyone may keep a group that they are in. */
	if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
	    fchown(descriptor, (uid_t)-1, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
		return false;
	return fchmod(descriptor, old->st_mode & 07777) == 0;
}

static FILE *open_temporary(struct output *output, const struct stat *old, struct arena *arena)
{
	output->target = follow_links(arena, output->name);

	char *temporary = arena_printf(arena, "%s/%sXXXXXX", directory_of(arena, output->target),
				       temporary_prefix(arena, output->target));
	int descriptor = mkstemp(temporary);

	if (descriptor < 0)
		return NULL;
	output->temporary = temporary;
	return copy_access(descriptor, old) ? fdopen(descriptor, "w") : NULL;
}

static bool fail(struct output *output, struct report *report)
{
	report_error(report, "%s: cannot write: %s", output->name, strerror(errno));
	output_abandon(output);
	output->temporary = NULL;
	return false;
}

bool output_open(struct output *output, const char *path, struct report *report)
{
	struct stat old;

	*output = (struct output){.file = stdout, .name = "standard output"};
	if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
		return true;
	output->name = path;
	if (stat(path, &old) != 0)
		output->file = errno == ENOENT ? open_temporary(output, NULL, report->arena) : NULL;
	else if (S_ISREG(old.st_mode))
		output->file = open_temporary(output, &old, report->arena);
	else
		output->file = fopen(path, "w");
	return output->file || fail(output, report);
}

/* Makes the rename survive a crash. Some file systems cannot, and the file is in place anyway. */
static void sync_directory(const char *path)
{
	int descriptor = open(path, O_RDONLY | O_DIRECTORY);

	if (descriptor >= 0) {
		fsync(descriptor);
		close(descriptor);
	}
}

bool output_commit(struct output *output, struct report *report)
{
	if (fflush(output->file) != 0 || ferror(output->file) ||
	    (output->temporary && fsync(fileno(output->file)) != 0) || fclose(output->file) != 0)
		return fail(output, report);
	if (!output->temporary)
		return true;
	if (rename(output->temporary, output->target) != 0)
		return fail(output, report);
	output->temporary = NULL;
	sync_directory(directory_of(report->arena, output->target));
	return true;
}

void output_abandon(const struct output *output)
{
	if (output->temporary)
		unlink(output->temporary);
}

void output_text(FILE *file, struct text *text)
{
	if (text->length > 0)
		fwrite(text->bytes, 1, text->length, file);
	text->length = 0;
}

void output_text_if_full(FILE *file, struct text *text)
{
	if (text->length >= WRITE_SIZE)
		output_text(file, text);
}
