needs.cables2graph += csv
wants.cables2graph += libcgraph
sources.csv += $(wildcard lib/fabric/cables/*.c)
sources.libcgraph += lib/fabric/cables/dot.c
stand_in.libcgraph += lib/fabric/cables/dot_absent.c
