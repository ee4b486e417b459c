needs.hwloc2hosts += hwloc libxml-2.0
needs.netloc2graph += hwloc libxml-2.0
sources.hwloc += $(wildcard lib/fabric/hwloc/*.c)
sources.libxml-2.0 += $(wildcard lib/fabric/hwloc/*.c)
