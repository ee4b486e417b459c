header.csv := csv.h
sources.csv += $(wildcard lib/fabric/table/*.c)
