#include "update/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/output.h"
#include "base/run.h"
#include "graph/format.h"

/* Enough for a run on a saved scan to end, and short enough that runs which hang do not pile up. */
enum { SECONDS_FOR_LOCK = 5 };

const char *state_path(const struct state *state, const char *name)
{
	return arena_printf(state->report->arena, "%s/%s", state->directory, name);
}

static void make_directories(struct arena *arena, const char *path)
{
	if (mkdir(path, 0777) != 0 && errno == ENOENT && strchr(path, '/')) {
		make_directories(arena, directory_of(arena, path));
		mkdir(path, 0777);
	}
}

static bool lock_within(int descriptor, int seconds)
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

bool state_lock(const struct state *state)
{
	const char *path = state_path(state, "lock");

	make_directories(state->report->arena, state_path(state, "history"));

	/* A child does not get the lock, which a daemon that it starts would hold for good. */
	int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	if (descriptor >= 0 && lock_within(descriptor, SECONDS_FOR_LOCK))
		return true;
	if (errno == EWOULDBLOCK)
		return report_error(state->report, "another run holds %s", path);
	return report_error(state->report, "%s: %s; give a --state that can be written", path,
			    strerror(errno));
}

struct content state_read(const struct state *state, const char *name)
{
	return file_read(state->report->arena, state_path(state, name));
}

bool state_write(const struct state *state, const char *name, struct content content)
{
	return content_equals(state_read(state, name), content) ||
	       file_replace(state_path(state, name), content, NULL, state->report);
}

void state_remove(const struct state *state, const char *name)
{
	unlink(state_path(state, name));
}

static struct graph *read_graph(const char *path, struct report *report)
{
	struct graph *graph = graph_create(report->arena);
	struct input input;
	bool ok = input_open(&input, path, report) && graph_read(graph, &input) &&
		  graph_normalize(graph, report);

	input_close(&input);
	return ok ? graph : NULL;
}

bool state_read_known(const struct state *state, struct graph **known)
{
	const char *path = state_path(state, "known.graph");

	*known = NULL;
	return !file_exists(path) || (*known = read_graph(path, state->report));
}

bool state_add_history(const struct state *state, struct content scan, int most)
{
	struct arena *arena = state->report->arena;
	const char *directory = state_path(state, "history");
	struct strings unfinished = files_matching(arena, directory, ".*.topopipe-*");
	struct strings graphs = files_matching(arena, directory, "*.graph");

	for (int i = 0; i < unfinished.count; i++)
		unlink(unfinished.at[i]);
	if (graphs.count == 0 ||
	    !content_equals(file_read(arena, graphs.at[graphs.count - 1]), scan)) {
		const char *path =
			arena_printf(arena, "%s/%s.graph", directory, time_stamp(arena, true));

		if (!file_replace(path, scan, NULL, state->report))
			return false;
		strings_add(arena, &graphs, path);
	}
	for (int i = 0; i < graphs.count - most; i++)
		unlink(graphs.at[i]);
	return true;
}

/* A line of `messages` may have anything before this, such as the name of the stage. */
static const char *remark_line(struct arena *arena, const char *remark)
{
	return arena_printf(arena, "%s\n", escaped(arena, strchr(remark, ' ') + 1));
}

struct strings state_new_remarks(const struct state *state, struct strings remarks)
{
	struct arena *arena = state->report->arena;
	const char *old = state_read(state, "messages").bytes;
	struct names fresh = {.arena = arena};

	for (int i = 0; i < remarks.count; i++)
		if (!old || !strstr(old, remark_line(arena, remarks.at[i])))
			names_add(&fresh, remarks.at[i]);
	return (struct strings){fresh.at, fresh.count};
}

bool state_write_remarks(const struct state *state, struct strings remarks)
{
	struct text text = {.arena = state->report->arena};

	for (int i = 0; i < remarks.count; i++)
		text_add(&text, remark_line(text.arena, remarks.at[i]));
	return state_write(state, "messages", content_of(text_string(&text)));
}

struct content graph_content(const struct graph *graph)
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
