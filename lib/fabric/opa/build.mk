needs.opa2graph += libxml-2.0
sources.libxml-2.0 += $(wildcard lib/fabric/opa/*.c)
