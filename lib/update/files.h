/* Whole files, read into memory and replaced from it. */
#ifndef TOPOPIPE_UPDATE_FILES_H
#define TOPOPIPE_UPDATE_FILES_H

#include "graph/graph.h"

/* A file's bytes, with a NUL after them. All zeros is a file that is absent. */
struct content {
	const char *bytes;
	size_t length;
};

struct content content_of(const char *string);
bool content_equals(struct content a, struct content b);

/* Whether it is there, and has no NUL. */
bool content_is_text(struct content content);

/* A normalized graph as text; absent where memory runs out. */
struct content content_of_graph(const struct graph *graph);

/* Adds the records of that text to a graph, and normalizes it. */
bool content_to_graph(struct content content, struct graph *graph, struct report *report);

/* Its lines, without their ends. */
struct strings content_lines(struct arena *arena, struct content content);

/* The reverse: each with a line end. */
struct content content_of_lines(struct arena *arena, struct strings lines);

/* Absent where `path` is no regular file that can be read. */
struct content file_read(struct arena *arena, const char *path);

bool file_exists(const char *path);

/* Takes flock(2)'s lock. Fails with errno EWOULDBLOCK where another holds it for `seconds`. */
bool file_lock(int descriptor, int seconds);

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
