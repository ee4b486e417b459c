/* opareport's XML: -o topology, -o snapshot, -o links -x, and the topology files that it reads. */
#ifndef TOPOPIPE_OPA_REPORT_XML_H
#define TOPOPIPE_OPA_REPORT_XML_H

#include "fabric/opa/links.h"

/* Whether a document starts on this line, which is given less its leading blanks. */
bool opa_starts_xml(const char *line);

/* Reads one document, from that line to the one where its root ends. */
bool opa_read_xml(struct opa_links *links, const char *line);

#endif
