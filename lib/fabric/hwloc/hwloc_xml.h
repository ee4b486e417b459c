/* lstopo's XML as a libhwloc topology, whichever hwloc wrote it and whichever is installed. */
#ifndef TOPOPIPE_HWLOC_XML_H
#define TOPOPIPE_HWLOC_XML_H

#include "base/input.h"
#include "fabric/hwloc/hwloc_load.h"

/* A machine with 24 sockets takes a third of a MiB. */
enum { HWLOC_XML_LIMIT = 8 * 1024 * 1024 };

/*
 * Loads the next document of `input`, a topology or a diff, with its I/O devices. The caller
 * destroys the result. NULL after the last document, and on failure, which the report shows; more
 * documents may follow a bad one, unless `input->failed` is set. An input with none is a failure.
 */
hwloc_topology_t hwloc_xml_next(struct input *input);

#endif
