/*
 * The cron job's state directory. Each file is replaced whole, and any may be absent.
 *
 *   lock          held with flock(2) for the whole of a run
 *   known.graph   the fabric as the last good run knew it, with what did not answer
 *   history/      a dated graph of each good scan that differed from the one before
 *   last          the topology file as the last good run left it
 *   options       the options of that run that decide the tree's shape
 *   messages      its warnings, which are not said again
 *   pending       see install.h
 */
#ifndef TOPOPIPE_UPDATE_STATE_H
#define TOPOPIPE_UPDATE_STATE_H

#include "graph/graph.h"
#include "update/files.h"

struct state {
	const char *directory;
	struct report *report;
};

/* Makes the directory where need be, and locks it until the process ends. */
bool state_lock(const struct state *state);

const char *state_path(const struct state *state, const char *name);
struct content state_read(const struct state *state, const char *name);
bool state_write(const struct state *state, const char *name, struct content content);
void state_remove(const struct state *state, const char *name);

/* Sets `known` to the normalized graph of known.graph, or to NULL where there is none. */
bool state_read_known(const struct state *state, struct graph **known);

/* Adds a scan to the history unless it is the latest there, and keeps the `most` latest. */
bool state_add_history(const struct state *state, struct content scan, int most);

/* Those of `remarks`, each "note: ..." or "warning: ...", that the last good run did not have. */
struct strings state_new_remarks(const struct state *state, struct strings remarks);
bool state_write_remarks(const struct state *state, struct strings remarks);

/* A normalized graph as text. */
struct content graph_content(const struct graph *graph);

#endif
