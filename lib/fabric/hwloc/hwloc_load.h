/* libhwloc's topologies, with all resources and I/O devices. The caller destroys them. */
#ifndef TOPOPIPE_HWLOC_LOAD_H
#define TOPOPIPE_HWLOC_LOAD_H

#include <hwloc.h>

/* The topology in XML that is spelled as lstopo spells it, or NULL. Any text is safe to try. */
hwloc_topology_t hwloc_load_text(const char *xml);

/* The machine that this runs on, or NULL. */
hwloc_topology_t hwloc_load_local(void);

#endif
