needs.nvlink2hosts += csv libxml-2.0
sources.csv += $(wildcard lib/fabric/nvlink/*.c)
sources.libxml-2.0 += $(wildcard lib/fabric/nvlink/*.c)
