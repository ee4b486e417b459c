needs.lldp2graph += jansson
wants.lldp2graph += libxml-2.0
sources.jansson += $(wildcard lib/fabric/lldp/*.c)
sources.libxml-2.0 += lib/fabric/lldp/xml.c
stand_in.libxml-2.0 += lib/fabric/lldp/xml_absent.c
