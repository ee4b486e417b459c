/* What Omni-Path's tools print about a fabric's cabling. */
#ifndef TOPOPIPE_OPAREPORT_H
#define TOPOPIPE_OPAREPORT_H

#include "fabric/scan/scan.h"

/*
 * Adds the output of opareport (-o links, as text or XML, -o topology, -o snapshot) or of
 * opaextractsellinks to the scan. Reports may be joined, with prompts and messages between them.
 * `input->name` must outlive the scan.
 */
bool opareport_read(struct scan *scan, struct input *input);

#endif
