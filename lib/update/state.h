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
 *   tags.graph      the last tags of each host, from --tags and from scans that have only hosts
 *   next.NAME       what NAME of the above becomes once a new topology file is in place
 *   messages        its warnings, which are not said again
 *   faults          see faults.h
 *   pending, before see install.c
 *   due             the changes that wait for a reload, which are not told again
 *   all/moved       the Topology= that the jobs on this file gave each node, a line each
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
	const char *top; /* the same, unless that is a topology-NAME/ in it */
	bool is_ahead;	 /* the topology file is that of next.last, so the next.NAME files count */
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
 * Moves on to the directory of the job that owns the entry `name`. The first job to `claim` the top
 * one keeps it; `earlier` is the entry of a job that used it without a claim, or NULL. Fails where
 * the claim cannot be written.
 */
bool state_choose_entry(struct state *state, const char *name, const char *earlier, bool claim);

/* Makes the directory where need be, and locks it until state_unlock() or the process ends. */
bool state_lock(struct state *state);
void state_unlock(struct state *state);

const char *state_path(const struct state *state, const char *name);
struct content state_read(const struct state *state, const char *name);
bool state_write(const struct state *state, const char *name, struct content content);
void state_remove(const struct state *state, const char *name);

/* What describes one version of the topology file, and must change together with it. */
struct memory {
	struct content known, tags, entries, options, last;
};

/* Writes it as the next.NAME files. Then replace the file, and settle. */
bool state_stage(const struct state *state, const struct memory *memory);

/* Makes the next.NAME files the current ones if `is_ahead`, and otherwise removes them. */
bool state_settle(struct state *state);

/* Writes it where the topology file stays as it is. */
bool state_remember(const struct state *state, const struct memory *memory);

/* Warns of a damaged file, and renames it to NAME.damaged. */
void state_set_aside(const struct state *state, const char *name);

/* Sets aside each file that is there and is not plain text. */
void state_check(const struct state *state);

/* A normalized graph; NULL where the file is absent, or damaged and now set aside. */
struct graph *state_read_graph(const struct state *state, const char *name);

/* Adds a scan to the history unless it is the latest there, and keeps the `most` latest. */
bool state_add_history(const struct state *state, struct content scan, int most);

/* Those of `remarks`, each "note: ..." or "warning: ...", that the last good run did not have. */
struct strings state_new_remarks(const struct state *state, struct strings remarks);
bool state_write_remarks(const struct state *state, struct strings remarks);

#endif
