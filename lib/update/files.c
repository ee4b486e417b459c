#include "update/files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"
#include "base/run.h"
#include "graph/format.h"

struct content content_of(const char *string)
{
	return (struct content){string, strlen(string)};
}

bool content_equals(struct content a, struct content b)
{
	return a.bytes && b.bytes && a.length == b.length &&
	       memcmp(a.bytes, b.bytes, a.length) == 0;
}

bool content_is_text(struct content content)
{
	return content.bytes && strlen(content.bytes) == content.length;
}

struct content content_of_graph(const struct graph *graph)
{
	struct content content = {0};
	char *bytes = NULL;
	FILE *stream = open_memstream(&bytes, &content.length);

	if (stream) {
		graph_write(graph, stream);

		bool failed = ferror(stream);

		if (fclose(stream) == 0 && !failed)
			content.bytes = arena_copy(graph->arena, bytes, content.length);
	}
	free(bytes);
	return content;
}

bool content_to_graph(struct content content, struct graph *graph, struct report *report)
{
	FILE *stream =
		content.length > 0 ? fmemopen((void *)content.bytes, content.length, "r") : NULL;
	struct input input;

	if (!stream)
		return report_error(report, "a graph is empty, or memory has run out");
	input_from_stream(&input, stream, "graph", report);

	bool ok = graph_read(graph, &input) && graph_normalize(graph, report);

	input_close(&input);
	return ok;
}

struct strings content_lines(struct arena *arena, struct content content)
{
	struct strings lines = {0};

	for (const char *at = content.bytes; at && *at;) {
		strings_add(arena, &lines, arena_copy(arena, at, strcspn(at, "\r\n")));
		at += strcspn(at, "\n");
		at += *at == '\n';
	}
	return lines;
}

struct content content_of_lines(struct arena *arena, struct strings lines)
{
	struct text text = {.arena = arena};

	for (int i = 0; i < lines.count; i++)
		text_printf(&text, "%s\n", lines.at[i]);
	return content_of(text_string(&text));
}

struct content file_read(struct arena *arena, const char *path)
{
	struct stat status;
	FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
	struct content content = {0};

	if (!file)
		return content;
	if (fstat(fileno(file), &status) == 0) { /* it may have been replaced since */
		char *bytes = arena_alloc(arena, (size_t)status.st_size + 1, 1);

		content = (struct content){bytes, fread(bytes, 1, (size_t)status.st_size, file)};
	}
	if (ferror(file))
		content = (struct content){0};
	fclose(file);
	return content;
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool file_lock(int descriptor, int seconds)
{
	const struct timespec pause = {.tv_nsec = 50000000};
	double deadline = seconds_now() + seconds;

	while (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
		if (errno != EWOULDBLOCK || seconds_now() > deadline)
			return false;
		nanosleep(&pause, NULL);
	}
	return true;
}

static bool copy_access(FILE *file, const char *model)
{
	struct stat status;

	if (!model || stat(model, &status) != 0)
		return true;
	/* Only root can give a file away. */
	return (fchown(fileno(file), status.st_uid, status.st_gid) == 0 || errno == EPERM ||
		errno == EINVAL) &&
	       fchmod(fileno(file), status.st_mode & 07777) == 0;
}

bool file_replace(const char *path, struct content content, const char *model,
		  struct report *report)
{
	struct output output;

	file_remove_unfinished(report->arena, path);
	if (!output_open(&output, path, report))
		return false;
	if (!copy_access(output.file, model)) {
		report_error(report, "%s: cannot set its owner and mode: %s", path,
			     strerror(errno));
		fclose(output.file);
		output_abandon(&output);
		return false;
	}
	fwrite(content.bytes, 1, content.length, output.file);
	return output_commit(&output, report);
}

struct strings files_matching(struct arena *arena, const char *directory, const char *glob)
{
	struct strings paths = {0};
	DIR *stream = opendir(directory);

	if (!stream)
		return paths;
	for (const struct dirent *entry; (entry = readdir(stream));)
		if (fnmatch(glob, entry->d_name, FNM_PERIOD) == 0)
			strings_add(arena, &paths,
				    arena_printf(arena, "%s/%s", directory, entry->d_name));
	closedir(stream);
	strings_sort_unique(&paths);
	return paths;
}

void file_remove_unfinished(struct arena *arena, const char *path)
{
	const char *target = follow_links(arena, path);
	const char *prefix = temporary_prefix(arena, target);
	struct strings left = files_matching(arena, directory_of(arena, target), ".*.topopipe-*");

	for (int i = 0; i < left.count; i++)
		if (strncmp(path_tail(left.at[i]), prefix, strlen(prefix)) == 0)
			unlink(left.at[i]);
}

const char *time_stamp(struct arena *arena, bool with_milliseconds)
{
	char date[sizeof "YYYYYYYYmmddTHHMMSS"];
	struct timespec now;
	struct tm parts;

	clock_gettime(CLOCK_REALTIME, &now);
	strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime_r(&now.tv_sec, &parts));
	return with_milliseconds ? arena_printf(arena, "%s.%03ldZ", date, now.tv_nsec / 1000000)
				 : arena_printf(arena, "%sZ", date);
}
