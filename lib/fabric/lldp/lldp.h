/* Ethernet's cabling from what its systems hear by LLDP, as lldp2graph(1) describes. */
#ifndef TOPOPIPE_LLDP_H
#define TOPOPIPE_LLDP_H

#include "base/input.h"
#include "fabric/named/wiring.h"

struct lldp_reader *lldp_create(struct graph *graph, struct report *report);

/* Reads one more file. */
bool lldp_read(struct lldp_reader *reader, struct input *input);

/* Adds the cables to the graph, each once, and normalizes it. */
bool lldp_finish(struct lldp_reader *reader, const struct wiring_options *options);

#endif
