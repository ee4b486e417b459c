/* Hosts, their hardware and their InfiniBand adapters, from hwloc. */
#ifndef TOPOPIPE_HWLOC_HOSTS_H
#define TOPOPIPE_HWLOC_HOSTS_H

#include "base/input.h"
#include "fabric/hwloc/worker.h"
#include "graph/graph.h"

/* Set the first two, and end with hwloc_reader_close(). */
struct hwloc_reader {
	struct graph *graph; /* from merge_start(), since files may disagree */
	struct report *report;

	/* With neither, a host's name is its HostName, else the file's name, less any domain. */
	bool name_from_file, keep_domain;
	bool keep_going; /* a bad file or document is only a warning */

	struct worker worker; /* private */
};

/*
 * Adds the host that lstopo's XML describes, in any version, or each of several that cat has
 * joined. A diff's reference is sought beside the file that the input's name gives. A document
 * that fails adds nothing.
 */
bool hwloc_read(struct hwloc_reader *reader, struct input *input);

/* The same for a path, where "-" is standard input. */
bool hwloc_read_file(struct hwloc_reader *reader, const char *path);

/* The same for the machine that this runs on. */
bool hwloc_read_local(struct hwloc_reader *reader);

void hwloc_reader_close(struct hwloc_reader *reader);

#endif
