#include "update/state.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"

/* Enough for a run on a saved scan to end, and short enough that runs which hang do not pile up. */
enum { SECONDS_FOR_LOCK = 5 };

/* The files of a struct memory. `last` marks a whole set: it is written last and removed first. */
static const char *const memory_names[] = {"known.graph", "tags.graph", "entries",
					   "options",	  "release",	"last"};

static const char *path_of(const struct state *state, const char *prefix, const char *name)
{
	return arena_printf(state->report->arena, "%s/%s%s", state->directory, prefix, name);
}

const char *state_path(const struct state *state, const char *name)
{
	const char *next = path_of(state, "next.", name);

	return state->is_ahead && file_exists(next) ? next : path_of(state, "", name);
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

static bool cannot_write(const struct state *state, const char *path)
{
	return report_error(state->report, "%s: %s; give a --state that can be written", path,
			    strerror(errno));
}

/* An empty claim is none: a kill or a full disk has cut it. */
static bool write_claim(const struct state *state, const char *owner)
{
	const char *path = state_path(state, "topology");
	struct stat status;

	make_directories(state->report->arena, state->directory);

	int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
	bool ok = (file >= 0 && file_lock(file, SECONDS_FOR_LOCK) && fstat(file, &status) == 0 &&
		   (status.st_size > 0 || write(file, owner, strlen(owner)) > 0)) ||
		  cannot_write(state, path);

	if (file >= 0)
		close(file);
	return ok;
}

bool state_choose_entry(struct state *state, const char *name, const char *earlier, bool claim)
{
	const char *first = earlier ? earlier : name;

	if (claim && !write_claim(state, first))
		return false;

	struct content owner = state_read(state, "topology");

	if (strcmp(owner.length > 0 ? owner.bytes : first, name) != 0)
		state->directory = path_of(state, "topology-", name);
	return true;
}

/* What killed runs left. */
static void remove_unfinished(struct arena *arena, const char *directory)
{
	struct strings unfinished = files_matching(arena, directory, ".*.topopipe-*");

	for (int i = 0; i < unfinished.count; i++)
		unlink(unfinished.at[i]);
}

bool state_lock(struct state *state)
{
	const char *path = state_path(state, "lock");

	make_directories(state->report->arena, state_path(state, "history"));

	/* A child does not get the lock, which a daemon that it starts would hold for good. */
	state->lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
	if (state->lock >= 0 && file_lock(state->lock, SECONDS_FOR_LOCK)) {
		remove_unfinished(state->report->arena, state->directory);
		return true;
	}
	if (errno == EWOULDBLOCK)
		return report_error(state->report, "another run holds %s", path);
	return cannot_write(state, path);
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

static bool write_memory(const struct state *state, const struct memory *memory, const char *prefix)
{
	const struct content contents[COUNT_OF(memory_names)] = {memory->known,
								 memory->tags,
								 memory->entries,
								 memory->options,
								 content_of(RELEASE_LINE),
								 memory->last};

	for (int i = 0; i < COUNT_OF(memory_names); i++) {
		bool is_mark = *prefix && i == COUNT_OF(memory_names) - 1;

		if (!contents[i].bytes ||
		    (!is_mark && content_equals(state_read(state, memory_names[i]), contents[i])))
			continue;
		if (!file_replace(path_of(state, prefix, memory_names[i]), contents[i], NULL,
				  state->report))
			return false;
	}
	return true;
}

bool state_stage(const struct state *state, const struct memory *memory)
{
	return write_memory(state, memory, "next.");
}

bool state_remember(const struct state *state, const struct memory *memory)
{
	return write_memory(state, memory, "");
}

bool state_settle(struct state *state)
{
	if (!state->is_ahead)
		unlink(path_of(state, "next.", "last"));
	for (int i = 0; i < COUNT_OF(memory_names); i++) {
		const char *next = path_of(state, "next.", memory_names[i]);

		if (!state->is_ahead)
			unlink(next);
		else if (rename(next, path_of(state, "", memory_names[i])) != 0 && errno != ENOENT)
			return cannot_write(state, next);
	}
	state->is_ahead = false;
	return true;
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
					    "messages", "faults",  "waiting", "due"};

	for (int i = 0; i < COUNT_OF(names); i++)
		if (file_exists(state_path(state, names[i])) &&
		    !content_is_text(state_read(state, names[i])))
			state_set_aside(state, names[i]);
}

struct graph *state_read_graph(const struct state *state, const char *name)
{
	struct report own = {.arena = state->report->arena};
	struct graph *graph = graph_create(own.arena);
	const char *path = state_path(state, name);

	if (!file_exists(path))
		return NULL;
	if (content_to_graph(file_read(own.arena, path), graph, &own))
		return graph;
	state_set_aside(state, name);
	return NULL;
}

bool state_add_history(const struct state *state, struct content scan, int most)
{
	struct arena *arena = state->report->arena;
	const char *directory = state_path(state, "history");
	struct strings graphs = files_matching(arena, directory, "*.graph");

	remove_unfinished(arena, directory);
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
