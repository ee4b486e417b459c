/* lstopo's XML as facts about a machine, whichever hwloc wrote it and whichever is installed. */
#ifndef TOPOPIPE_HWLOC_XML_H
#define TOPOPIPE_HWLOC_XML_H

#include "base/input.h"
#include "fabric/hwloc/hwloc_load.h"

/* A machine with 24 sockets takes a third of a MiB. */
enum { HWLOC_XML_LIMIT = 8 * 1024 * 1024 };

/*
 * The facts, in `arena`, of the next document of `input`: a topology or a diff. NULL after the last
 * document, and on failure, which the report shows; more documents may follow a bad one, unless
 * `input->failed` is set. An input with none is a failure.
 */
const char *hwloc_xml_next(struct worker *worker, struct input *input, struct arena *arena);

#endif
