needs.graph-export += libxml-2.0
sources.libxml-2.0 += lib/export/graphml.c
