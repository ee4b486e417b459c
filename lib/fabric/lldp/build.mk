needs.lldp2graph += jansson
sources.jansson += $(wildcard lib/fabric/lldp/*.c)
