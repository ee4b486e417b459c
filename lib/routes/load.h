/* How many routes cross each link, and where routes break. */
#ifndef TOPOPIPE_LOAD_H
#define TOPOPIPE_LOAD_H

#include "routes/routing.h"

/*
 * By crossing: how many of the routes that arrive take it. Warns of those that do not arrive, by
 * switch, and notes the hosts that have no route at all. The routes to one LID form a tree, which
 * is walked once, so the time grows with LIDs times switches and not with pairs of hosts.
 */
int64_t *load_count(struct arena *arena, const struct routing *routing, struct report *report);

/* Sets routes_ab= and routes_ba= on every link, and notes the hottest for its rate. */
void load_tag_links(struct graph *graph, const int64_t *load, struct report *report);

#endif
