/* Whole files, read into memory and replaced from it. */
#ifndef TOPOPIPE_UPDATE_FILES_H
#define TOPOPIPE_UPDATE_FILES_H

#include "base/report.h"

/* A file's bytes, with a NUL after them. All zeros is a file that is absent. */
struct content {
	const char *bytes;
	size_t length;
};

struct content content_of(const char *string);
bool content_equals(struct content a, struct content b);

/* Its lines, without their ends. */
struct strings content_lines(struct arena *arena, struct content content);

/* Absent where `path` is no regular file that can be read. */
struct content file_read(struct arena *arena, const char *path);

bool file_exists(const char *path);

/*
 * Replaces `path`, or what it links to, atomically and durably. The new file has the owner and
 * mode of `model`, or else of the old one.
 */
bool file_replace(const char *path, struct content content, const char *model,
		  struct report *report);

/* The paths of the files in `directory` whose names match `glob`, in natural order. */
struct strings files_matching(struct arena *arena, const char *directory, const char *glob);

/* Removes what killed runs left of new versions of `path`. Hold the lock on it. */
void file_remove_unfinished(struct arena *arena, const char *path);

/* Such as 20261227T031700Z, in UTC; or 20261227T031700.123Z. */
const char *time_stamp(struct arena *arena, bool with_milliseconds);

#endif
