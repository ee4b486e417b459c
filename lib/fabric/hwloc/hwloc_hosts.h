/* Hosts, their hardware and their InfiniBand adapters, from hwloc. */
#ifndef TOPOPIPE_HWLOC_HOSTS_H
#define TOPOPIPE_HWLOC_HOSTS_H

#include "base/input.h"
#include "graph/graph.h"

/* All zeros is the default: HostName, else the file's name, less any domain. */
struct hwloc_options {
	bool name_from_file, keep_domain;
	bool keep_going; /* a bad file or document is only a warning */
};

/*
 * Adds the host that lstopo's XML describes, in any version, or each of several that cat has
 * joined. A diff's reference is sought beside the file that the input's name gives. `graph` comes
 * from merge_start(), since files may disagree. A document that fails adds nothing.
 */
bool hwloc_read(struct graph *graph, struct input *input, const struct hwloc_options *options);

/* The same for a path, where "-" is standard input. */
bool hwloc_read_file(struct graph *graph, const char *path, const struct hwloc_options *options,
		     struct report *report);

/* The same for the machine that this runs on. */
bool hwloc_read_local(struct graph *graph, const struct hwloc_options *options,
		      struct report *report);

#endif
