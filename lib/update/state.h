/*
 * The cron job's state directory. Each file is replaced whole, and any may be absent.
 *
 *   lock            held with flock(2) for the whole of a run
 *   known.graph     the fabric as the last good run knew it, with what did not answer
 *   history/        a dated graph of each good scan that differed from the one before
 *   last            the topology file as the last good run left it
 *   options         the options of that run that decide the tree's shape
 *   release         the version of topopipe that made it
 *   entries         the entries of topology.yaml that it wrote, a line each
 *   base            the base size that a short block lowered, and what to
 *   messages        its warnings, which are not said again
 *   faults          see faults.h
 *   pending         see install.c
 *   waiting         see verdict.c
 *   topology        the --topology of the job whose directory this is
 *   topology-NAME/  the same directory for a job on another entry of the file
 */
#ifndef TOPOPIPE_UPDATE_STATE_H
#define TOPOPIPE_UPDATE_STATE_H

#include "graph/graph.h"
#include "update/files.h"

#define RELEASE_LINE TOPOPIPE_VERSION "\n"

struct state {
	const char *directory;
	struct report *report;
	bool read_only; /* a damaged file is then passed over, and not set aside */
	int lock;
};

/*
 * The directory for the file `path`: the one beside it where that exists, else the one beside what
 * it links to.
 */
const char *state_default_directory(struct arena *arena, const char *path);

/*
 * Moves on to the directory of the job that owns the entry `name`. The first job to `claim` the
 * directory keeps it; `earlier` is the entry of a job that used it without a claim, or NULL.
 */
void state_choose_entry(struct state *state, const char *name, const char *earlier, bool claim);

/* Makes the directory where need be, and locks it until state_unlock() or the process ends. */
bool state_lock(struct state *state);
void state_unlock(struct state *state);

const char *state_path(const struct state *state, const char *name);
struct content state_read(const struct state *state, const char *name);
bool state_write(const struct state *state, const char *name, struct content content);
void state_remove(const struct state *state, const char *name);

/* Warns of a damaged file, and renames it to NAME.damaged. */
void state_set_aside(const struct state *state, const char *name);

/* Sets aside each file that is there and is not plain text. */
void state_check(const struct state *state);

/* The normalized graph of known.graph; NULL where that is absent, or damaged and now set aside. */
struct graph *state_read_known(const struct state *state);

/* Adds a scan to the history unless it is the latest there, and keeps the `most` latest. */
bool state_add_history(const struct state *state, struct content scan, int most);

/* Those of `remarks`, each "note: ..." or "warning: ...", that the last good run did not have. */
struct strings state_new_remarks(const struct state *state, struct strings remarks);
bool state_write_remarks(const struct state *state, struct strings remarks);

#endif
