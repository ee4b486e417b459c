/* What a libhwloc topology says about its host, GPUs and InfiniBand adapters. */
#ifndef TOPOPIPE_HWLOC_DESCRIBE_H
#define TOPOPIPE_HWLOC_DESCRIBE_H

#include <hwloc.h>
#include <stdbool.h>

#include "base/text.h"

/* Adds the machine's facts, as hwloc_facts.h has them. */
void hwloc_describe(hwloc_topology_t topology, struct text *facts);

/* Most builds of hwloc know no GPU runtime, so the device's maker, class and model decide too. */
bool is_gpu(hwloc_obj_t pci);

#endif
