/* Hosts and their NVLink domains from nvidia-smi's output, as nvlink2hosts(1) describes. */
#ifndef TOPOPIPE_NVLINK_H
#define TOPOPIPE_NVLINK_H

#include "base/input.h"
#include "graph/graph.h"

struct nvlink_reader *nvlink_create(struct graph *graph, struct report *report);

/* Reads one more file. */
bool nvlink_read(struct nvlink_reader *reader, struct input *input);

/* Adds the hosts to the graph and normalizes it, with a warning for each reason to have no domain.
 */
bool nvlink_finish(struct nvlink_reader *reader, bool keep_domain);

#endif
