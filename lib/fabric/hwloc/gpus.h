/* Which PCI devices are GPUs to compute on. */
#ifndef TOPOPIPE_HWLOC_GPUS_H
#define TOPOPIPE_HWLOC_GPUS_H

#include <hwloc.h>
#include <stdbool.h>

/* Most builds of hwloc know no GPU runtime, so the device's maker, class and model decide too. */
bool is_gpu(hwloc_obj_t pci);

#endif
