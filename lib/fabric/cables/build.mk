needs.cables2graph += csv
sources.csv += $(wildcard lib/fabric/cables/*.c)
