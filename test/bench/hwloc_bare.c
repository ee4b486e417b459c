/* Loads each XML file named with libhwloc and does nothing else: the yardstick of hwloc2hosts. */
#include <hwloc.h>

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		hwloc_topology_t topology;

		if (hwloc_topology_init(&topology) != 0)
			return 1;
		hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
		hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
		if (hwloc_topology_set_xml(topology, argv[i]) != 0 ||
		    hwloc_topology_load(topology) != 0)
			return 1;
		hwloc_topology_destroy(topology);
	}
	return 0;
}
