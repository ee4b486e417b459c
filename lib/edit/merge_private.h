/* What the steps of merge_finish() share. */
#ifndef TOPOPIPE_MERGE_PRIVATE_H
#define TOPOPIPE_MERGE_PRIVATE_H

#include "base/guid_map.h"
#include "edit/merge.h"

/* The order in which records came. */
struct history {
	struct observer observer; /* first, so that the history can be found from it */
	struct graph *graph;
	struct strings adapter_ids, adapter_tags;	      /* of every adapter record */
	struct strings host_names;			      /* of every host and adapter record */
	struct ints route_starts, member_starts, name_starts; /* the first record of each graph */
};

struct merge {
	struct graph *graph;
	struct history *history;
	struct report *report;
	struct arena scratch;
	struct guid_map ports; /* from a port GUID to the first record that has it */
	int *survivor;	       /* by node: the one whose ID it takes */

	/* For each port with two cables: that port, where it leads, and where it led. */
	struct strings disputed_nodes;
	struct ints disputed_ports;
};

/* Once `survivor` is known: gives each adapter its most trusted names, and drops the hosts that
 * lost. */
void merge_name_adapters(struct merge *merge);

/* Once the graph is normalized: makes one host of those that two graphs spell differently. */
bool merge_join_hosts(struct merge *merge);

#endif
