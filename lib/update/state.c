#include "update/state.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"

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

const char *state_default_directory(struct arena *arena, const char *path)
{
	const char *beside = arena_printf(arena, "%s.state", path);

	return file_exists(beside) ? beside
				   : arena_printf(arena, "%s.state", follow_links(arena, path));
}

void state_choose_entry(struct state *state, const char *name, const char *earlier, bool claim)
{
	const char *first = earlier ? earlier : name;

	if (claim) {
		make_directories(state->report->arena, state->directory);

		FILE *file = fopen(state_path(state, "topology"), "wx");

		if (file) {
			fputs(first, file);
			fclose(file);
		}
	}

	const char *owner = state_read(state, "topology").bytes;

	if (strcmp(owner ? owner : first, name) != 0)
		state->directory = arena_printf(state->report->arena, "%s/topology-%s",
						state->directory, name);
}

bool state_lock(struct state *state)
{
	const char *path = state_path(state, "lock");

	make_directories(state->report->arena, state_path(state, "history"));

	/* A child does not get the lock, which a daemon that it starts would hold for good. */
	state->lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
	if (state->lock >= 0 && file_lock(state->lock, SECONDS_FOR_LOCK))
		return true;
	if (errno == EWOULDBLOCK)
		return report_error(state->report, "another run holds %s", path);
	return report_error(state->report, "%s: %s; give a --state that can be written", path,
			    strerror(errno));
}

void state_unlock(struct state *state)
{
	close(state->lock);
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

void state_set_aside(const struct state *state, const char *name)
{
	const char *path = state_path(state, name);

	report_warn(state->report, "state files that are damaged",
		    "each is set aside as NAME.damaged, and made anew", "%s", path);
	if (!state->read_only)
		rename(path, arena_printf(state->report->arena, "%s.damaged", path));
}

void state_check(const struct state *state)
{
	static const char *const names[] = {"last",	"options", "release", "entries",
					    "messages", "faults",  "waiting"};

	for (int i = 0; i < COUNT_OF(names); i++)
		if (file_exists(state_path(state, names[i])) &&
		    !content_is_text(state_read(state, names[i])))
			state_set_aside(state, names[i]);
}

struct graph *state_read_known(const struct state *state)
{
	struct report own = {.arena = state->report->arena};
	struct graph *graph = graph_create(own.arena);
	const char *path = state_path(state, "known.graph");

	if (!file_exists(path))
		return NULL;
	if (content_to_graph(file_read(own.arena, path), graph, &own))
		return graph;
	state_set_aside(state, "known.graph");
	return NULL;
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
